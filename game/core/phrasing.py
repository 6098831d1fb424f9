"""The one place where an event's facts become its sentence.

A phrase is a format string with these formats besides the usual:

    {names:and}     A, B and C              {flag:?text}    the text, if the fact is true
    {names:*, }     joined by what follows  {flag:!text}    the text, if it is false
    {terms:sum}     Tall +1: total 1        {name:quoted}   as in a command; {value:typed} for a setting
"""

from collections.abc import Callable, Collection, Mapping
from string import Formatter
from typing import Any

from msgspec.structs import asdict

from game.core.events import Event
from game.core.intents import Intent
from game.core.prose import listed, result_text, sum_text
from game.core.words import quote

_FORMATS: dict[str, Callable[[Any], str]] = {
    "and": listed,
    "sum": sum_text,
    "result": result_text,
    "quoted": lambda names: ", ".join(map(quote, [names] if isinstance(names, str) else names)),
    "typed": lambda value: {"True": "on", "False": "off", "None": "off"}.get(str(value), str(value).lower()),
}


class _Phrasing(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        sign, rest = format_spec[:1], format_spec[1:]
        if sign in ("?", "!"):
            return rest if bool(value) == (sign == "?") else ""
        if sign == "*":
            items = (f"{key} {each}" for key, each in value.items()) if isinstance(value, dict) else value
            return rest.join(map(str, items))
        return _FORMATS[format_spec](value) if format_spec in _FORMATS else format(value, format_spec)


def worded(event: Event, plural: Collection[str] = ()) -> str:
    """`plural` names the characters who are many, such as Goblins."""
    first = next(iter(event.subjects()), ()) if event.phrase_of_many else ()
    many = len(first) > 1 or any(name in plural for name in first)
    return _Phrasing().format(event.phrase_of_many if many else event.phrase, **asdict(event))


def as_typed(intent: Intent, commands: Mapping[type[Intent], str]) -> str:
    """The command that a button's intent stands for, if it is one of these."""
    return _Phrasing().format(commands.get(type(intent), ""), **asdict(intent))
