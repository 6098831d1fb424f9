"""Lists the calls that read or write text in the system's own encoding, which on Windows is not UTF-8.

Ruff's PLW1514 sees only a path that is built in the same expression, and no subprocess.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

FOLDERS = ("game", "vision", "calibration", "ui", "tools", "tests")
# How many arguments come before `encoding`.
_ALWAYS_TEXT = {"read_text": 0, "write_text": 1, "TextIOWrapper": 1, "FileHandler": 2}
_TEXT_MODES = {"r", "w", "a", "x", "r+", "w+", "a+", "rt", "wt", "at"}


def lacks_encoding(call: ast.Call) -> bool:
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    keywords = {keyword.arg: getattr(keyword.value, "value", None) for keyword in call.keywords}
    if "encoding" in keywords:
        return False
    if name in _ALWAYS_TEXT:
        # A bare read_text(path) is a function of our own.
        ours = name.endswith("_text") and isinstance(call.func, ast.Name)
        return not ours and len(call.args) <= _ALWAYS_TEXT[name]
    if name in ("open", "fdopen", "TemporaryFile", "NamedTemporaryFile"):
        given = [keywords.get("mode"), *(each.value for each in call.args if isinstance(each, ast.Constant))]
        return any(mode in _TEXT_MODES for mode in given)
    return name in ("run", "Popen", "check_output") and keywords.get("text") is True


def calls_lacking_encoding(source: str) -> Iterator[ast.Call]:
    return (
        node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and lacks_encoding(node)
    )


def main() -> None:
    faults = [
        f'{path}:{call.lineno}: add encoding="utf-8"'
        for folder in FOLDERS
        for path in sorted(Path(folder).rglob("*.py"))
        for call in calls_lacking_encoding(path.read_text(encoding="utf-8"))
    ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
