"""A genre gives the three gestures their names and verbs. It never decides who wins."""

from msgspec import Struct, structs

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.looks import PLAIN, LookSpec
from game.core.words import checked_name, fold

Three = tuple[str, str, str]
MAX_GENRES = 100
NEUTRAL_VERBS: Three = ("beats", "beats", "beats")


class Genre(Struct, frozen=True):
    name: str
    attributes: Three
    verbs: Three = NEUTRAL_VERBS
    look: LookSpec = PLAIN

    def label(self, gesture: Gesture) -> str:
        return self.attributes[gesture.position]

    def sentence(self, winner: Gesture) -> str:
        return f"{self.label(winner)} {self.verbs[winner.position]} {self.label(winner.victim)}"

    @property
    def cycle(self) -> str:
        return ", ".join(map(self.sentence, Gesture))

    def as_printed(self) -> "Genre":
        """With Paper and Scissors swapped, as the original has them. Its verbs would then run backwards."""
        rock, paper, scissors = self.attributes
        look = structs.replace(self.look, swapped=True)
        return structs.replace(self, attributes=(rock, scissors, paper), verbs=NEUTRAL_VERBS, look=look)


def new_genre(name: str, attributes: Three, verbs: Three = NEUTRAL_VERBS, look: LookSpec = PLAIN) -> Genre:
    genre = Genre(checked_name(name), _checked(attributes), _checked(verbs), look)
    if len(set(map(fold, genre.attributes))) < len(Gesture):
        raise Refusal("Two attributes have the same name. Give three different ones.")
    for gesture in Gesture:
        label = genre.label(gesture)
        if any(fold(label) in (other, other[0]) for other in (gesture.victim, gesture.counter)):
            raise Refusal(f"{label} means another gesture, so it cannot stand for {gesture}. Rename it.")
    return genre


def _checked(words: Three) -> Three:
    rock, paper, scissors = map(checked_name, words)
    return rock, paper, scissors
