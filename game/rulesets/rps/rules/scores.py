"""Three scores, written Rock/Paper/Scissors, and what one round does to them."""

from collections.abc import Iterable

from game.core.gestures import Gesture

Scores = tuple[int, int, int]
NOTHING: Scores = (0, 0, 0)


def written(scores: Scores) -> str:
    return "/".join(map(str, scores))


def live(scores: Scores) -> tuple[Gesture, ...]:
    return tuple(gesture for gesture, score in zip(Gesture, scores, strict=True) if score)


def with_score(scores: Scores, gesture: Gesture, score: int) -> Scores:
    rock, paper, scissors = (score if each is gesture else scores[each.position] for each in Gesture)
    return rock, paper, scissors


def plus(scores: Scores, gesture: Gesture, points: int) -> Scores:
    return with_score(scores, gesture, max(0, scores[gesture.position] + points))


def summed(several: Iterable[Scores]) -> Scores:
    rock, paper, scissors = map(sum, zip(NOTHING, *several, strict=True))
    return rock, paper, scissors


def is_locked(first: Scores, second: Scores, tied: Gesture) -> bool:
    """Neither side can beat the tied gesture, so nothing would ever break the tie."""
    return not first[tied.counter.position] and not second[tied.counter.position]
