"""Commands that make the cast: genres, heroes, foes, samples and typed files."""

from collections.abc import Iterable
from pathlib import PurePath

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.words import Words, find, fold
from game.kit import house_rules
from game.kit.commands import Verbs
from game.kit.ruleset import Answer, Change, Context, Handler
from game.rulesets.rps import library, reading
from game.rulesets.rps.characters import Character, new_foe, new_hero
from game.rulesets.rps.conflict import Names
from game.rulesets.rps.genres import NEUTRAL_VERBS, new_genre
from game.rulesets.rps.scores import written
from game.rulesets.rps.state import State

VERBS: Verbs[Handler[State]] = Verbs()


def _joined(state: State, character: Character) -> State:
    """A foe may be written again with new numbers. A hero may not: that would lose their advancement."""
    name = find(character.name, {**state.characters, **(state.conflict.fighters if state.conflict else {})})
    if name is None:
        return state.with_characters(character)
    old = state.characters.get(name)
    if old is None or old.is_hero or character.is_hero:
        raise Refusal(f"There is already a character called {name}. Choose another name, or edit that one.")
    return _off_stage(state, name).with_characters(replace(character, name=name))


def _off_stage(state: State, name: str) -> State:
    if not state.conflict or not state.conflict.involves(name):
        return state
    if state.running:
        raise Refusal(f"{name} is in the conflict. End it first, or edit their scores with set.")
    return replace(state, conflict=None)


def _introduced(state: State, character: Character) -> Change[State]:
    role = (
        "a hero"
        if character.is_hero
        else f"a mob of {character.members}"
        if character.members > 1
        else "a foe"
    )
    scores = ", ".join(
        f"{label} {n}" for label, n in zip(state.genre.attributes, character.full, strict=True)
    )
    return Change(_joined(state, character), [Event(Kind.NOTE, f"{character.name} is {role}: {scores}.")])


def _new_character(state: State, words: Words, *, is_hero: bool) -> Change[State]:
    name = words.new_name("name", lambda word: word == "premade" or reading.at_scores(words, state.genre))
    if words.take("premade") or (not words and find(name, library.samples())):
        scores, members = state.sample((words or Words(name)).pick(library.samples(), "sample")).scores, None
    elif is_hero:
        scores, members = reading.scores(words, state.genre), None
    else:
        scores, members = reading.scores_and_members(words, state.genre)
    return _introduced(state, new_hero(name, scores) if is_hero else new_foe(name, scores, members or 1))


@VERBS.add("hero NAME R/P/S|premade SAMPLE", "Make a hero: 5 points, 1 to 3 in each attribute, as in 2/2/1.")
def _hero(state: State, words: Words, context: Context) -> Change[State]:
    return _new_character(state, words, is_hero=True)


@VERBS.add("foe NAME R/P/S [xMEMBERS]", "Make a foe, or a mob of them summed into one.")
def _foe(state: State, words: Words, context: Context) -> Change[State]:
    return _new_character(state, words, is_hero=False)


@VERBS.add("sample [NAME]", "List the ready-made characters, or take one.")
def _sample(state: State, words: Words, context: Context) -> Change[State] | Answer:
    samples = library.samples()
    if words:
        return _introduced(state, state.sample(words.pick(samples, "sample")))
    lines = (
        f"{name}, {entry.genre}: {written(state.sample(name).scores)}" for name, entry in samples.items()
    )
    return Answer("\n".join(lines))


@VERBS.add("remove NAME", "Take a character out of the campaign.")
def _remove(state: State, words: Words, context: Context) -> Change[State]:
    name = reading.character(words, state).name
    named = state.lineup and any(name in side for side in state.lineup.sides)
    after = replace(
        _off_stage(state, name),
        characters={other: each for other, each in state.characters.items() if other != name},
        fallen=tuple(other for other in state.fallen if other != name),
        lineup=None if named else state.lineup,
    )
    return Change(after, [Event(Kind.NOTE, f"{name} leaves the story.")])


@VERBS.add("rename NAME [to] NEW", "Give a character another name.")
def _rename(state: State, words: Words, context: Context) -> Change[State]:
    old = reading.character(words, state).name
    words.take("to")
    new = words.new_name("new name")
    state = _off_stage(state, old)
    fighters = state.conflict.fighters if state.conflict else {}
    if (taken := find(new, {**state.characters, **fighters})) not in (None, old):
        raise Refusal(f"There is already a character called {taken}. Choose another name.")

    def renamed(names: Iterable[str]) -> Names:
        return tuple(new if name == old else name for name in names)

    cast = zip(renamed(state.characters), state.characters.values(), strict=True)
    lineup = state.lineup
    after = replace(
        state,
        characters={name: replace(each, name=name) for name, each in cast},
        fallen=renamed(state.fallen),
        lineup=lineup and replace(lineup, sides=(renamed(lineup.sides[0]), renamed(lineup.sides[1]))),
    )
    return Change(after, [Event(Kind.EDIT, f"{old} is now called {new}.")], renamed=(old, new))


@VERBS.add("genre [NAME | new NAME ROCK/PAPER/SCISSORS [VERB/VERB/VERB]]", "List, choose or invent a genre.")
def _genre(state: State, words: Words, context: Context) -> Change[State] | Answer:
    if not words:
        return Answer("\n".join(f"{name}: {genre.cycle}." for name, genre in state.genres.items()))
    inventing = "/" in words.remainder or not find(words.remainder, state.genres)
    if inventing and words.take("new"):
        if "/" not in words.remainder:
            raise words.misuse("A genre needs three attributes with slashes between, as in Grit/Charm/Tech.")
        name = words.new_name("genre's name", lambda word: "/" in word)
        attributes = reading.three_words(words, "attributes")
        verbs = reading.three_words(words, "verbs") if words else NEUTRAL_VERBS
        state = state.with_genre(new_genre(name, attributes, verbs))
        name = find(name, state.genres) or name
    else:
        name = words.pick(state.genres, "genre")
    after = replace(state, genre_name=name)
    return Change(after, [Event(Kind.NOTE, f"The genre is {name}: {after.genre.cycle}.")])


@VERBS.add("load FILE", "Add the genres, heroes and foes of a TOML file.")
def _load(state: State, words: Words, context: Context) -> Change[State]:
    path = words.rest("file name")
    file_name = PurePath(path).name
    found = library.read(context.files.read(path), file_name)
    characters = [entry.made() for entry in (*found.hero, *found.foe)]
    if not characters and not found.genre:
        raise Refusal(
            f"{file_name} has nothing to load. Start each entry with [[genre]], [[hero]] or [[foe]]."
        )
    for entries in (found.genre, characters):
        names = [fold(each.name) for each in entries]
        if twice := [each.name for each in entries if names.count(fold(each.name)) > 1]:
            raise Refusal(f'{file_name} has "{twice[0]}" twice. Rename or remove one.')
    # Loading a file again, after adding to it, must not reset the heroes who have been played since.
    kept = [
        each.name
        for each in characters
        if each.is_hero and find(each.name, (h.name for h in state.characters.values() if h.is_hero))
    ]
    added = [each for each in characters if each.name not in kept]
    try:
        for entry in found.genre:
            state = state.with_genre(entry.made())
        for character in added:
            state = _joined(state, character)
    except Refusal as refusal:
        raise Refusal(f"{file_name}: {refusal}") from refusal
    lists = {
        "Genres": [f"{entry.name} ({'/'.join(entry.attributes)})" for entry in found.genre],
        "Characters": [f"{each.name} {written(each.full)}" for each in added],
        "Already here, and unchanged": kept,
    }
    lines = [f"{heading}: {', '.join(names)}." for heading, names in lists.items() if names]
    return Change(state, [Event(Kind.NOTE, " ".join(("Loaded.", *lines)))])


@VERBS.add(house_rules.USAGE, house_rules.SUMMARY)
def _rule(state: State, words: Words, context: Context) -> Change[State] | Answer:
    if not words:
        return Answer(house_rules.describe(state.rules))
    rules, event = house_rules.change(state.rules, words)
    return Change(replace(state, rules=rules), [event])
