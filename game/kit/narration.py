"""Who describes a throw first."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.view import Result


def narrating_side(first_is_hero: bool, second_is_hero: bool, winner: int | None) -> int:
    """The hero; between equals the winner, and on a tie whoever began the contest."""
    return int(second_is_hero) if first_is_hero != second_is_hero else winner or 0


def with_one_narrator(results: Sequence[Result]) -> list[Result]:
    """Of a party who threw on one count: the first who won, or else the first whose throw stood."""
    first = min(results, key=lambda each: (each.winner != 0, each.void))
    return [each if each is first else replace(each, narrator="") for each in results]
