"""One thrown hand, as a reveal shows it."""

from game.core.view import Result, Shown
from ui.window.drawing import art, boxes, canvas, motion
from ui.window.drawing.boxes import BOTTOM, LEFT, RIGHT, Box
from ui.window.drawing.effects import COST_S, IMPACT_S
from ui.window.drawing.theme import Theme, Type
from ui.window.table import line_up
from ui.window.table.moment import TableMoment

_BADGE_SHARE = 0.42  # of a freeze-frame: the drawn hand that says how it was called


def label(theme: Theme, shown: Shown, width: int, *, named: bool) -> Box:
    """What the genre calls that shape and, if `named`, whose hand it is."""
    if not shown.gesture:
        return Box()
    colour, emblem_px = theme.colour_of(shown.colour), theme.text_px(24)
    room = width - emblem_px - 4 * theme.gap
    shape = canvas.fitted(theme, shown.label, (Type.STRONG, Type.LABEL), "", room, boxes.CENTRE)
    name = line_up.name(theme, shown, width - 2 * theme.gap) if named else None
    emblem = art.emblem(theme.look.emblems[shown.gesture.position], emblem_px, colour)
    parts = [name, boxes.row([emblem, shape], theme.gap)]
    words = boxes.flow(parts, width - 2 * theme.gap, theme.gap, boxes.CENTRE, 0)
    return canvas.plated(theme, words, theme.colours.panel, (theme.gap, theme.px(3)))


def hand(
    moment: TableMoment,
    result: Result,
    side: int,
    size_px: int,
    reach_px: int = 0,
    *,
    lit: bool | None = None,
) -> Box:
    """The real hand if the camera called it, with the drawn one as a badge."""
    theme, shown = moment.theme, result.sides[side]
    if not (gesture := shown.gesture):
        return Box(size_px, size_px)
    lost = result.throw_winner == 1 - side if lit is None else not lit
    fill, picture = (
        theme.colours.raised if lost else theme.colour_of(shown.colour),
        moment.evidence.get(shown.name),
    )
    drawn_px = round(size_px * _BADGE_SHARE) if picture else size_px
    hand = boxes.later((drawn_px, drawn_px), lambda: art.hand_on_disc(gesture, drawn_px, fill, side == 1))
    if picture:
        real = boxes.later(
            (size_px, size_px), lambda: art.freeze_frame(theme, picture, size_px, fill, moment.mirror)
        )
        hand = boxes.over(real, hand, LEFT if side else RIGHT, 0.85 if size_px > theme.px(120) else BOTTOM)
    outwards = 1 if side else -1
    hand = motion.lunged(hand, IMPACT_S, -outwards * reach_px)
    return motion.knocked(hand, (IMPACT_S, COST_S + 0.2), outwards * size_px / 6) if lost else hand
