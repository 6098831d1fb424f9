"""Genres and characters in TOML: the built-in ones and a group's own are read alike."""

from functools import cache
from importlib import resources
from typing import Annotated

from msgspec import Meta, Struct, structs

from game.core.looks import PLAIN, LookSpec
from game.kit import datafile, profiles
from game.rulesets.rps.rules.characters import (
    MAX_CHARACTERS,
    MAX_MOB,
    MAX_SCORE,
    Character,
    new_foe,
    new_hero,
)
from game.rulesets.rps.rules.genres import MAX_GENRES, NEUTRAL_VERBS, Genre, Three, new_genre

FORMAT_VERSION = 1
_Score = Annotated[int, Meta(ge=0, le=MAX_SCORE)]


class _Entry(Struct, frozen=True):
    name: str

    def made(self) -> Genre | Character:
        raise NotImplementedError

    def __post_init__(self) -> None:
        """Making it now lets a refusal name its place in the file."""
        self.made()


class GenreEntry(_Entry, frozen=True):
    attributes: Three
    verbs: Three = NEUTRAL_VERBS
    look: LookSpec = PLAIN

    def made(self) -> Genre:
        return new_genre(self.name, self.attributes, self.verbs, self.look)


class HeroEntry(_Entry, frozen=True):
    scores: tuple[_Score, _Score, _Score]
    genre: str = ""
    concept: str = ""
    possessions: str = ""
    notes: str = ""

    def made(self) -> Character:
        return self._described(new_hero(self.name, self.scores))

    def _described(self, who: Character) -> Character:
        return structs.replace(who, profile=profiles.from_file(self.concept, self.possessions, self.notes))


class FoeEntry(HeroEntry, frozen=True):
    members: Annotated[int, Meta(ge=1, le=MAX_MOB)] = 1
    hidden: bool = False
    plural: bool | None = None

    def made(self) -> Character:
        foe = new_foe(self.name, self.scores, self.members, self.plural)
        return self._described(structs.replace(foe, hidden=self.hidden))


class Library(Struct, frozen=True):
    version: int = FORMAT_VERSION
    genre: Annotated[tuple[GenreEntry, ...], Meta(max_length=MAX_GENRES)] = ()
    hero: Annotated[tuple[HeroEntry, ...], Meta(max_length=MAX_CHARACTERS)] = ()
    foe: Annotated[tuple[FoeEntry, ...], Meta(max_length=MAX_CHARACTERS)] = ()


def read(text: str, file_name: str) -> Library:
    data = datafile.load_toml(text, file_name)
    datafile.check_version(data, FORMAT_VERSION, file_name)
    return datafile.convert(data, Library, file_name)


@cache
def _built_in() -> Library:
    name = "built_in.toml"
    return read((resources.files("game.rulesets.rps") / "data" / name).read_text(encoding="utf-8"), name)


@cache
def built_in_genres() -> dict[str, Genre]:
    return {entry.name: entry.made() for entry in _built_in().genre}


def samples() -> dict[str, HeroEntry]:
    return {entry.name: entry for entry in (*_built_in().hero, *_built_in().foe)}
