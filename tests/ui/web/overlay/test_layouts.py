"""No text is clipped, overlapped, split inside a word or too small, in any layout and with any cast."""

from itertools import product
from pathlib import Path

import pytest

from tests.ui.web.overlay.casts import LISTENING, SOURCES, conflict, melee, message_after, names_for, throw
from tests.ui.web.overlay.serving import ACTION
from tests.ui.web.tabs import new_tab

SPEECH = "say " + "The door swings shut, and every face in the room turns towards the stranger. " * 12
WRECKER = ("game diceless", "story for 4", "scene 3", "melee party vs Wrecker")
# Each message is made a fresh reveal, with a line that has just been said.
JUDGE = """async (cases) => {
    await Promise.all([...document.fonts].map((font) => font.load()));
    let reveals = 0;
    const send = (data) =>
        socket.onmessage({ data: JSON.stringify({ ...JSON.parse(data), reveals: reveals++ }) });
    send(cases[0][1]);
    return cases.flatMap(([label, sent, names]) => {
        send(sent);
        return faults(names).map((fault) => `${label}, ${fault}`);
    });
}"""
FULLEST = {
    "1 against 1": (conflict(1, 1, "duels"), throw),
    "five duels": (conflict(5, 5, "duels"), throw),
    "six together": (conflict(6, 1, "together"), throw),
    "melee of four a side": (melee(4, 4), throw),
    "before a melee": (melee(6, 6),),
    "a shipped melee": (WRECKER, throw),
    "an action": (
        (*ACTION, "stakes pick the lock"),
        throw,
        "say The last pin gives, and the door swings open.",
    ),
    "a scene": (("story for 6", "scene 2"),),
    "an ending": (("game diceless", "story for 6", "scene 5", "story end"),),
    "a speech": (conflict(5, 1, "together"), throw, SPEECH),
}


@pytest.fixture(scope="module")
def fullest():
    return {label: message_after(*play) for label, play in FULLEST.items()}


@pytest.fixture(scope="module")
def every_size():
    """The two games take turns."""
    return {
        f"{heroes} against {foes}": message_after(
            conflict(heroes, foes, "duels") if (heroes + foes) % 2 else melee(heroes, foes), throw
        )
        for heroes, foes in product(range(1, 7), repeat=2)
    }


def faults(browser, overlay, layout, tables, query=""):
    width, height = SOURCES[layout]
    with (
        browser.new_context(viewport={"width": width, "height": height}) as context,
        new_tab(context) as page,
    ):
        page.add_init_script(LISTENING)
        page.add_init_script(path=Path(__file__).with_name("legibility.js"))
        page.goto(f"{overlay.address}?layout={layout}&motion=off&{query}")
        cases = [(label, sent, names_for(layout, sent)) for label, sent in tables.items()]
        return page.evaluate(JUDGE, cases)


@pytest.mark.parametrize("layout", SOURCES)
def test_every_cast_can_be_read(browser, overlay, fullest, every_size, layout):
    one_side = {"left": "against 1", "party": "against 1", "right": "1 against"}.get(layout, "")
    sizes = {label: sent for label, sent in every_size.items() if one_side in label}
    assert faults(browser, overlay, layout, fullest | sizes) == []


@pytest.mark.parametrize("layout", ["full", "lower-third", "corner"])
def test_a_larger_scale_gives_way_to_what_must_be_shown(browser, overlay, fullest, layout):
    assert faults(browser, overlay, layout, fullest, "scale=1.5") == []
