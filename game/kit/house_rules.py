"""The `rule` command and its page, for any ruleset's Struct of settings.

Each field is `Annotated[type, Meta(description=...)]`, where the type is a bool, a Literal of strings, or
an int with `ge` and `le`. "off" is accepted for an int that may be 0.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct, inspect, structs

from game.core.intents import Intent, Query
from game.core.nodes import Action, Node, Open, Run, Then, asked, button, menu
from game.core.words import Words
from game.kit.phrases import HouseRuleSet
from game.kit.ruleset import Answer, Change, Context, Rules
from game.kit.verbs import Verb

S = TypeVar("S", bound=Struct)


class ListRules(Query, frozen=True): ...


class SetRule(Intent, frozen=True):
    rule: str
    value: bool | int | str
    shown: str


@dataclass(frozen=True)
class _Rule:
    name: str
    description: str
    shown: str
    choices: dict[str, Any]  # empty for a number
    limits: tuple[int, int] = (0, 0)

    def read(self, words: Words) -> SetRule:
        if self.choices:
            shown = _pick(words, self.choices, f"{self.name} setting")
            return SetRule(self.name, self.choices[shown], shown)
        if self.limits[0] == 0 and words.take("off"):
            return SetRule(self.name, 0, "off")
        return SetRule(self.name, value := words.number("value", *self.limits), str(value))

    def following(self) -> Action:
        if not (names := list(self.choices)):
            return asked(self.description, self.read, self.shown)
        shown = names[(names.index(self.shown) + 1) % len(names)]
        return Run(SetRule(self.name, self.choices[shown], shown), Then.STAY)


class HouseRules:
    """For a game whose state keeps its settings in the field with this name."""

    def __init__(self, field: str) -> None:
        self._field = field
        self.verb: Verb[Any] = Verb(
            "rule [NAME VALUE]", "List the house rules, or change one.", self._read, Query
        )
        self.rules: Rules[Any] = Rules({ListRules: self._list, SetRule: self._set})
        self.button = button("House rules", Open(self._page))

    def _each(self, state: Struct) -> Iterator[_Rule]:
        settings = getattr(state, self._field)
        info = inspect.type_info(type(settings))
        assert isinstance(info, inspect.StructType)
        for field in info.fields:
            assert isinstance(field.type, inspect.Metadata)
            kind, value = field.type.type, getattr(settings, field.name)
            rule = partial(_Rule, field.name, (field.type.extra_json_schema or {})["description"])
            if isinstance(kind, inspect.IntType):
                yield rule(str(value), {}, (kind.ge or 0, kind.le or 0))
            elif isinstance(kind, inspect.LiteralType):
                yield rule(value, {str(each): each for each in kind.values})
            else:
                yield rule("on" if value else "off", {"on": True, "off": False})

    def _read(self, words: Words, state: Struct) -> Intent:
        if not words:
            return ListRules()
        by_name = {rule.name: rule for rule in self._each(state)}
        return by_name[_pick(words, by_name, "house rule", "Type rule to list them.")].read(words)

    def _list(self, state: Struct, wish: ListRules, context: Context) -> Answer:
        lines = (
            f"{rule.name} is {rule.shown}. {rule.description} ({', '.join(rule.choices) or 'a number'})"
            for rule in self._each(state)
        )
        return Answer("\n".join(lines))

    def _set(self, state: S, wish: SetRule, context: Context) -> Change[S]:
        settings = structs.replace(getattr(state, self._field), **{wish.rule: wish.value})
        event = HouseRuleSet(wish.rule, wish.shown)
        return Change(structs.replace(state, **{self._field: settings}), [event])

    def _page(self, state: Struct) -> Node:
        buttons = (
            button(
                f"{rule.name.capitalize()}: {rule.shown}".replace("_", " "),
                rule.following(),
                rule.description,
            )
            for rule in self._each(state)
        )
        return menu("House rules", buttons)


def _pick(words: Words, names: Collection[str], what: str, cure: str = "") -> str:
    """Menus write these names with spaces, so they may be typed that way."""
    spaced = {name.replace("_", " "): name for name in names}
    found = words.maybe(names) or words.maybe(spaced) or words.pick(names, what, cure)
    return spaced.get(found, found)
