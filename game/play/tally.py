"""What each thrower has thrown, for their statistics and for the computer that learns habits."""

from msgspec import Struct

from game.core.gestures import Gesture

Counts = tuple[int, int, int]


def _bumped(counts: Counts, position: int) -> Counts:
    return (counts[0] + (position == 0), counts[1] + (position == 1), counts[2] + (position == 2))


class Tally(Struct, frozen=True):
    thrown: Counts = (0, 0, 0)
    fared: Counts = (0, 0, 0)  # won, tied, lost
    follows: tuple[Counts, ...] = ((0, 0, 0),) * 3  # what came next, after each gesture
    last: Gesture | None = None

    def after(self, gesture: Gesture, rival: Gesture) -> "Tally":
        follows = tuple(
            _bumped(counts, gesture.position) if before is self.last else counts
            for before, counts in zip(Gesture, self.follows, strict=True)
        )
        fared = _bumped(self.fared, 1 - gesture.against(rival))
        return Tally(_bumped(self.thrown, gesture.position), fared, follows, gesture)

    def describe(self, name: str) -> str:
        total = sum(self.thrown)
        if not total:
            return f"{name} has not thrown yet."
        shares = ", ".join(f"{gesture} {self.thrown[gesture.position] / total:.0%}" for gesture in Gesture)
        won, tied, lost = self.fared
        throws = "throw" if total == 1 else "throws"
        return f"{name}: {total} {throws}; {shares}; won {won}, tied {tied}, lost {lost}."
