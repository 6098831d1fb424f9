"""A match: the first to win most of N, with ties replayed."""

from msgspec import Struct, structs

from game.core.errors import Refusal
from game.core.events import Audience, Closing, Event, Kind, Opening, Who
from game.core.gestures import Gesture
from game.core.intents import Intent, Own
from game.core.prose import plain_result
from game.core.view import Shown
from game.core.words import fold
from game.kit.ruleset import Answer, Change, Context, Rules, Throws

# The shape that won each round; None for a win that the GM entered.
Wins = tuple[Gesture | None, ...]
UNNAMED = ("Left", "Right")


class Match(Struct, frozen=True):
    players: tuple[str, str] = UNNAMED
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

    def sides_open_to(self, name: str) -> list[int]:
        """Those that nobody has taken before the first round is won; and after the last, any."""
        if name in self.players:
            return [self.players.index(name)] if self.winner else []
        if self.winner:
            return [0, 1]
        return [] if any(self.wins) else [side for side in (0, 1) if self.players[side] == UNNAMED[side]]


class Begin(Intent, frozen=True):
    players: tuple[str, str]
    best_of: int


class PlayAgain(Intent, frozen=True): ...


class TakeSide(Own, frozen=True):
    side: int


class SetWins(Intent, frozen=True):
    name: str
    count: int


RULES: Rules[Match] = Rules()


class MatchBegan(Opening, frozen=True):
    audience = Audience.TABLE
    phrase = "{sides[0][0]} against {sides[1][0]}, best of {best_of}."
    best_of: int


class WinsSet(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "The GM sets {name}'s wins to {count}."
    name: Who
    count: int


class MatchWon(Closing, frozen=True):
    audience = Audience.TABLE
    phrase = "{verdict}"
    verdict: str


@RULES.add(Begin)
def _begin(match: Match, wish: Begin, context: Context) -> Change[Match]:
    if fold(wish.players[0]) == fold(wish.players[1]):
        raise Refusal(f"{wish.players[0]} cannot play both sides. Give two different names.")
    return Change(
        Match(wish.players, wish.best_of),
        [MatchBegan(wish.best_of, sides=(wish.players[:1], wish.players[1:]))],
    )


@RULES.add(PlayAgain)
def _rematch(match: Match, wish: PlayAgain, context: Context) -> Change[Match] | Answer:
    return _begin(match, Begin(match.players, match.best_of), context)


@RULES.add(TakeSide)
def _take_side(match: Match, wish: TakeSide, context: Context) -> Change[Match] | Answer:
    if wish.side not in match.sides_open_to(wish.name):
        raise Refusal("That side is taken. Wait for the end of the match, or ask the GM.")
    players = (match.players[0], wish.name) if wish.side else (wish.name, match.players[1])
    return _begin(match, Begin(players, match.best_of), context)


@RULES.add(SetWins)
def _set_wins(match: Match, wish: SetWins, context: Context) -> Change[Match]:
    first, second = (
        (won + (None,) * wish.count)[: wish.count] if player == wish.name else won
        for player, won in zip(match.players, match.wins, strict=True)
    )
    after = structs.replace(match, wins=(first, second))
    return Change(after, [WinsSet(wish.name, wish.count), *([] if match.winner else _ending(after))])


def _ending(match: Match) -> list[Event]:
    return [MatchWon(match.verdict, winners=(match.winner,))] if match.winner else []


def resolve(match: Match, throws: Throws, context: Context) -> Change[Match]:
    (pair,) = throws
    first, second = (
        Shown(name, shape, shape.title()) for name, shape in zip(match.players, pair, strict=True)
    )
    if pair[0] is pair[1]:
        return Change(
            match, results=[plain_result((first, second), None, "A tie", ("Throw again.",), "A tie")]
        )
    side = 0 if pair[0].victim is pair[1] else 1
    won = pair[side]
    wins = (match.wins[0], (*match.wins[1], won)) if side else ((*match.wins[0], won), match.wins[1])
    after = structs.replace(match, wins=wins)
    headline = f"{won.title()} {won.verb} {won.victim.title()}"
    line = f"{match.players[side]} takes the round: {len(wins[0])} to {len(wins[1])}."
    outcome = f"{match.players[side]} beats {match.players[1 - side]}"
    return Change(after, _ending(after), [plain_result((first, second), side, headline, (line,), outcome)])
