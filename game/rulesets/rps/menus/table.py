"""The buttons on the table, the main menu, and choosing the sides of a conflict."""

from functools import partial

from game.core.nodes import Action, Node, Open, Run, Then, asked, button, file_button, menu, numbered
from game.core.prose import listed
from game.kit import cast
from game.kit.ruleset import MOST_OFFERS
from game.rulesets.rps import intents as do
from game.rulesets.rps.contests import odds
from game.rulesets.rps.contests.muster import MAX_SIDE
from game.rulesets.rps.menus import characters
from game.rulesets.rps.menus.characters import NEW_FOE, NEW_HERO
from game.rulesets.rps.rules.characters import Character
from game.rulesets.rps.rules.conflict import Names, Question
from game.rulesets.rps.rules.scores import live, summed
from game.rulesets.rps.rules.settings import HOUSE_RULES, PartyMode
from game.rulesets.rps.state import RpsState
from game.rulesets.rps.views import scene

_TOGETHER_FROM = 3  # heroes
_STALLED: dict[do.Stalled, str] = {
    "continue": "Continue",
    "charge": "Charge both 1",
    "end": "End the scene",
}
_MODES: dict[PartyMode, tuple[str, str]] = {
    "rotate": ("Take turns", "A round each, with their own scores"),
    "pooled": ("Pool their scores", "They stand or fall together"),
    "duels": ("Separate duels", "A rival each"),
    "together": ("All throw together", "One count for the whole party"),
}
_SHOWDOWN = button("Ready-made duel", Run(do.Showdown()), "Lucky Larry against Whiskey Joe")
_SAMPLES = button("Ready-made characters", Open(characters.samples))
_ODDS = button("Odds", Run(cast.AskOdds()))
_RECOVER = button("Back to the story", Run(do.Recover()))
_REMATCH = button("Rematch", Run(do.Rematch()))


def offers(state: RpsState) -> list[Node]:
    if question := scene.open_question(state):
        return _answers(state, question)
    if state.running:
        return [_ODDS, *_steering(state)]
    if state.fallen:
        page = partial(characters.fates, state.fallen[0])
        items = page(state).controls
        return items if len(items) <= MOST_OFFERS else [*items[:4], button("A penalty tonight", Open(page))]
    if hero := scene.advancing(state):
        return characters.advance_items(state, hero)
    making = [_END_NIGHT] if state.lineup else [_SAMPLES, button("Choose a genre", Open(characters.genres))]
    recover = [_RECOVER] if state.conflict else []
    items = [_next_conflict(state), _NEW_CONFLICT, NEW_HERO, NEW_FOE, *making, *recover]
    return [*{each.name: each for each in items}.values()]


def main(state: RpsState) -> Node:
    genre = state.genre
    items = [_NEW_CONFLICT]
    if state.running:
        items += [_ODDS, *_steering(state)]
    if _may_rematch(state):
        items.append(_REMATCH)
    items += [
        NEW_HERO,
        NEW_FOE,
        _SAMPLES,
        button("Characters", Open(characters.characters), "Edit any number"),
        *([button("Bring back a foe", Open(_reviving), "One who was defeated")] if state.beaten else []),
        button(f"Genre: {genre.name}", Open(characters.genres), genre.cycle),
        _END_NIGHT,
        HOUSE_RULES.button,
        file_button("Load genres and characters", asked("The TOML file", cast.read_load)),
        _SHOWDOWN,
    ]
    return menu("RPS-RPG", items)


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
    names = state.running.standing(0) + state.running.standing(1) if state.running else []
    return menu("Who concedes?", numbered(button(name, Run(do.Concede(name))) for name in names))


def _coming_and_going(state: RpsState) -> Node:
    if not (conflict := state.running):
        return menu("Join or leave", [], ["No conflict is under way."])
    allies = [
        conflict.fighters[conflict.standing(side)[0]].characters[0]
        for side in (0, 1)
        if conflict.standing(side)
    ]
    spent = {name for each in conflict.fighters.values() if not any(each.left) for name in each.characters}
    joining = (
        _choice(state, who, Run(cast.Join(who.name, ally)), f": join {ally}")
        for who in (*state.heroes, *reversed(state.foes))
        if not conflict.still_in(who.name) and who.name not in spent
        for ally in sorted(allies, key=lambda name: state.characters[name].is_hero != who.is_hero)
    )
    leaving = (
        button(f"{name}: leave", Run(cast.Leave(name)))
        for name in state.characters
        if conflict.still_in(name)
    )
    return menu("Join or leave", numbered((*joining, *leaving, NEW_FOE, NEW_HERO)))


def _reviving(state: RpsState) -> Node:
    items = (_choice(state, each, Run(cast.Revive(each.name))) for each in reversed(state.beaten))
    return menu("Who comes back?", numbered(items))


def _turns(state: RpsState) -> Node:
    names = state.running.may_throw_next if state.running else []
    return menu("Who throws next?", numbered(button(name, Run(do.TakeTurn(name))) for name in names))


def _may_rematch(state: RpsState) -> bool:
    names = state.lineup.sides[0] + state.lineup.sides[1] if state.lineup else ()
    return bool(names) and all(state.characters[name].fate != "dead" for name in names)


def _next_conflict(state: RpsState) -> Node:
    """A foe who was made after the last conflict is the likeliest next."""
    heroes, foes = state.party[:MAX_SIDE], state.foes
    fresh_foe = (
        bool(foes)
        and not state.conflict
        and not (state.lineup and foes[-1].name in state.lineup.sides[0] + state.lineup.sides[1])
    )
    named = (*state.lineup.sides[0], *state.lineup.sides[1]) if state.lineup else ()
    # Only a duel that is still on the table is offered again when that would bring its loser back.
    settled = any(each.name in named for each in state.beaten) and not (state.conflict and len(named) == 2)
    if _may_rematch(state) and not (settled or (heroes and fresh_foe)):
        return _REMATCH
    if settled and state.conflict:
        return _RECOVER
    if heroes and foes:
        fight = do.BeginConflict(heroes, (foes[-1].name,))
        choosing = Open(partial(_ready, fight.first, fight.second), otherwise=fight)
        return button(f"Fight {foes[-1].name}", choosing if len(heroes) >= _TOGETHER_FROM else Run(fight))
    if settled:
        return NEW_FOE
    if len(heroes) > 1:
        return button(f"{heroes[0]} against {heroes[1]}", Run(do.BeginConflict(heroes[:1], heroes[1:2])))
    return _SHOWDOWN


def _choice(state: RpsState, who: Character, action: Action, doing: str = "") -> Node:
    return characters.with_scores(state, who.name + doing, action, who.name, who.full)


def _first_side(chosen: Names, state: RpsState) -> Node:
    free = [each for each in (*state.heroes, *state.foes) if each.name not in chosen]
    items = [_choice(state, each, Open(partial(_second_side, (*chosen, each.name), ()))) for each in free]
    if not chosen and 1 < len(party := state.party) <= MAX_SIDE:
        items.insert(0, button("The whole party", Open(partial(_second_side, party, ())), listed(party)))
    title = f"Who joins {listed(chosen)}?" if chosen else "Who fights?"
    return menu(title, numbered((*items, NEW_HERO, _SAMPLES)))


def _rivals(state: RpsState, taken: Names) -> list[Character]:
    """The newest foe comes first."""
    return [each for each in (*reversed(state.foes), *state.heroes) if each.name not in taken]


def _second_side(first: Names, second: Names, state: RpsState) -> Node:
    def chosen(name: str) -> Action:
        if len(first) == 1 and not second:
            return Run(do.BeginConflict(first, (name,)))
        return Open(partial(_ready, first, (*second, name)))

    rivals = _rivals(state, first + second)
    items = [*(_choice(state, each, chosen(each.name)) for each in rivals), NEW_FOE]
    if rivals and not second:
        items.append(button("Add an ally", Open(partial(_first_side, first))))
        items.append(button("Weigh up, or add rivals", Open(partial(_weighing, first)), "See the odds first"))
    title = f"Who joins {listed(second)}?" if second else f"{listed(first)} against whom?"
    return menu(title, numbered(items))


def _weighing(first: Names, state: RpsState) -> Node:
    items = (
        _choice(state, each, Open(partial(_ready, first, (each.name,)))) for each in _rivals(state, first)
    )
    return menu(f"{listed(first)} against whom?", numbered(items))


def _modes(state: RpsState, side: Names) -> list[PartyMode]:
    """The house rule's comes first, except that a larger party does not wait its turn unless it asks to."""
    usual, heroes = state.rules.party_mode, sum(state.characters[name].is_hero for name in side)
    best = "together" if heroes >= _TOGETHER_FROM and usual == "rotate" else usual
    offered = [mode for mode in _MODES if heroes > 1 or mode != "together"]
    return sorted(offered, key=lambda mode: (mode != best, mode != usual))


def _ready(first: Names, second: Names, state: RpsState) -> Node:
    ours, theirs = ([state.characters[name] for name in side] for side in (first, second))
    party = len(ours) > 1 and all(each.is_hero for each in ours) and not any(each.is_hero for each in theirs)
    starts = []
    for mode in _modes(state, first):
        label, detail = _MODES[mode]
        if party and mode in ("together", "rotate"):
            sides = tuple(each.full for each in ours), summed(each.full for each in theirs)
            detail += f": {odds.at_a_glance(*sides, together=mode == 'together')}"
        starts.append(button(label, Run(do.BeginConflict(first, second, mode)), detail))
    items = (
        *(starts if len(first + second) > 2 else [button("Start", Run(do.BeginConflict(first, second)))]),
        button(
            "Odds", Run(cast.AskOdds(do.BeginConflict(first, second, _modes(state, first)[0])), Then.STAY)
        ),
        button("Add a rival", Open(partial(_second_side, first, second))),
    )
    return menu(f"{listed(first)} against {listed(second)}", numbered(items))


def _night(state: RpsState) -> Node:
    items = (
        button("A success", Run(do.EndNight(won=True)), "Each living hero earns a point"),
        button("A failure", Run(do.EndNight(won=False)), "Nobody advances"),
        button("Renumber the night", characters.editing(state, "", "night", state.night, "Night")),
    )
    return menu(f"How did night {state.night} go?", numbered(items), ("Tonight's penalties end either way.",))


_NEW_CONFLICT = button("New conflict", Open(partial(_first_side, ())))
_END_NIGHT = button("End the night", Open(_night))
