"""A revealed throw: the outcome in words, then the hands, then how it came about.

The hand that is lit is the one that won the throw. In Diceless the sums are a second step, and may go the
other way.
"""

import math
from collections.abc import Iterator

from game.core.view import Result, Shown, Tone, as_one
from ui.window.drawing import art, boxes, canvas, effects, motion, shapes
from ui.window.drawing.boxes import BOTTOM, CENTRE, LEFT, RIGHT, Box, Part
from ui.window.drawing.effects import COST_S, IMPACT_S
from ui.window.drawing.theme import Theme, Type
from ui.window.table import banners, line_up, sums
from ui.window.table.moment import Moment, result_node

# The size of a hand and of the outcome's type. The first with which everything fits is used.
_ONE_PAIR = ((270, Type.SHOUT), (230, Type.SHOUT), (200, Type.TITLE), (170, Type.TITLE), (140, Type.BANNER), (110, Type.HEADING))
_ROWS = ((150, Type.TITLE), (124, Type.BANNER), (104, Type.BANNER), (84, Type.BANNER), (70, Type.HEADING), (58, Type.HEADING), (46, Type.NAME))
_WINNER_SHARE, _LOSER_SHARE = 0.82, 0.66  # of the rays
_BADGE_SHARE = 0.42  # of a freeze-frame: the drawn hand that says how it was called


def arrangements(moment: Moment, room_wh: tuple[int, int]) -> Iterator[Box]:
    """From the fullest to the barest. What is left out is one click or key away."""
    theme, results, (width, height) = moment.theme, moment.results, room_wh

    def staged(body: Box, kind: Type) -> Box:
        return line_up.under(theme, banners.after(moment, width, kind), body, height)

    if len(results) == 1:
        for size, kind in _ONE_PAIR[3 if theme.large_text else 0 :]:
            yield staged(_one_pair(moment, width, theme.px(size)), kind)
    for size, kind in _ROWS:
        if theme.px(size) * len(results) < height:
            yield staged(_rows(moment, width, theme.px(size)), kind)
    for named in (True, False):
        yield staged(boxes.flow((_chip(moment, each, width, named) for each in results), width, theme.px(6), CENTRE), Type.NAME)
    yield banners.after(moment, width, Type.NAME).showing(*map(result_node, results))


def _one_pair(moment: Moment, width: int, size_px: int) -> Box:
    theme, (result,) = moment.theme, moment.results
    room = width - 2 * theme.margin
    story = [
        canvas.text(theme, _aside(moment, result), Type.STRONG, _ink(theme, result.tone), room, CENTRE),
        *_steps(theme, result, room),
        canvas.text(theme, " ".join(result.lines), Type.SMALL if result.sums_line or theme.large_text else Type.BODY, "", room, CENTRE),
    ]
    plate = canvas.plated(theme, boxes.stack(story, theme.px(4), CENTRE, room), theme.colours.panel, (theme.margin, theme.gap))
    corners = [_corner(moment, result, side, (width - theme.margin) // 2, size_px) for side in (0, 1)]
    hands = boxes.row(corners, theme.margin) if result.sides[0].gesture else Box()
    if hands.height:
        struck = result.sides[result.throw_winner or 0]
        hands = boxes.over(hands, effects.impact(theme, theme.colour_of(struck.colour), size_px))
    return boxes.stack([hands, plate], theme.gap).showing(result_node(result))


def _aside(moment: Moment, result: Result) -> str:
    """The outcome, when the end of the contest has taken its place on the banner."""
    return result.outcome if moment.view.verdict and result.tone is Tone.GRAVE else ""


def _steps(theme: Theme, result: Result, width: int) -> list[Part]:
    if all(side.total is None for side in result.sides):
        words = result.throw_line or result.headline
        kind = canvas.largest(theme, words, (Type.HEADING, Type.NAME, Type.STRONG), width)
        return [canvas.text(theme, words, kind, "", width, CENTRE)]
    totals = [
        motion.zoomed(sums.total(theme, shown, Type.BANNER, lit=side == result.winner), (0, COST_S), 1)
        for side, shown in enumerate(result.sides)
    ]
    if result.winner is not None:
        totals[result.winner] = motion.pumped(totals[result.winner], (COST_S, COST_S + 0.3), theme.px(18))
    middle = boxes.row(totals, theme.gap)
    half = (width - middle.width) // 2 - theme.gap
    left, right = (
        boxes.within(sums.terms(theme, shown, half, align), (half, 0), align)
        for shown, align in zip(result.sides, (RIGHT, LEFT), strict=True)
    )
    summed = boxes.row([left, middle, right], theme.gap)
    if not result.sides[0].gesture:
        return [summed]
    throw = canvas.text(theme, result.throw_line, Type.STRONG, "", width, CENTRE)
    return [_step(theme, "First, the throw", width), throw, _step(theme, "Then, the sums", width), summed]


def _step(theme: Theme, title: str, width: int) -> Box:
    words = canvas.text(theme, title, Type.LABEL, theme.colours.accent)
    rule = art.blank((width - words.get_width()) // 2 - theme.gap, theme.px(2))
    rule.fill(theme.colours.raised)
    return boxes.row([rule, words, rule], theme.gap)


def _corner(moment: Moment, result: Result, side: int, width: int, size_px: int) -> Box:
    theme, shown = moment.theme, result.sides[side]
    colour, won = theme.colour_of(shown.colour), result.throw_winner == side
    share = _LOSER_SHARE if result.throw_winner == 1 - side else _WINNER_SHARE
    hand = boxes.within(_hand(moment, result, side, round(size_px * share), width // 3), (size_px, size_px))
    if won:
        rays = boxes.later(hand.size, lambda: shapes.rays(size_px, theme.colours.text))
        hand = boxes.over(motion.during(motion.zoomed(rays, (IMPACT_S, COST_S), 0.7), (IMPACT_S, math.inf)), hand)
    return boxes.stack([hand, _threw(theme, shown, width, colour)], -theme.px(22), CENTRE, width)


def _threw(theme: Theme, shown: Shown, width: int, colour: str) -> Box:
    """Whose hand it is, and what the genre calls that shape."""
    emblem = art.emblem(theme.look.emblems[shown.gesture.position], theme.text_px(24), colour) if shown.gesture else None
    label = canvas.line(theme, shown.label, Type.STRONG, "", width // 2)
    room = width - label.get_width() - theme.text_px(24) - 4 * theme.gap
    name = canvas.line(theme, shown.name, Type.STRONG, colour, room)
    parts = [name, emblem, label] if width > theme.px(220) else [emblem, label]
    return canvas.plated(theme, boxes.row(parts, theme.gap), theme.colours.panel, (theme.gap, theme.px(3)))


def _hand(moment: Moment, result: Result, side: int, size_px: int, run_up_px: int = 0, *, lit: bool | None = None) -> Box:
    """The real hand if the camera called it, with the drawn one as a badge."""
    theme, shown = moment.theme, result.sides[side]
    if not (gesture := shown.gesture):
        return Box(size_px, size_px)
    lost = result.throw_winner == 1 - side if lit is None else not lit
    fill, picture = theme.colours.raised if lost else theme.colour_of(shown.colour), moment.evidence.get(shown.name)
    drawn_px = round(size_px * _BADGE_SHARE) if picture else size_px
    hand = boxes.later((drawn_px, drawn_px), lambda: art.hand_on_disc(gesture, drawn_px, fill, side == 1))
    if picture:
        real = boxes.later((size_px, size_px), lambda: art.freeze_frame(theme, picture, size_px, fill, moment.mirror))
        hand = boxes.over(real, hand, LEFT if side else RIGHT, 0.85 if size_px > theme.px(120) else BOTTOM)
    outwards = 1 if side else -1
    hand = motion.slammed(hand, (0, IMPACT_S), (outwards * run_up_px, 0))
    return motion.knocked(hand, (IMPACT_S, COST_S + 0.2), outwards * size_px / 6) if lost else hand


def _rows(moment: Moment, width: int, size_px: int) -> Box:
    theme, results = moment.theme, moment.results
    together = as_one([each.sides for each in results])
    big, left = line_up.rival_share(theme, width) if together else (0, width)
    rows = [_row(moment, number, left, size_px, both=not together) for number in range(len(results))]
    if not together:
        return boxes.stack(rows, theme.px(6))
    rival = results[0].sides[1]
    hand = _hand(moment, results[0], 1, min(big, size_px * len(results) * 3 // 5), big // 3, lit=True)
    hand = boxes.over(hand, effects.impact(theme, theme.colour_of(rival.colour), big))
    return line_up.against_one(theme, rows, [hand, line_up.name_tag(theme, rival, big), _threw(theme, rival, big, theme.colour_of(rival.colour)) if rival.gesture else None])


def _row(moment: Moment, number: int, width: int, size_px: int, *, both: bool) -> Box:
    """Who threw what, and in a few words what came of it."""
    theme, result = moment.theme, moment.results[number]
    hands = [_hand(moment, result, side, size_px, size_px // 2) for side in range(1 + both)]
    room = width - len(hands) * (size_px + theme.gap) - 2 * theme.gap
    grave, roomy = result.tone is Tone.GRAVE, size_px >= theme.px(84) * theme.text_scale
    fill, ink = theme.toned(Tone.GRAVE) if grave else ("", _ink(theme, result.tone))

    def who(side: int, room: int) -> Box:
        shown = result.sides[side]
        kind = Type.STRONG if roomy else Type.LABEL
        total = sums.total(theme, shown, kind, lit=side == result.winner)
        name = canvas.line(theme, shown.name, kind, ink if grave else theme.colour_of(shown.colour), room - total.width - theme.gap)
        return boxes.row([total, name] if side else [name, total], theme.gap)

    theirs = who(1, room // 2) if both else sums.total(theme, result.sides[1], Type.LABEL, lit=result.winner == 1)
    names = boxes.spread(who(0, room - theirs.width - theme.gap), theirs, room, 0)
    words = result.outcome or result.headline
    if len(moment.results) == 1 and not moment.view.verdict:  # the banner has said that
        words = " ".join((f"{result.throw_line or result.headline}.", *result.lines))
    kinds = (Type.HEADING, Type.NAME, Type.STRONG, Type.LABEL)[0 if roomy else 2 :]
    align = CENTRE if both else LEFT
    kind = canvas.largest(theme, words, kinds, room) if len(moment.results) > 1 else Type.SMALL
    told = boxes.stack([names, canvas.text(theme, words, kind, ink, room, align)], theme.px(6) if roomy else 0, align, room)
    chosen = len(moment.results) > 1 and number == moment.duel and moment.duel > 0
    row = line_up.plate(theme, [hands[0], told, *hands[1:]], fill, theme.colours.text if chosen else "")
    return row.showing(result_node(result))


def _chip(moment: Moment, result: Result, width: int, named: bool) -> Box:
    """The two hands, and with `named` the outcome too."""
    theme, size_px = moment.theme, moment.theme.text_px(22)
    words, room = (result.outcome, width // 2 - 3 * size_px) if named else (result.sides[0].name, width // 6)
    ink = _ink(theme, result.tone) if named else theme.colour_of(result.sides[0].colour)
    parts = [*(_hand(moment, result, side, size_px) for side in (0, 1)), canvas.line(theme, words, Type.LABEL, ink, room)]
    chip = canvas.plated(theme, boxes.row(parts, theme.px(4)), theme.colours.panel, (theme.gap, theme.px(2)))
    return chip.showing(result_node(result))


def _ink(theme: Theme, tone: Tone) -> str:
    return theme.toned(Tone.BAD if tone is Tone.GRAVE else tone)[0]
