"""Reads an adventure's lines as if the table had the names that the adventure expects.

Its Old Eel may be Old Eel II here, because the campaign has one of its own, or the GM may have renamed it.
A line is read against a copy of the state with the names changed, and its intent is then changed back.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any

from msgspec import Struct, structs

from game.core.words import MAX_NAME_CHARS, fold

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def readings(
    is_hero: Mapping[str, bool], own: Mapping[str, str], in_scene: Collection[str]
) -> Iterator[dict[str, str]]:
    """Ways to rename characters for reading a line, the likeliest first.

    `own` has the written name of each of the adventure's foes, by their name at the table.
    """
    moved = {name: written for name, written in own.items() if name != written}
    written = {fold(each) for each in own.values()}
    words = {word for name in in_scene for word in fold(own[name]).split()}
    namesakes = [name for name in is_hero if name not in own and fold(name) in written]
    # One word of a name is enough, and "Eel" means this scene's, not one from another scene or evening.
    alike = [n for n, hero in is_hero.items() if not (hero or n in in_scene) and words & {*fold(n).split()}]
    # Where a line has room for only one, a crowd's name means its first member.
    firsts = {name: own[name].removesuffix(" 1") for name in in_scene if own[name].endswith(" 1")}
    tried: list[tuple[list[str], dict[str, str]]] = [([*namesakes, *alike], {})] if alike else []
    for masked, more in (*tried, (namesakes, {}), *([(namesakes, firsts)] if firsts else [])):
        yield moved | more | {name: f"someone{number}else" for number, name in enumerate(masked)}


def relabelled(value: Any, names: Mapping[str, str]) -> Any:
    """A state or an intent, with each of these names changed wherever it stands."""
    match value:
        case _ if not names:
            return value
        case str():
            return names.get(value, value)
        case Struct():
            return structs.replace(
                value, **{k: relabelled(v, names) for k, v in structs.asdict(value).items()}
            )
        case dict():
            return {relabelled(key, names): relabelled(each, names) for key, each in value.items()}
        case tuple() | list() | frozenset():
            parts = [relabelled(each, names) for each in value]
            return type(value)(*parts) if hasattr(value, "_fields") else type(value)(parts)
    return value


def free_name(wanted: str, taken: Collection[str], hidden: Collection[str]) -> str:
    """The name itself, unless one of `taken` has it or is numbered under it, as Thug 2 is."""

    def holders(name: str) -> list[str]:
        return [
            each
            for each in taken
            if fold(name) in (fold(each), fold(each).rstrip("0123456789")[:-1] if each[-1].isdigit() else "")
        ]

    stem = wanted[: MAX_NAME_CHARS - 8].strip()
    # "Mayor II" would tell the table that there is another.
    unseen = all(each in hidden for each in holders(wanted))
    discreet = [stem[4:] if fold(stem).startswith("the ") else f"The {stem}"] if unseen else []
    likely = (wanted, *discreet, *(f"{stem} {numeral}" for numeral in _NUMERALS))
    more = (f"{stem} ({number})" for number in count(len(_NUMERALS) + 2))
    return next(name for names in (likely, more) for name in names if not holders(name))
