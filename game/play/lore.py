"""What a table remembers of its story, in whichever game: handouts, lines, and whose turn it is to tell."""

from collections.abc import Collection, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from game.core.contests import Contest
from game.core.story import Describer, Ending, Picture, StoryLine
from game.core.view import Result, Scene, Tone

_LINES_ON_SHOW = 3
_HOW = {Tone.GOOD: "how you do it", Tone.BAD: "what goes wrong", Tone.GRAVE: "how it ends"}


class Lore(Struct, frozen=True, omit_defaults=True):
    stakes: str = ""  # of the contest that begins next
    handout: Picture | None = None  # on show
    shown: tuple[Picture, ...] = ()
    lines: tuple[StoryLine, ...] = ()  # on show
    lines_said: int = 0
    struck: tuple[int, ...] = ()  # the numbers of lines
    to_describe: tuple[str, ...] = ()  # the ids of the heroes who have yet to tell the throw on show
    went_first: tuple[str, ...] = ()  # heroes' ids, from the one who did so longest ago
    met: tuple[str, ...] = ()  # the ids of the foes who have been on the stage
    about: dict[str, str] = field(default_factory=dict)  # the GM's notes, by character's id
    ending: Ending | None = None
    night_is_over: bool = False

    def with_line(self, text: str, speaker: str, speaker_id: str) -> "Lore":
        """Whoever adds one has had their turn."""
        line = StoryLine(self.lines_said + 1, text, speaker)
        return replace(
            self,
            lines=(*self.lines, line)[-_LINES_ON_SHOW:],
            lines_said=line.number,
            to_describe=tuple(each for each in self.to_describe if each != speaker_id),
        )

    def moved_on(self) -> "Lore":
        """Without what was on show."""
        return replace(self, handout=None, lines=(), to_describe=(), ending=None)

    def after_throw(self, heroes: Collection[str]) -> "Lore":
        """Of the heroes with these ids, the one who has waited longest goes first."""
        order = (
            *(h for h in heroes if h not in self.went_first),
            *(h for h in self.went_first if h in heroes),
        )
        went_first = (*(each for each in self.went_first if each not in order[:1]), *order[:1])
        return replace(self.moved_on(), to_describe=order, went_first=went_first)


def heroes_in(reveal: Sequence[Result], scene: Scene, contest: Contest | None) -> dict[str, Result]:
    """Each hero who has a throw to tell of. Where a party threw as one, it is all of theirs."""
    entrants = [each.name for each in contest.entrants if each.hero] if contest else []
    found: dict[str, Result] = {}
    if not any(each.narrator for each in reveal):  # as in a game with no story
        return found
    for result in (each for each in reveal if not each.void):
        cards = (scene.characters.get(side.name) for side in result.sides)
        heroes = [each for each in cards if each and each.hero]
        if len(heroes) > 1:  # between two heroes, the rules say whose throw it is to tell
            heroes = [each for each in heroes if each.name == result.narrator] or heroes
        for card in heroes:
            pooled = card.plural or card.name not in entrants
            found |= dict.fromkeys(entrants if pooled and entrants else [card.name], result)
    return found


def describer(name: str, person: str, result: Result, after: str) -> Describer:
    """`after` is whose turn comes next, if anyone's."""
    own = next((side.label for side in result.sides if side.name == name), "")
    cue = result.cue or own
    asked = f"tell us {_HOW.get(result.tone, 'what happens')}." + (f" Your cue: {cue}." if cue else "")
    then = f" Then {after}." if after else ""
    return Describer(name, person, cue, f"{name}, {asked}{then}", f"Your turn: {asked}")
