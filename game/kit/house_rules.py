"""The `rule` command and its menu, for any ruleset's Struct of settings.

Each field is `Annotated[type, Meta(description=...)]`, where the type is a bool, a Literal of strings, or
an int with `ge` and `le`. "off" is accepted for an int that may be 0.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct, inspect, structs

from game.core.events import Event, Kind
from game.core.words import Words
from game.kit.menus import Action, Ask, Item, Menu, Run, Then

R = TypeVar("R", bound=Struct)
USAGE = "rule [NAME VALUE]"
SUMMARY = "List the house rules, or change one."


@dataclass(frozen=True)
class _Rule:
    name: str
    description: str
    shown: str
    choices: dict[str, Any]  # empty for a number
    limits: tuple[int, int]


def _each(rules: Struct) -> Iterator[_Rule]:
    info = inspect.type_info(type(rules))
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        assert isinstance(field.type, inspect.Metadata)
        kind, value = field.type.type, getattr(rules, field.name)
        description = (field.type.extra_json_schema or {})["description"]
        if isinstance(kind, inspect.IntType):
            yield _Rule(field.name, description, str(value), {}, (kind.ge or 0, kind.le or 0))
        elif isinstance(kind, inspect.LiteralType):
            yield _Rule(field.name, description, value, {str(each): each for each in kind.values}, (0, 0))
        else:
            yield _Rule(field.name, description, "on" if value else "off", {"on": True, "off": False}, (0, 0))


def describe(rules: Struct) -> str:
    return "\n".join(
        f"{rule.name} is {rule.shown}. {rule.description} ({', '.join(rule.choices) or 'a number'})"
        for rule in _each(rules)
    )


def _pick(words: Words, names: Collection[str], what: str, cure: str = "") -> str:
    """Menus write these names with spaces, so they may be typed that way."""
    spaced = {name.replace("_", " "): name for name in names}
    found = words.maybe(names) or words.maybe(spaced) or words.pick(names, what, cure)
    return spaced.get(found, found)


def change(rules: R, words: Words) -> tuple[R, Event]:
    by_name = {rule.name: rule for rule in _each(rules)}
    rule = by_name[_pick(words, by_name, "house rule", "Type rule to list them.")]
    if rule.choices:
        shown = _pick(words, rule.choices, f"{rule.name} setting")
        value = rule.choices[shown]
    else:
        off = rule.limits[0] == 0 and words.take("off")
        value = 0 if off else words.number("value", *rule.limits)
        shown = "off" if off else str(value)
    event = Event(Kind.EDIT, f"House rule: {rule.name} is now {shown}.")
    return structs.replace(rules, **{rule.name: value}), event


def menu(rules: Struct) -> Menu:
    def action(rule: _Rule) -> Action:
        if not rule.choices:
            return Ask(rule.description, lambda text: Run(f"rule {rule.name} {text}", Then.STAY), rule.shown)
        names = list(rule.choices)
        return Run(f"rule {rule.name} {names[(names.index(rule.shown) + 1) % len(names)]}", Then.STAY)

    items = (
        Item(f"{rule.name.capitalize()}: {rule.shown}".replace("_", " "), action(rule), rule.description)
        for rule in _each(rules)
    )
    return Menu("House rules", tuple(items))
