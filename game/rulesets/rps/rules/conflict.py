"""A conflict under way: who is in it, who throws next, and how it ended.

Characters enter as *fighters*: one character, several summed, or part of a mob. A *bout* is two fighters
about to throw. A rotating party has one bout whose names change; separate duels have one each.
Heroes who throw together have one each, all against the same rival.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.core.gestures import Gesture
from game.core.prose import listed
from game.rulesets.rps.rules.scores import NOTHING, Scores, plus
from game.rulesets.rps.rules.settings import PartyMode

Names = tuple[str, ...]
Pair = tuple[str, str]


class Lineup(Struct, frozen=True):
    """The characters as the GM named them, kept for a rematch."""

    sides: tuple[Names, Names]
    mode: PartyMode

    @property
    def names(self) -> Names:
        return self.sides[0] + self.sides[1]


class Fighter(Struct, frozen=True, omit_defaults=True):
    name: str
    characters: Names
    is_hero: bool
    full: Scores
    left: Scores
    members: int = 1
    recount: int = 0  # what the GM added to the number of members shown
    lost: Scores = NOTHING  # in the last throw
    conceded: bool = False
    drew: bool = False  # went down together with the rival
    fought: bool = False
    gone: bool = False  # left the conflict, and would come back as they were
    plural: bool = False  # "Ann and Bo lose" and "Goblins lose", but "Ann's party loses"

    @property
    def standing(self) -> bool:
        return any(self.left) and not (self.conceded or self.gone)

    @property
    def members_left(self) -> int:
        thinned = -(-self.members * sum(self.left) // sum(self.full))
        return max(1, thinned + self.recount) if thinned else 0

    def hit(self, gesture: Gesture) -> "Fighter":
        return replace(self, left=plus(self.left, gesture, -1), lost=plus(self.lost, gesture, 1))


class Bout(Struct, frozen=True):
    names: Pair
    free_ties: int = 0


class Question(Struct, frozen=True):
    """Something a throw left open. Only a forfeit holds up the next throw."""

    kind: Literal["stall", "locked", "forfeit"]
    names: Names  # for a forfeit, the offender comes first
    gesture: Gesture


class Conflict(Struct, frozen=True):
    fighters: dict[str, Fighter]
    sides: tuple[Names, Names]
    duels: bool
    bouts: tuple[Bout, ...]  # empty once it is over
    questions: tuple[Question, ...] = ()
    together: bool = False  # the whole first side throws on each count
    key: str = ""  # of its record, among the conflicts that are open

    @property
    def over(self) -> bool:
        return not self.bouts

    @property
    def forfeit(self) -> Question | None:
        return next((question for question in self.questions if question.kind == "forfeit"), None)

    def standing(self, side: int) -> list[str]:
        return [name for name in self.sides[side] if self.fighters[name].standing]

    @property
    def may_throw_next(self) -> list[str]:
        if self.duels:
            return [name for bout in self.bouts for name in bout.names]
        return self.standing(1) if self.together else self.standing(0) + self.standing(1)

    def involves(self, character: str) -> bool:
        return any(character in fighter.characters for fighter in self.fighters.values())

    @property
    def characters(self) -> Names:
        """Everyone who has not left it, standing or not."""
        return tuple(
            dict.fromkeys(
                name for each in self.fighters.values() if not each.gone for name in each.characters
            )
        )

    def still_in(self, character: str) -> bool:
        return any(character in fighter.characters for fighter in self.fighters.values() if fighter.standing)

    def with_fighters(self, *fighters: Fighter) -> "Conflict":
        return replace(self, fighters=self.fighters | {fighter.name: fighter for fighter in fighters})

    @property
    def winner(self) -> str | None:
        sides = [side for side in (0, 1) if self.standing(side)]
        return listed(self.sides[sides[0]]) if self.over and len(sides) == 1 else None


class SetAside(Struct, frozen=True):
    """A conflict that waits, with its scores, while another part of the party has the table."""

    conflict: Conflict
    lineup: Lineup


def next_in_turn(conflict: Conflict, side: int, name: str, *, passing: bool) -> str:
    """Whoever is standing, starting from this fighter or, if the turn is passing, from the one after."""
    order = conflict.sides[side]
    start = order.index(name) + passing
    return next((each for each in order[start:] + order[:start] if conflict.fighters[each].standing), name)


def settled(conflict: Conflict) -> Conflict:
    """After scores change: the fallen drop out, whoever is next steps in, and stale questions go."""
    if conflict.together and conflict.bouts and conflict.standing(0):
        lead = conflict.bouts[0]
        each = (Bout((name, lead.names[1]), lead.free_ties) for name in conflict.standing(0))
        conflict = replace(conflict, bouts=tuple(each))
    bouts = []
    for bout in conflict.bouts:
        names = bout.names
        if not conflict.duels:
            first, second = (next_in_turn(conflict, side, names[side], passing=False) for side in (0, 1))
            names = (first, second)
        fighters = [conflict.fighters[name] for name in names]
        if all(fighter.standing for fighter in fighters):
            bouts.append(replace(bout, names=names))
        elif not any(any(fighter.left) for fighter in fighters):
            conflict = conflict.with_fighters(*(replace(fighter, drew=True) for fighter in fighters))
    questions = tuple(
        question
        for question in conflict.questions
        if all(conflict.fighters[name].standing for name in question.names)
    )
    conflict = replace(conflict, bouts=tuple(bouts), questions=questions)
    return _with_new_duels(conflict) if conflict.duels else conflict


def _with_new_duels(conflict: Conflict) -> Conflict:
    """Anyone who has had no duel yet takes on the first rival who is free."""
    busy = {name for bout in conflict.bouts for name in bout.names}
    first, second = (
        sorted(
            (conflict.fighters[name] for name in conflict.standing(side) if name not in busy),
            key=lambda fighter: fighter.fought,
        )
        for side in (0, 1)
    )
    for one, other in zip(first, second, strict=False):
        if not (one.fought and other.fought):
            conflict = conflict.with_fighters(replace(one, fought=True), replace(other, fought=True))
            conflict = replace(conflict, bouts=(*conflict.bouts, Bout((one.name, other.name))))
    return conflict
