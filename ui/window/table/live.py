"""The stage while hands are watched: the camera's picture, with each seat in its player's colour."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

import pygame
from pygame import Rect

from game.core.view import Thrower, in_order
from ui.window.drawing import art, boxes, canvas, cards
from ui.window.drawing.boxes import Box, Layer, Sprite
from ui.window.drawing.theme import Type
from ui.window.table import waiting
from ui.window.table.moment import TableMoment
from vision.core.calls import RgbImage

_ROOMY_HEIGHT, _LEAST_HEIGHT = 300, 120  # of the picture


class Monitor:
    """The newest picture. It changes far more often than the layout, which only asks for it."""

    def __init__(self) -> None:
        self.picture: RgbImage | None = None
        self._shown: tuple[RgbImage | None, object, list[Sprite]] = (None, None, [])

    def box(self, moment: TableMoment, size_wh: tuple[int, int]) -> Box:
        def paint(age_s: float) -> list[Sprite]:
            manner = (size_wh, moment.mirror, moment.theme)
            if self.picture and (self.picture is not self._shown[0] or manner != self._shown[1]):
                image = art.fit_for_the_key(moment.theme, art.photo(self.picture, size_wh, moment.mirror))
                self._shown = (self.picture, manner, [(image, (0, 0))])
            return self._shown[2]

        return Box(*size_wh, (Layer(paint),))


def arrangements(
    moment: TableMoment, room_wh: tuple[int, int], monitor: Monitor, picture_wh: tuple[int, int]
) -> Iterator[Box]:
    """The count has a place of its own above the picture, so that it never covers a hand."""
    theme, (width, height) = moment.theme, room_wh
    single = len(moment.round.pairings) == 1
    for low, names, terms, least in (
        (False, True, single, _ROOMY_HEIGHT),
        (True, True, single, _ROOMY_HEIGHT),
        (True, True, False, _LEAST_HEIGHT),
        (True, False, False, _LEAST_HEIGHT),
    ):
        banner, strip = (
            waiting.banner(moment, width, low=low),
            waiting.strip(moment, width, names=names, terms=terms),
        )
        left = height - banner.height - theme.gap - (strip.height + theme.gap if strip.height else 0)
        size_wh = Rect((0, 0), picture_wh).fit((0, 0, width, max(left, theme.px(least)))).size
        seats = [_seat(moment, each, size_wh) for each in _seated(moment)]
        picture = boxes.pinned(size_wh, [(monitor.box(moment, size_wh), (0, 0)), *seats])
        body = boxes.stack([picture, strip], theme.gap, boxes.CENTRE)
        whole = boxes.stack([banner, body.showing(moment.throwers)], theme.gap, boxes.CENTRE)
        yield boxes.within(whole, room_wh, down=boxes.TOP)  # so that a longer caption does not move the seats


def _seated(moment: TableMoment) -> list[Thrower]:
    """One for each seat: a player's hand may throw for two of their heroes."""
    numbers = moment.seating.numbers
    return list(
        {
            numbers[each.name]: each for each in in_order(moment.round.pairings)[::-1] if each.name in numbers
        }.values()
    )


def _seat(moment: TableMoment, thrower: Thrower, size_wh: tuple[int, int]) -> tuple[Box, tuple[int, int]]:
    """It names no shape but a guess. Its label keeps to the corner, clear of the hand."""
    theme, seating = moment.theme, moment.seating
    box = seating.seats[seating.numbers[thrower.name]].box
    x0, y0, x1, y1 = box.mirrored() if moment.mirror else box
    rect = Rect(x0 * size_wh[0], y0 * size_wh[1], (x1 - x0) * size_wh[0], (y1 - y0) * size_wh[1])
    rect.inflate_ip(-theme.px(6), -theme.px(6))
    seen, colour = thrower.name in moment.seen, theme.colour_of(thrower.colour)

    frame = _outline(rect.size, colour, theme.px(5 if seen else 2), theme.px(12 * theme.look.corner))
    label = boxes.first_to_fit(_labels(moment, thrower, rect.width), (rect.width, rect.height * 2 // 3))
    if thrower.name in moment.round.guesses:
        frame = boxes.over(
            frame, waiting.guess(moment, thrower, 0, min(rect.size) // 2), boxes.RIGHT, boxes.TOP
        )
    return boxes.over(frame, label, boxes.LEFT, boxes.BOTTOM), rect.topleft


def _labels(moment: TableMoment, thrower: Thrower, width: int) -> Iterator[Box]:
    """From the fullest to the barest. Large text would hide a small seat, so it gives way."""
    theme, seen, card = moment.theme, thrower.name in moment.seen, moment.view.characters.get(thrower.name)
    colours, colour = theme.colours, theme.colour_of(thrower.colour)
    ink, fill = (colours.on_colour, colour) if seen else (colour, colours.panel)
    for sized in (theme, replace(theme, text_scale=min(1, theme.text_scale))):
        name = canvas.text(sized, thrower.name, Type.LABEL, ink, width - theme.px(8))
        state = canvas.text(sized, "" if seen else "no hand", Type.SMALL)
        face = cards.face(theme, card, theme.px(30)) if card else None
        for words in (boxes.row([face, name, state], theme.px(4)), boxes.stack([state, name], 0)):
            yield canvas.plated(theme, words, fill, (theme.px(4), theme.px(1)))
    yield canvas.plated(theme, name, fill, (theme.px(4), theme.px(1)))


@lru_cache(maxsize=48)
def _outline(size_wh: tuple[int, int], colour: str, line_px: int, radius_px: int) -> Box:
    """As four strips, since its empty middle would be blended over every new picture."""

    @cache
    def strips() -> list[Sprite]:
        image = art.blank(*size_wh)
        whole = image.get_rect()
        pygame.draw.rect(image, colour, whole, line_px, radius_px)
        deep = min(max(line_px, radius_px), min(whole.size) // 2)
        across = (Rect(0, y, whole.width, deep) for y in (0, whole.height - deep))
        down = (Rect(x, deep, deep, whole.height - 2 * deep) for x in (0, whole.width - deep))
        return [(image.subsurface(each).copy(), each.topleft) for each in (*across, *down)]

    return Box(*size_wh, (Layer(lambda age_s: strips()),))
