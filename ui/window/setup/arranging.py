"""A set-up step in whose picture seats can be dragged: by the middle to move, by the corner to resize."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pygame
from pygame import Event, Rect

from calibration.seating import moved, resized
from ui.window.setup.marks import HANDLE, rect_of
from ui.window.setup.step import StepScreen
from ui.window.shell.shell import Shell
from vision.core.seats import PictureBox

Edit = Callable[[PictureBox, float, float], PictureBox]


@dataclass(frozen=True)
class Drag:
    seat: int
    edit: Edit
    box: PictureBox  # as shown when it began
    start_px: tuple[int, int]


class ArrangingScreen(StepScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.drag: Drag | None = None

    def place(self, number: int, shown: PictureBox) -> None:
        """Not saved yet: a drag would write the file sixty times a second."""
        seat = replace(self.profile.seats[number], box=self.profile.shown(shown), wrist=None)
        self.app.camera.profile = self.profile.with_seat(number, seat)

    def whereabouts(self, number: int) -> str:
        box = self.profile.shown(self.profile.seats[number].box)
        across = ("left", "middle", "right")[min(2, int((box.x0 + box.x1) * 1.5))]
        down = ("top ", "", "bottom ")[min(2, int((box.y0 + box.y1) * 1.5))]
        return (down + across).capitalize()

    def handle(self, event: Event) -> None:
        is_left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if self.drag:
            if event.type == pygame.MOUSEBUTTONUP and is_left:
                self._follow(self.drag, event.pos)
                self.drag = None
                self.keep(self.profile)
        elif event.type == pygame.MOUSEBUTTONDOWN and is_left and (drag := self._grab(event.pos)):
            self.drag = drag
        else:
            super().handle(event)

    def advance(self) -> None:
        if self.drag:
            window = self.app.devices.window
            density = window.get_surface().get_width() / window.size[0]
            x, y = pygame.mouse.get_pos()
            self._follow(self.drag, (round(x * density), round(y * density)))

    def _grab(self, at_px: tuple[int, int]) -> Drag | None:
        boxes = [self.profile.shown(seat.box) for seat in self.profile.seats]
        side = self.app.theme.px(HANDLE * 1.5)
        # The smallest first, so that a seat lying inside another can still be reached.
        rects = sorted(
            enumerate(rect_of(box, self.picture_rect) for box in boxes),
            key=lambda pair: pair[1].w * pair[1].h,
        )
        for number, rect in rects:
            if rect.collidepoint(at_px):
                on_corner = Rect(rect.right - side, rect.bottom - side, side, side).collidepoint(at_px)
                return Drag(number, resized if on_corner else moved, boxes[number], at_px)
        return None

    def _follow(self, drag: Drag, at_px: tuple[int, int]) -> None:
        right = (at_px[0] - drag.start_px[0]) / self.picture_rect.width
        down = (at_px[1] - drag.start_px[1]) / self.picture_rect.height
        self.place(drag.seat, drag.edit(drag.box, right, down))
