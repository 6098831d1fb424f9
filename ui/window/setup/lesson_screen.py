"""A player teaches three shapes of their own, to stand for rock, paper and scissors in their seat."""

from dataclasses import replace

from calibration.lesson import Lesson
from game.core.errors import Refusal
from game.core.nodes import Node, note
from ui.audio.sound import Cue
from ui.window.setup.marks import Marks
from ui.window.setup.step import StepScreen
from ui.window.shell.shell import Shell, doing
from vision.core.seats import PictureBox


class LessonScreen(StepScreen):
    def __init__(self, app: Shell, number: int) -> None:
        super().__init__(app)
        self._number = number
        self._lesson = Lesson(self.profile.seats[number].box)

    def title(self) -> str:
        asked = self._lesson.asked
        return f"Show your {asked}" if asked else "Your shapes are learned"

    def notes(self) -> list[Node]:
        lesson = self._lesson
        if lesson.asked is None:
            return [note("They count for this player only. Try them in the practice.")]
        if lesson.watching:
            return [note("Hold it, and turn it a little, as it might land in play.")]
        trouble = [note(lesson.trouble, bad=True)] if lesson.trouble else []
        return [
            *trouble,
            note(f"Any shape that is easy for you can be {lesson.asked}. Start, then hold it up."),
        ]

    def marks(self) -> Marks:
        seat = self.seat_marks(self._number)[self._number]
        return Marks((seat,), progress=self._lesson.progress if self._lesson.watching else None)

    def surveyed(self) -> PictureBox | None:
        return self.profile.seats[self._number].box if self._lesson.watching else None

    def choices(self) -> list[Node]:
        if self._lesson.asked is None:
            return [doing("Done", self.app.close_screen)]
        return [
            doing(
                "Start again" if self._lesson.watching else "Start", self._start, self._lesson.asked.title()
            )
        ]

    def advance(self) -> None:
        supervisor, lesson = self.app.camera.supervisor, self._lesson
        if supervisor and lesson.watching:
            lesson.see(supervisor.clock_s(), supervisor.snapshot)
            if not lesson.watching:
                self._stopped()

    def _start(self) -> None:
        supervisor = self.app.camera.supervisor
        if supervisor is None or not self.app.camera.live:
            raise Refusal(self.app.camera.message)
        self._lesson.start(supervisor.clock_s())
        self.app.say(self.notes()[0].name)

    def _stopped(self) -> None:
        if taught := self._lesson.taught:
            ways = replace(self.profile.ways_at(self._number), taught=taught)
            self.keep(self.profile.with_ways_at(self._number, ways))
        self.app.devices.play(Cue.PROBLEM if self._lesson.trouble else Cue.LOCK)
        self.refresh()
        self.app.say(self.introduction())
