"""One seat: who sits there, where it is, and the shapes that they throw."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import Event

from calibration.profile import GM
from calibration.seating import moved, resized
from game.core.nodes import Ask, Do, Node, Then, button, menu, note
from game.core.prose import listed
from game.core.words import MAX_NAME_CHARS
from ui.window.setup.arranging import ArrangingScreen, Edit
from ui.window.setup.lesson_screen import LessonScreen
from ui.window.setup.marks import Marks
from ui.window.shell.shell import Shell, doing

NUDGE = 0.025  # of the picture, for each press of an arrow
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


class SeatScreen(ArrangingScreen):
    takes_text = True  # so that a held arrow repeats

    def __init__(self, app: Shell, number: int, remove: Callable[[], None]) -> None:
        super().__init__(app)
        self._number = number
        self._remove = remove
        self._edit: Edit | None = None  # what the arrows do, while they are not moving the focus

    def title(self) -> str:
        return self.seat_name(self._number)

    def notes(self) -> list[Node]:
        if self._edit is moved:
            return [note("The arrow keys move the seat. Press Enter when it is in place.")]
        if self._edit is resized:
            return [note("Right and down make it bigger; left and up smaller. Press Enter when it fits.")]
        lag_s = self.profile.seats[self._number].lag_s
        lag = [note(f"Hands land {lag_s:.1f} s behind the rest here, and are waited for.")] if lag_s else []
        return [note("A hand belongs to the seat that its wrist is in. Leave room to pump."), *lag]

    def marks(self) -> Marks:
        return Marks(self.seat_marks(self._number), handles=True)

    def choices(self) -> list[Node]:
        seat, ways = self.profile.seats[self._number], self.profile.ways_at(self._number)
        buttons = [
            doing("Who sits here", lambda: self.app.show(self._players), seat.player or "Anyone"),
            doing("Move", partial(self._toggle, moved), "Arrow keys", ticked=self._edit is moved or None),
            doing(
                "Resize", partial(self._toggle, resized), "Arrow keys", ticked=self._edit is resized or None
            ),
            doing("Teach my own shapes", self._teach, "Taught" if ways.taught else ""),
            doing("Take held shapes", self._toggle_held, "Even at rest", ticked=ways.takes_held),
        ]
        if ways.taught:
            buttons.append(doing("Use the standard shapes", self._forget))
        if len(self.profile.seats) > 1:
            buttons.append(doing("Remove this seat", self._leave_the_table))
        return buttons

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if self._edit and key in _ARROWS:
            right, down = _ARROWS[key]
            box = self._edit(
                self.profile.shown(self.profile.seats[self._number].box), right * NUDGE, down * NUDGE
            )
            self.place(self._number, box)
            self.keep(self.profile)
            self.app.say(f"{box.x0:.0%} to {box.x1:.0%} across, {box.y0:.0%} to {box.y1:.0%} down")
        elif self._edit and key == pygame.K_ESCAPE:
            self._toggle(self._edit)
        else:
            if key == pygame.K_TAB or event.type == pygame.MOUSEBUTTONDOWN:
                self._edit = None
            super().handle(event)

    def other_keys(self) -> dict[str, int]:
        arrows = {pygame.key.name(key).capitalize(): key for key in _ARROWS}
        return arrows if self._edit else super().other_keys()

    def _toggle(self, edit: Edit) -> None:
        self._edit = None if self._edit is edit else edit
        self.app.say(self.notes()[0].name if self._edit else "Placed.")

    def _players(self, _state: object) -> Node:
        player = self.profile.seats[self._number].player

        def item(label: str, name: str, detail: str = "") -> Node:
            return button(label, Do(partial(self._claim, name), Then.BACK), detail, name == player)

        typed = Ask(
            "This player's name",
            lambda name: Do(partial(self._claim, name), Then.BACK),
            player,
        )
        items = (
            *(
                item(each.name, each.name, listed([c for c in each.characters if c != each.name]))
                for each in self.app.referee.view.people[:-1]
            ),
            button("Type a name", typed, "For someone still to be added under People"),
            item("The GM", GM, "Throws for every character with no seat"),
            item("Anyone", "", "Given out from the left"),
        )
        return menu("Who sits here?", items)

    def _claim(self, name: str) -> None:
        self.keep(self.profile.claimed(self._number, name[:MAX_NAME_CHARS]))

    def _teach(self) -> None:
        self.app.open(LessonScreen(self.app, self._number))

    def _toggle_held(self) -> None:
        ways = self.profile.ways_at(self._number)
        self.keep(self.profile.with_ways_at(self._number, replace(ways, takes_held=not ways.takes_held)))
        self.app.tell(
            "This seat must throw." if ways.takes_held else "Any shape shown here on the beat counts."
        )

    def _forget(self) -> None:
        ways = self.profile.ways_at(self._number)
        self.keep(self.profile.with_ways_at(self._number, replace(ways, taught={})))
        self.app.tell("This seat reads the standard shapes again.")

    def _leave_the_table(self) -> None:
        self.app.close_screen()
        self._remove()
