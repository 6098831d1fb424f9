import re
import tomllib
from pathlib import Path

import pytest

from game.core.errors import Refusal
from game.kit.loose_toml import load_toml

SHIPPED = sorted((Path(__file__).parents[3] / "game").rglob("*.toml"))
LOOSE = "\nloose = no quotes"


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('"""Pay the toll."""', "Pay the toll."),
        ("'''Pay \\ the toll.'''", "Pay \\ the toll."),
        ('"""One\n  sum = "two" # three\n```"""  # a comment', 'One\n  sum = "two" # three\n```'),
        ('"""He says "no"."""', 'He says "no".'),
        ("“””Pay “the”\ntoll.”””", "Pay “the”\ntoll."),
        ('"Say “a”, or \'b\'" # it\'s "x"', "Say “a”, or 'b'"),
        ("“Mad “Dog” Jones”", "Mad “Dog” Jones"),
        ("‘Bob’s and the dogs’ den’", "Bob’s and the dogs’ den"),
        ("He says “go”, and it's the dogs'", "He says “go”, and it's the dogs'"),
        ("Go to room #4 at once.", "Go to room #4 at once."),
        ("Go north.   # then east", "Go north."),
        ("2 + 2 = 4", "2 + 2 = 4"),
    ],
)
def test_prose_is_kept_whatever_else_is_loose(typed, text):
    assert load_toml(f"text = {typed}{LOOSE}", "a.toml")["text"] == text


@pytest.mark.parametrize(
    "typed",
    [
        "Go to room # 4 at once.",
        "Press # to enter.",
        "“Halt,” he says, “who goes there?”",
        "‘Halt,’ he says, ‘who goes there?’",
        "“Halt!” he cries.",
        '"""Never closed.',
    ],
)
def test_what_has_two_readings_is_refused_by_its_line(typed):
    with pytest.raises(Refusal, match=r"a\.toml, line 3"):
        load_toml(f'about = """One\nand two"""\ntext = {typed}{LOOSE}', "a.toml")


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: "/".join(path.parts[-3:]))
def test_unquoted_names_change_nothing_in_a_shipped_file(path):
    text = path.read_text(encoding="utf-8")
    loose = re.sub(r'(?m)^(name|title) = "(\w[^"\\#]*)"$', r"\1 = \2", text)
    assert load_toml(f"{LOOSE}\n{loose}", path.name) == {"loose": "no quotes"} | tomllib.loads(text)
