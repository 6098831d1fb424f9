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
        self._awaited: dict[str, tuple[str, Call]] = {}  # by thrower, with their person's id. Secret
        self._shown: dict[str, tuple[str, Call]] = {}  # the same, of the last throw that was revealed
        self._throw = ("", 0)  # that throw's campaign and number
        self._stands = False  # whether it is still the latest, and not undone
        self._thrown: dict[str, Gesture] = {}  # its result, as last learnt from
        self._taught: dict[str, tuple[TaughtShapes, TaughtShapes]] = {}  # a person's habits before and after
        referee.listeners.insert(0, self._hear)

    @property
    def evidence(self) -> dict[str, RgbImage]:
        """Each thrower's hand in the throw that was last revealed. Until then nobody can have it."""
        return {
            name: call.evidence for name, (_, call) in self._shown.items() if call.evidence and self._stands
        }

    def report(self, name: str, call: Call | None) -> None:
        """None means that the picture failed."""
        call = call or Call(None, 0.0, Reason.NO_PICTURE)
        for thrower in self._referee.round.throwers:
            if thrower.name == name and not thrower.locked:
                self._awaited[name] = (self._referee.guests.called(thrower.person) or "", call)
        if call.gesture:
            self._referee.observe(Landed(name, call.gesture, call.late_by_s, call.changed_from))
        else:
            self._referee.observe(Unread(name, call.reason, call.guess))

    def revise(self, name: str, call: Call) -> None:
        """The rock that was reported for them was a wind-up."""
        for calls in (self._awaited, self._shown):
            if name in calls:
                calls[name] = (calls[name][0], call)
                break
        if call.gesture:
            self._referee.observe(OpenedLate(name, call.gesture))

    def _hear(self, reply: Reply) -> None:
        throw = (self._referee.info.id, reply.view.throws)
        if reply.has(Kind.REVEAL) and not (self._stands and throw == self._throw):
            self._throw, self._shown, self._thrown, self._taught = throw, self._awaited, {}, {}
        if not self._referee.round.under_way:
            self._awaited = {}
        if reply.has(Kind.REVEAL) or reply.has(Kind.MOVE):
            self._stands = throw == self._throw
            if self._stands and reply.view.reveal:
                sides = (side for result in reply.view.reveal for side in result.sides)
                self._learn({side.name: side.gesture for side in sides if side.gesture})
            elif throw[0] == self._throw[0] and throw < self._throw:
                self._learn({})

    def _learn(self, thrown: dict[str, Gesture]) -> None:
        """The last throw's lessons follow its result, through corrections, undo and redo."""
        if thrown == self._thrown:
            return
        self._thrown, profile, people = thrown, self._camera.profile, self._referee.guests.people
        for name, (person, call) in self._shown.items():
            if person not in people:
                continue
            ways = profile.ways_of(people[person].name)
            before, after = self._taught.pop(person, (ways.habits, ways.habits))
            habits = before if ways.habits == after else ways.habits  # they may have been forgotten since
            if name in thrown and _teaches(call, thrown[name]):
                from vision.inference.taught import with_lesson  # it brings NumPy, which only a lesson needs

                before, habits = habits, with_lesson(habits, thrown[name], call.poses)
                self._taught[person] = before, habits
            profile = profile.with_ways(people[person].name, replace(ways, habits=habits))
        if profile != self._camera.profile:
            with suppress(Refusal):  # it holds for tonight, and is soon learnt again
                self._camera.keep(profile)


def _teaches(call: Call, thrown: Gesture) -> bool:
    """Every throw starts as a fist, so a fist is never learnt as another shape: it was caught too soon."""
    if not call.poses or call.gesture is thrown:
        return False
    saw_a_fist = Gesture.ROCK in (call.gesture, call.guess)
    return call.guess is thrown or (call.reason in _SAW_THE_THROWN_HAND and not saw_a_fist)
