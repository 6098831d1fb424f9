"""The GM may change any number, and the log says so."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.kit import cast
from game.kit.ruleset import Change, Context
from game.rulesets.rps.contests.endings import moved_on, withdrawn
from game.rulesets.rps.phrases import results as say
from game.rulesets.rps.phrases.characters import AwaySet, CountEdited, CountsLater, PluralSet, ScoresEdited
from game.rulesets.rps.rules.characters import Character, checked_scores, new_foe
from game.rulesets.rps.rules.conflict import Fighter
from game.rulesets.rps.rules.scores import NOTHING, Scores, written
from game.rulesets.rps.state import RpsState


def edit(state: RpsState, wish: cast.Edit, context: Context) -> Change[RpsState]:
    conflict = state.running
    if wish.field == "night":
        return Change(
            replace(state, night=wish.value), [CountEdited((), say.THE_NIGHT, state.night, wish.value)]
        )
    if wish.field == "away":
        return _away(state, state.character(wish.name), wish.value)
    if wish.field == "plural":
        return _plural(state, state.character(wish.name), wish.value)
    if wish.field in ("left", "members_left"):
        if not (conflict and wish.name in conflict.fighters):
            raise Refusal(f"{wish.name} is no longer in a conflict. Edit their full scores instead.")
        fighter, counted = _edited_fighter(conflict.fighters[wish.name], wish)
        return moved_on(state, conflict.with_fighters(fighter), [counted])
    character, event = _edited_character(state.character(wish.name), wish)
    later = [CountsLater(wish.name)] if any(each.involves(wish.name) for each in state.open_conflicts) else []
    return Change(replace(state.with_characters(character), conflict=conflict), [event, *later])


def _away(state: RpsState, hero: Character, away: bool) -> Change[RpsState]:
    if not hero.is_hero:
        raise Refusal(f"Only a hero can be away. To take {hero.name} off the table, use hide.")
    out = withdrawn(state, hero.name, away=True) if away else Change(state)
    after = out.state.with_characters(replace(out.state.characters[hero.name], away=away))
    return Change(after, [AwaySet(hero.name, away), *out.events])


def _plural(state: RpsState, who: Character, plural: bool) -> Change[RpsState]:
    after = state.with_characters(replace(who, plural_name=plural))
    if (conflict := state.conflict) and who.name in conflict.fighters:
        after = replace(
            after, conflict=conflict.with_fighters(replace(conflict.fighters[who.name], plural=plural))
        )
    return Change(after, [PluralSet(who.name, plural)])


def _with(scores: Scores, changes: Mapping[Gesture, int]) -> Scores:
    rock, paper, scissors = (changes.get(each, scores[each.position]) for each in Gesture)
    return rock, paper, scissors


def _edited_fighter(fighter: Fighter, wish: cast.Edit) -> tuple[Fighter, CountEdited]:
    told = partial(CountEdited, fighter.characters, say.EDITED[wish.field].of(fighter))
    if wish.field == "members_left":
        if fighter.is_hero or not any(fighter.left):
            raise Refusal(
                f"Only a mob still in the fight has members. Edit the scores of {fighter.name} instead."
            )
        recount = wish.value - replace(fighter, recount=0).members_left
        return replace(fighter, recount=recount), told(fighter.members_left, wish.value)
    left = _with(fighter.left, wish.value)
    rock, paper, scissors = map(max, fighter.full, left)
    after = replace(fighter, left=left, full=(rock, paper, scissors), lost=NOTHING, drew=False)
    return after, told(written(fighter.left), written(left))


def _edited_character(who: Character, wish: cast.Edit) -> tuple[Character, ScoresEdited]:
    what = "each" if wish.field == "full" and who.members > 1 else wish.field
    told = partial(ScoresEdited, who.name, say.EDITED[what].of(who))
    match wish.field:
        case "members":
            if who.is_hero:
                raise Refusal(f"{who.name} is a hero. Only a foe can be a mob.")
            plural = new_foe(who.name, who.scores, wish.value, who.plural_name).plural_name
            return replace(who, members=wish.value, plural_name=plural), told(who.members, wish.value)
        case "advances":
            if not who.is_hero:
                raise Refusal(f"Foes do not advance. Edit the scores of {who.name} instead.")
            return replace(who, advances=wish.value), told(who.advances, wish.value)
        case "penalty":
            penalty = _with(who.penalty, wish.value)
            return replace(who, penalty=penalty), told(written(who.penalty), written(penalty))
    scores = checked_scores(_with(who.scores, wish.value))
    return replace(who, scores=scores), told(written(who.scores), written(scores))
