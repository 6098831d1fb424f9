"""A revealed throw: the outcome in words, then the hands, then how it came about.

The hand that is lit is the one that won the throw. In Diceless the sums are a second step, and may go the
other way.
"""

import math
from collections.abc import Callable, Iterator

from game.core.view import Result, Shown, Tone, as_one
from game.core.wording import sentence
from ui.window.drawing import art, boxes, canvas, effects, motion, shapes
from ui.window.drawing.boxes import BOTTOM, CENTRE, LEFT, RIGHT, Box, Part
from ui.window.drawing.effects import COST_S, IMPACT_S
from ui.window.drawing.theme import Theme, Type
from ui.window.table import banners, line_up, sums
from ui.window.table.moment import Moment, result_node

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
    (150, Type.TITLE),
    (124, Type.BANNER),
    (104, Type.BANNER),
    (84, Type.BANNER),
    (70, Type.HEADING),
    (58, Type.HEADING),
    (46, Type.NAME),
    (36, Type.NAME),
)
_ROW_TYPES = (Type.BANNER, Type.HEADING, Type.NAME, Type.STRONG, Type.LABEL)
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
    for named, line_width in ((True, 0), (True, width), (False, width)):  # first, each on a line of its own
        chips = (_chip(moment, each, width, named) for each in results)
        yield staged(boxes.flow(chips, line_width, theme.px(6), CENTRE, theme.px(3)), Type.NAME)
    yield banners.after(moment, width, Type.NAME).showing(*map(result_node, results))


def _one_pair(moment: Moment, width: int, size_px: int) -> Box:
    theme, (result,) = moment.theme, moment.results
    room = width - 2 * theme.margin
    story = [
        *_steps(theme, result, room),
        canvas.text(
            theme,
            " ".join(result.lines),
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
    return boxes.stack([hands, plate], theme.gap).showing(result_node(result))


def _steps(theme: Theme, result: Result, width: int) -> list[Part]:
    """One in most games, and two in Diceless."""
    if not result.sums_line:
        kind = canvas.largest(theme, result.headline, (Type.HEADING, Type.NAME, Type.STRONG), width)
        return [canvas.text(theme, result.headline, kind, "", width, CENTRE)]
    if _in_figures(result):
        summed: Part = _sums(theme, result, width)
    else:
        summed = canvas.text(theme, result.sums_line, Type.STRONG, "", width, CENTRE)
    if not result.sides[0].gesture:
        return [summed]
    throw = canvas.text(theme, result.throw_line, Type.STRONG, "", width, CENTRE)
    return [
        _step(theme, "First, the throw", width),
        throw,
        _step(theme, "Then, all that counts", width),
        summed,
    ]


def _in_figures(result: Result) -> bool:
    return all(side.total is not None for side in result.sides)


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


def _corner(moment: Moment, result: Result, side: int, width: int, size_px: int) -> Box:
    theme, shown = moment.theme, result.sides[side]
    colour, won = theme.colour_of(shown.colour), result.throw_winner == side
    hand_px = round(size_px * (_LOSER_SHARE if result.throw_winner == 1 - side else _WINNER_SHARE))
    hand = boxes.within(
        _hand(moment, result, side, hand_px, (width + theme.margin - hand_px) // 2), (size_px, size_px)
    )
    if won:
        rays = boxes.later(hand.size, lambda: shapes.rays(size_px, theme.colours.text))
        hand = boxes.over(
            motion.during(motion.zoomed(rays, (2 * IMPACT_S, COST_S), 0.7), (2 * IMPACT_S, math.inf)), hand
        )
    return boxes.stack([hand, _threw(theme, shown, width, colour)], -theme.px(22), CENTRE, width)


def _threw(theme: Theme, shown: Shown, width: int, colour: str) -> Box:
    """Whose hand it is, and what the genre calls that shape."""
    emblem = (
        art.emblem(theme.look.emblems[shown.gesture.position], theme.text_px(24), colour)
        if shown.gesture
        else None
    )
    label = canvas.line(theme, shown.label, Type.STRONG, "", width // 2)
    room = width - label.get_width() - theme.text_px(24) - 4 * theme.gap
    name = canvas.line(theme, shown.name, Type.STRONG, colour, room)
    parts = [name, emblem, label] if width > theme.px(220) else [emblem, label]
    return canvas.plated(theme, boxes.row(parts, theme.gap), theme.colours.panel, (theme.gap, theme.px(3)))


def _hand(
    moment: Moment, result: Result, side: int, size_px: int, reach_px: int = 0, *, lit: bool | None = None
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


def _rows(moment: Moment, width: int, size_px: int) -> Box:
    theme, results = moment.theme, moment.results
    if not as_one([each.sides for each in results]):
        return boxes.stack(
            (_row(moment, each, width, size_px, _pair_told, 2) for each in results), theme.px(6)
        )
    big, left = line_up.rival_share(theme, width)
    rows = [_row(moment, each, left, size_px, _hero_told, 1) for each in results]
    rival = results[0].sides[1]
    colour = theme.colour_of(rival.colour)
    hand = _hand(moment, results[0], 1, min(big, size_px * len(results) * 3 // 5), big // 5, lit=True)
    hand = boxes.over(hand, effects.impact(theme, colour, big))
    threw = _threw(theme, rival, big, colour) if rival.gesture else None
    return line_up.against_one(theme, rows, [hand, line_up.name_tag(theme, rival, big), threw])


def _row(
    moment: Moment, result: Result, width: int, size_px: int, told: Callable[..., Box], hands: int
) -> Box:
    """Who threw what, and in a few words what came of it."""
    theme = moment.theme
    first, *second = (_hand(moment, result, side, size_px, size_px // 5) for side in range(hands))
    words = told(moment, result, width - hands * (size_px + theme.gap) - 2 * theme.gap, size_px)
    fill = theme.toned(Tone.GRAVE)[0] if result.tone is Tone.GRAVE else ""
    chosen = moment.duel > 0 and result is moment.results[moment.duel % len(moment.results)]
    row = line_up.plate(theme, [first, words, *second], fill, theme.colours.text if chosen else "")
    return row.showing(result_node(result))


def _inks(theme: Theme, result: Result) -> tuple[str, str, str]:
    """In a row: for each side's name, and for the outcome."""
    fill, ink = theme.toned(result.tone)
    first, second = (theme.colour_of(side.colour) for side in result.sides)
    return (ink, ink, ink) if result.tone is Tone.GRAVE else (first, second, fill)


def _pair_told(moment: Moment, result: Result, width: int, height: int) -> Box:
    """Both names, over the outcome."""
    theme, inks = moment.theme, _inks(moment.theme, result)
    roomy = height >= theme.text_px(30) * 2.6
    names = []
    for side, shown in enumerate(result.sides):
        kind = Type.STRONG if roomy else Type.LABEL
        total = sums.total(theme, shown, kind, lit=side == result.winner)
        name = canvas.line(theme, shown.name, kind, inks[side], width // 2 - total.width - 2 * theme.gap)
        names.append(boxes.row([total, name] if side else [name, total], theme.gap))
    if len(moment.results) == 1:  # the banner has the outcome
        steps = (
            [result.throw_line, "" if _in_figures(result) else result.sums_line]
            if result.sums_line
            else [result.headline]
        )
        words, kind = " ".join(filter(None, (*map(sentence, steps), *result.lines))), Type.SMALL
    else:
        words = result.outcome
        kind = canvas.largest(theme, words, _ROW_TYPES[0 if roomy else 3 :], width)
    told = canvas.text(theme, words, kind, inks[2], width, CENTRE)
    return boxes.stack([boxes.spread(names[0], names[1], width, 0), told], 0, CENTRE, width)


def _hero_told(moment: Moment, result: Result, width: int, height: int) -> Box:
    """One line: the outcome with the hero's name picked out in it, and the two totals if there are any."""
    theme, hero, inks = moment.theme, result.sides[0], _inks(moment.theme, result)
    totals = boxes.row(
        (
            sums.total(theme, shown, Type.STRONG, lit=side == result.winner)
            for side, shown in enumerate(result.sides)
        ),
        theme.px(4),
    )
    room = width - totals.width - theme.gap
    before, _, after = (
        result.outcome.partition(hero.name)
        if hero.name in result.outcome
        else ("", "", f": {result.outcome}")
    )
    kind = canvas.largest(
        theme, before + hero.name + after, _ROW_TYPES[1 if height >= theme.text_px(56) else 3 :], room
    )
    first, last = (canvas.line(theme, words, kind, inks[2], room * 2 // 3) for words in (before, after))
    name = canvas.line(theme, hero.name, kind, inks[0], room - first.get_width() - last.get_width())
    return boxes.spread(boxes.row([first, name, last], 0), totals, width, 0)


def _chip(moment: Moment, result: Result, width: int, named: bool) -> Box:
    """The two hands, and with `named` the outcome too."""
    theme, size_px = moment.theme, moment.theme.text_px(22)
    name = result.sides[0].name
    told = (
        result.outcome
        if name in result.outcome or result.tone is not Tone.EVEN
        else f"{name}: {result.outcome}"
    )
    words, room = (told, width - 4 * size_px) if named else (name, width // 6)
    ink = _inks(theme, result)[2 if named else 0]
    fill = theme.toned(Tone.GRAVE)[0] if result.tone is Tone.GRAVE else theme.colours.panel
    parts: list[Part] = [
        *(_hand(moment, result, side, size_px) for side in (0, 1)),
        canvas.line(theme, words, Type.LABEL, ink, room),
    ]
    chip = canvas.plated(theme, boxes.row(parts, theme.px(4)), fill, (theme.gap, theme.px(2)))
    return chip.showing(result_node(result))
