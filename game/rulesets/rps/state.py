"""Everything that an RPS-RPG campaign remembers."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.words import find, unknown
from game.kit.naming import giving_way
from game.kit.ruleset import Change
from game.rulesets.rps.rules.characters import MAX_CHARACTERS, Character
from game.rulesets.rps.rules.conflict import Conflict, Fighter, Lineup, Names, SetAside
from game.rulesets.rps.rules.genres import MAX_GENRES, Genre
from game.rulesets.rps.rules.library import built_in_genres, samples
from game.rulesets.rps.rules.settings import RpsSettings

_PRINTED_BACKWARDS = ("Fantasy", "Superhero")
_OUT = ("dead", "defeated")


class RpsState(Struct, frozen=True):
    genre_name: str = "Plain"
    own_genres: dict[str, Genre] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    rules: RpsSettings = RpsSettings()
    conflict: Conflict | None = None  # stays once it is over, until the table moves on
    lineup: Lineup | None = None  # of the latest conflict
    fallen: tuple[str, ...] = ()  # defeated heroes whose fate the GM has not chosen
    night: int = 1
    present: tuple[str, ...] = ()  # the foes who have been shown since the last conflict
    set_aside: tuple[SetAside, ...] = ()  # the longest waiting first

    @property
    def genres(self) -> dict[str, Genre]:
        return {
            name: genre.as_printed() if self._swaps(name) else genre
            for name, genre in built_in_genres().items()
        } | self.own_genres

    @property
    def genre(self) -> Genre:
        return self.genres[self.genre_name]

    @property
    def running(self) -> Conflict | None:
        return self.conflict if self.conflict and not self.conflict.over else None

    @property
    def open_conflicts(self) -> list[Conflict]:
        """The one that is under way, and those that are set aside."""
        return [*filter(None, [self.running]), *(each.conflict for each in self.set_aside)]

    @property
    def fighters(self) -> dict[str, Fighter]:
        """Of every conflict that is on the table or set aside. Someone who has left one may be in another."""
        conflicts = (*(each.conflict for each in self.set_aside), *filter(None, [self.conflict]))
        everyone = (fighter for conflict in conflicts for fighter in conflict.fighters.values())
        return {each.name: each for each in sorted(everyone, key=lambda each: not each.gone)}

    def waiting_with(self, name: str) -> SetAside | None:
        """The conflict, among those set aside, that this character or fighter is in."""
        found = (
            each
            for each in self.set_aside
            if name in (*each.conflict.characters, *each.conflict.sides[0], *each.conflict.sides[1])
        )
        return next(found, None)

    @property
    def heroes(self) -> list[Character]:
        """Those who are alive, and here tonight."""
        return [
            each
            for each in self.characters.values()
            if each.is_hero and each.fate != "dead" and not each.away
        ]

    @property
    def party(self) -> Names:
        """A captured hero is left out, unless there is nobody else to fight."""
        free = [hero for hero in self.heroes if hero.fate != "captured"]
        return tuple(hero.name for hero in free or self.heroes)

    @property
    def foes(self) -> list[Character]:
        """Those who can still be fought."""
        return [each for each in self.characters.values() if not each.is_hero and each.fate not in _OUT]

    @property
    def beaten(self) -> list[Character]:
        return [each for each in self.characters.values() if not each.is_hero and each.fate in _OUT]

    def under_way(self) -> Conflict:
        if self.running is None:
            raise Refusal("No conflict is under way. Start one first.")
        return self.running

    def character(self, name: str) -> Character:
        if name not in self.characters:
            raise unknown(name, self.characters, "character")
        return self.characters[name]

    def sample(self, name: str) -> Character:
        """A sample keeps its scores by attribute name, whichever way round its genre is played."""
        entry = samples()[name]
        rock, paper, scissors = entry.scores
        return replace(
            entry.made(), scores=(rock, scissors, paper) if self._swaps(entry.genre) else entry.scores
        )

    def with_characters(self, *characters: Character) -> "RpsState":
        merged = self.characters | {each.name: each for each in characters}
        if len(merged) > MAX_CHARACTERS:
            raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most. Remove some first.")
        return replace(self, characters=merged)

    def making_way_for(self, names: Iterable[str]) -> Change["RpsState"]:
        cast = giving_way(names, self.characters)
        return Change(replace(self, characters=cast.state), cast.events, renamed=cast.renamed)

    def with_genre(self, genre: Genre) -> "RpsState":
        """One of the group's own may be written again, to mend it."""
        if taken := find(genre.name, built_in_genres()):
            raise Refusal(f"{taken} is a built-in genre. Give yours another name.")
        name = find(genre.name, self.own_genres) or genre.name
        merged = self.own_genres | {name: replace(genre, name=name)}
        if len(merged) > MAX_GENRES:
            raise Refusal(f"A campaign holds {MAX_GENRES} genres at most. Reuse the name of an old one.")
        return replace(self, own_genres=merged)

    def _swaps(self, genre_name: str) -> bool:
        return self.rules.genre_mapping == "as_printed" and genre_name in _PRINTED_BACKWARDS
