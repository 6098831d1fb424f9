"""Bringing a hand to a seat without sight: words say which way, and a tone rises as it comes nearer."""

import math
from functools import partial
from typing import NamedTuple

from game.core.nodes import Do, Node, Then, button, note
from ui.audio.tone import play_tone
from ui.window.pages.choices import ON_OFF, choice
from ui.window.setup.marks import Marks
from ui.window.setup.step import StepScreen
from ui.window.shell.shell import Shell, doing
from vision.core.seats import PictureBox
from vision.core.snapshot import WHOLE_PICTURE, SeenHand, Snapshot

NO_HAND = "No hand is seen. Hold it open, and sweep it slowly."
IN_PLACE = "Seen, and in place."
_EDGE_SHARE = 0.2  # of the seat on each side, left free for the pump
_WORDS_APART_S = 1.5
_SAID_AGAIN_S = 5.0


class Guidance(NamedTuple):
    words: str
    nearness: float | None = None  # from 0 to 1, if there is a hand


def guide(seat: PictureBox, hands: list[PictureBox]) -> Guidance:
    """For the hand nearest to the seat. All are as shown, where a mirrored picture's left is the player's."""
    if not hands:
        return Guidance(NO_HAND)
    (x, y), centres = _centre(seat), map(_centre, hands)
    right, down = min(((x - at[0], y - at[1]) for at in centres), key=lambda way: math.hypot(*way))
    ways = []
    if abs(right) > (seat.x1 - seat.x0) * (0.5 - _EDGE_SHARE):
        ways.append("right" if right > 0 else "left")
    if abs(down) > (seat.y1 - seat.y0) * (0.5 - _EDGE_SHARE):
        ways.append("down" if down > 0 else "up")
    if not ways:
        return Guidance(IN_PLACE, 1.0)
    return Guidance(f"Move {' and '.join(ways)}.", 0.8 * max(0.0, 1 - math.hypot(right, down)))


def _centre(box: PictureBox) -> tuple[float, float]:
    return (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2


class AimScreen(StepScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        if app.camera.supervisor is None:
            app.camera.start(self.profile.source())
        self._seat: int | None = None
        self._snapshot: Snapshot | None = None
        self._words, self._said, self._said_s = "", "", -math.inf

    def title(self) -> str:
        return "Aim a hand by ear"

    def notes(self) -> list[Node]:
        return [note(self._words or "Choose your seat and hold up a hand. Everyone else, hands down.")]

    def choices(self) -> list[Node]:
        seats = [
            doing(self.seat_name(number), partial(self._aim_at, number), ticked=number == self._seat)
            for number in self.profile.left_to_right()
        ]
        in_play = choice(self.app, "In play, say when a hand is seen", "say_when_seen", ON_OFF)
        return [*seats, in_play, button("Done", Do(then=Then.BACK))]

    def marks(self) -> Marks:
        return Marks(self.seat_marks(self._seat))

    def surveyed(self) -> PictureBox | None:
        return None if self._seat is None else WHOLE_PICTURE

    def advance(self) -> None:
        snapshot = self.app.camera.supervisor.snapshot if self.app.camera.supervisor else None
        if self._seat is not None and snapshot and snapshot is not self._snapshot:
            self._snapshot, seat = snapshot, self.profile.shown(self.profile.seats[self._seat].box)
            self._give(guide(seat, [self._wrist(hand) for hand in snapshot.hands]))

    def _wrist(self, hand: SeenHand) -> PictureBox:
        """A hand belongs to the seat that its wrist is in."""
        return self.profile.shown(PictureBox(*hand.wrist, *hand.wrist))

    def _aim_at(self, number: int) -> None:
        self._seat, self._said = number, ""

    def _give(self, guidance: Guidance) -> None:
        app, self._words = self.app, guidance.words
        if guidance.nearness is not None and app.devices.settings.sound:
            play_tone(guidance.nearness)
        wait_s = _WORDS_APART_S if guidance.words != self._said else _SAID_AGAIN_S
        if app.clock() - self._said_s >= wait_s and not guidance.words == self._said == IN_PLACE:
            self._said, self._said_s = guidance.words, app.clock()
            app.announcer.next_utterance(cut_in=True)  # an old direction is worse than none
            app.say(guidance.words)
