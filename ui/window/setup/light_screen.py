"""The third step: live advice on light, distance and focus, seat by seat."""

from calibration.advice import Problem, find_problems
from game.core.nodes import Node, note
from ui.window.setup.arranging import ArrangingScreen
from ui.window.setup.marks import Marks
from ui.window.setup.practice_screen import PracticeScreen
from ui.window.shell.shell import Shell, doing
from vision.core.seats import PictureBox
from vision.core.snapshot import WHOLE_PICTURE, Snapshot

SNAPSHOTS = 6  # judged together, about every two seconds: steady enough to read, and quick to show a cure


class LightScreen(ArrangingScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._snapshots: list[Snapshot] = []
        self._last: Snapshot | None = None
        self._problems: list[Problem] | None = None

    def title(self) -> str:
        return "3 of 4: Check the light"

    def notes(self) -> list[Node]:
        if self._problems is None or not self.app.camera.live:
            return [note("Keep your hands up for a moment.")]
        seats_by_advice: dict[str, list[str]] = {}
        for problem in self._problems:
            names = seats_by_advice.setdefault(problem.advice, [])
            names += [] if problem.seat is None else [self.seat_name(problem.seat)]
        notes = [
            note(f"{', '.join(sorted(names))}: {advice}" if names else advice, bad=True)
            for advice, names in seats_by_advice.items()
        ]
        return notes or [note("Every seat looks good: bright, sharp and near enough.")]

    def marks(self) -> Marks:
        return Marks(self.seat_marks(self.drag.seat if self.drag else None), handles=True)

    def surveyed(self) -> PictureBox | None:
        return WHOLE_PICTURE

    def choices(self) -> list[Node]:
        return [
            doing("Next", lambda: self.app.open(PracticeScreen(self.app)), "Practice"),
            doing("Finish", self.finish, "Skip the practice"),
        ]

    def advance(self) -> None:
        super().advance()
        supervisor = self.app.camera.supervisor
        if supervisor is None or supervisor.snapshot is None or supervisor.snapshot is self._last:
            return
        self._last = supervisor.snapshot
        self._snapshots.append(supervisor.snapshot)
        if len(self._snapshots) == SNAPSHOTS:
            problems = find_problems(
                self._snapshots, [seat.box for seat in self.profile.seats], supervisor.status.fps
            )
            self._snapshots = []
            if problems != self._problems:
                self._problems = problems
                self.app.say("\n".join(each.name for each in self.notes()))
