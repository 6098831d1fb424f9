"""What the set-up screens share: the live picture with its seats, some words, and a list of choices."""

from abc import abstractmethod

import pygame
from pygame import Event, Rect, Surface

from calibration.profile import Profile
from game.core.nodes import Node, Role, note
from ui.window.drawing import art, canvas
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import ButtonList, Pane, draw_chips, draw_title
from ui.window.setup.marks import Marks, SeatMark, render_marks
from ui.window.shell.shell import BACK, Screen, Shell, toolbar
from vision.core.calls import RgbImage
from vision.core.seats import PictureBox

_CHOICES_SHARE = (0.33, 0.46)  # of the width, at normal and at large text
_LEAST_PICTURE_SHARE = 0.38  # of the height; longer words scroll


class StepScreen(Screen):
    """A step says what is true now, in `title`, `notes`, `choices` and `marks`. This keeps it drawn."""

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.picture_rect = Rect()
        self._list = ButtonList(self.places)
        self._pane = Pane()
        self._shown: object = None
        self._picture: RgbImage | None = None

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def notes(self) -> list[Node]: ...

    @abstractmethod
    def choices(self) -> list[Node]: ...

    def marks(self) -> Marks:
        return Marks(self.seat_marks())

    def surveyed(self) -> PictureBox | None:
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

    def finish(self) -> None:
        while isinstance(self.app.screen, StepScreen):
            self.app.close_screen()

    def build(self) -> Node:
        camera = self.app.camera
        trouble = [note(camera.message, bad=not camera.starting)] if camera.message else []
        return Node(
            Role.PAGE, self.title(), children=(*trouble, *self.notes(), *self.choices(), toolbar(BACK))
        )

    def update(self) -> bool:
        self.app.watch.usher.stop_looking()
        if supervisor := self.app.camera.supervisor:
            supervisor.set_seats(self.profile.reader_seats())
            supervisor.survey(self.surveyed())
        self.advance()
        self.refresh()
        shown, picture = (self.page, self.marks()), self.app.camera.picture()
        changed = shown != self._shown or picture is not self._picture
        self._shown, self._picture = shown, picture
        return changed

    def leave(self) -> None:
        if supervisor := self.app.camera.supervisor:
            supervisor.survey(None)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE and self.focused:
            self.press(self.focused)
        elif not self._pane.handle(event):
            super().handle(event)
        if self.app.screen is self:
            self.refresh()

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        area = draw_title(theme, self.page.name, surface, area)
        width = round(area.width * _CHOICES_SHARE[theme.large_text])
        right = Rect(area.right - width, area.top, width, area.height)
        right = draw_chips(theme, self.hints, None, self.places, surface, right)
        self.draw_choices(surface, right)

        left = Rect(area.topleft, (area.width - width - 2 * theme.margin, area.height))
        words = self._render_notes(left.width)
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

    def _render_notes(self, width: int) -> Surface:
        theme, notes = self.app.theme, self.page.find(Role.NOTE, Role.ALERT)
        kind = Type.SMALL if theme.large_text or len(notes) > 3 else Type.BODY
        inks = {Role.ALERT: theme.colours.bad}
        lines = (canvas.text(theme, each.name, kind, inks.get(each.role, ""), width) for each in notes)
        return canvas.stack(lines, theme.px(4))

    def _draw_picture(self, surface: Surface, room: Rect) -> None:
        theme, picture = self.app.theme, self.app.camera.picture()
        if picture:
            image = art.photo(picture, room.size, self.profile.mirror)
        else:
            image = canvas.plate(theme, Rect(0, 0, 16, 9).fit(room).size, theme.colours.panel)
        self.picture_rect = surface.blit(image, image.get_rect(midtop=room.midtop))
        surface.blit(render_marks(theme, self.marks(), image.get_size()), self.picture_rect)
