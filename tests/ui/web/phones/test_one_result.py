"""The window, the overlay and the GM's page present a reveal in the same words, with the same sounds."""

import re
from contextlib import closing

import pytest

from tests.ui.web.overlay.serving import until
from tests.ui.web.phones.browsing import TABLET
from tests.ui.web.tabs import new_tab
from tests.ui.window.driving import Window
from tests.ui.window.table import legibility
from ui.web.overlay.overlay import Overlay

WESTERN = "genre western; hero Ann 2/2/1; hero Bo 2/2/1; hero Cy 2/2/1; foe Ogre 3/3/3; foe Imp 0/0/1"
DICELESS = (
    "game diceless; hero Ann premade fighter; hero Bo premade fighter; foe Thug total 2; adventure start"
)
# The table, the throw, words that must be among those shown, and the sounds.
REVEALS = {
    "a duel that ends": (
        f"{WESTERN}; conflict Ann vs Imp",
        "throw r s",
        ["Victory", "Aim outguns Speed"],
        ["reveal", "break", "victory"],
    ),
    "three against one": (
        f"{WESTERN}; conflict party vs Ogre together",
        "throw p s r r",
        ["Aim outguns Speed", "Bo loses 1 Speed", "Ogre loses 1 Aim"],
        ["reveal", "break"],
    ),
    "a locked tie that costs everyone": (
        f"{WESTERN}; set Ann 2/0/1; set Bo 2/0/1; set Ogre 3/0/3; conflict Ann, Bo vs Ogre together",
        "throw r r r",
        ["Ann loses 1 Aim", "Bo loses 1 Aim"],
        ["tie", "break"],
    ),
    "a hero who fails": (f"{DICELESS}; act Ann difficulty 4", "throw s r", ["Ann fails"], ["reveal"]),
    "a party's action, with a bid": (
        f"{DICELESS}; act party difficulty 0; bid 1 Ann",
        "throw s p r",
        ["Bo succeeds", "bid"],
        ["reveal"],
    ),
}
_OVERHEAR_SOUNDS = """window.played = [];
HTMLMediaElement.prototype.play = async function () { played.push(this.src.match(/(\\w+)\\.wav/)[1]); };"""


def plain(text):
    return " ".join(re.sub(r"[\u2066-\u2069\u200b\u00ad.:]", "", text).casefold().split())


@pytest.mark.parametrize(("setting", "throw", "words", "sounds"), REVEALS.values(), ids=REVEALS)
def test_every_surface_presents_the_one_result(table, context, setting, throw, words, sounds):
    with Window(*setting.split("; ")) as window:
        window.referee.run(throw)
        window.wait(3)
        narrator = window.view.describer.text
        result, shown, heard = window.view.result, {"window": legibility.shown(window)}, list(window.cues)
    laptop, gm = table(*setting.split("; "), name="gm", size_wh=TABLET)
    with closing(laptop.do(lambda: Overlay(laptop.referee, 0))) as overlay, new_tab(context) as stream:
        stream.set_viewport_size({"width": 1280, "height": 720})
        stream.add_init_script(_OVERHEAR_SOUNDS)
        stream.goto(f"{overlay.address}?hold=600&sound=on")
        until(lambda: "Ann" in stream.inner_text("body"), lambda: laptop.do(overlay.pump))
        laptop.run(throw)
        until(lambda: len(stream.evaluate("played")) >= len(sounds), lambda: laptop.do(overlay.pump))
        gm.catch_up()
        shown |= {"overlay": stream.inner_text("body"), "phone": gm.page.inner_text("body")}
        assert stream.evaluate("played") == heard == sounds
    owed = [
        result.headline,
        result.detail,
        *(part for pair in result.pairs for part in (pair.verb, *pair.costs)),
    ]
    for surface, text in shown.items():
        assert [each for each in (*words, *owed) if plain(each) not in plain(text)] == [], surface
        assert plain(narrator) in plain(text), surface
