"""A match: the first to win most of N, with ties replayed."""

from msgspec import Struct, structs

from game.core.events import Event, Kind
from game.core.gestures import Gesture
from game.core.view import Result, Shown
from game.kit.ruleset import Change, Context, Throws

# The shape that won each round; None for a win that the GM entered.
Wins = tuple[Gesture | None, ...]


class Match(Struct, frozen=True):
    players: tuple[str, str] = ("Left", "Right")
    best_of: int = 3
    wins: tuple[Wins, Wins] = ((), ())

    @property
    def needed(self) -> int:
        return self.best_of // 2 + 1

    @property
    def winner(self) -> str | None:
        return next(
            (name for name, won in zip(self.players, self.wins, strict=True) if len(won) >= self.needed), None
        )

    @property
    def verdict(self) -> str:
        high, low = sorted(map(len, self.wins), reverse=True)
        return f"{self.winner} wins the match, {high} to {low}." if self.winner else ""


def resolve(match: Match, throws: Throws, context: Context) -> Change[Match]:
    (pair,) = throws
    first, second = (
        Shown(name, shape, shape.title()) for name, shape in zip(match.players, pair, strict=True)
    )
    if pair[0] is pair[1]:
        return Change(match, results=[Result((first, second), None, "A tie", ("Throw again.",))])
    side = 0 if pair[0].victim is pair[1] else 1
    won = pair[side]
    wins = (match.wins[0] + (won,) * (side == 0), match.wins[1] + (won,) * (side == 1))
    after = structs.replace(match, wins=wins)
    headline = f"{won.title()} {won.verb} {won.victim.title()}"
    line = f"{match.players[side]} takes the round: {len(wins[0])} to {len(wins[1])}."
    events = [Event(Kind.VERDICT, after.verdict)] if after.winner else []
    return Change(after, events, [Result((first, second), side, headline, (line,))])
