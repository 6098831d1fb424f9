"""Tables of every size, as the messages that a page would get."""

import json
from contextlib import closing

import msgspec

from tests.game.playing import playing
from ui.web.overlay import broadcast
from ui.web.overlay.onlookers import message
from ui.web.overlay.styling import Styling

HEROES = ("Bartholomew", "Calamity Jane", "דוד המלך", "Al Featherstonehaugh", "山田 太郎", "Bo")
FOES = ("Mephistopheles", "Wrecker", "The Widow of Gallows Hill", "גוליית", "Snake", "Captain Redbeard")
PREMADES = ("fighter", "charmer", "sorcerer", "burglar", "healer", "fighter")
GENRES = ("western", "fantasy", "superhero", "plain")
# The source that each layout is drawn for, at two thirds of its size.
SOURCES = {
    "full": (1280, 720),
    "lower-third": (1280, 720),
    "corner": (1280, 720),
    "reveal": (720, 600),
    "left": (336, 600),
    "right": (336, 600),
    "party": (1280, 227),
}
LISTENING = "window.WebSocket = class { constructor() { window.socket = this; } close() {} };"


def conflict(heroes, foes, mode):
    return (
        f"genre {GENRES[(heroes + foes) % len(GENRES)]}",
        *(f'hero "{name}" 2/2/1' for name in HEROES[:heroes]),
        *(f'foe "{name}" 1/2/1' for name in FOES[:foes]),
        f"conflict party vs {listed(FOES[:foes])} {mode}",
    )


def melee(heroes, foes):
    return (
        "game diceless",
        *(f'hero "{name}" premade {kind}' for name, kind in zip(HEROES[:heroes], PREMADES, strict=False)),
        *(f'foe "{name}" total {number}' for number, name in enumerate(FOES[:foes], 1)),
        "adventure start",
        f"melee party vs {listed(FOES[:foes])}",
    )


def listed(names):
    return ", ".join(f'"{name}"' for name in names)


def throw(referee):
    """Whoever is due wins, loses and ties in turn."""
    names = dict.fromkeys(thrower.name for pair in referee.view.pairings for thrower in pair)
    return "throw " + " ".join("rpsrrspsr"[place % 9] for place in range(len(names)))


def message_after(setting, *steps):
    """Each step is a line, or gives one."""
    with closing(playing(*setting)) as referee:
        told = broadcast.at_rest(referee)
        for step in steps:
            told = broadcast.after(told, referee, referee.run(step(referee) if callable(step) else step))
    return message(told, Styling.asked({}), msgspec.json.encode(told.view))


def names_for(layout, sent):
    state = json.loads(sent)["state"]
    left, right = state["stage"] or state["sides"]
    heroes = [name for name, card in state["characters"].items() if card.get("hero")]
    throwing = [side["name"] for result in state["reveal"] for side in result["sides"]]
    return {"left": left, "right": right, "party": heroes, "reveal": throwing}.get(layout, left + right)
