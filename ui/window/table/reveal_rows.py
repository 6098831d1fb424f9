"""A reveal told in a line for each pair: for several at once, for a party, or where there is little room."""

from game.core.view import PairReport, Result, Tone, as_one
from ui.window.drawing import boxes, canvas, effects
from ui.window.drawing.boxes import CENTRE, LEFT, Box, Part
from ui.window.drawing.theme import Theme, Type
from ui.window.table import line_up, sums, thrown
from ui.window.table.moment import TableMoment, result_node

_OUTCOME_TYPES = (Type.HEADING, Type.NAME, Type.STRONG, Type.LABEL)
_ROOMY_HAND = 84  # with a smaller one, the names are left to the outcome


def rows(moment: TableMoment, width: int, size_px: int) -> Box:
    theme, pairs = moment.theme, moment.pairs
    if not as_one([result.sides for result, _ in pairs]):
        return boxes.stack((_row(moment, *pair, width, size_px, hands=2) for pair in pairs), theme.px(5))
    big, left = line_up.rival_share(theme, width)
    lines = [_row(moment, *pair, left, size_px, hands=1) for pair in pairs]
    first = pairs[0][0]
    rival = first.sides[1]
    hand = thrown.hand(moment, first, 1, min(big, size_px * len(pairs) * 3 // 5), big // 5, lit=True)
    hand = boxes.over(hand, effects.impact(theme, theme.colour_of(rival.colour), big))
    threw = thrown.label(theme, rival, big, named=False)
    return line_up.against_one(theme, lines, [hand, line_up.name_tag(theme, rival, big), threw])


def _row(
    moment: TableMoment, result: Result, told: PairReport, width: int, size_px: int, *, hands: int
) -> Box:
    """Who threw what, what came of it, and at what cost."""
    theme, grave = moment.theme, told.tone is Tone.GRAVE
    first, *second = (thrown.hand(moment, result, side, size_px, size_px // 5) for side in range(hands))
    left, right = (
        sums.total(theme, shown, Type.STRONG, lit=side == result.winner)
        for side, shown in enumerate(result.sides)
    )
    before, after = ([first, left], [right, *second]) if second else ([first], [left, right])
    room = width - sum(each.width + theme.gap for each in (*before, *after) if each.height) - 2 * theme.gap
    roomy, align = size_px >= theme.px(_ROOMY_HAND), CENTRE if second else LEFT
    kinds = _OUTCOME_TYPES[0 if roomy else 2 if size_px >= theme.px(58) else 3 :]
    kind = max(
        (canvas.largest(theme, each.outcome, kinds, room) for _, each in moment.pairs), key=kinds.index
    )
    detail = " ".join((told.verb, *told.costs))
    words = [
        _names(theme, result, room, grave) if second and roomy else None,
        canvas.text(theme, told.outcome, kind, _ink(theme, told), room, align) if moment.pairs[1:] else None,
        canvas.text(theme, detail, Type.SMALL, _ink(theme, told) if grave else "", room, align),
    ]
    chosen = moment.duel > 0 and result is moment.results[moment.duel % len(moment.results)]
    row = line_up.plate(
        theme,
        [*before, boxes.stack(words, 0, align, room), *after],
        theme.toned(Tone.GRAVE)[0] if grave else "",
        theme.colours.text if chosen else "",
    )
    return row.showing(result_node(result, told))


def _names(theme: Theme, result: Result, width: int, grave: bool) -> Box:
    first, second = (
        canvas.text(
            theme,
            each.name,
            Type.LABEL,
            theme.toned(Tone.GRAVE)[1] if grave else theme.colour_of(each.colour),
            width,
        )
        for each in result.sides
    )
    return boxes.spread(first, second, width, theme.gap)


def _ink(theme: Theme, told: PairReport) -> str:
    fill, ink = theme.toned(told.tone)
    return ink if told.tone is Tone.GRAVE else fill


def chip(moment: TableMoment, result: Result, told: PairReport, width: int, *, outcome: bool) -> Box:
    """The two hands, with the outcome or only a name."""
    theme, size_px = moment.theme, moment.theme.text_px(22)
    words = told.outcome if outcome else result.sides[0].name
    fill = theme.toned(Tone.GRAVE)[0] if told.tone is Tone.GRAVE else theme.colours.panel
    parts: list[Part] = [
        *(thrown.hand(moment, result, side, size_px) for side in (0, 1)),
        canvas.text(theme, words, Type.LABEL, _ink(theme, told), width - 4 * size_px),
    ]
    plate = canvas.plated(theme, boxes.row(parts, theme.px(4)), fill, (theme.gap, theme.px(2)))
    return plate.showing(result_node(result, told))
