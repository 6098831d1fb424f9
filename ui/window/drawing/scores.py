"""What a card counts: attributes as pips, a mob as a crowd, Luck as coins. What is lost is seen to break."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from game.core.view import Meter
from ui.window.drawing import art, boxes, canvas, effects, shapes
from ui.window.drawing.boxes import Box, Part
from ui.window.drawing.theme import Theme, Type

_MOST_PIPS = 10  # more than this are counted, not read at a glance
_SMALLEST_PIP, _LARGEST_PIP = 20, 29
_SIGNS = ("emblems/stone.svg", "emblems/page.svg", "emblems/shears.svg")  # small hands look alike
_MOST_IN_A_CROWD = 24
_GOLD, _GOLD_RIM = "#f2a531", "#8a5a00"
_ONE_AFTER_ANOTHER_S = 0.09


def meter_row(theme: Theme, meter: Meter, width: int, colour: str, height: int) -> Box:
    """The hand to throw, its name in this genre, and its points."""
    icon = art.hand(meter.gesture, height) if meter.gesture else None
    room = width - (icon.get_width() + theme.gap if icon else 0)
    label = canvas.text(theme, meter.label, Type.STRONG, "" if meter.value else theme.colours.muted, room)
    pips = _pips(theme, meter, max(room // 3, room - label.get_width() - theme.gap), colour)
    return boxes.row([icon, boxes.spread(label, pips, room, 0)], theme.gap)


def figures(theme: Theme, meters: Sequence[Meter], kind: Type, *, pictured: bool = True) -> Box:
    """For a small card: a sign and a number for each, or the numbers alone."""
    colours, small = theme.colours, kind is Type.LABEL
    parts = []
    for meter in meters:
        ink = colours.bad if meter.lost else colours.text if meter.value else colours.muted
        number: Part = canvas.text(theme, str(meter.value), kind, ink)
        if meter.lost:
            number = effects.breaking(theme, canvas.text(theme, str(meter.value + meter.lost), kind), number)
        if not meter.gesture:
            lead: Part = canvas.text(theme, f"{meter.label} ", Type.SMALL, colours.muted)
        elif pictured:
            lead = art.emblem(
                _SIGNS[meter.gesture.position], theme.text_px(18 if small else 24), colours.muted
            )
        else:
            lead = canvas.text(theme, "" if meter is meters[0] else "/", Type.SMALL, colours.muted)
        parts.append(boxes.row([lead, number], theme.px(2)))
    return boxes.row(parts, theme.text_px((6 if small else 10) if pictured else 1))


def _pips(theme: Theme, meter: Meter, width: int, colour: str) -> Box:
    """The attribute's emblem for a point held, in two for one just lost, and a ring for one gone."""
    colours, room_each = theme.colours, width // max(1, meter.full, meter.value) - theme.px(3)
    size = max(theme.text_px(_SMALLEST_PIP), min(theme.text_px(_LARGEST_PIP), room_each))
    if not meter.full and not meter.value:
        return boxes.boxed(canvas.text(theme, "none", Type.SMALL, colours.muted))
    if max(meter.full, meter.value) > _MOST_PIPS:
        count: Part = canvas.text(theme, f"{meter.value}/{meter.full}", Type.STRONG, colour)
        if meter.lost:
            lost = canvas.text(theme, f"−{meter.lost}", Type.STRONG, colours.bad)
            count = boxes.row([effects.breaking(theme, lost, lost), count], theme.gap)
        return boxes.boxed(count)

    def pip(ink: str) -> Surface:
        return (
            art.emblem(theme.look.emblems[meter.gesture.position], size, ink)
            if meter.gesture
            else art.disc(size, ink)
        )

    pips: list[Part] = [pip(colour)] * meter.value
    pips += [
        effects.breaking(theme, pip(colour), shapes.in_two(pip(colours.bad)), number * _ONE_AFTER_ANOTHER_S)
        for number in range(meter.lost)
    ]
    gone = boxes.within(art.disc(size // 2, colours.muted, theme.px(2)), (size, size))
    return boxes.flow([*pips, *[gone] * (meter.full - len(pips))], width, theme.px(3))


def crowd(theme: Theme, members: Meter, width: int, colour: str) -> Box:
    """A figure for each of a mob, standing or lying. A great mob is drawn to scale."""
    size, shown = theme.px(22), min(members.full, _MOST_IN_A_CROWD)
    standing, stood = (
        -(-count * shown // members.full) for count in (members.value, members.value + members.lost)
    )
    upright = _member(size, colour)
    figures: list[Part] = [upright] * standing
    figures += [
        effects.breaking(
            theme, upright, _member(size, theme.colours.bad, True), min(number, 8) * _ONE_AFTER_ANOTHER_S
        )
        for number in range(stood - standing)
    ]
    figures += [_member(size, theme.colours.raised, True)] * (shown - stood)
    return boxes.flow(figures, width, 0)


@lru_cache(maxsize=16)
def _member(size_px: int, colour: str, fallen: bool = False) -> Surface:
    unit = size_px / 4  # drawn four times too big, on a grid of sixteen
    big = art.blank(4 * size_px, 4 * size_px)
    big.fill((*pygame.Color(colour)[:3], 0))
    pygame.draw.circle(big, colour, (8 * unit, 4 * unit), 3.2 * unit)
    pygame.draw.rect(
        big, colour, (2.5 * unit, 8 * unit, 11 * unit, 8 * unit), 0, 0, round(5 * unit), round(5 * unit)
    )
    return pygame.transform.smoothscale(
        pygame.transform.rotate(big, -90 if fallen else 0), (size_px, size_px)
    )


def luck(theme: Theme, count: int, width: int, *, counted: bool = False) -> Box:
    coin = art.disc(theme.text_px(18), _GOLD)
    coin.blit(art.disc(coin.get_width(), _GOLD_RIM, theme.px(2)))
    if counted or count > _MOST_PIPS:
        return boxes.row([coin, canvas.text(theme, str(count), Type.LABEL, theme.colours.ink)], theme.px(3))
    label = canvas.text(theme, "Luck ", Type.SMALL, theme.colours.faint_ink)
    return boxes.flow([label, *[coin] * count], width, theme.px(2))
