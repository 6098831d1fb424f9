"""The console's `count` and `go`, so that a remote button does here what it does in the window."""

from collections.abc import Callable, Sequence

from game.core.errors import Refusal
from game.core.events import Kind
from game.core.words import Words
from game.kit.menus import Run
from game.kit.ruleset import Context
from game.referee.countdown import ON_SHOOT, Countdown
from game.referee.referee import Referee, Reply

_INTERVAL_S = 0.5  # the pace at which people chant it


class ConsoleCount:
    def __init__(self, referee: Referee, clock: Callable[[], float], say: Callable[[str], None]) -> None:
        self.listeners: list[Callable[[Countdown | None, float], None]] = []
        self.countdown: Countdown | None = None
        self._referee = referee
        self._clock = clock
        self._say = say
        self._said = 0
        referee.errands.add("count", "Count down, then reveal if everyone is locked.")(self._count)
        referee.errands.add("go", "Go on: count down if a throw is due, or else take the first offer.")(
            self._go
        )
        referee.listeners.append(self._hear)

    def tick(self) -> None:
        if not (countdown := self.countdown):
            return
        beats = countdown.beats_by(self._clock())
        for word in countdown.words[self._said : beats]:
            self._say(word)
        self._said = beats
        if beats == len(countdown.words):
            self.countdown = None
            self._reveal()

    def _reveal(self) -> None:
        try:
            self._referee.run("throw")
        except Refusal as refusal:  # someone is not locked, and it says whose shape to type
            self._say(str(refusal))

    def _count(self, referee: Referee, words: Words, context: Context) -> Reply:
        words.end()
        if not referee.view.pairings:
            prompt = referee.view.prompt
            raise Refusal(
                f"Answer this first: {prompt}" if prompt else "No throw is due. Start a contest first."
            )
        if not self.countdown:  # a second press must not break the players' rhythm
            self._set(Countdown.starting(self._clock(), _INTERVAL_S, ON_SHOOT))
        return referee.answer("Get ready.")

    def _go(self, referee: Referee, words: Words, context: Context) -> Reply:
        words.end()
        if lines := _way_on(referee):
            return [referee.run(line, remote=context.remote) for line in lines][-1]
        return self._count(referee, words, context)

    def _hear(self, reply: Reply) -> None:
        """A step overtakes a count, even a finished one, unless it is an aside such as a lock."""
        aside = reply.events and all(event.kind is Kind.ASIDE for event in reply.events)
        if (self.countdown or self._said) and reply.changed and not aside:
            self._set(None)

    def _set(self, countdown: Countdown | None) -> None:
        self.countdown, self._said = countdown, 0
        for listener in self.listeners:
            listener(countdown, self._clock())


def _way_on(referee: Referee) -> Sequence[str]:
    """The first offer. Where that is a menu, which the console lacks, an empty table gets a quick start."""
    if referee.view.pairings:
        return ()
    ruleset, state = referee.table.ruleset, referee.table.state
    offers = ruleset.offers(state)
    if offers and isinstance(action := offers[0].action, Run):
        return (action.line,)
    return () if referee.view.characters else ruleset.quick_start(state)
