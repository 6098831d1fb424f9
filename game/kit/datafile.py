"""A typed file's tables, turned into Structs. Each refusal names the file, the place and the cure.

    deck = convert(load_toml(text, "deck.toml"), Deck, "deck.toml")

A Struct may check itself in `__post_init__`: a Refusal raised there is given the file and the place.
"""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from game.core.errors import Refusal
from game.core.words import MAX_NAME_CHARS, printable, unknown
from game.kit.loose_toml import TRUTHS, plain_key
from game.kit.loose_toml import load_toml as load_toml

T = TypeVar("T")
# What msgspec says, and the same in a player's words.
_CURES = {
    r"missing required field `(\w+)`": r"\1 is missing. Add a line that starts \1 =",
    r"`str` of length <= (\d+)": r"Shorten it to \1 or fewer characters.",
    r"`array` of length <= (\d+)": r"There are too many. Keep to \1 or fewer.",
    r"`array` of length (\d+)": r"give exactly \1, as a list in [brackets].",
    "Expected `object": "This needs a [[heading]] of its own, with key = value lines under it.",
    "Expected `int": "Give a whole number.",
}


def check_version(data: dict[str, Any], newest: int, file_name: str) -> None:
    """Call it before `convert`, which would stumble on a newer file's keys. No version means the first."""
    versions = (
        _respelt(data[key], inspect.IntType(), file_name) for key in data if plain_key(key) == "version"
    )
    if any(isinstance(version, int) and version > newest for version in versions):
        raise Refusal(f"{file_name} is for a newer Throwdown. Upgrade to load it.")


def convert(data: dict[str, Any], kind: type[T], place: str) -> T:
    """Forgives the case of keys and choices, stray spaces, quoted numbers, and one item for a list."""
    value: T = _respelt(data, inspect.type_info(kind), place)
    return value


def _respelt(value: Any, info: inspect.Type, place: str) -> Any:
    """The value as msgspec expects it. What cannot be put right is left for msgspec to refuse."""
    match info, value:
        case inspect.UnionType(types=(kind, inspect.NoneType())), _:
            return _respelt(value, kind, place)
        case inspect.StructType() as struct, dict():
            return _struct(value, struct, place)
        case inspect.ListType(item_type=kind) | inspect.VarTupleType(item_type=kind), _:
            entries = enumerate(value if isinstance(value, list) else [value], 1)
            return [_respelt(item, kind, f"{place} {_label(item, number)}") for number, item in entries]
        case inspect.TupleType(item_types=(kind, *_)), _:
            items = value if isinstance(value, list) else re.split("[/,]", str(value))
            return [_respelt(item, kind, place) for item in items]
        case _, list() | dict():
            return value
    try:
        return _scalar(printable(" ".join(str(value).split())), info)
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from refusal


def _scalar(text: str, info: inspect.Type) -> Any:
    match info:
        case inspect.BoolType():
            options: dict[str, Any] = TRUTHS
        case inspect.LiteralType(values=values) | inspect.EnumType(cls=values):
            options = {plain_key(str(each)): each for each in values}
        case inspect.IntType() if whole := re.fullmatch(r"([+−-]?\d{1,18})(\.0*)?", text):
            return int(whole[1].replace("−", "-"))
        case _:
            return text
    if plain_key(text) not in options:
        raise unknown(text, options, "choice")
    return options[plain_key(text)]


def _struct(table: dict[str, Any], info: inspect.StructType, place: str) -> Any:
    """Each table is converted by itself, so that a refusal from `__post_init__` has a place too."""
    fields = {field.encode_name: field.type for field in info.fields}
    given: dict[str, Any] = {}
    for key, value in table.items():
        typed = plain_key(key)
        forms = (typed, f"{typed}s", re.sub("e?s$", "", typed), typed.removesuffix("s"))
        if not (name := next((form for form in forms if form in fields), None)):
            cure = f"Choose from: {', '.join(fields)}."
            raise Refusal(f"{place}: {unknown(_shown(key), fields, 'key', cure)}")
        item = _respelt(value, fields[name], f"{place}, {name}")
        if name not in given:
            given[name] = item
        elif isinstance(given[name], list) and isinstance(value, list) and dict in map(type, value):
            given[name] += item  # [[Hero]] and [[hero]] in one file
        else:
            raise Refusal(f"{place}: {name} is given twice. Remove one.")
    try:
        return msgspec.convert(given, info.cls)
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from refusal
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        name = re.split(r"\W", path)[0]
        where = f"{place}, {name}" if name else place
        raise Refusal(f"{where}: {_cure(problem, fields.get(name))}") from error


def _cure(problem: str, info: inspect.Type | None) -> str:
    match info:
        case inspect.TupleType(item_types=(kind, *_)) | inspect.UnionType(types=(kind, *_)):
            return _cure(problem, kind)
        case inspect.IntType(ge=int(low), le=int(high)) if problem.startswith("Expected `int"):
            return f"Give a whole number from {low} up to {high}."
    cures = (found.expand(cure) for sign, cure in _CURES.items() if (found := re.search(sign, problem)))
    return next(cures, "Give a single value here, not a list or a table.")


def _label(item: object, number: int) -> str:
    """An entry is easier to find by its name than by counting."""
    names = (
        [value for key, value in item.items() if plain_key(key) == "name"] if isinstance(item, dict) else []
    )
    name = _shown(str(names[0])) if names else ""
    return f'{number} ("{name}")' if name else str(number)


def _shown(text: str) -> str:
    """Text from the file, safe to put in a message before it has been checked."""
    return "".join(filter(str.isprintable, text.strip()[:MAX_NAME_CHARS]))
