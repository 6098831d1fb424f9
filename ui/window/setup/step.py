"""What the set-up screens share: the live picture with its seats, some words, and a list of choices."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from calibration.profile import Profile
from ui.window import art, canvas
from ui.window.screen import Screen
from ui.window.setup.marks import Marks, SeatMark, render_marks
from ui.window.theme import Type
from ui.window.widgets import Button, ButtonList, Pane, draw_chips
from vision.core.calls import Picture
from vision.core.seats import Box

if TYPE_CHECKING:
    from ui.window.app import App

_CHOICES_SHARE = (0.33, 0.46)  # of the width, at normal and at large text
_LEAST_PICTURE_SHARE = 0.38  # of the height; longer words scroll


@dataclass(frozen=True)
class Note:
    text: str
    bad: bool = False


class StepScreen(Screen):
    """A step says what is true now, in `title`, `notes`, `choices` and `marks`. This keeps it drawn."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.picture_rect = Rect()
        self._list = ButtonList()
        self._pane = Pane()
        self._back = Button("Back", app.close_screen, key="Esc")
        self._shown: object = None
        self._picture: Picture | None = None

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def notes(self) -> list[Note]: ...

    @abstractmethod
    def choices(self) -> list[Button]: ...

    def marks(self) -> Marks:
        return Marks(self.seat_marks())

    def surveyed(self) -> Box | None:
        """The part of the picture that this step needs snapshots of."""
        return None

    def advance(self) -> None:
        """Called every frame."""

    @property
    def profile(self) -> Profile:
        return self.app.camera.profile

    def keep(self, profile: Profile) -> None:
        self.app.attempt(lambda: self.app.camera.keep(profile))

    def seat_name(self, number: int) -> str:
        return self.profile.seats[number].player or f"Seat {self.profile.left_to_right().index(number) + 1}"

    def seat_marks(self, chosen: int | None = None) -> tuple[SeatMark, ...]:
        seen = self.app.camera.supervisor.sightings if self.app.camera.supervisor else {}
        return tuple(
            SeatMark(self.profile.shown(seat.box), self.seat_name(number), number in seen, number == chosen)
            for number, seat in enumerate(self.profile.seats)
        )

    def redraw(self) -> None:
        self._shown = None

    def finish(self) -> None:
        while isinstance(self.app.screen, StepScreen):
            self.app.close_screen()

    def introduction(self) -> str:
        words = [self.title(), *(note.text for note in self._all_notes())]
        return "\n".join([*words, self.focused.spoken if self.focused else ""])

    def refresh(self) -> None:
        buttons = self.choices()
        # Buttons that are kept also keep the places where they were drawn, for the mouse.
        if [button.spoken for button in buttons] != [button.spoken for button in self.buttons]:
            self.buttons, self._shown = buttons, None
            self.focus = min(self.focus, len(buttons) - 1)

    def update(self) -> bool:
        if supervisor := self.app.camera.supervisor:
            supervisor.set_seats(self.profile.reader_seats())
            supervisor.survey(self.surveyed())
        self.advance()
        self.refresh()
        shown, picture = (self.title(), self._all_notes(), self.marks()), self.app.camera.picture()
        changed = shown != self._shown or picture is not self._picture
        self._shown, self._picture = shown, picture
        return changed

    def leave(self) -> None:
        if supervisor := self.app.camera.supervisor:
            supervisor.survey(None)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and self._back.rect.collidepoint(event.pos):
            self._back.press()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE and self.focused:
            self.focused.press()
        elif not self._pane.handle(event):
            super().handle(event)
        if self.app.screen is self:
            self.refresh()

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        area = self.draw_title(self.title(), surface, area)
        width = round(area.width * _CHOICES_SHARE[theme.large_text])
        right = Rect(area.right - width, area.top, width, area.height)
        right = draw_chips(theme, [self._back], None, surface, right)
        self.draw_choices(surface, right)

        left = Rect(area.topleft, (area.width - width - 2 * theme.margin, area.height))
        words = self._render_notes(self._all_notes(), left.width)
        height = max(
            left.height - words.get_height() - theme.px(12), round(left.height * _LEAST_PICTURE_SHARE)
        )
        self._draw_picture(surface, Rect(left.topleft, (left.width, height)))
        top = self.picture_rect.bottom + theme.px(12)
        self._pane.draw(
            theme, [(words, (0, 0))], surface, Rect(left.left, top, left.width, left.bottom - top)
        )

    def draw_choices(self, surface: Surface, area: Rect) -> None:
        self._list.draw(self.app.theme, self.buttons, self.focus, surface, area)

    def _all_notes(self) -> list[Note]:
        camera = self.app.camera
        return ([Note(camera.message, bad=not camera.starting)] if camera.message else []) + self.notes()

    def _render_notes(self, notes: Sequence[Note], width: int) -> Surface:
        theme = self.app.theme
        kind = Type.SMALL if theme.large_text or len(notes) > 3 else Type.BODY
        lines = (canvas.text(theme, note.text, kind, theme.colours.bad * note.bad, width) for note in notes)
        return canvas.stack(lines, theme.px(4))

    def _draw_picture(self, surface: Surface, room: Rect) -> None:
        theme, picture = self.app.theme, self.app.camera.picture()
        if picture:
            image = art.photo(picture, room.size, self.profile.mirror)
        else:
            image = canvas.plate(theme, Rect(0, 0, 16, 9).fit(room).size, theme.colours.panel)
        self.picture_rect = surface.blit(image, image.get_rect(midtop=room.midtop))
        surface.blit(render_marks(theme, self.marks(), image.get_size()), self.picture_rect)
