"""Making the cast: genres, heroes, foes, samples and typed files."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.core.prose import card_text, sentence
from game.core.words import find, fold
from game.kit import cast, profiles
from game.kit.phrases import FoeHidden, FoeShown, HiddenFoesLoaded
from game.kit.profiles import Persona, WriteProfile
from game.kit.ruleset import Answer, Change, Context
from game.rulesets.rps import intents as do
from game.rulesets.rps.phrases import results as say
from game.rulesets.rps.phrases.characters import CastLoaded, CharacterMade, GenreChosen, LeftTheStory
from game.rulesets.rps.rules import library
from game.rulesets.rps.rules.characters import Character, role
from game.rulesets.rps.rules.conflict import Names
from game.rulesets.rps.rules.genres import new_genre
from game.rulesets.rps.rules.scores import written
from game.rulesets.rps.state import RpsState
from game.rulesets.rps.views import scene


def _joined(state: RpsState, character: Character) -> RpsState:
    """A foe may be written again with new numbers. A hero may not: that would lose their advancement."""
    name = find(character.name, {**state.characters, **state.fighters})
    if name is None:
        return state.with_characters(character)
    old = state.characters.get(name)
    if old is None or old.is_hero or character.is_hero:
        raise Refusal(f"There is already a character called {name}. Choose another name, or edit that one.")
    profile = old.profile if character.profile == Persona() else character.profile
    again = replace(character, name=name, profile=profile)
    return (
        _in_hiding(state, again)
        if old.hidden or again.hidden
        else _off_stage(state, name).with_characters(again)
    )


def _in_hiding(state: RpsState, who: Character) -> RpsState:
    """Nothing that the table sees, such as a rematch, may name them any more."""
    return replace(_without(state, who.name), characters=state.characters).with_characters(
        replace(who, hidden=True)
    )


def _off_stage(state: RpsState, name: str) -> RpsState:
    if any(conflict.involves(name) for conflict in state.open_conflicts):
        raise Refusal(say.IN_A_CONFLICT.of(state.characters[name]))
    return replace(state, conflict=None) if state.conflict and state.conflict.involves(name) else state


def _renamed(state: RpsState, old: str, new: str) -> Change[RpsState]:
    room = state.making_way_for([] if state.character(old).hidden else [new])
    state = _off_stage(room.state, old)
    if (taken := find(new, {**state.characters, **state.fighters})) not in (None, old):
        raise Refusal(f"There is already a character called {taken}. Choose another name.")

    def renamed(names: Iterable[str]) -> Names:
        return tuple(new if name == old else name for name in names)

    everyone, lineup = zip(renamed(state.characters), state.characters.values(), strict=True), state.lineup
    after = replace(
        state,
        characters={name: replace(each, name=name) for name, each in everyone},
        fallen=renamed(state.fallen),
        present=renamed(state.present),
        lineup=lineup and replace(lineup, sides=(renamed(lineup.sides[0]), renamed(lineup.sides[1]))),
    )
    return cast.after(room, Change(after))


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
    room = state.making_way_for(each.name for each in added if each.is_hero)
    state = room.state
    try:
        for entry in found.genre:
            state = state.with_genre(entry.made())
        for character in added:
            state = _joined(state, character)
    except Refusal as refusal:
        raise Refusal(f"{file_name}: {refusal}") from refusal
    genres = {entry.name: f"({'/'.join(entry.attributes)})" for entry in found.genre}
    made = [state.characters[find(each.name, state.characters) or each.name] for each in added]
    shown = {each.name: written(each.full) for each in made if not each.hidden}
    events: list[Event] = [CastLoaded(genres, shown, tuple(kept))] if genres or shown or kept else []
    if hidden := tuple(each.name for each in made if each.hidden):
        events.append(HiddenFoesLoaded(hidden))
    return cast.after(room, Change(state, events))


RULES = cast.rules(_renamed, _loaded)


@RULES.add(cast.Introduce)
def _introduce(state: RpsState, wish: cast.Introduce[Character], context: Context) -> Change[RpsState]:
    who = wish.character
    room = state.making_way_for([who.name] if who.is_hero or wish.another else [])
    after = _joined(room.state, who)
    scores = dict(zip(state.genre.attributes, who.full, strict=True))
    made = CharacterMade(find(who.name, after.characters) or who.name, role(who.is_hero, who.members), scores)
    return cast.after(room, Change(after, [made]))


@RULES.add(WriteProfile)
def _write_profile(state: RpsState, wish: WriteProfile, context: Context) -> Change[RpsState]:
    profile, event = profiles.rewritten((who := state.character(wish.name)).profile, wish)
    return Change(state.with_characters(replace(who, profile=profile)), [event])


@RULES.add(cast.ReadSheet)
def _read_sheet(state: RpsState, wish: cast.ReadSheet, context: Context) -> Answer:
    profile = state.character(wish.name).profile
    return Answer(
        "\n".join((card_text(scene.scene(state).characters[wish.name]), *map(sentence, profile.lines())))
    )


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
    return Change(_without(state, who.name), [LeftTheStory(who.name)])


@RULES.add(cast.Hide)
def _hide(state: RpsState, wish: cast.Hide, context: Context) -> Change[RpsState]:
    if (who := state.character(wish.name)).is_hero:
        raise Refusal(f"{who.name} is a hero, and only a foe can be hidden.")
    if any(conflict.involves(who.name) for conflict in state.open_conflicts):
        raise Refusal(say.IN_SIGHT.of(who))
    return Change(_in_hiding(state, who), [FoeHidden(who.name)])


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
        [FoeShown(who.name)],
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
    return Change(after, [GenreChosen(after.genre_name, after.genre.cycle)])


@RULES.add(cast.AdoptGenre)
def _adopt_genre(state: RpsState, wish: cast.AdoptGenre, context: Context) -> Change[RpsState] | Answer:
    return _choose_genre(
        state, do.ChooseGenre(new_genre(wish.name, wish.attributes, wish.verbs, wish.look)), context
    )
