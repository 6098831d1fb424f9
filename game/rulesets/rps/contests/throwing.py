"""One round of a conflict: who loses what, and how it is told."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.gestures import Gesture
from game.core.prose import listed, plain_result, tone_for
from game.core.view import Result, Shown, Tone
from game.kit.narration import narrating_side, with_one_narrator
from game.kit.ruleset import Throws
from game.rulesets.rps.phrases import results as say
from game.rulesets.rps.rules.conflict import Bout, Conflict, Fighter, Question, next_in_turn, settled
from game.rulesets.rps.rules.genres import Genre
from game.rulesets.rps.rules.scores import NOTHING, is_locked, live
from game.rulesets.rps.rules.settings import RpsSettings

Thrown = tuple[Gesture, Gesture]


def play(
    conflict: Conflict, throws: Throws, genre: Genre, rules: RpsSettings
) -> tuple[Conflict, list[Result]]:
    """Resolve the first bouts. Those that had no throw move to the front, so that each gets its turn."""
    thrown, waiting = conflict.bouts[: len(throws)], conflict.bouts[len(throws) :]
    fresh = (replace(fighter, lost=NOTHING) for fighter in conflict.fighters.values())
    conflict = replace(conflict.with_fighters(*fresh), questions=())
    if conflict.together and len(thrown) > 1:
        return _all_at_once(conflict, throws, genre, rules)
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


def _all_at_once(
    before: Conflict, throws: Throws, genre: Genre, rules: RpsSettings
) -> tuple[Conflict, list[Result]]:
    """Each hero meets the rival's one throw, judged on the scores as the count began."""
    conflict, results = before, list[Result]()
    rival, theirs = before.fighters[before.bouts[0].names[1]], throws[0][1]
    everyone = (*(bout.names[0] for bout in before.bouts), rival.name)
    tied = all(mine is theirs for mine, _ in throws)
    locked = tied and not any(before.fighters[name].left[theirs.counter.position] for name in everyone)
    for bout, pair in zip(before.bouts, throws, strict=True):
        if before.fighters[bout.names[0]].left[pair[0].position] and rival.left[theirs.position]:
            conflict, _, result = _fair_round(
                conflict, bout, pair, genre, replace(rules, stall_prompt=0), locked
            )
            if result.winner == 0 and not conflict.fighters[rival.name].standing:
                result = replace(
                    result, outcome=say.DEFEATS.of(conflict.fighters[bout.names[0]], rival=rival.name)
                )
        else:
            # The rival's slip costs one forfeit, however many they face.
            lenient = results and not rival.left[theirs.position]
            judged = replace(rules, exhausted_throw="void") if lenient else rules
            conflict, result = _exhausted_round(conflict, bout, pair, genre, judged, before)
            if result.void and (rival.left[theirs.position] or not all(each.void for each in results)):
                result = replace(result, lines=(say.PAIR_VOID,))
        results.append(result)
    results = with_one_narrator(results)
    void = all(each.void for each in results)
    ties = before.bouts[0].free_ties + (not void) if void or (tied and not locked) else 0
    questions = [each for each in conflict.questions if each.kind == "forfeit"]
    if locked and rules.locked_tie == "gm_decides" and not void:
        questions.append(Question("locked", everyone, theirs))
    elif 0 < rules.stall_prompt <= ties:
        questions, ties = [*questions, Question("stall", everyone, theirs)], 0
    bout = Bout((everyone[0], next_in_turn(conflict, 1, rival.name, passing=not void)), ties)
    fell = [conflict.fighters[name] for name in everyone]
    if not any(any(each.left) for each in fell):
        conflict = conflict.with_fighters(*(replace(each, drew=True) for each in fell))
    return settled(replace(conflict, bouts=(bout,), questions=tuple(questions))), results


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
    conflict: Conflict, bout: Bout, pair: Thrown, genre: Genre, rules: RpsSettings, locked: bool | None = None
) -> tuple[Conflict, Bout, Result]:
    """`locked` is given where a tie is not for these two alone to break."""
    first, second = (conflict.fighters[name] for name in bout.names)
    winner, free_ties = None, 0
    paid: Sequence[str] = ()
    if pair[0] is not pair[1]:
        winner = int(pair[1].victim is pair[0])
        headline = genre.sentence(pair[winner])
        paid = (bout.names[1 - winner],)
        conflict, lines = charge(conflict, paid, pair[1 - winner], genre)
    elif is_locked(first.left, second.left, pair[0]) if locked is None else locked:
        headline = say.LOCKS.format(attribute=genre.label(pair[0]))
        if rules.locked_tie == "both_lose":
            paid = bout.names
            conflict, lines = charge(conflict, paid, pair[0], genre)
        else:
            conflict, lines = _asking(conflict, Question("locked", bout.names, pair[0])), []
    else:
        headline = say.TIES.format(attribute=genre.label(pair[0]))
        lines = [say.FREE_TIE]
        free_ties = bout.free_ties + 1
        if 0 < rules.stall_prompt <= free_ties:
            conflict, free_ties = _asking(conflict, Question("stall", bout.names, pair[0])), 0
    result = _told(conflict, _shown(bout, pair, genre), winner, headline, lines, paid)
    return conflict, replace(bout, free_ties=free_ties), result


def _exhausted_round(
    conflict: Conflict,
    bout: Bout,
    pair: Thrown,
    genre: Genre,
    rules: RpsSettings,
    before: Conflict | None = None,
) -> tuple[Conflict, Result]:
    fighters = [(before or conflict).fighters[name] for name in bout.names]
    offenders = [side for side in (0, 1) if not fighters[side].left[pair[side].position]]
    why = listed([say.HAS_NONE.of(fighters[side], attribute=genre.label(pair[side])) for side in offenders])
    shown = _shown(bout, pair, genre)
    if rules.exhausted_throw == "void" or len(offenders) > 1:
        return conflict, Result(shown, None, why, (say.VOID,), void=True, outcome=why)
    (side,) = offenders
    offender, rival = fighters[side], fighters[1 - side]
    lines = [say.FORFEITS.of(offender)]
    if len(choices := live(offender.left)) == 1:
        conflict, losses = charge(conflict, [offender.name], choices[0], genre)
        lines += losses
    else:
        conflict = _asking(conflict, Question("forfeit", (offender.name, rival.name), pair[side]))
    return conflict, _told(conflict, shown, 1 - side, why, lines, [offender.name])


def _told(
    after: Conflict,
    shown: tuple[Shown, Shown],
    winner: int | None,
    headline: str,
    lines: list[str],
    paid: Sequence[str],
) -> Result:
    """Only those who `paid` in this pair can have fallen in it: another hero may have felled the rival."""
    pair = [after.fighters[side.name] for side in shown]
    if down := [each for each in pair if each.name in paid and not each.standing]:
        outcome = say.IS_DEFEATED.of(down[0]) if len(down) == 1 else say.BOTH_DEFEATED
    elif winner is None:
        outcome = say.COSTLY_TIE if paid else say.TIE
    else:
        outcome = say.BEATS.of(pair[winner], rival=pair[1 - winner].name)
    tone = Tone.EVEN if winner is None else tone_for(pair[winner].is_hero, pair[1 - winner].is_hero)
    narrator = pair[narrating_side(pair[0].is_hero, pair[1].is_hero, winner)].name
    result = plain_result(shown, winner, headline, lines, outcome)
    return replace(result, tone=tone, narrator=narrator, cue=shown[winner or 0].label)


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
    phrase = say.LOSES if left else say.LOSES_THE_LAST if after.standing else say.LOSES_AND_FALLS
    loss = phrase.of(after, attribute=genre.label(gesture), left=left)
    thinned = after.standing and after.members_left < before.members_left
    return f"{loss} {say.THINNED.format(members=after.members_left)}" if thinned else loss
