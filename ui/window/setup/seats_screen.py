"""The second step: everyone holds up a hand, and each gets a seat."""

from dataclasses import replace
from functools import partial

from calibration.advice import find_problems
from calibration.profile import HALVES, MOST_SEATS, PlayerSeat
from calibration.seating import find_seats, halved, reseat
from game.core.errors import Refusal
from game.core.nodes import Node, note
from ui.window.setup.arranging import ArrangingScreen
from ui.window.setup.light_screen import LightScreen
from ui.window.setup.marks import HandMark, Marks
from ui.window.setup.seat_screen import SeatScreen
from ui.window.shell.shell import Shell, doing
from vision.core.seats import PictureBox
from vision.core.snapshot import WHOLE_PICTURE, Snapshot

SNAPSHOTS = 12  # about four seconds, of which the first goes on getting hands up


class SeatsScreen(ArrangingScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._snapshots: list[Snapshot] | None = None  # None unless it is looking
        self._before: tuple[PlayerSeat, ...] | None = None  # the seats that were last replaced
        self._outcome: list[Node] = []

    def title(self) -> str:
        return "2 of 4: Everyone hold up a hand"

    def notes(self) -> list[Node]:
        if self._snapshots is not None:
            return [note("Keep one hand up each, open, where you will throw.")]
        return self._outcome or [note("Hold it where you will throw, then choose “Find the seats”.")]

    def marks(self) -> Marks:
        if self._snapshots is None:
            listed = dict(enumerate(self.profile.left_to_right(), 1))
            return Marks(
                self.seat_marks(self.drag.seat if self.drag else listed.get(self.focus)), handles=True
            )
        hands = self._snapshots[-1].hands if self._snapshots else ()
        shown = tuple(HandMark(self.profile.shown(hand.box)) for hand in hands)
        return Marks(hands=shown, progress=len(self._snapshots) / SNAPSHOTS)

    def surveyed(self) -> PictureBox | None:
        return None if self._snapshots is None else WHOLE_PICTURE

    def choices(self) -> list[Node]:
        if self._snapshots is not None:
            return [doing("Stop looking", self._stop)]
        buttons = [doing("Find the seats", self._find)]
        for number in self.profile.left_to_right():
            detail = self.whereabouts(number) + ("" if self.profile.seats[number].player else ", unclaimed")
            buttons.append(doing(self.seat_name(number), partial(self._open, number), detail))
        buttons.append(doing("Next", lambda: self.app.open(LightScreen(self.app)), "Light"))
        if len(self.profile.seats) < MOST_SEATS:
            buttons.append(doing("Add a seat", self._add))
        if self.profile.seats != HALVES:
            buttons.append(doing("Just left and right", partial(self._replace, HALVES), "No names"))
        if self._before:
            buttons.append(doing("Bring the last seats back", self._undo))
        return buttons

    def advance(self) -> None:
        super().advance()
        snapshot = self.app.camera.supervisor and self.app.camera.supervisor.snapshot
        if self._snapshots is not None and snapshot and snapshot not in self._snapshots:
            self._snapshots.append(snapshot)
            if len(self._snapshots) == SNAPSHOTS:
                self._conclude(self._snapshots)

    def _find(self) -> None:
        if not (self.app.camera.live or self.app.camera.starting):
            raise Refusal(self.app.camera.message)
        self._snapshots = []
        self.app.say("Looking. Keep your hands up.")

    def _stop(self) -> None:
        self._snapshots = None

    def _conclude(self, snapshots: list[Snapshot]) -> None:
        self._stop()
        if boxes := find_seats(snapshots):
            self._replace(reseat(self.profile.seats, boxes))
            found = f"Found {len(boxes)} seats." if len(boxes) > 1 else "Found one seat."
            self._outcome = [
                note(f"{found} Choose yours to claim it. Drag a seat to move it, or its corner to resize it.")
            ]
            self.focus = 1
        else:
            self._outcome = [note(problem.advice, bad=True) for problem in find_problems(snapshots, [], 0)]
        self.refresh()
        self.app.say(self.introduction().partition("\n")[2])

    def _replace(self, seats: tuple[PlayerSeat, ...]) -> None:
        self._before, self._outcome = self.profile.seats, []
        self.keep(replace(self.profile, seats=seats))
        self.app.say(f"Seats: {len(seats)}.")

    def _undo(self) -> None:
        if self._before:
            self._replace(self._before)

    def _add(self) -> None:
        seats = self.profile.seats
        number = max(range(len(seats)), key=lambda n: _area(seats[n].box))
        kept, new = halved(seats[number].box)
        self._replace(
            (
                *self.profile.with_seat(number, replace(seats[number], box=kept, wrist=None)).seats,
                PlayerSeat(new),
            )
        )
        self.focus = 1 + self.profile.left_to_right().index(len(seats))

    def _open(self, number: int) -> None:
        self.app.open(SeatScreen(self.app, number, partial(self._remove, number)))

    def _remove(self, number: int) -> None:
        self._replace(self.profile.seats[:number] + self.profile.seats[number + 1 :])


def _area(box: PictureBox) -> float:
    return (box.x1 - box.x0) * (box.y1 - box.y0)
