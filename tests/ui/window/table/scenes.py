"""Crowded and awkward tables. `python -m tests.ui.window.table.scenes FOLDER` saves each in every look."""

import sys
from pathlib import Path

import pygame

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
PARTY = tuple(f"hero {name} 2/2/1" for name in HEROES)
NAMES = tuple(f'hero "{name}" 2/2/1' for name in AWKWARD)
DUEL = ("hero Larry 2/2/1", "foe Joe 1/1/2", "conflict Larry vs Joe")
BRAWL = (*PARTY, "foe Goblin 1/1/1 x5", "conflict party vs Goblin duels")
THREE = (*PARTY[:3], "foe Imp 2/2/2 x3", "conflict party vs Imp duels")
HORDE = tuple(f"Orc{number}" for number in range(1, 13))
OGRE = ("foe Ogre 5/5/5", "conflict party vs Ogre together")
TRADES = ("fighter", "burglar", "fighter", "burglar", "fighter", "burglar")
BAND = (
    "game diceless",
    *(f"hero {name} premade {trade}" for name, trade in zip(HEROES, TRADES, strict=True)),
    "adventure start",
)
THUGS = ("foe Thug1 total 4", "foe Thug2 total 3", "foe Thug3 total 2")
FIGHT = (*BAND[:2], "foe Thug total 4", "melee Ann vs Thug")

# The commands that lay each table. The last is given with the window open.
RPS = {
    "duel": (*DUEL, "lock Larry rock"),
    "count": (*DUEL, "lock Larry rock", "lock Joe rock", "count"),
    "reveal": (*DUEL, "throw rock scissors"),
    "victory": (*DUEL, "set Joe 0/0/1", "throw rock scissors"),
    "defeat": (*DUEL, "set Larry 0/0/1", "throw scissors rock"),
    "mob": (DUEL[0], "foe Rats 1/0/0 x8", "conflict Larry vs Rats", "throw paper rock"),
    "three-pairs": (*THREE, "throw r s p p s r"),
    "brawl": BRAWL,
    "brawl-reveal": (*BRAWL, "throw r s p p s r r s p s"),
    "together": (*PARTY, *OGRE, "lock Ann rock"),
    "together-reveal": (*PARTY, *OGRE, "throw r p s r p p r"),
    "names": (*NAMES, *OGRE, "throw r p s r p p r"),
    "names-at-rest": NAMES,
    "horde": (
        *PARTY,
        *(f"foe {name} 1/1/1" for name in HORDE),
        f"conflict party vs {', '.join(HORDE)} rotate",
    ),
    "error": (*BRAWL, "throw rock"),
}
DICELESS = {
    "band": BAND,
    "action": (*BAND, "act Ann difficulty 2 with Tall"),
    "failure": (*BAND, "act Ann difficulty 6 with Tall", "throw rock scissors"),
    "melee": (*FIGHT, "throw paper scissors"),
    "mortal": (*BAND[:2], "foe Troll total 15", "melee Ann vs Troll", "throw paper scissors"),
    "three-melees": (
        *BAND,
        *THUGS,
        "melee Ann vs Thug1",
        "melee also Bartholomew vs Thug2",
        "melee also Cy vs Thug3",
        "throw r s p p s r",
    ),
}
CLASSIC = {"match": ("game classic", "throw rock scissors")}
GENRES = ("plain", "fantasy", "superhero", "western")
SCENES = {
    **{(genre, name): (f"genre {genre}", *lines) for genre in GENRES for name, lines in RPS.items()},
    **{("diceless", name): lines for name, lines in DICELESS.items()},
    **{("classic", name): lines for name, lines in CLASSIC.items()},
}


def staged(look, name, **settings):
    *setting, last = SCENES[look, name]
    window = Window(*setting, **settings)
    window.app.run_line(last)
    window.app.step()
    return window


if __name__ == "__main__":
    for scene in SCENES:
        for height, percent in ((720, 100), (1080, 100), (720, 200)):
            with staged(
                *scene, size_wh=(height * 16 // 9, height), text_percent=percent, motion=False
            ) as shown:
                path = Path(sys.argv[1], f"{'-'.join(scene)}-{height}-{percent}.png")
                pygame.image.save(shown.devices.window.get_surface(), path)
