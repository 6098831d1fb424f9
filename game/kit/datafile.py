"""TOML as people really type it, turned into Structs. Each refusal names the file, the place and the cure.

    deck = convert(load_toml(text, "deck.toml"), Deck, "deck.toml")

A Struct may check itself in `__post_init__`: a Refusal raised there is given the file and the place.
"""

import re
import tomllib
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from game.core.errors import Refusal
from game.core.words import MAX_NAME_CHARS, fold, printable, unknown

T = TypeVar("T")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
# The first two alternatives step over strings that are quoted properly, whatever is inside them.
_QUOTATION = re.compile(
    r"""(?P<sound>"(?:[^"\\\n]|\\.)*"|'[^'\n]*')(?=\s*(?:[,\]}=#]|$))"""
    r"""|["“”„'‘’](?P<text>[^\n]*?)["“”'‘’](?=\s*(?:[,\]}=#]|$))"""
)
_ASSIGNMENT = re.compile(r"\s*(?P<key>\w[\w -]*?)\s*=\s*(?P<value>.*?)\s*")
_SYNTAX_CURES = {
    "overwrite": "This is given twice. Remove one, or start the next entry with its own [[heading]].",
    "twice": "This heading is given twice. Write a repeated heading in double brackets: [[heading]].",
    "key/value": 'Write each line as key = "value", or start it with # to make it a comment.',
    "array": 'Write a list as ["one", "two"], and a heading as [[heading]].',
}
_SYNTAX_CURE = 'Write it as key = "value", with text between a pair of quotation marks.'


def load_toml(text: str, file_name: str) -> dict[str, Any]:
    """Valid TOML is taken as it is. Otherwise what word processors and haste do to it is put right."""
    lines = _INVISIBLE.sub("", text).replace("\r\n", "\n").split("\n")
    try:
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError:
            return tomllib.loads("\n".join(map(_mended, lines)))
    except tomllib.TOMLDecodeError as error:
        problem = str(error)
        line = re.search(r"at line (\d+)", problem)
        cure = next((cure for sign, cure in _SYNTAX_CURES.items() if sign in problem), _SYNTAX_CURE)
        place = f"line {line[1]}" if line else "at the end"
        raise Refusal(f"{file_name}, {place}: this is not TOML. {cure}") from error
    except (RecursionError, ValueError) as error:
        raise Refusal(f"{file_name} has a value too long or deep to read. Check that it is TOML.") from error


def check_version(data: dict[str, Any], newest: int, file_name: str) -> None:
    """Call it before `convert`, which would stumble on a newer file's keys. No version means the first."""
    for key, value in data.items():
        if _key(key) == "version" and convert(value, int, f"{file_name}, version") > newest:
            raise Refusal(f"{file_name} is for a newer Throwdown. Upgrade to load it.")


def convert(data: object, kind: type[T], place: str) -> T:
    """Forgives the case of keys and choices, stray spaces, quoted numbers, and one item for a list."""
    value: T = _converted(data, inspect.type_info(kind), place)
    return value


def _mended(line: str) -> str:
    line = _ODD_SPACES.sub(" ", line).strip()
    if line.startswith("#"):
        return line
    if line.startswith("```"):  # pasted from a chat or a README
        return ""
    line = re.sub(r"^\[\s*\[\s*([\w -]+?)\s*\]\s*\]", lambda match: f"[[{_key(match[1])}]]", line)
    line = _QUOTATION.sub(lambda match: match["sound"] or _string(match["text"]), line)
    if not (assignment := _ASSIGNMENT.fullmatch(line)):
        return line
    value = assignment["value"]
    if value and value[0] not in "\"'“„‘[{":
        value = _string(value.partition(" #")[0].strip())  # `convert` reads numbers and truths from text
    return f"{_string(assignment['key'])} = {value}"


def _string(text: str) -> str:
    return msgspec.json.encode(text).decode()


def _key(text: str) -> str:
    return re.sub(r"[ -]", "_", fold(text))


def _converted(value: Any, info: inspect.Type, place: str) -> Any:
    match info:
        case inspect.Metadata():
            return _converted(value, info.type, place)
        case inspect.UnionType():
            return _either(value, info, place)
        case inspect.StructType():
            return _struct(_table(value, place), info, place)
        case inspect.DictType():
            return {
                _converted(key, info.key_type, place): _converted(
                    item, info.value_type, f"{place}, {_shown(key)}"
                )
                for key, item in _table(value, place).items()
            }
        case inspect.ListType() | inspect.VarTupleType():
            items = value if isinstance(value, list) else [value]
            if info.max_length is not None and len(items) > info.max_length:
                raise Refusal(f"{place}: there are {len(items)}. Keep to {info.max_length} or fewer.")
            done = [
                _converted(item, info.item_type, f"{place} {_label(item, number)}")
                for number, item in enumerate(items, 1)
            ]
            return done if isinstance(info, inspect.ListType) else tuple(done)
        case inspect.TupleType():
            items = re.split("[/,]", value) if isinstance(value, str) else value
            if not isinstance(items, list) or len(items) != len(info.item_types):
                raise Refusal(f"{place}: give exactly {len(info.item_types)}, as a list in [brackets].")
            return tuple(_converted(*pair, place) for pair in zip(items, info.item_types, strict=True))
        case inspect.AnyType():
            return value
    try:
        return _scalar(value, info)
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from refusal


def _scalar(value: Any, info: inspect.Type) -> Any:
    if isinstance(value, list | dict):
        raise Refusal("Give a single value here, not a list or a table.")
    text = printable(" ".join(str(value).split()))
    match info:
        case inspect.BoolType():
            return _choice(text, _TRUTHS)
        case inspect.LiteralType():
            return _choice(text, {str(each): each for each in info.values})
        case inspect.EnumType():
            return _choice(text, {str(each.value): each for each in info.cls})
        case inspect.IntType():
            whole = re.fullmatch(r"([+-]?\d{1,18})(\.0*)?", text.replace("−", "-"))
            low, high = info.ge, info.le
            if not whole or (low is not None and int(whole[1]) < low) or (high and int(whole[1]) > high):
                limits = (f" from {low}" if low is not None else "") + (f" up to {high}" if high else "")
                raise Refusal(f"Give a whole number{limits}.")
            return int(whole[1])
        case inspect.StrType():
            if info.max_length is not None and len(text) > info.max_length:
                raise Refusal(f"That has {len(text)} characters. Shorten it to {info.max_length} or fewer.")
            return text
    raise TypeError(f"A typed file cannot hold {info}")


def _choice(text: str, options: dict[str, T]) -> T:
    for name, option in options.items():
        if _key(name) == _key(text):
            return option
    raise unknown(text, options, "choice")


def _either(value: Any, info: inspect.UnionType, place: str) -> Any:
    *others, last = (each for each in info.types if not isinstance(each, inspect.NoneType))
    for each in others:
        try:
            return _converted(value, each, place)
        except Refusal:
            continue
    return _converted(value, last, place)


def _table(value: Any, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"{place}: this needs a [[heading]] of its own, with key = value lines under it.")
    return value


def _struct(table: dict[str, Any], info: inspect.StructType, place: str) -> Any:
    fields = {_key(field.encode_name): field for field in info.fields}
    given: dict[str, Any] = {}
    for key, value in table.items():
        name = _key(key)
        field = fields.get(name) or fields.get(f"{name}s") or fields.get(re.sub("e?s$", "", name))
        field = field or fields.get(name.removesuffix("s"))
        if field is None:
            raise Refusal(f"{place}: {unknown(_shown(key), fields, 'key', _keys_cure(fields))}")
        item = _converted(value, field.type, f"{place}, {field.encode_name}")
        if field.name not in given:
            given[field.name] = item
        elif isinstance(value, list) and all(isinstance(each, dict) for each in value):
            given[field.name] += item  # [[Hero]] and [[hero]] in one file
        else:
            raise Refusal(f"{place}: {field.encode_name} is given twice. Remove one.")
    if missing := [field.encode_name for field in info.fields if field.required and field.name not in given]:
        raise Refusal(f"{place}: {missing[0]} is missing. Add a line that starts {missing[0]} =")
    try:
        return info.cls(**given)
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from refusal


def _keys_cure(fields: dict[str, inspect.Field]) -> str:
    return f"Choose from: {', '.join(fields)}."


def _label(item: object, number: int) -> str:
    """An entry is easier to find by its name than by counting."""
    names = [value for key, value in item.items() if _key(key) == "name"] if isinstance(item, dict) else []
    name = _shown(str(names[0])) if names else ""
    return f'{number} ("{name}")' if name else str(number)


def _shown(text: str) -> str:
    """Text from the file, safe to put in a message before it has been checked."""
    return "".join(filter(str.isprintable, text.strip()[:MAX_NAME_CHARS]))
