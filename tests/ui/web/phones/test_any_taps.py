"""Whatever is tapped, in whatever order, the table goes on and a hidden foe stays hidden."""

import json
from contextlib import closing
from random import Random

import pytest

from tests.game.playing import playing
from tests.ui.web.phones.handset import Line, walk
from tests.ui.web.phones.laptop import ACTION, DUEL
from ui.web.phones.address import Where
from ui.web.phones.messages import Hello, Tap
from ui.web.phones.phones import Phones

TAPS = 300
ANSWERS = (
    "",
    "1",
    "2",
    "Kim",
    "Ada",
    "gm",
    "1/1/2",
    "undo",
    "go",
    "3 days",
    "<b>",
    "\x00",
    "x" * 99,
    "~/night.md",
)


def tap_at_random(lines, names, seed, taps):
    random = Random(seed)
    with closing(Phones(referee := playing(*lines), Where("127.0.0.1"), str, lambda: "night")) as phones:
        pages = [Line() for _ in range(len(names) + 2)]
        for number, (page, name) in enumerate(zip(pages, ("gm", *names, ""), strict=True)):
            keys = [referee.run(f"invite {name}").link.partition("#")[2]] if name else []
            phones.receive(page, Hello(f"tab number {number:08}", keys, phones.door.lobby.code))
        for _ in range(taps):
            referee.wait(1)
            while phones.pump() or phones.is_behind:
                pass
            for page in pages:
                screen = json.loads(page.screen)
                assert screen.get("me", {}).get("gm") or not any(
                    name in screen.get("state", {}).get("characters", ()) for name in referee.table.hidden
                )
            page = random.choice([pages[0], *pages])
            screen = json.loads(page.screen)
            controls = [part["id"] for part in walk(screen["page"]) if "id" in part]
            control = random.choice([*controls, *screen.get("sheets", {}).values(), "back", "home"])
            phones.receive(page, Tap(screen["taps"], control, random.choice(ANSWERS)))
        return referee


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ((*DUEL, "foe Assassin 1/1/1 hidden"), ("Ada", "Bo")),
        ((*ACTION, "foe Assassin total 3 hidden"), ("Garth", "Mira")),
    ],
    ids=["rps", "diceless"],
)
def test_random_taps_break_nothing(lines, names):
    assert tap_at_random(lines, names, 0, TAPS).campaign.last > len(lines) + 10
