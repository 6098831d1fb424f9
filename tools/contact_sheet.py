"""Every look on the overlay, with awkward names and six heroes, as pictures to judge by eye.

Run `python -m tools.contact_sheet FOLDER [LAYOUT ...]`. It needs Chromium, and writes one sheet per layout.
"""

import io
import os
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from game.core.intents import AT_THE_TABLE
from game.referee.referee import Referee
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from game.text import parser
from ui.web.overlay.overlay import Overlay

NAMES = (
    "Lady Minerva Elfhart of the Seven Silver Towers",
    "山田 太郎",
    "ليلى بنت خالد",
    "Zoë 🐉",
    "דוד",
    "Bo",
)
_SIX = tuple(f'hero "{name}" 2/2/1' for name in NAMES)
_PREMADES = ("fighter", "charmer", "sorcerer", "burglar", "healer", "fighter")
_DICELESS = (
    "game diceless",
    *(f'hero "{name}" premade {kind}' for name, kind in zip(NAMES, _PREMADES, strict=True)),
    "adventure start",
)
# The last line of each is typed while the page watches.
SCENES = {
    "plain": (*_SIX, "foe Ogre 4/3/3", "conflict party vs Ogre together", "throw r p s p r s r"),
    "fantasy": ("genre fantasy", *_SIX, "foe Goblin 1/0/0 x9", "conflict party vs Goblin", "throw p r"),
    "superhero": (
        "genre superhero",
        _SIX[0],
        'foe "Doctor Dread" 1/0/0',
        "conflict party vs Dread",
        "throw p r",
    ),
    "western": (
        "genre western",
        *_SIX[1:4],
        "foe Bandit 1/1/1 x3",
        "conflict party vs Bandit duels",
        "throw r s p s s s",
    ),
    "diceless": (*_DICELESS, "melee Bo vs Zoë", "throw r s"),
    "diceless party": (*_DICELESS, "act party difficulty 1", "throw r p s p r s r"),
    "classic": ("game classic", f'conflict "{NAMES[2]}" vs "{NAMES[3]}" best of 5', "throw r s", "throw p s"),
    "narration": ("genre western", *_SIX, "say The door swings shut, and every face turns towards 山田."),
}
SIZES_WH = {"reveal": (720, 600), "party": (1280, 227), "left": (336, 600), "narration": (800, 200)}
_SCREEN_WH = (1280, 720)
_SETTLED_MS = 1500
_FOOTAGE = "html { height: 100%; background: linear-gradient(100deg, #dcd6c8, #45505a) }"


def shot(page: Page, lines: tuple[str, ...], layout: str) -> Image.Image:
    with closing(Referee(Campaign(None), Shelf(Path()), Random(0))) as referee:
        for line in lines[:-1]:
            parser.run(referee, AT_THE_TABLE, line)
        with closing(Overlay(referee, 0)) as overlay:
            page.goto(f"{overlay.address}?layout={layout}&hold=600")
            page.wait_for_selector("body.live", state="attached")
            page.add_style_tag(content=_FOOTAGE)
            parser.run(referee, AT_THE_TABLE, lines[-1])
            page.wait_for_timeout(_SETTLED_MS)
            return Image.open(io.BytesIO(page.screenshot()))


def sheet(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].size
    across = 2 * _SCREEN_WH[0] // width
    whole = Image.new("RGB", (across * (width + 8), -(-len(shots) // across) * (height + 8)))
    for place, each in enumerate(shots):
        whole.paste(each, (place % across * (width + 8), place // across * (height + 8)))
    return whole


def main(folder: Path, layouts: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["THROWDOWN_HOME"] = home
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("pageerror", lambda error: print(error, file=sys.stderr))
        for layout in layouts:
            width, height = SIZES_WH.get(layout, _SCREEN_WH)
            page.set_viewport_size({"width": width, "height": height})
            sheet([shot(page, lines, layout) for lines in SCENES.values()]).save(folder / f"{layout}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["full", "lower-third", "corner", *SIZES_WH])
