"""What a viewer may know. A `View` is public and holds no secret; a `PrivateView` adds the viewer's own."""

from enum import StrEnum

from msgspec import Struct, field

from game.core.gestures import Gesture
from game.core.looks import PLAIN, LookSpec

SIDES = ("left", "right")
PLAIN_LABELS = ("Rock", "Paper", "Scissors")


class Input(StrEnum):
    """How a player throws."""

    HAND = "hand"
    KEYS = "keys"
    MOUSE = "mouse"
    GAMEPAD = "gamepad"
    SWITCH = "switch"
    COMPUTER = "computer"


class Meter(Struct, frozen=True):
    """A score, drawn as `full` pips of which `value` are filled."""

    label: str
    value: int
    full: int
    gesture: Gesture | None = None
    lost: int = 0  # what the last throw took off


class Word(Struct, frozen=True):
    text: str
    underlined: bool = False


class Row(Struct, frozen=True):
    """A line of an index card."""

    label: str
    words: tuple[Word, ...]


class Card(Struct, frozen=True, omit_defaults=True):
    """A character. Outputs draw `meters`, `rows`, `luck` and `tags`; scripts read the other numbers."""

    name: str
    role: str = ""
    meters: tuple[Meter, ...] = ()
    rows: tuple[Row, ...] = ()
    luck: int | None = None
    tags: tuple[str, ...] = ()
    out: bool = False
    scores: tuple[int, int, int] | None = None
    handicaps: dict[str, int] | None = None
    portrait: str = ""  # the id of a picture in the campaign. The table, not the ruleset, fills it


class Term(Struct, frozen=True):
    """One item of a sum."""

    label: str
    value: int


class Thrower(Struct, frozen=True):
    """One side of a throw that is about to be made. The table, not the ruleset, fills the last two."""

    name: str
    labels: tuple[str, str, str] = PLAIN_LABELS
    live: tuple[Gesture, ...] = tuple(Gesture)
    terms: tuple[Term, ...] = ()
    total: int | None = None
    stands_for: str = ""  # a summed side, or part of a mob, throws the way this character does
    input: Input = Input.HAND
    locked: bool = False


Pairing = tuple[Thrower, Thrower]


class Shown(Struct, frozen=True):
    """One side of a throw that was made. `gesture` is None where the throw was skipped."""

    name: str
    gesture: Gesture | None
    label: str = ""
    terms: tuple[Term, ...] = ()
    total: int | None = None


class Result(Struct, frozen=True):
    sides: tuple[Shown, Shown]
    winner: int | None  # 0 or 1; None for a tie or a void throw
    headline: str  # "Aim outguns Speed"
    lines: tuple[str, ...] = ()  # what it cost, and who narrates
    void: bool = False


class Odds(Struct, frozen=True):
    """Chances from 0 to 1 for the first side."""

    optimal: float
    random: float
    draw: float  # under random play
    estimated: bool = False
    error: float = 0.0  # how far off an estimate may be, 19 times in 20


class Scene(Struct, frozen=True, kw_only=True):
    """A ruleset's part of the view."""

    title: str = ""
    look: LookSpec = PLAIN
    characters: dict[str, Card] = field(default_factory=dict)
    sides: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # whose cards stand left and right
    # Those of them to draw, if not all: a foe who is merely on file has no place on the TV. See `on_stage`.
    stage: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    prompt: str = ""  # a question that waits for the GM; the ruleset's offers answer it
    verdict: str = ""  # how the contest ended
    winner: str | None = None
    margin: int | None = None

    @property
    def on_stage(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.stage or self.sides


class View(Scene, frozen=True, kw_only=True):
    game: str
    pairings: tuple[Pairing, ...] = ()  # the throws that are due, in order
    reveal: tuple[Result, ...] = ()  # the last throw, until play moves on
    throws: int = 0  # how many reveals the campaign has had
    odds: Odds | None = None


class PrivateView(View, frozen=True, kw_only=True):
    locks: dict[str, Gesture]  # a player's own. The GM throws against them, and so sees none
    bids: dict[str, int]  # the GM's, by the side that each backs
