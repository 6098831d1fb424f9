"""Awkward tables. `python -m tests.ui.window.table.scenes FOLDER` makes contact sheets of them."""

import sys
from pathlib import Path
from typing import get_args

import pygame

from game.core.looks import BuiltIn, LookSpec
from tests.ui.window.driving import Window

HEROES = ("Ann", "Bartholomew", "Cy", "Dora", "Ezekiel", "Flo")
AWKWARD = (
    "Maximiliana Featherstonehaugh-Cholmondeley III",
    "محمد بن علي",
    "שרה כהן",
    "宮本むさし",
    "Zoë 🎲🐉",
    "Flo",
)
ORCS = tuple(f"Orc{number}" for number in range(1, 13))
PARTY = ("genre fantasy", *(f"hero {name} 2/2/1" for name in HEROES))
NAMES = ("genre fantasy", *(f'hero "{name}" 2/2/1' for name in AWKWARD))
DUEL = ("genre western", "hero Larry 2/2/1", "foe Joe 1/1/2", "conflict Larry vs Joe")
BRAWL = (*PARTY, "foe Goblin 1/1/1 x5", "conflict party vs Goblin duels")
THREE = (*PARTY[:4], "foe Imp 2/2/2 x3", "conflict party vs Imp duels")
OGRE = ("foe Ogre 5/5/5", "conflict party vs Ogre together")
TRADES = zip(HEROES, ("fighter", "burglar") * 3, strict=True)
BAND = ("game diceless", *(f"hero {name} premade {trade}" for name, trade in TRADES), "adventure start")
MELEE = (*BAND[:2], "foe Thug total 4", "melee Ann vs Thug")
THUGS = tuple(f"foe Thug{number} total {number}" for number in (1, 2, 3))
MELEES = ("melee Ann vs Thug1", "melee also Bartholomew vs Thug2", "melee also Cy vs Thug3")

# The commands that lay each table. The last is given with the window open.
SCENES = {
    "duel": (*DUEL, "lock Larry rock"),
    "count": (*DUEL, "lock Larry rock", "lock Joe rock", "count"),
    "reveal": (*DUEL, "throw rock scissors"),
    "victory": (*DUEL, "set Joe 0/0/1", "throw rock scissors"),
    "defeat": (*DUEL, "set Larry 0/0/1", "throw scissors rock"),
    "mob": (*DUEL[:2], "foe Rats 1/0/0 x8", "conflict Larry vs Rats", "throw paper rock"),
    "three-pairs": (*THREE, "throw r s p p s r"),
    "brawl": BRAWL,
    "brawl-reveal": (*BRAWL, "throw r s p p s r r s p s"),
    "together": (*PARTY, *OGRE, "lock Ann rock"),
    "together-reveal": (*PARTY, *OGRE, "throw r p s r p p r"),
    "names": (*NAMES, *OGRE, "throw r p s r p p r"),
    "names-at-rest": NAMES,
    "horde": (*PARTY, *(f"foe {name} 1/1/1" for name in ORCS), f"conflict party vs {', '.join(ORCS)} duels"),
    "error": (*BRAWL, "throw rock"),
    "band": BAND,
    "action": (*BAND, "act Ann difficulty 2 with Tall"),
    "failure": (*BAND, "act Ann difficulty 6 with Tall", "throw rock scissors"),
    "melee": (*MELEE, "throw paper scissors"),
    "mortal": (*BAND[:2], "foe Troll total 15", "melee Ann vs Troll", "throw paper scissors"),
    "three-melees": (*BAND, *THUGS, *MELEES, "throw r s p p s r"),
    "group-check": (*BAND, "act party difficulty 2", "throw r p s r p p r"),
    "no-numbers": (*BAND, "numbers off", "act Ann difficulty 6 with Tall", "throw rock scissors"),
    "scene": ("story for 6 diceless",),
    "lesson": ("story for 5 diceless", "step"),
    "lesson-reveal": ("story for 5 diceless", "step", "throw rock paper"),
    "ambush": ("story for 5 rps", "scene 2", "step"),
    "match": ("game classic", "throw rock scissors"),
}
LOOKS = get_args(BuiltIn)
_COLUMNS, _CELL_WH = 4, (640, 360)


def staged(name, **settings):
    *setting, last = SCENES[name]
    window = Window(*setting, **settings)
    window.app.run_line(last)
    window.app.step()
    return window


def dress(window, look):
    """Any game in any look, as a genre of the user's own could ask for."""
    devices = window.devices
    fixed = property(lambda self: LookSpec(look), lambda self, wanted: None)
    devices.__class__ = type("Dressed", (type(devices),), {"look": fixed})
    window.app.step()


def contact_sheet(look, **settings):
    rows = -(-len(SCENES) // _COLUMNS)
    sheet = pygame.Surface((_CELL_WH[0] * _COLUMNS, _CELL_WH[1] * rows))
    for number, name in enumerate(SCENES):
        with staged(name, motion=False, **settings) as window:
            dress(window, look)
            cell = pygame.transform.smoothscale(window.devices.window.get_surface(), _CELL_WH)
            sheet.blit(cell, (number % _COLUMNS * _CELL_WH[0], number // _COLUMNS * _CELL_WH[1]))
    return sheet


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for each in LOOKS:
        pygame.image.save(contact_sheet(each, size_wh=(1920, 1080)), Path(sys.argv[1], f"{each}.png"))
        pygame.image.save(contact_sheet(each, text_percent=200), Path(sys.argv[1], f"{each}-200.png"))
