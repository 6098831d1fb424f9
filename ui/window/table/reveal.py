"""A revealed throw: the outcome in words, then the hands, then how it came about.

The hand that is lit is the one that won the throw. In Diceless the sums are a second step, and may go the
other way.
"""

import math
from collections.abc import Iterator

from game.core.view import PairReport, Result
from ui.window.drawing import art, boxes, canvas, effects, motion, shapes
from ui.window.drawing.boxes import CENTRE, LEFT, RIGHT, Box, Part
from ui.window.drawing.effects import COST_S, IMPACT_S
from ui.window.drawing.theme import Theme, Type
from ui.window.table import banners, line_up, reveal_rows, sums, thrown
from ui.window.table.moment import TableMoment, result_node

# The size of a hand and of the outcome's type. The first with which everything fits is used.
_ONE_PAIR = (
    (270, Type.SHOUT),
    (230, Type.SHOUT),
    (200, Type.TITLE),
    (170, Type.TITLE),
    (140, Type.BANNER),
    (110, Type.HEADING),
)
_ROWS = (
    (130, Type.TITLE),
    (104, Type.BANNER),
    (84, Type.BANNER),
    (58, Type.HEADING),
    (46, Type.NAME),
    (36, Type.NAME),
)
_WINNER_SHARE, _LOSER_SHARE = 0.82, 0.66  # of the rays


def arrangements(moment: TableMoment, room_wh: tuple[int, int], *, bare: bool) -> Iterator[Box]:
    """From the fullest to the barest. Only if `bare` may words be left out, to be a click or a key away."""
    theme, results, (width, height) = moment.theme, moment.results, room_wh

    def staged(body: Box, kind: Type) -> Box:
        return line_up.under(theme, banners.after(moment, width, kind), body, height)

    if len(results) == 1:
        for size, kind in _ONE_PAIR[3 if theme.large_text else 0 :]:
            yield staged(_one_pair(moment, width, theme.px(size)), kind)
    for size, kind in _ROWS:
        if theme.px(size) * len(results) < height or size == _ROWS[-1][0]:
            yield staged(reveal_rows.rows(moment, width, theme.px(size)), kind)
    if not bare:
        return
    for outcome, line_width in ((True, 0), (True, width), (False, width)):  # first, each on its own line
        chips = (reveal_rows.chip(moment, *pair, width, outcome=outcome) for pair in moment.pairs)
        yield staged(boxes.flow(chips, line_width, theme.px(6), CENTRE, theme.px(3)), Type.NAME)
    yield banners.after(moment, width, Type.NAME).showing(*(result_node(*pair) for pair in moment.pairs))


def _one_pair(moment: TableMoment, width: int, size_px: int) -> Box:
    theme, ((result, told),) = moment.theme, moment.pairs
    room = width - 2 * theme.margin
    story = [
        *_steps(theme, result, told, room),
        canvas.text(
            theme,
            " ".join(told.costs),
            Type.SMALL if result.sums_line or theme.large_text else Type.BODY,
            "",
            room,
            CENTRE,
        ),
    ]
    plate = canvas.plated(
        theme, boxes.stack(story, theme.px(4), CENTRE, room), theme.colours.panel, (theme.margin, theme.gap)
    )
    corners = [_corner(moment, result, side, (width - theme.margin) // 2, size_px) for side in (0, 1)]
    hands = boxes.row(corners, theme.margin) if result.sides[0].gesture else Box()
    if hands.height:
        struck = result.sides[result.throw_winner or 0]
        hands = boxes.over(hands, effects.impact(theme, theme.colour_of(struck.colour), size_px))
    return boxes.stack([hands, plate], theme.gap).showing(result_node(result, told))


def _steps(theme: Theme, result: Result, told: PairReport, width: int) -> list[Part]:
    """One in most games, and two in Diceless."""
    if not result.sums_line:
        kinds = (Type.HEADING, Type.NAME, Type.STRONG)
        return [canvas.fitted(theme, told.verb.removesuffix("."), kinds, "", width, CENTRE)]
    if sums.in_figures(result):
        summed: Part = _sums(theme, result, width)
    else:
        summed = canvas.text(theme, result.sums_line, Type.STRONG, "", width, CENTRE)
    throw = canvas.text(theme, result.throw_line, Type.STRONG, "", width, CENTRE)
    return [
        _step(theme, "First, the throw", width),
        throw,
        _step(theme, "Then, all that counts", width),
        summed,
    ]


def _sums(theme: Theme, result: Result, width: int) -> Box:
    """The two totals meet in the middle, and the higher one is lit."""
    totals = [
        sums.total(theme, shown, Type.BANNER, lit=side == result.winner)
        for side, shown in enumerate(result.sides)
    ]
    if result.winner is not None:
        totals[result.winner] = motion.pumped(totals[result.winner], (COST_S, COST_S + 0.3), theme.px(18))
    middle = boxes.row(totals, theme.gap)
    half = (width - middle.width) // 2 - theme.gap
    left, right = (
        boxes.within(sums.terms(theme, shown, half, align), (half, 1), align)
        for shown, align in zip(result.sides, (RIGHT, LEFT), strict=True)
    )
    return boxes.row([left, middle, right], theme.gap)


def _step(theme: Theme, title: str, width: int) -> Box:
    words = canvas.text(theme, title, Type.LABEL, theme.colours.accent)
    rule = art.blank((width - words.get_width()) // 2 - theme.gap, theme.px(2))
    rule.fill(theme.colours.raised)
    return boxes.row([rule, words, rule], theme.gap)


def _corner(moment: TableMoment, result: Result, side: int, width: int, size_px: int) -> Box:
    theme, shown = moment.theme, result.sides[side]
    won = result.throw_winner == side
    hand_px = round(size_px * (_LOSER_SHARE if result.throw_winner == 1 - side else _WINNER_SHARE))
    hand = boxes.within(
        thrown.hand(moment, result, side, hand_px, (width + theme.margin - hand_px) // 2), (size_px, size_px)
    )
    if won:
        rays = boxes.later(hand.size, lambda: shapes.rays(size_px, theme.colours.text))
        hand = boxes.over(
            motion.during(motion.zoomed(rays, (2 * IMPACT_S, COST_S), 0.7), (2 * IMPACT_S, math.inf)), hand
        )
    return boxes.stack([hand, thrown.label(theme, shown, width, named=True)], -theme.px(22), CENTRE, width)
