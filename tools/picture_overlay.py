"""Takes the manual's picture of the overlay: python -m tools.picture_overlay docs/pictures/overlay.jpg"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.contact_sheet import sheet, shot

_LEAGUE = ("Comet 1/3/1", "Granite 3/1/1", "Vega 1/1/3", "Moth 2/2/1", "Tempest 1/2/2")
_PICTURES = (
    ("full", ("showdown", "stakes the deed to the mine", "throw scissors paper")),
    ("full", ("story for 4", "scene 2")),
    (
        "lower-third",
        ("game diceless", "story for 2", "foe Troll total 4", "melee Hesper vs Troll", "throw rock scissors"),
    ),
    (
        "corner",
        (
            "genre superhero",
            *(f"hero {hero}" for hero in _LEAGUE),
            "foe Doctor Dread 5/5/5",
            "conflict party vs Doctor Dread together",
            "throw p r s p p r",
        ),
    ),
)


def main(path: Path) -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["THROWDOWN_HOME"] = home
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        whole = sheet([shot(page, lines, f"{layout}&motion=off") for layout, lines in _PICTURES])
    whole.thumbnail((1920, 1920))
    whole.save(path, quality=85)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
