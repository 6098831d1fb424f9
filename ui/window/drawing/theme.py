"""Colours, type sizes and spacing. Lengths are given for a 1280×720 window and scale with the real one."""

from dataclasses import dataclass
from enum import Enum

DESIGN_WH = (1280, 720)
CHROMA = "#00b140"
# Large text grows towards this size and stops, since bigger would only push the rest off the screen.
_LARGEST_GROWN = 64


@dataclass(frozen=True)
class Palette:
    background: str
    panel: str
    raised: str
    text: str
    muted: str
    sides: tuple[str, str]
    good: str
    bad: str
    on_colour: str  # text on a fill of `sides`, `good`, `bad` or `text`
    paper: str  # index cards
    ink: str
    faint_ink: str
    edge: str = ""  # outlines panels, where fills alone would not part them


PALETTES = {
    "night": Palette(
        "#14121f", "#221f35", "#353052", "#f6f3ff", "#b5aed0", ("#ffb238", "#4fd6e8"), "#7be495", "#ff8f9c",
        "#14121f", "#fbf5e4", "#23202e", "#6a6152",
    ),
    "day": Palette(
        "#ebe7f3", "#ffffff", "#ddd7ec", "#1c1830", "#554e70", ("#8f4500", "#005f70"), "#12622e", "#a81c33",
        "#ffffff", "#fffbef", "#23202e", "#6a6152", "#c9c2dd",
    ),
    "contrast": Palette(
        "#000000", "#000000", "#262626", "#ffffff", "#ffffff", ("#ffe14d", "#66f0ff"), "#8cff9e", "#ffb0b8",
        "#000000", "#ffffff", "#000000", "#000000", "#ffffff",
    ),
}  # fmt: skip


class Type(Enum):
    """A typeface and a size. The smallest is 27 px at 1080p, which reads from a sofa."""

    SMALL = ("AtkinsonHyperlegible-Regular", 18)
    LABEL = ("AtkinsonHyperlegible-Bold", 18)
    BODY = ("AtkinsonHyperlegible-Regular", 22)
    STRONG = ("AtkinsonHyperlegible-Bold", 22)
    HEADING = ("BarlowSemiCondensed-ExtraBold", 30)
    BANNER = ("BarlowSemiCondensed-ExtraBold", 44)
    TITLE = ("BarlowSemiCondensed-ExtraBold", 54)
    POSTER = ("BarlowSemiCondensed-ExtraBold", 104)
    GIANT = ("BarlowSemiCondensed-ExtraBold", 130)


@dataclass(frozen=True)
class Theme:
    colours: Palette
    unit_px: float
    text_scale: float = 1.0

    @classmethod
    def fitting(cls, size_wh: tuple[int, int], palette: str, text_percent: int) -> "Theme":
        unit_px = min(size_wh[0] / DESIGN_WH[0], size_wh[1] / DESIGN_WH[1])
        return cls(PALETTES[palette], round(unit_px, 2), text_percent / 100)

    @property
    def large_text(self) -> bool:
        """Whether screens should stack what they would otherwise put side by side."""
        return self.text_scale > 1.25

    @property
    def gap(self) -> int:
        return self.px(8)

    @property
    def margin(self) -> int:
        return self.px(16)

    def px(self, length: float) -> int:
        return max(1, round(length * self.unit_px))

    def text_px(self, length: float) -> int:
        """A length that grows with the text."""
        return self.px(min(length * self.text_scale, max(length, _LARGEST_GROWN)))

    def font(self, kind: Type) -> tuple[str, int]:
        """A face and a size in pixels."""
        face, size = kind.value
        return face, self.text_px(size)
