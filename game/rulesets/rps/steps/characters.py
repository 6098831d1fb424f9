"""Making the cast: genres, heroes, foes, samples and typed files."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.words import find, fold
from game.kit import cast
from game.kit.ruleset import Answer, Change, Context
from game.rulesets.rps import intents as do
from game.rulesets.rps.phrases import say
from game.rulesets.rps.rules import library
from game.rulesets.rps.rules.characters import Character, role
from game.rulesets.rps.rules.conflict import Names
from game.rulesets.rps.rules.genres import new_genre
from game.rulesets.rps.rules.scores import written
from game.rulesets.rps.state import RpsState


def _joined(state: RpsState, character: Character) -> RpsState:
    """A foe may be written again with new numbers. A hero may not: that would lose their advancement."""
    name = find(character.name, {**state.characters, **state.fighters})
    if name is None:
        return state.with_characters(character)
    old = state.characters.get(name)
    if old is None or old.is_hero or character.is_hero:
        raise Refusal(f"There is already a character called {name}. Choose another name, or edit that one.")
    return _off_stage(state, name).with_characters(
        replace(character, name=name, hidden=old.hidden or character.hidden)
    )


def _off_stage(state: RpsState, name: str) -> RpsState:
    if any(conflict.involves(name) for conflict in state.open_conflicts):
        raise Refusal(f"{name} is in a conflict. End it first, or edit their scores with set.")
    return replace(state, conflict=None) if state.conflict and state.conflict.involves(name) else state


def _renamed(state: RpsState, old: str, new: str) -> RpsState:
    state = _off_stage(state, state.character(old).name)
    if (taken := find(new, {**state.characters, **state.fighters})) not in (None, old):
        raise Refusal(f"There is already a character called {taken}. Choose another name.")

    def renamed(names: Iterable[str]) -> Names:
        return tuple(new if name == old else name for name in names)

    everyone, lineup = zip(renamed(state.characters), state.characters.values(), strict=True), state.lineup
    return replace(
        state,
        characters={name: replace(each, name=name) for name, each in everyone},
        fallen=renamed(state.fallen),
        present=renamed(state.present),
        lineup=lineup and replace(lineup, sides=(renamed(lineup.sides[0]), renamed(lineup.sides[1]))),
    )


def _loaded(state: RpsState, text: str, file_name: str) -> Change[RpsState]:
    found = library.read(text, file_name)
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
    heroes = [name for name, each in state.characters.items() if each.is_hero]
    kept = [each.name for each in characters if each.is_hero and find(each.name, heroes)]
    added = [each for each in characters if each.name not in kept]
    try:
        for entry in found.genre:
            state = state.with_genre(entry.made())
        for character in added:
            state = _joined(state, character)
    except Refusal as refusal:
        raise Refusal(f"{file_name}: {refusal}") from refusal
    genres = {entry.name: f"({'/'.join(entry.attributes)})" for entry in found.genre}
    return Change(
        state, [say("loaded", genres=genres, added={e.name: written(e.full) for e in added}, kept=kept)]
    )


RULES = cast.rules(_renamed, _loaded)


@RULES.add(cast.Introduce)
def _introduce(state: RpsState, wish: cast.Introduce[Character], context: Context) -> Change[RpsState]:
    who = wish.character
    scores = dict(zip(state.genre.attributes, who.full, strict=True))
    event = say("introduced", name=who.name, role=role(who.is_hero, who.members), scores=scores)
    return Change(_joined(state, who), [event])


def _without(state: RpsState, name: str) -> RpsState:
    named = state.lineup and any(name in side for side in state.lineup.sides)
    return replace(
        _off_stage(state, name),
        characters={other: each for other, each in state.characters.items() if other != name},
        fallen=tuple(other for other in state.fallen if other != name),
        lineup=None if named else state.lineup,
    )


@RULES.add(cast.Remove)
def _remove(state: RpsState, wish: cast.Remove, context: Context) -> Change[RpsState]:
    who = state.character(wish.name)
    return Change(_without(state, who.name), [say("removed", name=who.name)])


@RULES.add(cast.Hide)
def _hide(state: RpsState, wish: cast.Hide, context: Context) -> Change[RpsState]:
    if (who := state.character(wish.name)).is_hero:
        raise Refusal(f"{who.name} is a hero, and only a foe can be hidden.")
    if any(conflict.involves(who.name) for conflict in state.open_conflicts):
        raise Refusal(f"{who.name} is in the conflict, where everyone can see them. End it first.")
    after = replace(_without(state, who.name), characters=state.characters).with_characters(
        replace(who, hidden=True)
    )
    return Change(after, [cast.say("hidden", name=who.name)])


@RULES.add(cast.Show)
def _show(state: RpsState, wish: cast.Show, context: Context) -> Change[RpsState]:
    """A finished conflict makes way for them."""
    if (who := state.character(wish.name)).is_hero:
        raise Refusal(f"{who.name} is a hero, and is always on show.")
    after = replace(
        state.with_characters(replace(who, hidden=False)),
        present=tuple(dict.fromkeys((*state.present, who.name))),
    )
    return Change(
        after if state.running or state.fallen else replace(after, conflict=None),
        [cast.say("shown", name=who.name)],
    )


@RULES.add(do.ListSamples)
def _list_samples(state: RpsState, wish: do.ListSamples, context: Context) -> Answer:
    samples = library.samples().items()
    return Answer(
        "\n".join(f"{name}, {each.genre}: {written(state.sample(name).scores)}" for name, each in samples)
    )


@RULES.add(do.ListGenres)
def _list_genres(state: RpsState, wish: do.ListGenres, context: Context) -> Answer:
    return Answer("\n".join(f"{name}: {genre.cycle}." for name, genre in state.genres.items()))


@RULES.add(do.ChooseGenre)
def _choose_genre(state: RpsState, wish: do.ChooseGenre, context: Context) -> Change[RpsState]:
    if not isinstance(name := wish.genre, str):
        state, name = state.with_genre(name), name.name
    after = replace(state, genre_name=find(name, state.genres) or state.genre_name)
    return Change(after, [say("genre", genre=after.genre_name, cycle=after.genre.cycle)])


@RULES.add(cast.AdoptGenre)
def _adopt_genre(state: RpsState, wish: cast.AdoptGenre, context: Context) -> Change[RpsState] | Answer:
    return _choose_genre(
        state, do.ChooseGenre(new_genre(wish.name, wish.attributes, wish.verbs, wish.look)), context
    )
