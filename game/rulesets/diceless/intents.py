"""What can be wanted in Diceless, besides what `game.kit.cast` has for every role-playing game."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

from game.core.intents import Intent, Own, Query
from game.rulesets.diceless.rules.action import Cure
from game.rulesets.diceless.rules.catalogue import Gear, Trait
from game.rulesets.diceless.rules.melee import Situation
from game.rulesets.diceless.rules.missiles import Range
from game.rulesets.diceless.rules.sheet import Handicap

Keyword = Literal["with", "plus", "despite", "without", "using", "again", "total", "shift", "luck"]
ClockOrder = Literal["start", "pause", "resume", "hour", "end"]
Detail = Literal["gender", "age"]
Decision = Literal["success", "failure", "neither"]


class Clause(NamedTuple):
    keyword: Keyword
    value: Any = None  # a name or a number; None for "again", and for a total that is off


class Declared(NamedTuple):
    """What the table says of one character in a contest."""

    name: str
    clauses: tuple[Clause, ...] = ()


class Length(NamedTuple):
    count_of: int
    unit: str  # one of `recovery.MINUTES`, or "dawn"


class Newcomer(Struct, frozen=True):
    """A hero with neither a pre-made nor traits is built afterwards."""

    name: str
    npc: bool = False
    premade: str = ""
    traits: dict[str, int] = field(default_factory=dict)
    total: int | None = None
    hidden: bool = False
    unarmed: bool = False
    copies: int = 1  # several are numbered
    plural: bool = False

    @property
    def is_hero(self) -> bool:
        return not self.npc


class Buy(Own, frozen=True):
    traits: dict[str, int]


class PutBack(Own, frozen=True):
    """While a hero is being built."""

    trait: str


class Describe(Own, frozen=True):
    field: Detail
    text: str


class Pack(Own, frozen=True):
    """Gear, taken or put back while a hero is being built."""

    thing: str
    on: bool = True


class Finish(Own, frozen=True): ...


class Impose(Intent, frozen=True):
    name: str
    trait: str
    copies: Literal[1, -1] = 1


class Give(Intent, frozen=True):
    name: str
    things: tuple[tuple[str, int], ...]


class Drop(Intent, frozen=True):
    name: str
    thing: str
    count: int = 1


class Wield(Own, frozen=True):
    weapon: str


class Invent(Intent, frozen=True):
    entry: Trait | Gear
    for_heroes: bool = False  # so it is no secret, even if the GM makes it on their own screen


class ReadCatalogue(Query, frozen=True):
    word: str = ""


class Save(Intent, frozen=True):
    name: str  # empty for everyone
    path: str
    as_cards: bool = False


class BeginAction(Intent, frozen=True):
    sides: tuple[Declared, ...]  # the actor, then any opponents
    difficulty: int | None = None
    important: bool = False
    hold: bool = False  # there is more to tick, so a throw that cannot matter is not skipped yet
    party: bool = False  # every hero tries it, and `sides` has at most their one opponent


class UsePower(Intent, frozen=True):
    power: str
    user: Declared
    target: str
    difficulty: int | None = None
    important: bool = False
    hold: bool = False
    beside: tuple[str, ...] = ()
    of: Cure = "wound"


class Melee(Intent, frozen=True):
    groups: tuple[tuple[Declared, ...], ...]  # the first of each fights the rest of it
    joining: bool = False
    situations: tuple[Situation, ...] = ()


class Brawl(Intent, frozen=True):
    """The party pairs off against these."""

    foes: tuple[str, ...]


class ShowNumbers(Intent, frozen=True):
    on: bool


class Shoot(Intent, frozen=True):
    """What is not given stands from the shooter's last aim."""

    shooter: Declared
    target: str
    difficulty: int | None = None
    range: Range | None = None
    weapon: str | None = None


class Tick(Own, frozen=True):
    is_preparation = True
    clauses: tuple[Clause, ...]

    @property
    def is_a_ruling(self) -> bool:
        return self.overrule or any(clause.keyword in ("total", "shift") for clause in self.clauses)


class Oppose(Intent, frozen=True):
    opponent: Declared


class Bid(Intent, frozen=True):
    bids: dict[str, int]  # all of them, by the side that each backs


class SetDifficulty(Intent, frozen=True):
    level: int


class HideDifficulty(Intent, frozen=True):
    on: bool


class SetSituation(Intent, frozen=True):
    situation: Situation | Literal["important"]
    on: bool


class Skip(Intent, frozen=True): ...


class Decide(Intent, frozen=True):
    choice: Decision


class ReadOrder(Query, frozen=True): ...


class RunClock(Intent, frozen=True):
    order: ClockOrder


class ReadClock(Query, frozen=True): ...


class Pass(Intent, frozen=True):
    length: Length
    hospital: bool = False
    awake: bool = False


class Sleep(Intent, frozen=True):
    length: Length
    sleepers: tuple[str, ...] = ()  # everyone, if none is named


class Harm(Intent, frozen=True):
    name: str
    handicap: Handicap
    levels: int = 1
