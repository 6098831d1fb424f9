"""Passes every camera's calls to the referee, keeps the freeze-frames, and learns from the GM's rulings."""

from contextlib import suppress
from dataclasses import replace

from game.core.errors import Refusal
from game.core.events import Kind
from game.core.gestures import Gesture
from game.core.observations import Landed, OpenedLate, Reason, Unread
from game.referee.referee import Referee
from game.referee.reply import Reply
from ui.host.camera import Camera
from vision.core.calls import Call, RgbImage
from vision.core.seats import TaughtShapes

_SAW_THE_THROWN_HAND = (Reason.SETTLED, Reason.UNCLEAR, Reason.NO_THROW)


class CalledHands:
    def __init__(self, referee: Referee, camera: Camera) -> None:
        self._referee, self._camera = referee, camera
        self._awaited: dict[str, tuple[str, Call]] = {}  # by thrower, with their person. Secret
        self._on_show: dict[str, tuple[str, Call]] = {}
        self._throw: tuple[str, int] | None = None  # the campaign and the number of the throw on show
        self._before: dict[str, TaughtShapes] = {}  # the habits of those whom that throw has taught
        referee.listeners.insert(0, self._hear)

    @property
    def evidence(self) -> dict[str, RgbImage]:
        """Each thrower's hand in the throw that was last revealed. Until then nobody can have it."""
        return {name: call.evidence for name, (_, call) in self._on_show.items() if call.evidence}

    def report(self, name: str, call: Call | None) -> None:
        """None means that the picture failed."""
        call = call or Call(None, 0.0, Reason.NO_PICTURE)
        for thrower in self._referee.round.throwers:
            if thrower.name == name and not thrower.locked:
                self._awaited[name] = (thrower.person, call)
        if call.gesture:
            self._referee.observe(Landed(name, call.gesture, call.late_by_s, call.changed_from))
        else:
            self._referee.observe(Unread(name, call.reason, call.guess))

    def revise(self, name: str, call: Call) -> None:
        """The rock that was reported for them was a wind-up."""
        for calls in (self._awaited, self._on_show):
            if name in calls:
                calls[name] = (calls[name][0], call)
                break
        if call.gesture:
            self._referee.observe(OpenedLate(name, call.gesture))

    def _hear(self, reply: Reply) -> None:
        throw = (self._referee.info.id, reply.view.throws)
        if reply.has(Kind.REVEAL) and throw != self._throw:
            self._throw, self._on_show, self._before = throw, self._awaited, {}
        if not self._referee.round.under_way:
            self._awaited = {}
        if reply.has(Kind.REVEAL):
            sides = (side for result in reply.view.reveal for side in result.sides)
            self._learn({side.name: side.gesture for side in sides if side.gesture})
        elif reply.has(Kind.MOVE) and throw != self._throw:
            self._learn({})
            self._throw, self._on_show, self._before = None, {}, {}

    def _learn(self, thrown: dict[str, Gesture]) -> None:
        """A second correction replaces the first one's lesson, and undoing the throw takes it back."""
        profile = self._camera.profile
        for person, habits in self._before.items():
            profile = profile.with_ways(person, replace(profile.ways_of(person), habits=habits))
        lessons = {
            person: (thrown[name], call.poses)
            for name, (person, call) in self._on_show.items()
            if name in thrown and _teaches(call, thrown[name])
        }
        for person, (gesture, poses) in lessons.items():
            from vision.inference.taught import with_lesson  # it brings NumPy, which only a lesson needs

            ways = profile.ways_of(person)
            self._before.setdefault(person, ways.habits)
            profile = profile.with_ways(
                person, replace(ways, habits=with_lesson(ways.habits, gesture, poses))
            )
        if profile != self._camera.profile:
            with suppress(Refusal):  # it holds for tonight, and is soon learnt again
                self._camera.keep(profile)


def _teaches(call: Call, thrown: Gesture) -> bool:
    """Every throw starts as a fist, so a fist is never learnt as another shape: it was caught too soon."""
    if not call.poses or call.gesture is thrown:
        return False
    saw_a_fist = Gesture.ROCK in (call.gesture, call.guess)
    return call.guess is thrown or (call.reason in _SAW_THE_THROWN_HAND and not saw_a_fist)
