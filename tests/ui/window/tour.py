"""Every kind of screen, reached by keys. `python -m tests.ui.window.tour FOLDER` saves a picture of each."""

import sys
from pathlib import Path

import pygame

from tests.ui.window.driving import DUEL, Window

PARTY = ("hero Ann 2/2/1", "hero Bo 2/2/1", "foe Imp 2/2/2 x2", "conflict party vs Imp duels")
CAST = ("game diceless", "hero Garth premade fighter", "hero Wisp premade burglar", "foe Thug total 4")
ACTION = (*CAST, "adventure start", "act Garth difficulty 2 with Tall")
# The commands that lay the table, then the keys. A tuple is a menu item to choose.
SCREENS = {
    "empty": ((), ()),
    "duel": (DUEL, ()),
    "locked": (DUEL, ("a",)),
    "choosing": ((*DUEL, "input Larry switch"), ("return",)),
    "count": ((*DUEL, "lock Larry rock", "lock Joe rock"), ("space",)),
    "reveal": ((*DUEL, "throw rock scissors"), ()),
    "focus": (DUEL, ("tab", "tab")),
    "question": ((*DUEL, "set Larry 0/0/0"), ()),
    "duels": ((*PARTY, "throw r s p p"), ("g",)),
    "classic": (("game classic", "best of 1", "throw r s"), ()),
    "index-cards": (CAST, ()),
    "action": (ACTION, ()),
    "melee": ((*CAST, "melee Garth vs Thug", "throw p s"), ()),
    "ticks": (ACTION, ("1", "4")),
    "bid": (ACTION, ("3", "1")),
    "overrule": (ACTION, ("1", ("Spend Luck",), ("Spend Luck",), ("Spend Luck",))),
    "builder": ((*CAST, "hero Kim"), ("m", ("Characters",), ("Kim",), "1", ("Physical",), ("Tall",))),
    "menu": (DUEL, ("m",)),
    "search": (DUEL, ("m", "u", "n")),
    "inputs": (DUEL, ("p", "return")),
    "portrait": (DUEL, ("m", ("Portraits",), "1")),
    "games": (DUEL, ("m", ("Change game",))),
    "campaigns": (DUEL, ("m", ("Campaigns",))),
    "house-rules": (DUEL, ("m", ("House rules",))),
    "settings": (DUEL, ("m", ("Access",))),
    "countdown": (DUEL, ("m", ("Access",), ("Countdown",))),
    "help": (DUEL, ("h",)),
    "keys": (DUEL, ("h", "return")),
    "new-key": (DUEL, ("h", "return", "return")),
    "speech": (DUEL, ("m", ("Access",), ("Speech",))),
    "switches": (DUEL, ("m", ("Access",), ("Switches",))),
    "a-game": (DUEL, ("m", ("Change game",), ("Diceless",))),
    "story": (DUEL, ("n", "h", "i")),
    "command": (DUEL, ("/", "c", "o")),
    "log": (DUEL, ("m", ("Log",))),
    "reading": (PARTY, ("t",)),
    "start": (None, ()),
}


def visit(name, **settings):
    """Yields the window once, at that screen."""
    lines, keys = SCREENS[name]
    with Window(*(lines or ()), motion=False, **settings) as window:
        if lines is None:
            window.open_start()
        for key in keys:
            (window.choose if isinstance(key, tuple) else window.press)(
                key[0] if isinstance(key, tuple) else key
            )
        yield window


if __name__ == "__main__":
    for percent in (100, 200):
        for screen in SCREENS:
            for shown in visit(screen, text_percent=percent):
                path = Path(sys.argv[1], f"{screen}-{percent}.png")
                pygame.image.save(shown.devices.window.get_surface(), path)
                path.with_suffix(".txt").write_text("\n".join(shown.spoken), encoding="utf-8")
