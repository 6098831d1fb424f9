"""The commands, view and menu of a classic match."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.gestures import Gesture
from game.core.view import Card, Meter, Pairing, Scene, Thrower
from game.core.words import Words, find, fold, quote
from game.kit.commands import Verbs
from game.kit.menus import Ask, Item, Menu, Run
from game.kit.ruleset import Change, Context, Handler, Ruleset
from game.rulesets.classic.match import Match, resolve

MAX_ROUNDS = 99
_VERBS: Verbs[Handler[Match]] = Verbs()


def _begin(players: tuple[str, str], best_of: int) -> Change[Match]:
    if fold(players[0]) == fold(players[1]):
        raise Refusal(f"{players[0]} cannot play both sides. Give two different names.")
    text = f"{players[0]} against {players[1]}, best of {best_of}."
    return Change(Match(players, best_of), [Event(Kind.CONTEST, text)])


def _rounds(words: Words) -> int:
    words.take("of")
    return words.number("number of rounds", 1, MAX_ROUNDS)


@_VERBS.add("conflict NAME vs NAME [best of ROUNDS]", "Start a match between any two names.")
def _conflict(match: Match, words: Words, context: Context) -> Change[Match]:
    first = words.new_name("first player", lambda word: word == "vs")
    words.take("vs")
    second = words.new_name("second player", lambda word: word == "best")
    players = (find(first, match.players) or first, find(second, match.players) or second)
    return _begin(players, _rounds(words) if words.take("best") else match.best_of)


@_VERBS.add("best of ROUNDS", "Start again, with a longer or shorter match.")
def _best(match: Match, words: Words, context: Context) -> Change[Match]:
    return _begin(match.players, _rounds(words))


@_VERBS.add("hero NAME", "Name the first player.")
def _hero(match: Match, words: Words, context: Context) -> Change[Match]:
    """A second hero in a row takes the other side, which is what naming two players means."""
    name, (first, second) = _player(words), match.players
    unnamed = Match().players
    return _begin(
        (first, name) if first != unnamed[0] and second == unnamed[1] else (name, second), match.best_of
    )


@_VERBS.add("foe NAME", "Name the second player.")
def _foe(match: Match, words: Words, context: Context) -> Change[Match]:
    return _begin((match.players[0], _player(words)), match.best_of)


def _player(words: Words) -> str:
    """Scores mean nothing here, but a line written for the role-playing game still names a player."""
    name = words.new_name("name", lambda word: "/" in word)
    if "/" in words.peek():
        words.word("scores")
    return name


@_VERBS.add("rematch", "Play the same match again.")
def _rematch(match: Match, words: Words, context: Context) -> Change[Match]:
    return _begin(match.players, match.best_of)


@_VERBS.add("set NAME WINS", "Edit how many rounds a player has won.")
def _set(match: Match, words: Words, context: Context) -> Change[Match]:
    name = words.pick(match.players, "player")
    count = words.number("number of wins", 0, match.needed - bool(match.winner and match.winner != name))
    first, second = (
        (won + (None,) * count)[:count] if player == name else won
        for player, won in zip(match.players, match.wins, strict=True)
    )
    return Change(
        replace(match, wins=(first, second)), [Event(Kind.EDIT, f"The GM sets {name}'s wins to {count}.")]
    )


def _scene(match: Match) -> Scene:
    cards = {}
    for name, won in zip(match.players, match.wins, strict=True):
        rock, paper, scissors = (won.count(gesture) for gesture in Gesture)
        cards[name] = Card(
            name, meters=(Meter("Wins", len(won), match.needed),), scores=(rock, paper, scissors)
        )
    return Scene(
        title=f"Best of {match.best_of}",
        characters=cards,
        sides=(match.players[:1], match.players[1:]),
        verdict=match.verdict,
        winner=match.winner,
    )


def _pairings(match: Match) -> list[Pairing]:
    return [] if match.winner else [(Thrower(match.players[0]), Thrower(match.players[1]))]


def _edit_wins(name: str) -> Item:
    return Item(f"Edit {name}'s wins", Ask("Rounds won", lambda text: Run(f"set {quote(name)} {text}")))


def _menu(match: Match) -> Menu:
    def second(first: str) -> Ask:
        return Ask("Second player", lambda name: Run(f"conflict {quote(first)} vs {quote(name)}"))

    items = (
        Item("Rematch", Run("rematch")),
        Item("New players", Ask("First player", second)),
        Item("Length", Ask("Best of", lambda text: Run(f"best of {text}")), f"Best of {match.best_of}"),
        *map(_edit_wins, match.players),
    )
    return Menu("Classic", items)


RULESET = Ruleset(
    title="Classic",
    state_type=Match,
    verbs=_VERBS,
    scene=_scene,
    pairings=_pairings,
    resolve=resolve,
    offers=lambda match: _menu(match).items[:3] if match.winner else (),
    menu=_menu,
    quick_start=lambda match: ["rematch"],
)
