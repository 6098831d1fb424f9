"""The three throws, and which beats which."""

from enum import StrEnum


class Gesture(StrEnum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"

    @property
    def position(self) -> int:
        """Its place in anything written Rock/Paper/Scissors."""
        return _ORDER.index(self)

    @property
    def victim(self) -> "Gesture":
        return _ORDER[self.position - 1]

    @property
    def counter(self) -> "Gesture":
        return _ORDER[self.position - 2]

    @property
    def verb(self) -> str:
        """What it does to its victim."""
        return ("blunts", "covers", "cuts")[self.position]

    def against(self, other: "Gesture") -> int:
        """+1 for a win, 0 for a tie and -1 for a loss."""
        return (self.victim is other) - (self.counter is other)


_ORDER = tuple(Gesture)
