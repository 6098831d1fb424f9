"""What a game must provide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from game.core.events import Event
from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE, Actor, Intent
from game.core.nodes import Node, Role
from game.core.view import Odds, Pairing, Result, Scene, Tone
from game.kit.files import Files
from game.kit.verbs import Verb

S = TypeVar("S")
Wanted = TypeVar("Wanted", bound=Intent)
Throws = Sequence[tuple[Gesture, Gesture]]
Mix = tuple[float, float, float]
MOST_OFFERS = 6


@dataclass(frozen=True)
class Context:
    """The world outside the rules."""

    now_s: float  # how long the campaign has been open in all; undo does not turn it back
    random: Random
    files: Files
    viewer: Actor = AT_THE_TABLE  # who sent the intent

    @property
    def by_a_player(self) -> bool:
        """On their own phone, and so not at the table's pace."""
        return not self.viewer.gm

    @property
    def person(self) -> str:
        """That player's id: a hero whom they make is theirs."""
        return self.viewer.person if self.by_a_player else ""


@dataclass(frozen=True)
class Sight:
    """How much a viewer who is not at the GM's own screen may see."""

    gm_screen: bool = False  # the GM has a screen of their own, so foes' sheets are theirs alone
    own: frozenset[str] = frozenset()  # the characters whose private notes they may read


@dataclass(frozen=True)
class Ruling:
    """What the GM made of a result that is on show."""

    names: tuple[str, str]
    outcome: str
    tone: Tone


@dataclass(frozen=True)
class Change(Generic[S]):
    """A step: it is saved, and can be undone."""

    state: S
    events: Sequence[Event] = ()
    results: Sequence[Result] = ()  # to reveal; the table words their events, ahead of the others
    renamed: Mapping[str, str] = field(default_factory=dict)  # from and to, so that each keeps their id
    ruled: Ruling | None = None
    pictures: Sequence[bytes] = ()  # new ones, for the campaign to keep


@dataclass(frozen=True)
class Answer:
    """A reply that changes nothing."""

    text: str
    odds: Odds | None = None


Rule = Callable[[S, Wanted, Context], Change[S] | Answer]


class Rules(dict[type[Intent], Rule[S, Any]]):
    """What each kind of intent does, filled by decorating the rules. `|` merges two."""

    def add(self, kind: type[Wanted]) -> Callable[[Rule[S, Wanted]], Rule[S, Wanted]]:
        return lambda rule: self.setdefault(kind, rule)


@dataclass(frozen=True)
class Ruleset(Generic[S]):
    title: str
    state_type: type[S]  # a frozen msgspec Struct whose defaults are an empty game
    verbs: Sequence[Verb[S]]
    rules: Mapping[type[Intent], Rule[S, Any]]
    scene: Callable[[S], Scene]
    pairings: Callable[[S], Sequence[Pairing]]  # no name twice, or else all against one: see `as_one`
    resolve: Callable[[S, Throws, Context], Change[S]]  # gets throws for the first one or more pairings
    offers: Callable[[S], Sequence[Node]]  # up to MOST_OFFERS; the first is "go on" when no throw is due
    menu: Callable[[S], Node]
    quick_start: Callable[[S], Sequence[Intent]]  # leads to a throw with ready-made characters
    is_hero: Callable[[S], Mapping[str, bool]]  # for every character
    about: str = ""  # for someone choosing a game
    topic: Callable[[S], str] = lambda state: "basics"  # of its data/rules.toml, for what is happening now
    wind_up: Sequence[Intent] = ()  # tried in turn, to put any contest away before a new scene
    character: Callable[[str, S], Node] | None = None  # the page behind a card
    # How to type the offers that answer a question, for the console.
    commands: Mapping[type[Intent], str] = field(default_factory=dict)
    vocabulary: Callable[[S], Iterable[str]] = lambda state: ()  # for completion, beside the characters
    # The best chances for each gesture, for one thrower of a pairing. None means that all are alike.
    best_mix: Callable[[S, str], Mix | None] = lambda state, name: None
    due: Callable[[S, float], Change[S] | None] = lambda state, now_s: None  # what the clock brings
    settle: Callable[[S, Change[S]], Change[S]] = lambda before, change: change  # follows every rule
    # The state without what that viewer may not know. A character whom it leaves out is hidden everywhere.
    public: Callable[[S, Sight], S] = lambda state, sight: state
    # A player's page for one of their characters, which makes that character if the game lacks them.
    for_player: Callable[[str, S], Node] = lambda name, state: Node(Role.PAGE, name)
    shortcuts: Callable[[S], Iterable[Node]] = lambda state: ()  # on the GM's page, before the offers
    # Adds the next ready-made hero whom the campaign lacks, if there is one.
    ready_hero: Callable[[S], Intent | None] = lambda state: None
    set_away: Callable[[str, bool], Intent] | None = None  # marks a hero as away tonight, or as back
    bids: Callable[[S], dict[str, int]] = lambda state: {}
