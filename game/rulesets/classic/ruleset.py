"""The commands, view and menu of a classic match."""

from dataclasses import replace

from game.core.gestures import Gesture
from game.core.looks import LookSpec
from game.core.nodes import Ask, Node, Run, Then, asked, button, menu
from game.core.view import SIDES, Card, Meter, Pairing, Scene, Thrower
from game.core.words import Words, checked_name, find
from game.kit.ruleset import Ruleset
from game.kit.verbs import Verb
from game.rulesets.classic.match import RULES, UNNAMED, Begin, Match, PlayAgain, SetWins, TakeSide, resolve

MAX_ROUNDS = 99


def _rounds(words: Words) -> int:
    words.take("of")
    return words.number("number of rounds", 1, MAX_ROUNDS)


def _conflict(words: Words, match: Match) -> Begin:
    first = words.new_name("first player", lambda word: word == "vs")
    words.take("vs")
    second = words.new_name("second player", lambda word: word == "best")
    players = (find(first, match.players) or first, find(second, match.players) or second)
    return Begin(players, _rounds(words) if words.take("best") else match.best_of)


def _hero(words: Words, match: Match) -> Begin:
    """A second hero in a row takes the other side, which is what naming two players means."""
    name, (first, second) = _player(words), match.players
    players = (first, name) if first != UNNAMED[0] and second == UNNAMED[1] else (name, second)
    return Begin(players, match.best_of)


def _foe(words: Words, match: Match) -> Begin:
    return Begin((match.players[0], _player(words)), match.best_of)


def _player(words: Words) -> str:
    """Scores mean nothing here, but a line written for the role-playing game still names a player."""
    name = words.new_name("name", lambda word: "/" in word)
    if "/" in words.peek():
        words.word("scores")
    return name


def _best(words: Words, match: Match) -> Begin:
    return Begin(match.players, _rounds(words))


def _set(words: Words, match: Match, name: str = "") -> SetWins:
    name = name or words.pick(match.players, "player")
    most = match.needed - bool(match.winner and match.winner != name)
    return SetWins(name, words.number("number of wins", 0, most))


def _scene(match: Match) -> Scene:
    cards = {}
    for name, won in zip(match.players, match.wins, strict=True):
        rock, paper, scissors = (won.count(gesture) for gesture in Gesture)
        cards[name] = Card(
            name, meters=(Meter("Wins", len(won), match.needed),), scores=(rock, paper, scissors), hero=True
        )
    sides = (match.players[:1], match.players[1:])
    title = f"Best of {match.best_of}"
    return Scene(
        title=title,
        look=LookSpec("classic"),
        characters=cards,
        sides=sides,
        verdict=match.verdict,
        winner=match.winner,
    )


def _pairings(match: Match) -> list[Pairing]:
    return [] if match.winner else [(Thrower(match.players[0]), Thrower(match.players[1]))]


def _menu(match: Match) -> Node:
    def second(first: str) -> Ask:
        return Ask(
            "Second player", lambda name: Run(Begin((checked_name(first), checked_name(name)), match.best_of))
        )

    def edit_wins(name: str) -> Node:
        return button(
            f"Edit {name}'s wins", asked("Rounds won", lambda words: _set(words, match, name), "", Then.CLOSE)
        )

    length = asked("Best of", lambda words: _best(words, match), then=Then.CLOSE)
    buttons = (
        button("Rematch", Run(PlayAgain())),
        button("New players", Ask("First player", second)),
        button("Length", length, f"Best of {match.best_of}"),
        *map(edit_wins, match.players),
    )
    return menu("Classic", buttons)


def _for_player(name: str, match: Match) -> Node:
    def taking(side: int) -> Node:
        label = f"Play {match.players[1 - side]}" if match.winner else f"Play on the {SIDES[side]}"
        offer = button("Rematch" if name in match.players else label, Run(TakeSide(name, side)))
        return replace(offer, focused=True)

    sides = match.sides_open_to(name)
    watching = (
        [] if sides or name in match.players else ["When this match is over, you can play either of them."]
    )
    return menu("", map(taking, sides), watching)


RULESET = Ruleset(
    title="Classic",
    state_type=Match,
    verbs=(
        Verb("conflict NAME vs NAME [best of ROUNDS]", "Start a match between any two names.", _conflict),
        Verb("best of ROUNDS", "Start again, with a longer or shorter match.", _best),
        Verb("hero NAME", "Name the first player.", _hero),
        Verb("foe NAME", "Name the second player.", _foe),
        Verb("rematch", "Play the same match again.", PlayAgain()),
        Verb("set NAME WINS", "Edit how many rounds a player has won.", _set),
    ),
    rules=RULES,
    scene=_scene,
    pairings=_pairings,
    resolve=resolve,
    offers=lambda match: _menu(match).children[:3] if match.winner else (),
    menu=_menu,
    for_player=_for_player,
    shortcuts=lambda match: () if match.winner else _menu(match).children[1:3],
    quick_start=lambda match: [PlayAgain()],
    is_hero=lambda match: dict.fromkeys(match.players, True),
    about="Plain rock-paper-scissors for two, with the score kept.",
    commands={PlayAgain: "rematch"},
)
