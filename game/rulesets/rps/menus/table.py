"""The buttons on the table, the main menu, and choosing the sides of a conflict."""

from collections.abc import Callable
from functools import partial

from game.core.intents import Intent
from game.core.nodes import Node, Open, Run, asked, button, file_button, menu, numbered
from game.core.prose import listed
from game.kit import cast
from game.kit.ruleset import MOST_OFFERS
from game.rulesets.rps import intents as do
from game.rulesets.rps.contests.muster import MAX_SIDE
from game.rulesets.rps.menus import characters, contests
from game.rulesets.rps.menus.characters import making_a_foe, making_a_hero
from game.rulesets.rps.rules.conflict import Conflict, Question
from game.rulesets.rps.rules.scores import live
from game.rulesets.rps.rules.settings import HOUSE_RULES
from game.rulesets.rps.state import RpsState
from game.rulesets.rps.steps.contests import SHOWDOWN
from game.rulesets.rps.views import scene

_STALLED: dict[do.Stalled, str] = {
    "continue": "Continue",
    "charge": "Charge both 1",
    "end": "End the scene",
}
_ODDS = button("Odds", Run(cast.AskOdds()))
_RECOVER = button("Back to the story", Run(do.Recover()))


def offers(state: RpsState) -> list[Node]:
    if question := scene.open_question(state):
        return _answers(state, question)
    if state.running:
        steering = _steering(state)
        return [_ODDS, *steering[:3], _cutting(state), *steering[3:]]
    if state.fallen:
        page = partial(characters.fates, state.fallen[0])
        items = page(state).controls
        return items if len(items) <= MOST_OFFERS else [*items[:4], button("A penalty tonight", Open(page))]
    if heroes := scene.advancing(state):
        return characters.advance_items(state, heroes[0])
    making = (
        [_END_NIGHT]
        if state.lineup
        else [contests.SAMPLES, button("Choose a genre", Open(characters.genres))]
    )
    recover = [_RECOVER] if state.conflict else []
    first = _resuming(state)[:1] or [_next_conflict(state)]
    items = [*first, _NEW_CONFLICT, making_a_hero(state), making_a_foe(state), *making, *recover]
    return [*{each.name: each for each in items}.values()]


def main(state: RpsState) -> Node:
    play = [_NEW_CONFLICT]
    if state.running:
        play.append(button("This conflict", Open(_this_conflict), "Odds, concede, end it, join or leave"))
    if state.set_aside:
        play.append(_cutting(state))
    if _may_rematch(state):
        play.append(_rematch(state))
    play += [_END_NIGHT, _showdown(state)]
    people = [
        making_a_hero(state),
        making_a_foe(state),
        contests.SAMPLES,
        button("Characters", Open(characters.characters), "Edit any number"),
        *([button("Bring back a foe", Open(_reviving), "One who was defeated")] if state.beaten else []),
    ]
    rules = (
        button(f"Genre: {state.genre.name}", Open(characters.genres), state.genre.cycle),
        HOUSE_RULES.button,
        file_button("Load genres and characters", asked("The TOML file", cast.read_load), opens=(".toml",)),
    )
    return cast.main_menu("RPS-RPG", play, people, rules)


def _this_conflict(state: RpsState) -> Node:
    if not state.running:
        return menu("This conflict", [], ["No conflict is under way."])
    return menu("This conflict", numbered((_ODDS, *_steering(state))))


def _showdown(state: RpsState) -> Node:
    start = contests.starting(state, do.Showdown(), SHOWDOWN)
    return button("Ready-made duel", start, " against ".join(SHOWDOWN))


def _rematch(state: RpsState) -> Node:
    assert state.lineup
    return button("Rematch", contests.starting(state, do.Rematch(), state.lineup.names))


def _resuming(state: RpsState) -> list[Node]:
    return [
        button(
            f"Back to {' against '.join(map(listed, conflict.sides))}", Run(do.Resume(conflict.characters[0]))
        )
        for conflict in (each.conflict for each in state.set_aside)
    ]


def _cutting(state: RpsState) -> Node:
    def page(state: RpsState) -> Node:
        kept = "A conflict among other characters sets this one aside, with its scores."
        return menu("Cut to another conflict", numbered((*_resuming(state), _NEW_CONFLICT)), [kept])

    return button("Cut to another conflict", Open(page), "For a party that has split up")


def _answers(state: RpsState, question: Question) -> list[Node]:
    if state.running and question.kind == "forfeit":
        left = state.running.fighters[question.names[0]].left
        gestures = sorted(live(left), key=lambda gesture: -left[gesture.position])
        return [button(f"Lose 1 {state.genre.label(each)}", Run(do.Forfeit(each))) for each in gestures]
    return [button(label, Run(do.BreakStall(choice))) for choice, label in _STALLED.items()]


def _steering(state: RpsState) -> list[Node]:
    """What is not always offered comes last, so that the other buttons keep their digits."""
    items = [button("Concede", Open(_conceding)), button("End the conflict", Run(cast.End()), "No winner")]
    items.append(button("Join or leave", Open(_coming_and_going)))
    if len(state.under_way().may_throw_next) > (1 if state.under_way().together else 2):
        items.append(button("Whose turn", Open(_turns)))
    return items


def _conceding(state: RpsState) -> Node:
    return _by_place(
        "Who concedes?", state, lambda conflict: conflict.standing(0) + conflict.standing(1), do.Concede
    )


def _by_place(
    title: str, state: RpsState, who: Callable[[Conflict], list[str]], wish: Callable[[str], Intent]
) -> Node:
    """A fighter keeps their digit when another falls."""
    if not (conflict := state.running):
        return menu(title, [])
    everyone = numbered(button(name, Run(wish(name))) for side in conflict.sides for name in side)
    return menu(title, (each for each in everyone if each.name in who(conflict)))


def _coming_and_going(state: RpsState) -> Node:
    if not (conflict := state.running):
        return menu("Join or leave", [], ["No conflict is under way."])
    allies = [
        conflict.fighters[conflict.standing(side)[0]].characters[0]
        for side in (0, 1)
        if conflict.standing(side)
    ]
    spent = {
        name
        for each in state.fighters.values()
        if not any(each.left) or (each.conceded and each.name not in conflict.fighters)
        for name in each.characters
    }
    joining = (
        contests.choice(
            state,
            who,
            cast.springing([who.name] if who.hidden else [], Run(cast.Join(who.name, ally))),
            f": join {ally}",
        )
        for who in (*state.heroes, *reversed(state.foes))
        if not conflict.still_in(who.name) and who.name not in spent
        for ally in sorted(allies, key=lambda name: state.characters[name].is_hero != who.is_hero)
    )
    leaving = (
        button(f"{name}: leave", Run(cast.Leave(name)))
        for name in state.characters
        if conflict.still_in(name)
    )
    return menu("Join or leave", numbered((*joining, *leaving, making_a_foe(state), making_a_hero(state))))


def _reviving(state: RpsState) -> Node:
    items = (contests.choice(state, each, Run(cast.Revive(each.name))) for each in reversed(state.beaten))
    return menu("Who comes back?", numbered(items))


def _turns(state: RpsState) -> Node:
    return _by_place("Who throws next?", state, lambda conflict: conflict.may_throw_next, do.TakeTurn)


def _may_rematch(state: RpsState) -> bool:
    named = [state.characters[name] for name in state.lineup.names] if state.lineup else []
    return bool(named) and not any(each.fate == "dead" or each.away for each in named)


def _next_conflict(state: RpsState) -> Node:
    """A foe who was made after the last conflict is the likeliest next."""
    heroes, foes = state.party[:MAX_SIDE], [each for each in state.foes if not each.hidden]
    named = state.lineup.names if state.lineup else ()
    fresh_foe = bool(foes) and not state.conflict and foes[-1].name not in named
    # Only a duel that is still on the table is offered again when that would bring its loser back.
    settled = any(each.name in named for each in state.beaten) and not (state.conflict and len(named) == 2)
    if _may_rematch(state) and not (settled or (heroes and fresh_foe)):
        return _rematch(state)
    if settled and state.conflict:
        return _RECOVER
    if heroes and foes:
        fight = do.BeginConflict(heroes, (foes[-1].name,))
        choosing = Open(partial(contests.ready, fight.first, fight.second), otherwise=fight)
        return button(
            f"Face {foes[-1].name}", choosing if len(heroes) >= contests.TOGETHER_FROM else Run(fight)
        )
    if settled:
        return making_a_foe(state)
    if len(heroes) > 1:
        return button(f"{heroes[0]} against {heroes[1]}", Run(do.BeginConflict(heroes[:1], heroes[1:2])))
    return _showdown(state)


def _night(state: RpsState) -> Node:
    items = (
        button("A success", Run(do.EndNight(won=True)), "Each living hero earns a point"),
        button("A failure", Run(do.EndNight(won=False)), "Nobody advances"),
        button("Renumber the night", characters.editing(state, "", "night", state.night, "Night")),
    )
    return menu(f"How did night {state.night} go?", numbered(items), ("Tonight's penalties end either way.",))


_NEW_CONFLICT = button("New conflict", Open(partial(contests.first_side, ())))
_END_NIGHT = button("End the night", Open(_night))
