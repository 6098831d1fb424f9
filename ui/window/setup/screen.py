"""The first step of the set-up, and its way in: choose a camera and turn its picture the right way."""

import sys
from dataclasses import replace
from functools import partial

from calibration.profile import HALVES
from calibration.seating import turned
from game.core.errors import Refusal
from game.core.nodes import Ask, Do, Node, menu, note
from game.core.prose import listed
from game.core.words import find
from ui.window.setup.marks import Marks
from ui.window.setup.seats_screen import SeatsScreen
from ui.window.setup.step import StepScreen
from ui.window.shell.shell import Shell, doing
from vision.capture import backends
from vision.capture.source import Source, SourceKind, look_for_cameras

_LEARNING = "An accepted guess or a correction teaches that person's way of making the shape."
_REACTIONS = (
    "If scissors sets off balloons, click the green camera in the Mac's menu bar and turn Reactions off."
)


class SetupScreen(StepScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        if app.camera.supervisor is None:
            app.camera.start(self.profile.source())
        self._names: list[str] = []
        self._search = look_for_cameras(self._source.backend)

    @property
    def _source(self) -> Source:
        supervisor = self.app.camera.supervisor
        return supervisor.source if supervisor else self.profile.source()

    def title(self) -> str:
        return "1 of 4: Point the camera at the players"

    def notes(self) -> list[Node]:
        notes = [note("It can face the table or look down on it. Every change is saved at once.")]
        status = self.app.camera.supervisor and self.app.camera.supervisor.status
        if status and status.size_wh and status.fps and self.app.camera.live:
            width, height = status.size_wh
            notes.insert(0, note(f"{status.name}: {width}×{height} at {status.fps:.0f} frames a second"))
        if sys.platform == "darwin":
            notes.append(note(_REACTIONS))
        return notes

    def marks(self) -> Marks:
        return Marks()

    def advance(self) -> None:
        if self._search.done() and not self._search.exception():
            self._names = self._search.result()

    def choices(self) -> list[Node]:
        source, supervisor = self._source, self.app.camera.supervisor
        in_use = supervisor.status.name if supervisor else ""
        buttons = [doing("Next", self._next, "Seats")]
        buttons += [doing(name, partial(self._use, name), ticked=name == in_use) for name in self._names]
        buttons += [
            doing("Mirror the picture", self._mirror, ticked=self.profile.mirror),
            doing("Turn the picture", self._turn, f"{source.quarter_turns % 4 * 90}°"),
            doing(
                "Look for cameras",
                self._look,
                f"{len(self._names) or 'None'} found" if self._search.done() else "Looking…",
            ),
            doing("Use a network camera", self._ask_address, ticked=source.kind is SourceKind.STREAM or None),
        ]
        if any(ways.habits for ways in self.profile.ways.values()):
            buttons.append(doing("Forget what was learnt", partial(self.app.show, self._learnt), "In play"))
        if len(backends.offered()) > 1:
            buttons.append(
                doing("Driver", self._next_backend, backends.TITLES[backends.usable(source.backend)])
            )
        return buttons

    def _learnt(self, _state: object) -> Node:
        known = [each.name for each in self.app.referee.view.people]
        buttons = (
            doing(f"Forget {name}'s {listed(list(ways.habits))}", partial(self._forget, name))
            for plain, ways in self.profile.ways.items()
            if ways.habits
            for name in [find(plain, known) or plain.title()]
        )
        return menu("What was learnt", buttons, [_LEARNING])

    def _forget(self, name: str) -> None:
        self.keep(self.profile.with_ways(name, replace(self.profile.ways_of(name), habits={})))
        self.app.tell(f"{name}'s shapes are read as anyone's again.")

    def _next(self) -> None:
        self._remember(self._source)
        self.app.open(SeatsScreen(self.app))

    def _remember(self, source: Source) -> None:
        """A video stands in for the camera only for this run."""
        if source.kind is not SourceKind.FILE:
            self.keep(
                replace(
                    self.profile,
                    camera=source.name,
                    quarter_turns=source.quarter_turns,
                    backend=source.backend,
                )
            )

    def _switch(self, source: Source) -> None:
        self._remember(source)
        self.app.camera.start(source)

    def _use(self, name: str) -> None:
        self._switch(Source(name, self._source.quarter_turns, self._source.backend))

    def _mirror(self) -> None:
        self.keep(replace(self.profile, mirror=not self.profile.mirror))
        self.app.say("Mirrored." if self.profile.mirror else "Not mirrored.")

    def _turn(self) -> None:
        if self.profile.seats != HALVES and self._source.kind is not SourceKind.FILE:
            seats = tuple(replace(seat, box=turned(seat.box), wrist=None) for seat in self.profile.seats)
            self.app.camera.profile = replace(self.profile, seats=seats)
        self._switch(replace(self._source, quarter_turns=(self._source.quarter_turns + 1) % 4))
        self.app.say(f"Turned by {self._source.quarter_turns * 90} degrees.")

    def _look(self) -> None:
        if self._search.done():
            self._search = look_for_cameras(self._source.backend)

    def _next_backend(self) -> None:
        offered = backends.offered()
        backend = offered[offered.index(backends.usable(self._source.backend)) - 1]
        self._switch(replace(self._source, backend=backend))
        self._search = look_for_cameras(backend)
        self.app.say(backends.TITLES[backend])

    def _ask_address(self) -> None:
        def use(address: str) -> None:
            if Source(address).kind is not SourceKind.STREAM:
                raise Refusal("An address starts with http:// or rtsp://. The camera's app shows it.")
            self._use(address)

        self.app.perform(Ask("The camera's address", lambda address: Do(partial(use, address))))
