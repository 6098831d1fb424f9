"""How throwers stand on the stage, which is the same before a reveal and in it."""

from collections.abc import Sequence
from functools import lru_cache

from game.core.view import Shown, Thrower
from ui.window.drawing import boxes, canvas
from ui.window.drawing.boxes import CENTRE, Box, Part
from ui.window.drawing.theme import Theme, Type

_RIVAL_WIDTH = 190


def under(theme: Theme, banner: Box, body: Box, height: int) -> Box:
    """The banner at the top, and the body in the middle of what is left."""
    rest = boxes.within(body, (0, height - banner.height - theme.gap))
    return boxes.stack([banner, rest], theme.gap, CENTRE)


@lru_cache(maxsize=128)
def name_tag(theme: Theme, who: Thrower | Shown, width: int, state: str = "") -> Box:
    mark = canvas.text(theme, state, Type.SMALL)
    room = width - 2 * theme.gap
    words = boxes.flow([name(theme, who, room), mark], room, theme.gap, CENTRE, 0)
    return canvas.plated(theme, words, theme.colours.panel, (theme.gap, theme.px(2)))


def name(theme: Theme, who: Thrower | Shown, width: int) -> Part:
    """A long one gets smaller, and then takes more lines."""
    kinds = (Type.STRONG, Type.LABEL)
    return canvas.fitted(theme, who.name, kinds, theme.colour_of(who.colour), width, CENTRE)


def plate(theme: Theme, parts: Sequence[Part], fill: str = "", edge: str = "") -> Box:
    """One pair's row, of several."""
    return canvas.plated(
        theme, boxes.row(parts, theme.gap), fill or theme.colours.panel, (theme.gap, theme.px(5)), edge
    )


def rival_share(theme: Theme, width: int) -> tuple[int, int]:
    """The width for the one whom everyone is against, and the width left for their rows."""
    own = theme.px(_RIVAL_WIDTH * max(1, 0.8 * theme.text_scale))
    return own, width - own - theme.margin


def against_one(theme: Theme, rows: Sequence[Box], rival: Sequence[Part]) -> Box:
    return boxes.row([boxes.stack(rows, theme.px(5)), boxes.stack(rival, theme.px(4), CENTRE)], theme.margin)
