"""Takes the picture of the window for docs/table.md: `python -m tools.picture_window`."""

from pathlib import Path

import pygame
from PIL import Image

from tools.rig import rigged_window

_PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "table.jpg"
_CELL_WH, _GAP = (800, 450), 6
_TABLES = (
    ("story for 5 rps", "scene 2"),
    ("story for 5 rps", "scene 2", "step", "throw p s p r p r"),
    ("story for 4 diceless", "step", "throw paper rock"),
    (
        "genre western",
        "hero Larry 2/2/1",
        "foe Joe 0/0/1",
        "conflict Larry vs Joe",
        "stakes win the last hand",
        "throw r s",
    ),
)


def main() -> None:
    sheet = Image.new("RGB", (2 * _CELL_WH[0] + _GAP, 2 * _CELL_WH[1] + _GAP), "white")
    for number, lines in enumerate(_TABLES):
        with rigged_window(lines) as app:
            app.devices.change(motion=False)
            app.step()
            surface = app.devices.window.get_surface()
            shot = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
        corner = (number % 2 * (_CELL_WH[0] + _GAP), number // 2 * (_CELL_WH[1] + _GAP))
        sheet.paste(shot.resize(_CELL_WH, Image.Resampling.LANCZOS), corner)
    sheet.save(_PICTURE, quality=88)


if __name__ == "__main__":
    main()
