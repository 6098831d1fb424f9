"""What a viewer may know. A `View` is public and holds no secret; a `PrivateView` adds the viewer's own."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, TypeVar

from msgspec import Struct, field

from game.core.gestures import Gesture
from game.core.looks import PLAIN, LookSpec
from game.core.story import Describer, Ending, StoryLine

GM = "GM"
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


class Colour(StrEnum):
    """A person's. The first seven are Okabe and Ito's, which stay apart under colour blindness."""

    ORANGE = "orange"
    SKY = "sky"
    GREEN = "green"
    YELLOW = "yellow"
    PINK = "pink"
    BLUE = "blue"
    RED = "red"
    GREY = "grey"

    @property
    def hex(self) -> str:
        return _SHADES[self]


_HEX = ("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#cc79a7", "#0072b2", "#d55e00", "#a0a4ab")
_SHADES = dict(zip(Colour, _HEX, strict=True))


class Tone(StrEnum):
    """What an outcome means for the heroes."""

    EVEN = "even"
    GOOD = "good"
    BAD = "bad"
    GRAVE = "grave"  # someone is dead or dying, or a hero is down


class Person(Struct, frozen=True):
    """Someone at the table. No two have one name, and only the GM is called GM."""

    name: str
    colour: Colour
    input: Input = Input.HAND
    characters: tuple[str, ...] = ()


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
    crowd: Meter | None = None  # how many of a mob are left
    fate: str = ""  # why they are out, in a word
    hero: bool = False
    dead: bool = False  # for good, so their player may make another hero
    away: bool = False
    plural: bool = False  # they are many, as Goblins are
    concept: str = ""
    player: str = ""  # the table, not the ruleset, fills this and the colour
    colour: Colour | None = None
    portrait: str = ""  # the id of a picture in the campaign. The table, not the ruleset, fills it


class Term(Struct, frozen=True):
    """One item of a sum."""

    label: str
    value: int


class Thrower(Struct, frozen=True):
    """One side of a throw that is about to be made. The table, not the ruleset, fills the last four."""

    name: str
    labels: tuple[str, str, str] = PLAIN_LABELS
    live: tuple[Gesture, ...] = tuple(Gesture)
    terms: tuple[Term, ...] = ()
    total: int | None = None
    stands_for: str = ""  # a summed side, or part of a mob, throws the way this character does
    plural: bool = False  # as a name, such as Goblins
    input: Input = Input.HAND
    locked: bool = False
    person: str = ""
    colour: Colour | None = None


Pairing = tuple[Thrower, Thrower]


class Shown(Struct, frozen=True):
    """One side of a throw that was made. `gesture` is None where the throw was skipped."""

    name: str
    gesture: Gesture | None
    label: str = ""
    terms: tuple[Term, ...] = ()
    total: int | None = None
    colour: Colour | None = None
    plural: bool = False


_Side = TypeVar("_Side", Thrower, Shown)


def as_one(pairs: Sequence[tuple[_Side, _Side]]) -> bool:
    """Several throw against one rival's one throw. Otherwise no name is in two pairs."""
    return len(pairs) > 1 and pairs[0][1].name == pairs[1][1].name


def in_order(pairs: Sequence[tuple[_Side, _Side]]) -> list[_Side]:
    """Everyone once, as `throw` takes their shapes."""
    if as_one(pairs):
        return [pair[0] for pair in pairs] + [pairs[0][1]]
    return [side for pair in pairs for side in pair]


class Result(Struct, frozen=True):
    sides: tuple[Shown, Shown]
    winner: int | None  # 0 or 1; None for a tie or a void throw
    headline: str  # "Aim outguns Speed"
    lines: tuple[str, ...] = ()  # what it cost, and who narrates
    void: bool = False
    outcome: str = ""  # what came of it, in a few words with no number
    tone: Tone = Tone.EVEN
    # It is told in two steps. In Diceless the winner of the throw may yet lose on the sums.
    throw_winner: int | None = None
    throw_line: str = ""
    sums_line: str = ""
    narrator: str = ""  # which of the two describes it first
    cue: str = ""  # the attribute or trait that decided it
    fell: tuple[str, ...] = ()  # whom it put out. The table, not the ruleset, fills it


class PairReport(Struct, frozen=True):
    """One pair's throw in words. Its hands and sums are in the `reveal`, at the same place."""

    outcome: str  # in a few words that say whose it is
    verb: str  # "Aim outguns Speed."
    costs: tuple[str, ...]  # whole sentences: what it cost, what was bid
    tone: Tone


class Sound(Struct, frozen=True):
    cue: str  # its name in a look's set of sounds
    at: Literal["impact", "cost", "fall"]  # the moment of the reveal's motion that it goes with


class Report(Struct, frozen=True):
    """What a reveal or the end of a contest means. A surface lays it out, and works out nothing more."""

    headline: str  # the biggest words
    detail: str  # under them, or ""
    tone: Tone
    pairs: tuple[PairReport, ...]
    narration: str  # who tells it: "Ann narrates first."
    sounds: tuple[Sound, ...]
    triumph: bool  # it calls for confetti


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
    prompt_for: tuple[str, ...] = ()  # the characters whose players may answer it too
    verdict: str = ""  # how the contest ended
    winner: str | None = None
    margin: int | None = None
    verdict_tone: Tone = Tone.EVEN
    numbers: bool = True  # if not, the table has chosen to see no sums, and there are none in the view

    @property
    def on_stage(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.stage or self.sides


class StoryView(Struct, frozen=True):
    """Where an adventure has got to."""

    title: str
    scene: str
    number: int
    scenes: int
    text: str  # to read aloud
    tip: str = ""  # the rule in play, during a scene that teaches
    picture: str = ""


class View(Scene, frozen=True, kw_only=True):
    game: str
    pairings: tuple[Pairing, ...] = ()  # the throws that are due, in order
    reveal: tuple[Result, ...] = ()  # the last throw, until play moves on
    throws: int = 0  # how many reveals the campaign has had
    odds: Odds | None = None
    outcome: str = ""  # of the whole reveal
    tone: Tone = Tone.EVEN
    story: StoryView | None = None
    people: tuple[Person, ...] = ()  # the GM last
    result: Report | None = None  # of the reveal or the verdict on show
    stakes: str = ""  # what the present contest is about
    handout: str | None = None  # the id of the picture that is being shown
    handout_title: str = ""
    describer: Describer | None = None
    lines: tuple[StoryLine, ...] = ()  # added since the last throw or scene, oldest first
    lines_on_stream: bool = True  # if not, the overlay leaves out those that have a speaker
    ending: Ending | None = None

    @property
    def pictures(self) -> set[str]:
        """The ids of all that it names."""
        scenes = (each.picture for each in (self.story, self.ending, self.look) if each)
        return {self.handout or "", *scenes, *(card.portrait for card in self.characters.values())} - {""}


class PrivateView(View, frozen=True, kw_only=True):
    locks: dict[str, Gesture]  # a player's own. The GM throws against them, and so sees none
    bids: dict[str, int]  # the GM's, by the side that each backs
