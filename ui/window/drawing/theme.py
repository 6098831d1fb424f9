"""The look, type sizes and spacing. Lengths are given for a 1280×720 window and scale with the real one."""

from dataclasses import dataclass, field
from enum import Enum

from game.core.view import Colour, Tone
from ui.looks.files import Pictures
from ui.looks.look import Look
from ui.looks.palette import Palette

DESIGN_WH = (1280, 720)
# Large text grows towards this size and stops, since bigger would only push the rest off the screen.
_LARGEST_GROWN = 64
_DISPLAY = ""  # the look's own typeface
_KEYED_GOOD = "#5cb0ff"  # in chroma mode, where a green that survived would be grey
_BLOOD, _BONE = "#b3001b", "#ffffff"  # alike in every look, and used for nothing but what is grave


class Type(Enum):
    """A typeface and a size. The smallest is 27 px at 1080p, which reads from a sofa."""

    SMALL = ("AtkinsonHyperlegible-Regular", 18)
    LABEL = ("AtkinsonHyperlegible-Bold", 18)
    BODY = ("AtkinsonHyperlegible-Regular", 22)
    PROSE = ("AtkinsonHyperlegible-Regular", 28)
    STRONG = ("AtkinsonHyperlegible-Bold", 22)
    NAME = (_DISPLAY, 25)
    HEADING = (_DISPLAY, 30)
    BANNER = (_DISPLAY, 44)
    TITLE = (_DISPLAY, 54)
    SHOUT = (_DISPLAY, 76)
    POSTER = (_DISPLAY, 104)
    GIANT = (_DISPLAY, 130)


@dataclass(frozen=True)
class Theme:
    look: Look
    unit_px: float
    text_scale: float = 1.0
    pictures: Pictures = field(
        default=lambda picture_id: None, compare=False
    )  # an id is a hash of its picture

    @classmethod
    def fitting(cls, size_wh: tuple[int, int], look: Look, text_percent: int) -> "Theme":
        unit_px = min(size_wh[0] / DESIGN_WH[0], size_wh[1] / DESIGN_WH[1])
        return cls(look, round(unit_px, 2), text_percent / 100)

    @property
    def colours(self) -> Palette:
        return self.look.colours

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
        if face == _DISPLAY:
            return self.look.display_font, round(self.text_px(size) * self.look.display_scale)
        return face, self.text_px(size)

    def colour_of(self, colour: Colour | None) -> str:
        """A player's, fit to write in and on. Grey is the GM's to begin with, and takes the look's own."""
        return self.colours.sides[1] if colour in (None, Colour.GREY) else self.look.legible(colour.hex)

    def toned(self, tone: Tone) -> tuple[str, str]:
        """A fill that says what something means for the heroes, and the ink for it."""
        colours = self.colours
        return {
            Tone.EVEN: (colours.text, colours.on_colour),
            Tone.GOOD: (self.look.legible(_KEYED_GOOD) if self.look.key else colours.good, colours.on_colour),
            Tone.BAD: (colours.bad, colours.on_colour),
            Tone.GRAVE: (_BLOOD, _BONE),
        }[tone]
