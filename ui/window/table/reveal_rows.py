"""A reveal told in a line for each pair: for several at once, for a party, or where there is little room."""

from collections.abc import Callable

from game.core.prose import sentence
from game.core.view import Result, Tone, as_one
from ui.window.drawing import boxes, canvas, effects
from ui.window.drawing.boxes import CENTRE, LEFT, Box, Part
from ui.window.drawing.theme import Theme, Type
from ui.window.table import line_up, sums, thrown
from ui.window.table.moment import Moment, result_node

_ROW_TYPES = (Type.BANNER, Type.HEADING, Type.NAME, Type.STRONG, Type.LABEL)


def rows(moment: Moment, width: int, size_px: int) -> Box:
    theme, results = moment.theme, moment.results
    if not as_one([each.sides for each in results]):
        return boxes.stack(
            (_row(moment, each, width, size_px, _pair_told, 2) for each in results), theme.px(6)
        )
    big, left = line_up.rival_share(theme, width)
    lines = [_row(moment, each, left, size_px, _hero_told, 1) for each in results]
    rival = results[0].sides[1]
    colour = theme.colour_of(rival.colour)
    hand = thrown.hand(moment, results[0], 1, min(big, size_px * len(results) * 3 // 5), big // 5, lit=True)
    hand = boxes.over(hand, effects.impact(theme, colour, big))
    threw = thrown.label(theme, rival, big, named=False)
    return line_up.against_one(theme, lines, [hand, line_up.name_tag(theme, rival, big), threw])


def _row(
    moment: Moment, result: Result, width: int, size_px: int, told: Callable[..., Box], hands: int
) -> Box:
    """Who threw what, and in a few words what came of it."""
    theme = moment.theme
    first, *second = (thrown.hand(moment, result, side, size_px, size_px // 5) for side in range(hands))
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
        name = canvas.text(theme, shown.name, kind, inks[side], width // 2 - total.width - 2 * theme.gap)
        names.append(boxes.row([total, name] if side else [name, total], theme.gap))
    if len(moment.results) == 1:  # the banner has the outcome
        steps = (
            [result.throw_line, "" if sums.in_figures(result) else result.sums_line]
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
    """The outcome with the hero's name picked out in it, and the two totals if there are any."""
    theme, inks = moment.theme, _inks(moment.theme, result)
    totals = boxes.row(
        (
            sums.total(theme, shown, Type.STRONG, lit=side == result.winner)
            for side, shown in enumerate(result.sides)
        ),
        theme.px(4),
    )
    room = width - totals.width - theme.gap
    kinds = _ROW_TYPES[1 if height >= theme.text_px(56) else 3 :]
    fitting = (canvas.largest(theme, "".join(_around_the_name(each)), kinds, room) for each in moment.results)
    kind = max(fitting, key=kinds.index)  # the same in every row
    parts = zip(_around_the_name(result), (inks[2], inks[0], inks[2]), strict=True)
    words = boxes.flow(
        (canvas.text(theme, part, kind, ink, room) for part, ink in parts), room, 0, line_gap=0
    )
    return boxes.row([boxes.within(words, (room, 0), LEFT), totals], theme.gap)


def _around_the_name(result: Result) -> tuple[str, str, str]:
    """The outcome, in three parts of which the hero's name is the second."""
    name = result.sides[0].name
    if name in result.outcome:
        before, _, after = result.outcome.partition(name)
        return (before, f"{name} ", after[1:]) if after.startswith(" ") else (before, name, after)
    return "", f"{name}: ", "Void" if result.void else result.outcome


def chip(moment: Moment, result: Result, width: int, named: bool) -> Box:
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
        *(thrown.hand(moment, result, side, size_px) for side in (0, 1)),
        canvas.text(theme, words, Type.LABEL, ink, room),
    ]
    plate = canvas.plated(theme, boxes.row(parts, theme.px(4)), fill, (theme.gap, theme.px(2)))
    return plate.showing(result_node(result))
