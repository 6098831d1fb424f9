"""What is drawn over the set-up's picture: seats, hands and a progress bar."""

from dataclasses import dataclass, replace
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ui.window.drawing import canvas
from ui.window.drawing.theme import Theme
from vision.core.seats import PictureBox

HANDLE = 26  # the side of the corner that resizes a seat


@dataclass(frozen=True)
class SeatMark:
    box: PictureBox  # as shown
    name: str
    hand_seen: bool
    chosen: bool
    across: float | None = None  # where its label goes, as shown, if not in its middle


@dataclass(frozen=True)
class HandMark:
    box: PictureBox  # as shown
    label: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Marks:
    seats: tuple[SeatMark, ...] = ()
    hands: tuple[HandMark, ...] = ()
    handles: bool = False
    progress: float | None = None


def rect_of(box: PictureBox, within: Rect) -> Rect:
    width, height = within.size
    return Rect(box.x0 * width, box.y0 * height, (box.x1 - box.x0) * width, (box.y1 - box.y0) * height).move(
        within.topleft
    )


@lru_cache(maxsize=1)
def render_marks(theme: Theme, marks: Marks, size_wh: tuple[int, int]) -> Surface:
    layer, colours = canvas.blank(*size_wh), theme.colours
    whole = layer.get_rect()
    for seat in sorted(marks.seats, key=lambda seat: seat.chosen):
        _draw_seat(theme, layer, seat, marks.handles)
    for hand in marks.hands:
        rect, colour = rect_of(hand.box, whole), colours.sides[0] if hand.chosen else colours.good
        rect.inflate_ip(theme.gap, theme.gap)
        pygame.draw.rect(layer, colour, rect, theme.px(8 if hand.chosen else 3), theme.px(12))
        if hand.label:
            label = canvas.tag(theme, hand.label, colour, colours.on_colour)
            layer.blit(label, label.get_rect(midbottom=rect.midtop).clamp(whole))
    if marks.progress is not None:
        track = Rect(0, whole.bottom - theme.px(14), whole.width, theme.px(14))
        layer.fill(colours.raised, track)
        layer.fill(colours.good, (track.topleft, (track.width * marks.progress, track.height)))
    return layer


def _draw_seat(theme: Theme, layer: Surface, seat: SeatMark, handle: bool) -> None:
    colours = theme.colours
    colour = colours.sides[0 if seat.chosen else 1]
    rect = rect_of(seat.box, layer.get_rect()).inflate(-theme.px(4), -theme.px(4))
    pygame.draw.rect(layer, colour, rect, theme.px(7 if seat.chosen else 2), theme.px(10))
    if handle:
        side = theme.px(HANDLE)
        x, y = rect.right - 1, rect.bottom - 1
        pygame.draw.polygon(layer, colour, [(x, y), (x - side, y), (x, y - side)])
    fill, ink = (colour, colours.on_colour) if seat.hand_seen else (colours.panel, colours.text)
    # Large labels would hide a small seat, so they grow only while they fit. The list repeats them in full.
    for sized in (theme, replace(theme, text_scale=1.0)):
        label = canvas.tag(sized, seat.name + (": hand seen" if seat.hand_seen else ""), fill, ink)
        if label.get_width() <= rect.width - theme.gap:
            break
    else:
        label = canvas.tag(sized, seat.name, fill, ink, max(theme.px(80), rect.width - theme.gap))
    x = rect.centerx if seat.across is None else round(seat.across * layer.get_width())
    layer.blit(label, label.get_rect(midbottom=(x, rect.bottom - theme.px(12))).clamp(layer.get_rect()))
