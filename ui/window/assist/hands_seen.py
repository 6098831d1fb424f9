"""Tells players who cannot see the picture when the camera has their hand."""

import math

from ui.audio.tone import play_tone
from ui.window.shell.shell import Shell

_LOST_S = 2.0  # a hand that was gone for less has only flickered


class HandsSeen:
    def __init__(self, app: Shell) -> None:
        self._app = app
        self._seen_s: dict[str, float] = {}

    def update(self) -> None:
        app, supervisor = self._app, self._app.camera.supervisor
        if not (supervisor and app.at_table and app.devices.settings.say_when_seen):
            return
        for name, seat in app.watch.seating.numbers.items():
            if app.referee.round.busy or seat in supervisor.sightings:  # nothing may talk over the count
                back = app.clock() - self._seen_s.get(name, -math.inf) > _LOST_S
                self._seen_s[name] = app.clock()
                if back and not app.referee.round.busy:
                    app.say(f"{name}'s hand is seen.")
                    if app.devices.settings.sound:
                        play_tone(1.0)
