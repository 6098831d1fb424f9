"""One round of a conflict: who loses what, and how it is told."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.gestures import Gesture
from game.core.view import Result, Shown
from game.core.wording import listed
from game.kit.ruleset import Throws
from game.rulesets.rps.conflict import Bout, Conflict, Fighter, Question, next_in_turn, settled
from game.rulesets.rps.genres import Genre
from game.rulesets.rps.scores import NOTHING, is_locked, live
from game.rulesets.rps.settings import Settings

Thrown = tuple[Gesture, Gesture]


def play(conflict: Conflict, throws: Throws, genre: Genre, rules: Settings) -> tuple[Conflict, list[Result]]:
    """Resolve the first bouts. Those that had no throw move to the front, so that each gets its turn."""
    thrown, waiting = conflict.bouts[: len(throws)], conflict.bouts[len(throws) :]
    fresh = (replace(fighter, lost=NOTHING) for fighter in conflict.fighters.values())
    conflict = replace(conflict.with_fighters(*fresh), questions=())
    results, played = [], []
    for bout, pair in zip(thrown, throws, strict=True):
        if all(conflict.fighters[name].left[g.position] for name, g in zip(bout.names, pair, strict=True)):
            conflict, bout, result = _fair_round(conflict, bout, pair, genre, rules)
        else:
            conflict, result = _exhausted_round(conflict, bout, pair, genre, rules)
            bout = bout if result.void else replace(bout, free_ties=0)
        results.append(result)
        played.append(bout if result.void else _passed_on(conflict, bout))
    return settled(replace(conflict, bouts=(*waiting, *played))), results


def charge(
    conflict: Conflict, names: Sequence[str], gesture: Gesture, genre: Genre
) -> tuple[Conflict, list[str]]:
    """Take a point off each of these fighters, and say so."""
    lines = []
    for name in names:
        before = conflict.fighters[name]
        if before.left[gesture.position]:
            after = before.hit(gesture)
            conflict = conflict.with_fighters(after)
            lines.append(_loss_line(before, after, gesture, genre))
    return conflict, lines


def _fair_round(
    conflict: Conflict, bout: Bout, pair: Thrown, genre: Genre, rules: Settings
) -> tuple[Conflict, Bout, Result]:
    first, second = (conflict.fighters[name] for name in bout.names)
    winner, free_ties = None, 0
    if pair[0] is not pair[1]:
        winner = int(pair[1].victim is pair[0])
        headline = genre.sentence(pair[winner])
        conflict, lines = charge(conflict, [bout.names[1 - winner]], pair[1 - winner], genre)
    elif is_locked(first.left, second.left, pair[0]):
        headline = f"{genre.label(pair[0])} locks with {genre.label(pair[0])}"
        if rules.locked_tie == "both_lose":
            conflict, lines = charge(conflict, bout.names, pair[0], genre)
        else:
            conflict, lines = _asking(conflict, Question("locked", bout.names, pair[0])), []
    else:
        headline, lines = (
            f"{genre.label(pair[0])} ties with {genre.label(pair[0])}",
            ["Nobody loses a point."],
        )
        free_ties = bout.free_ties + 1
        if 0 < rules.stall_prompt <= free_ties:
            conflict, free_ties = _asking(conflict, Question("stall", bout.names, pair[0])), 0
    lines.append(_narrator_line(first, second, winner))
    result = Result(_shown(bout, pair, genre), winner, headline, tuple(lines))
    return conflict, replace(bout, free_ties=free_ties), result


def _exhausted_round(
    conflict: Conflict, bout: Bout, pair: Thrown, genre: Genre, rules: Settings
) -> tuple[Conflict, Result]:
    fighters = [conflict.fighters[name] for name in bout.names]
    offenders = [side for side in (0, 1) if not fighters[side].left[pair[side].position]]
    why = listed([f"{bout.names[side]} has no {genre.label(pair[side])} left" for side in offenders])
    shown = _shown(bout, pair, genre)
    if rules.exhausted_throw == "void" or len(offenders) > 1:
        return conflict, Result(shown, None, why, ("The throw is void. Throw again.",), void=True)
    (side,) = offenders
    offender, rival = fighters[side], fighters[1 - side]
    lines = [f"{offender.name} forfeits the round."]
    if len(choices := live(offender.left)) == 1:
        conflict, losses = charge(conflict, [offender.name], choices[0], genre)
        lines += losses
    else:
        conflict = _asking(conflict, Question("forfeit", (offender.name, rival.name), pair[side]))
    return conflict, Result(
        shown, 1 - side, why, (*lines, _narrator_line(fighters[0], fighters[1], 1 - side))
    )


def _asking(conflict: Conflict, question: Question) -> Conflict:
    return replace(conflict, questions=(*conflict.questions, question))


def _passed_on(conflict: Conflict, bout: Bout) -> Bout:
    if conflict.duels:
        return bout
    first, second = (next_in_turn(conflict, side, bout.names[side], passing=True) for side in (0, 1))
    return replace(bout, names=(first, second))


def _shown(bout: Bout, pair: Thrown, genre: Genre) -> tuple[Shown, Shown]:
    first, second = (Shown(bout.names[side], pair[side], genre.label(pair[side])) for side in (0, 1))
    return first, second


def _loss_line(before: Fighter, after: Fighter, gesture: Gesture, genre: Genre) -> str:
    left = after.left[gesture.position]
    verb = "lose" if after.plural else "loses"
    loss = f"{after.name} {verb} 1 {genre.label(gesture)}"
    if not after.standing:
        return f"{loss}: defeated."
    thinned = f" The mob is down to {after.members_left}." if after.members_left < before.members_left else ""
    return f"{loss}: {f'{left} left' if left else 'exhausted'}.{thinned}"


def _narrator_line(first: Fighter, second: Fighter, winner: int | None) -> str:
    """The hero; between equals the winner, and on a tie whoever began the conflict."""
    side = int(second.is_hero) if first.is_hero != second.is_hero else winner or 0
    narrator = (first, second)[side]
    return f"{narrator.name} {'narrate' if narrator.plural else 'narrates'} first."
