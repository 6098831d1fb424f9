"""The GM may change any number, and the log says so."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.kit import cast
from game.kit.ruleset import Change, Context
from game.rulesets.rps.contests.endings import moved_on, withdrawn
from game.rulesets.rps.phrases import say
from game.rulesets.rps.rules.characters import Character, checked_scores, new_foe
from game.rulesets.rps.rules.conflict import Fighter
from game.rulesets.rps.rules.scores import NOTHING, Scores, written
from game.rulesets.rps.state import RpsState


def edit(state: RpsState, wish: cast.Edit, context: Context) -> Change[RpsState]:
    conflict = state.running
    if wish.field == "night":
        return Change(replace(state, night=wish.value), [_edited(wish, "the night", state.night)])
    if wish.field == "away":
        return _away(state, state.character(wish.name), wish.value)
    if wish.field == "plural":
        return _plural(state, state.character(wish.name), wish.value)
    if wish.field in ("left", "members_left"):
        if not (conflict and wish.name in conflict.fighters):
            raise Refusal(f"{wish.name} is no longer in a conflict. Edit their full scores instead.")
        fighter, event = _edited_fighter(conflict.fighters[wish.name], wish)
        return moved_on(state, conflict.with_fighters(fighter), [event])
    character, event = _edited_character(state.character(wish.name), wish)
    later = [say("counts_later")] if any(each.involves(wish.name) for each in state.open_conflicts) else []
    return Change(replace(state.with_characters(character), conflict=conflict), [event, *later])


def _away(state: RpsState, hero: Character, away: bool) -> Change[RpsState]:
    if not hero.is_hero:
        raise Refusal(f"Only a hero can be away. To take {hero.name} off the table, use hide.")
    out = withdrawn(state, hero.name) if away else Change(state)
    after = out.state.with_characters(replace(out.state.characters[hero.name], away=away))
    return Change(after, [say("away", name=hero.name, away=away), *out.events])


def _plural(state: RpsState, who: Character, plural: bool) -> Change[RpsState]:
    after = state.with_characters(replace(who, plural=plural))
    if (conflict := state.conflict) and who.name in conflict.fighters:
        after = replace(
            after, conflict=conflict.with_fighters(replace(conflict.fighters[who.name], plural=plural))
        )
    return Change(
        after, [say("edited", name=who.name, field="plural", whose="plural", old=who.many, new=plural)]
    )


def _edited(wish: cast.Edit, whose: str, before: Scores | int) -> Event:
    old, new = (written(each) if isinstance(each, tuple) else each for each in (before, wish.value))
    return say("edited", name=wish.name, field=wish.field, whose=whose, old=old, new=new)


def _edited_fighter(fighter: Fighter, wish: cast.Edit) -> tuple[Fighter, Event]:
    if wish.field == "members_left":
        if fighter.is_hero or not any(fighter.left):
            raise Refusal(f"{fighter.name} is not a mob still in the fight. Edit their scores instead.")
        event = _edited(wish, f"how many of {fighter.name} are left", fighter.members_left)
        return replace(fighter, recount=wish.value - replace(fighter, recount=0).members_left), event
    rock, paper, scissors = map(max, fighter.full, wish.value)
    after = replace(fighter, left=wish.value, full=(rock, paper, scissors), lost=NOTHING, drew=False)
    return after, _edited(wish, f"{fighter.name}'s scores", fighter.left)


def _edited_character(who: Character, wish: cast.Edit) -> tuple[Character, Event]:
    match wish.field:
        case "members":
            if who.is_hero:
                raise Refusal(f"{who.name} is a hero. Only a foe can be a mob.")
            return replace(
                who, members=wish.value, plural=new_foe(who.name, who.scores, wish.value, who.plural).plural
            ), _edited(wish, f"the number of {who.name}", who.members)
        case "advances":
            if not who.is_hero:
                raise Refusal(f"{who.name} is a foe, and foes do not advance. Edit their scores instead.")
            return replace(who, advances=wish.value), _edited(
                wish, f"{who.name}'s points to place", who.advances
            )
        case "penalty":
            return replace(who, penalty=wish.value), _edited(wish, f"{who.name}'s penalty", who.penalty)
    whose = f"each {who.name}" if who.members > 1 else who.name
    return replace(who, scores=checked_scores(wish.value)), _edited(
        wish, f"{whose}'s full scores", who.scores
    )
