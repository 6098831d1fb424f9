"""Seats whose camera is a browser: who has one on, which throw it is to film, and what came of that.

A page counts for itself and stamps its frames from its own beat, so no two clocks are ever compared.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from calibration.advice import Code, find_problems
from game.core.observations import OwnCameras, Reason
from game.referee.countdown import Countdown
from game.referee.reply import Reply
from game.referee.round_events import Counting
from ui.host.called_hands import CalledHands
from ui.host.camera import Camera
from ui.host.host import Host
from vision.capture.source import Source
from vision.core.calls import Call, RgbImage
from vision.core.seats import Seat
from vision.core.snapshot import WHOLE_PICTURE
from vision.process.messages import Footage, FootageRead
from vision.process.supervisor import CameraSupervisor

FILMED_S = (-1.4, 3.0)  # from the beat: two pumps before it, and longer after it than the reader waits
GONE_S = 5.0  # of silence. A page with its camera on speaks every 1.5 s
MOST_FRAMES = 200  # of one take: 45 a second
_LONGEST_TAKE_S = 20.0  # after the beat, however slow the link
_NO_CALL = {
    Reason.NO_HAND: "No hand was seen.",
    Reason.NO_THROW: "That was not rock, paper or scissors.",
    Reason.IDLE: "The hand made no throw. Pump your fist with the count.",
    Reason.UNCLEAR: "That was too unclear to call.",
    Reason.MOVING: "The hand was still moving. Hold the shape for a moment.",
    Reason.NO_PICTURE: "No picture arrived. Try again.",
}


class PageCount(Struct, frozen=True):
    """A count for a page to show and sound, and the span of it to film."""

    take: int
    beat_in_s: float
    interval_s: float
    words: tuple[str, ...]
    filmed_s: tuple[float, float] = FILMED_S


class CameraPanel(Struct, frozen=True):
    """What one person's page is told of its camera. It never holds the shape of a throw in play."""

    ready: bool
    count: PageCount | None
    said: str  # of their latest try
    hands: tuple[str, ...]  # whose freeze-frames the reveal on show has
    throw: int


@dataclass
class _Take:
    number: int
    countdown: Countdown  # on the host's clock
    throwers: tuple[str, ...]  # none in a try
    reader: CameraSupervisor
    heard_s: float  # when its page last sent frames, or else when the first were due
    newest_s: float = FILMED_S[0] - 1
    page: str = ""  # of a person's pages, the first to send frames
    frames: int = 0
    ended: bool = False  # its last footage has gone to the reader


class BrowserCameras:
    def __init__(self, host: Host, camera: Camera, hands: CalledHands) -> None:
        self._host, self._referee, self._camera, self._hands = host, host.referee, camera, hands
        self._heard_s: dict[str, float] = {}  # by person, of those whose camera is on
        self._takes: dict[str, _Take] = {}
        self._said: dict[str, str] = {}
        self._numbers = itertools.count(1)
        self._own_reader: CameraSupervisor | None = None  # at a table with no webcam
        self._covered = OwnCameras()
        self._referee.listeners.append(self._hear)
        host.chores.append(self.step)

    @property
    def reader(self) -> CameraSupervisor | None:
        return self._camera.supervisor or self._own_reader

    @property
    def state(self) -> object:
        """It differs whenever some page's panel would."""
        return self._covered, [take.number for take in self._takes.values()], [*self._said.items()]

    @property
    def freeze_frames(self) -> dict[str, RgbImage]:
        """Those that the TV shows, from any camera."""
        now = self._referee.round
        return {
            name: hand for name, hand in self._hands.evidence.items() if now.revealing and name in now.by_hand
        }

    def panel(self, person: str) -> CameraPanel:
        count = None
        if take := self._takes.get(person):
            beat_in_s = round(take.countdown.beat_s - self._host.clock(), 3)
            count = PageCount(take.number, beat_in_s, take.countdown.interval_s, take.countdown.words)
        ready, said = person in self._covered.people, self._said.get(person, "")
        return CameraPanel(ready, count, said, tuple(self.freeze_frames), self._referee.view.throws)

    def switch(self, person: str, on: bool) -> None:
        """A page says so again and again while its camera is on."""
        if on:
            self._heard_s[person] = self._host.clock()
        else:
            self._heard_s.pop(person, None)
            self._said.pop(person, None)

    def try_out(self, person: str) -> None:
        """A count of their own, with nothing at stake."""
        if person in self._covered.people and person not in self._takes:
            self._begin(person, Countdown.starting(self._host.clock(), self._referee.pace), ())
            self._said[person] = "Reading your throw…"

    def receive(
        self, person: str, number: int, page: str, jpegs: Sequence[tuple[float, bytes]], last: bool
    ) -> bool:
        """Whether more frames are wanted. Any that were sent before, or lie outside the span, are dropped."""
        take = self._takes.get(person)
        if not take or take.number != number or take.ended or take.page not in ("", page):
            return False
        take.page = page
        self.switch(person, on=True)
        take.heard_s, fresh = self._host.clock(), []
        for time_s, jpeg in jpegs:
            if take.newest_s < time_s <= FILMED_S[1] and take.frames < MOST_FRAMES:
                take.newest_s, take.frames = time_s, take.frames + 1
                fresh.append((time_s, jpeg))
        self._send(person, take, tuple(fresh), last)
        return not last

    def step(self) -> None:
        now_s = self._host.clock()
        self._heard_s = {person: at_s for person, at_s in self._heard_s.items() if now_s - at_s < GONE_S}
        reader = self._running_reader()
        answers = {read.take: read for read in reader.take_footage_read()} if reader else {}
        for person, take in list(self._takes.items()):
            dropped_out = not take.ended and (person not in self._heard_s or now_s - take.heard_s > GONE_S)
            lost = take.reader is not reader or not take.reader.can_read
            overdue = now_s > take.countdown.beat_s + _LONGEST_TAKE_S
            if self._takes.get(person) is take and (take.number in answers or dropped_out or lost or overdue):
                self._answer(person, take, answers.get(take.number))
        covered = OwnCameras(frozenset(self._heard_s if reader and reader.can_read else ()))
        if covered != self._covered:
            if reader and not self._covered.people:  # an empty take loads the models ahead of the first
                reader.read(Footage(0, Seat(WHOLE_PICTURE), (), last=True))
            self._covered = covered
            self._referee.observe(covered)

    def close(self) -> None:
        if self._own_reader:
            self._own_reader.close()
        self._own_reader = None

    def _running_reader(self) -> CameraSupervisor | None:
        """There is one camera process: the webcam's if it has one, which the hand watch polls."""
        if self._camera.supervisor:
            self.close()
        elif self._own_reader:
            self._own_reader.poll()
        elif self._heard_s:
            self._own_reader = CameraSupervisor(Source(), (), captures=False)
        return self.reader

    def _hear(self, reply: Reply) -> None:
        now = self._referee.round
        if not now.busy:
            for person in [person for person, take in self._takes.items() if take.throwers]:
                self._end(person)
        elif reply.told(Counting) and (count := now.countdown):
            beat_s = self._host.clock() + count.beat_s - self._referee.now_s
            due = [each for each in now.throwers if each.name in now.at_own_camera]
            for person in dict.fromkeys(each.person for each in due):
                theirs = tuple(each.name for each in due if each.person == person)
                self._begin(person, Countdown(beat_s, count.interval_s, count.words), theirs)

    def _begin(self, person: str, countdown: Countdown, throwers: tuple[str, ...]) -> None:
        self._end(person)
        self._said.pop(person, None)
        if reader := self.reader:
            self._takes[person] = _Take(
                next(self._numbers), countdown, throwers, reader, countdown.beat_s - 1
            )
        else:
            for name in throwers:
                self._hands.report(name, None)

    def _send(self, person: str, take: _Take, jpegs: tuple[tuple[float, bytes], ...], last: bool) -> None:
        seat, take.ended = self._camera.profile.ways_of(person).seat(WHOLE_PICTURE), last
        take.reader.read(Footage(take.number, seat, jpegs, last, judge_light=not take.throwers))

    def _end(self, person: str) -> None:
        if (take := self._takes.pop(person, None)) and take.frames and not take.ended:
            self._send(person, take, (), last=True)

    def _answer(self, person: str, take: _Take, read: FootageRead | None) -> None:
        self._end(person)
        for name in take.throwers:
            self._hands.report(name, read.call if read else None)
        if not take.throwers:
            self._said[person] = _verdict(read or FootageRead(take.number, Call(None, 0, Reason.NO_PICTURE)))


def _verdict(read: FootageRead) -> str:
    call = read.call
    problems = find_problems([read.snapshot], [WHOLE_PICTURE], 0) if read.snapshot else []
    advice = [each.advice for each in problems if each.code is not Code.NO_HANDS]
    said = f"That was read as {call.gesture}." if call.gesture else _NO_CALL[call.reason]
    return " ".join([said, *([f"It looked like {call.guess}."] if call.guess else []), *advice])
