"""All that the overlay's pages are told, and how each step changes it."""

import time

from msgspec import Struct, field
from msgspec.structs import replace

from game.core.events import Kind
from game.core.view import View
from game.referee.countdown import Countdown
from game.referee.referee import Referee
from game.referee.reply import Reply
from game.referee.round_events import Counting
from vision.core.calls import RgbImage


class Broadcast(Struct, frozen=True):
    """It is made from the public view, so it can hold no secret."""

    view: View
    reveals: int = 0  # goes up when a throw is revealed, and not on undo or redo: the cue to animate
    verdicts: int = 0  # the same, for the end of a contest, which may come with no throw
    countdown: Countdown | None = None  # on the clock of time.perf_counter
    notice: str = ""
    trouble: bool = False  # the notice tells of a hand that was missed, and is no mere question
    feed_on: bool = False
    hidden: bool = False
    throwing: tuple[str, ...] = ()  # on the next count
    narrations: int = 0  # goes up with each line, even one that is said twice
    pictures: dict[str, bytes] = field(default_factory=dict)  # those that the view names, and no other
    hands: dict[str, RgbImage] = field(default_factory=dict)  # freeze-frames of the reveal, by thrower

    @property
    def narration(self) -> str:
        last = self.view.lines[-1:]
        return "".join(f"{line.speaker}: {line.text}" if line.speaker else line.text for line in last)


def at_rest(referee: Referee) -> Broadcast:
    return after(Broadcast(referee.view), referee, Reply("", referee.view))


def after(broadcast: Broadcast, referee: Referee, reply: Reply) -> Broadcast:
    view, now, counted = _for_the_stream(referee.view), referee.round, broadcast.countdown
    if not now.countdown:
        counted = None
    elif reply.told(Counting):
        beat_s = now.countdown.beat_s - referee.now_s + time.perf_counter()
        counted = Countdown(beat_s, now.countdown.interval_s, now.countdown.words)
    moved_on = any(map(reply.has, (Kind.MOVE, Kind.NIGHT, Kind.REVEAL)))
    said = reply.has(Kind.STORY) and view.lines[-1:] not in ((), broadcast.view.lines[-1:])
    pictures = {each: referee.picture(each) for each in view.pictures}
    return replace(
        broadcast,
        view=view,
        reveals=broadcast.reveals + reply.has(Kind.REVEAL),
        verdicts=broadcast.verdicts + (reply.has(Kind.VERDICT) and bool(view.verdict)),
        countdown=counted,
        notice=now.notice,
        trouble=now.trouble,
        throwing=tuple(thrower.name for thrower in now.throwers),
        narrations=broadcast.narrations + said,
        pictures={name: picture for name, picture in pictures.items() if picture},
        hands={} if moved_on else broadcast.hands,
    )


def _for_the_stream(view: View) -> View:
    if view.lines_on_stream:
        return view
    return replace(view, lines=tuple(line for line in view.lines if not line.speaker))
