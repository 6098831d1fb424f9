from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.kit.datafile import convert, load_toml


class Tool(Struct):
    name: Annotated[str, Meta(max_length=20)]
    two_handed: bool = False
    kind: Literal["blade", "club"] = "club"
    shape: Gesture | None = None
    weight: Annotated[int, Meta(ge=-1, le=3)] = 0
    tags: tuple[str, ...] = ()


class Shed(Struct):
    tool: Annotated[list[Tool], Meta(max_length=2)]


def read(text):
    return convert(load_toml(text, "shed.toml"), Shed, "shed.toml").tool


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("Two Handed = True", "two_handed", True),
        ('two-handed = "yes"', "two_handed", True),
        ("KIND = ‘ Blade ’", "kind", "blade"),
        ("shape = ROCK # blunt", "shape", Gesture.ROCK),
        ("weight = −1", "weight", -1),
        ("weight = 2 #3 was too much", "weight", 2),
        ("weight = 2.0", "weight", 2),
        ('tag = "old"', "tags", ("old",)),
        ('tags = [“Bob’s”, "a “b” c"]', "tags", ("Bob’s", "a “b” c")),
        ("tags = [\n  “a”,\n  “b”\n]", "tags", ("a", "b")),
    ],
)
def test_forgiven(line, key, value):
    assert getattr(read(f'\ufeff[[Tool]]\r\nname = "Axe"\r\n{line}')[0], key) == value


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Goblin #2", "Goblin #2"),
        ("Goblin # 2", "Goblin # 2"),
        ("Goblin #B", "Goblin #B"),
        ("Goblin #2 # the tall one", "Goblin #2"),
        ("Goblin #the tall one", "Goblin"),
        ("“Goblin” #2", "Goblin"),
    ],
)
def test_a_number_sign_in_a_name_is_told_from_a_comment(typed, name):
    assert read(f"[[tool]]\nname = {typed}")[0].name == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[tool]]\nweight = 1", "shed.toml, tool 1: name is missing."),
        (
            "[[tool]]\nname = 'Axe'\nweight = 1.5",
            'tool 1 ("Axe"), weight: Give a whole number from -1 up to 3.',
        ),
        ("[[tool]]\nname = 'Axe'\nkind = 'blad'", "Did you mean blade?"),
        ("[[tool]]\nname = 'Axe'\nName = 'Saw'", "name is given twice"),
        (
            "[[tool]]\nname = 'Axe'\nname = 'Saw'\n",
            "shed.toml, line 3: this is not TOML. This is given twice.",
        ),
        ("[tool]\nname = 'Axe'\n[tool]\n", "double brackets"),
        ("[[tool]]\nname = ['Axe']", "single value"),
        ('[[tool]]\nname = "\\u001b[2J"', "control character"),
        (f"[[tool]]\nname = '{'x' * 21}'", "20 or fewer"),
        ("[[tool]]\nname = 'Axe'\n" * 3, "2 or fewer"),
        ("[[tool]]\nname = Axe #old", "line 2: # may start a comment here. Put the text between quotation"),
        ("[[tool]]\nname = " + "'a " * 300_000, "this is not TOML"),
        ("tool = 3", "[[heading]]"),
        ("Dear diary,\n", "shed.toml, line 1"),
        ("tool = " + "[" * 5000, "too long or deep"),
    ],
    ids=lambda text: text[-25:],
)
def test_refused(text, message):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert message in str(caught.value)
    assert str(caught.value).isprintable()
