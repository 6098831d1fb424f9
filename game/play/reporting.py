"""What a reveal means, decided once for every surface."""

from collections.abc import Sequence

from game.core.prose import listed, narration, sentence
from game.core.view import GM, PairReport, Report, Result, Scene, Shown, Sound, Tone, as_one

_MOST_NAMED = 2  # in a headline. More are counted, since each has a line of their own below it
_RULED = {Tone.GOOD: 0, Tone.BAD: 1}
_ENDINGS = {Tone.GOOD: "Victory", Tone.BAD: "Defeat", Tone.GRAVE: "Defeat"}
# For one, and for many.
_SUCCEED = ("{who} succeeds", "{who} succeed")
_FAIL = ("{who} fails", "{who} fail")
_BEAT = ("{who} beats {whom}", "{who} beat {whom}")
_FALL = ("{who} falls", "{who} fall")
_WIN = ("{who} wins", "{who} win")


def report(scene: Scene, reveal: Sequence[Result]) -> Report | None:
    if not (reveal or scene.verdict):
        return None
    outcome, tone = summary(reveal)
    won = _is_won(scene)
    triumph = won and scene.verdict_tone in (Tone.GOOD, Tone.EVEN)  # of two matched players, one has won
    headline, detail = outcome, scene.verdict
    if scene.verdict and tone is not Tone.GRAVE:  # which outranks even the end of the contest
        tone = scene.verdict_tone
        headline, detail = (
            (_ENDINGS[tone], scene.verdict) if won and tone in _ENDINGS else (scene.verdict, "")
        )
    pairs = tuple(_pair(each, several=len(reveal) > 1) for each in reveal)
    told = " ".join(dict.fromkeys(filter(None, map(narration, reveal))))
    return Report(headline, detail, tone, pairs, told, _sounds(scene, reveal, won, triumph), triumph)


def summary(results: Sequence[Result]) -> tuple[str, Tone]:
    """A whole reveal in a few words: what is grave, or else who came out ahead."""
    if grave := [each for each in results if each.tone is Tone.GRAVE]:
        fallen = {s.name: s for each in grave for s in each.sides if s.name in each.fell}
        if len(fallen) < 2 or len({each.outcome for each in grave}) == 1:
            return grave[0].outcome, Tone.GRAVE
        return _told(_FALL, [*fallen.values()], 0), Tone.GRAVE
    if len({(each.outcome, each.tone) for each in results}) <= 1:
        return next(((each.outcome or each.headline, each.tone) for each in results), ("", Tone.EVEN))
    lead = sum((each.tone is Tone.GOOD) - (each.tone is Tone.BAD) for each in results)
    tone = Tone.GOOD if lead > 0 else Tone.BAD if lead < 0 else Tone.EVEN
    if as_one([each.sides for each in results]):
        return _against_one(results), tone
    ahead = [each.sides[each.winner] for each in results if each.winner is not None]
    if len(ahead) > _MOST_NAMED and lead:
        most = sum(each.tone is tone for each in results)
        return f"{'The heroes' if lead > 0 else 'Their foes'} win {most} of {len(results)}", tone
    return _told(_WIN, ahead, 0) if 0 < len(ahead) <= _MOST_NAMED else "Honours are even", tone


def _against_one(results: Sequence[Result]) -> str:
    rival, everyone = results[0].sides[1], len(results)
    # Where the sums were level, the GM's ruling gives the tone.
    fared = [_RULED.get(each.tone) if each.winner is None else each.winner for each in results]
    won, lost = (
        [e.sides[0] for e, winner in zip(results, fared, strict=True) if winner == n] for n in (0, 1)
    )
    if rival.name == GM:  # who throws for a Difficulty
        good, bad = won and _told(_SUCCEED, won, everyone), lost and _told(_FAIL, lost, everyone)
    else:
        good = won and _told(_BEAT, won, everyone, whom=rival.name)
        bad = lost and _told(_BEAT, [rival], 0, whom=_named(lost, everyone, "everyone"))
    if good and bad and len(won) + len(lost) <= _MOST_NAMED + 1:
        return f"{good}. {bad}"
    return (good if len(won) >= len(lost) else bad) or "All even"


def _told(phrases: tuple[str, str], sides: Sequence[Shown], out_of: int, whom: str = "") -> str:
    who = _named(sides, out_of, "Everyone")
    many = sides[0].plural if len(sides) == 1 else not _MOST_NAMED < len(sides) == out_of
    return phrases[many].format(who=who, whom=whom)


def _named(sides: Sequence[Shown], out_of: int, all_of_them: str) -> str:
    if len(sides) <= _MOST_NAMED or not out_of:
        return listed([each.name for each in sides])
    return all_of_them if len(sides) == out_of else f"{len(sides)} of {out_of}"


def _pair(result: Result, *, several: bool) -> PairReport:
    outcome = result.outcome or result.headline
    if several and result.winner is None and result.tone is Tone.EVEN:  # "A tie" does not say whose
        outcome = f"{result.sides[0].name}: {'Void' if result.void else outcome}"
    in_figures = any(side.total is not None for side in result.sides)
    steps = (result.throw_line or result.headline, "" if in_figures else result.sums_line)
    return PairReport(outcome, " ".join(map(sentence, filter(None, steps))), result.lines, result.tone)


def _is_won(scene: Scene) -> bool:
    """A fight or a match has a winner. An action that succeeds or fails is no such occasion."""
    cards = (scene.characters[name] for side in scene.on_stage for name in side if name in scene.characters)
    return bool(scene.verdict and scene.winner) and any(card.out or card.meters for card in cards)


def _sounds(scene: Scene, reveal: Sequence[Result], won: bool, triumph: bool) -> tuple[Sound, ...]:
    decided = any(each.winner is not None for each in reveal)
    sounds = [Sound("reveal" if decided else "tie", "impact")] if reveal else []
    if reveal and any(meter.lost for card in scene.characters.values() for meter in card.meters):
        sounds.append(Sound("break", "cost"))
    elif any(each.tone is Tone.GRAVE for each in reveal):
        sounds.append(Sound("mortal", "cost"))
    if triumph:
        sounds.append(Sound("victory", "fall"))
    elif won or any(each.fell for each in reveal):
        sounds.append(Sound("defeat", "fall"))
    return tuple(sounds)
