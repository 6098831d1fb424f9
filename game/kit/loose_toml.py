"""TOML as people really type it. A slip with one reading is put right; any other is refused by its line."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from game.core.errors import Refusal
from game.core.words import fold

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_KEY = re.compile(r"""\w[\w -]*|"[^"]*"|'[^']*'""")
# A line, or all the lines of a text that opens with three quotation marks, as a value or in a list.
_LONG_TEXT = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']|'(?!''))*+'{3,5}"
    r'|(?!""")["“”]{3}(?P<curly>(?:(?!["“”]{3}(?!["“”])).)*+)["“”]{3}'
)
_STATEMENT = re.compile(
    rf"(?P<head>(?:[^\n=#\"'“‘]*+=)?(?:[^\S\n]|\[)*+)(?P<long>{_LONG_TEXT})(?P<tail>[^\n]*+)\n|[^\n]*+\n",
    re.S,
)
_VALUE_ENDS = r"(?=\s*(?:[,\]}=#]|$))"
_CLOSING_QUOTE = re.compile(f"""["“”'‘’]{_VALUE_ENDS}""")
# The first alternatives step over comments and properly quoted strings, whatever is inside them.
_QUOTATION = re.compile(
    rf"""(?P<sound>#.*|(?:(?<!\\)"(?:[^"\\]|\\.)*"|'[^']*'){_VALUE_ENDS})"""
    rf"""|(?:["“”„](?P<double>.*?)["“”]|['‘’](?P<single>.*?)['‘’]){_VALUE_ENDS}"""
    rf"""|["“”„'‘’](?P<mixed>.*?){_CLOSING_QUOTE.pattern}"""
)
# In “Halt,” he says, “who goes there?” the outer marks belong to the speech, not to TOML.
_TWO_SPEECHES = re.compile(r"""[^"“”„]*+(?<=\S)["“”].*["“„]|(?:(?!\s['‘]).)*?\S['’]\W(?:.*\s)?['‘]\w""")
_NUMBER_SIGN = re.compile(r"#(?:\d| \d+$|\w$)")  # "Room #4 is bare", "Goblin # 2", "Guard #B"
_PROSE_KEYS = ("text", "note", "notes", "stakes", "do", "about", "concept", "ending")
_SYNTAX_CURES = {
    "overwrite": "This is given twice. Remove one, or start the next entry with its own [[heading]].",
    "twice": "This heading is given twice. Write a repeated heading in double brackets: [[heading]].",
    "key/value": 'Write each line as key = "value", or start it with # to make it a comment.',
    "array": 'Write a list as ["one", "two"], and a heading as [[heading]].',
}
_SYNTAX_CURE = 'Write it as key = "value", with text between a pair of quotation marks.'


def load_toml(text: str, file_name: str) -> dict[str, Any]:
    """Valid TOML is taken as it is, and so is each valid line of a file that is not."""
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads("\n".join(_mended_statements(text, file_name)))
    except tomllib.TOMLDecodeError as error:
        problem = str(error)
        line = re.search(r"at line (\d+)", problem)
        cure = next((cure for sign, cure in _SYNTAX_CURES.items() if sign in problem), _SYNTAX_CURE)
        place = f"line {line[1]}" if line else "at the end"
        raise Refusal(f"{file_name}, {place}: this is not TOML. {cure}") from error
    except (RecursionError, ValueError) as error:
        raise Refusal(f"{file_name} has a value too long or deep to read. Check that it is TOML.") from error


def plain_key(text: str) -> str:
    return re.sub(r"[ -]", "_", fold(text))


def _mended_statements(text: str, file_name: str) -> Iterator[str]:
    """Each keeps its number of lines, so that tomllib's complaints name the right one."""
    number = 1
    for found in _STATEMENT.finditer(f"{text}\n"):
        try:
            yield _mended_long_text(found) if found["long"] else _mended_line(found[0])
        except Refusal as refusal:
            raise Refusal(f"{file_name}, line {number}: {refusal}") from refusal
        number += found[0].count("\n")


def _mended_long_text(found: re.Match[str]) -> str:
    key, equals, brackets = _ODD_SPACES.sub(" ", found["head"]).rpartition("=")
    head = f"{_mended_key(key.strip())} ={brackets}" if equals else brackets
    if found["curly"] is None:
        return head + found["long"] + _straightened(found["tail"])
    lines = "\n".join(_string(line)[1:-1] for line in found["curly"].split("\n"))
    return f'{head}"""{lines}"""{_straightened(found["tail"])}'


def _mended_line(line: str) -> str:
    line = _ODD_SPACES.sub(" ", line).strip()
    if line.startswith("```"):  # pasted from a chat or a README
        return ""
    line = re.sub(r"^\[\s*+\[\s*+([\w -]++)\s*+\]\s*\]", lambda match: f"[[{plain_key(match[1])}]]", line)
    key, equals, value = map(str.strip, line.partition("="))
    if re.match("""["“”]{3}|'''""", value if equals else line):
        raise Refusal("This text is never closed. End it with three quotation marks, as it begins.")
    if not (equals and _KEY.fullmatch(key)):
        return _straightened(line)
    if not value or value[0] in "\"'“”„‘’[{":
        return f"{_mended_key(key)} = {_straightened(value)}"
    value = _uncommented(value, plain_key(key))
    is_sound = re.fullmatch("true|false|0|-?[1-9][0-9]{0,17}", value)  # `convert` reads other spellings
    return f"{_mended_key(key)} = {value if is_sound else _string(value)}"


def _mended_key(key: str) -> str:
    return _string(key) if re.fullmatch(r"\w[\w -]*", key) else key


def _straightened(line: str) -> str:
    """With TOML's own quotation marks round each string."""

    def straight(found: re.Match[str]) -> str:
        text = found[found.lastgroup or 0]
        if not found["sound"] and _TWO_SPEECHES.match(text):
            raise Refusal(
                'The outer quotation marks may be part of this text. Put it all between """ and """.'
            )
        return found["sound"] or _string(text)

    # Past the last closing mark, each apostrophe would search the rest of the line in vain.
    end = max((mark.end() for mark in _CLOSING_QUOTE.finditer(line)), default=0)
    return _QUOTATION.sub(straight, line[:end]) + line[end:]


def _uncommented(value: str, key: str) -> str:
    for mark in re.finditer(r"(?<![^ \t])#", value):
        start = mark.start()
        is_number_sign = _NUMBER_SIGN.match(value, start)
        if is_number_sign and value.find("#") < start:
            continue
        before, after = value[:start], value[start + 1 :]
        is_text = any(map(str.isalpha, before)) and plain_key(before) not in TRUTHS
        if not is_text and key not in _PROSE_KEYS:
            return before.strip()
        if is_number_sign:
            continue
        set_apart = before.endswith(("  ", "\t"))
        is_label = key not in _PROSE_KEYS and (key == "name" or len(before.split()) == 1)
        if set_apart or (is_label and re.match(r" \D|\w+ ", after)):
            return before.strip()
        raise Refusal("# may start a comment here. Put the text between quotation marks.")
    return value


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
