"""The buttons on the table, the main menu, and choosing the sides of a conflict."""

from functools import partial

from game.core.nodes import Action, Node, Open, Run, Then, asked, button, menu, numbered
from game.core.wording import listed
from game.kit import cast
from game.rulesets.rps import cast_menus, scene
from game.rulesets.rps import intents as do
from game.rulesets.rps.cast_menus import NEW_FOE, NEW_HERO
from game.rulesets.rps.characters import Character
from game.rulesets.rps.conflict import Names, Question
from game.rulesets.rps.muster import MAX_SIDE
from game.rulesets.rps.scores import live
from game.rulesets.rps.settings import HOUSE_RULES, PartyMode
from game.rulesets.rps.state import State

_MOST_OFFERS = 6
_STALLED: dict[do.Stalled, str] = {"continue": "Continue", "charge": "Charge both 1", "end": "End the scene"}
_MODES: dict[PartyMode, tuple[str, str]] = {
    "rotate": ("Take turns", "A round each, with their own scores"),
    "pooled": ("Pool their scores", "They stand or fall together"),
    "duels": ("Separate duels", "A rival each"),
}
_SHOWDOWN = button("Ready-made duel", Run(do.Showdown()), "Lucky Larry against Whiskey Joe")
_SAMPLES = button("Ready-made characters", Open(cast_menus.samples))
_ODDS = button("Odds", Run(cast.AskOdds()))
_REMATCH = button("Rematch", Run(do.Rematch()))


def offers(state: State) -> list[Node]:
    if question := scene.open_question(state):
        return _answers(state, question)
    if state.running:
        return [_ODDS, *_steering(state)]
    if state.fallen:
        page = partial(cast_menus.fates, state.fallen[0])
        items = page(state).controls
        return items if len(items) <= _MOST_OFFERS else [*items[:4], button("A penalty tonight", Open(page))]
    if hero := scene.advancing(state):
        return cast_menus.advance_items(state, hero)
    making = [_END_NIGHT] if state.lineup else [_SAMPLES, button("Choose a genre", Open(cast_menus.genres))]
    recover = [button("Back to the story", Run(do.Recover()))] if state.conflict else []
    return [_next_conflict(state), _NEW_CONFLICT, NEW_HERO, NEW_FOE, *making, *recover]


def main(state: State) -> Node:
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
        button("Characters", Open(cast_menus.characters), "Edit any number"),
        button(f"Genre: {genre.name}", Open(cast_menus.genres), genre.cycle),
        _END_NIGHT,
        HOUSE_RULES.button,
        button("Load genres and characters", asked("The TOML file", cast.read_load)),
        _SHOWDOWN,
    ]
    return menu("RPS-RPG", items)


def _answers(state: State, question: Question) -> list[Node]:
    if state.running and question.kind == "forfeit":
        left = state.running.fighters[question.names[0]].left
        gestures = sorted(live(left), key=lambda gesture: -left[gesture.position])
        return [button(f"Lose 1 {state.genre.label(each)}", Run(do.Forfeit(each))) for each in gestures]
    return [button(label, Run(do.BreakStall(choice))) for choice, label in _STALLED.items()]


def _steering(state: State) -> list[Node]:
    """What is not always offered comes last, so that the other buttons keep their digits."""
    items = [button("Concede", Open(_conceding)), button("End the scene", Run(cast.End()), "No winner")]
    if len(state.under_way().may_throw_next) > 2:
        items.append(button("Whose turn", Open(_turns)))
    return items


def _conceding(state: State) -> Node:
    names = state.running.standing(0) + state.running.standing(1) if state.running else []
    return menu("Who concedes?", numbered(button(name, Run(do.Concede(name))) for name in names))


def _turns(state: State) -> Node:
    names = state.running.may_throw_next if state.running else []
    return menu("Who throws next?", numbered(button(name, Run(do.TakeTurn(name))) for name in names))


def _may_rematch(state: State) -> bool:
    names = state.lineup.sides[0] + state.lineup.sides[1] if state.lineup else ()
    return bool(names) and all(state.characters[name].fate != "dead" for name in names)


def _next_conflict(state: State) -> Node:
    """A foe who was made after the last conflict is the likeliest next."""
    heroes, foes = state.party[:MAX_SIDE], state.foes
    fresh_foe = (
        bool(foes)
        and not state.conflict
        and not (state.lineup and foes[-1].name in state.lineup.sides[0] + state.lineup.sides[1])
    )
    if _may_rematch(state) and not (heroes and fresh_foe):
        return _REMATCH
    if heroes and foes:
        return button(f"Fight {foes[-1].name}", Run(do.Fight(heroes, (foes[-1].name,))))
    if len(heroes) > 1:
        return button(f"{heroes[0]} against {heroes[1]}", Run(do.Fight(heroes[:1], heroes[1:2])))
    return _SHOWDOWN


def _choice(state: State, who: Character, action: Action) -> Node:
    return button(who.name, action, cast_menus.by_name(state, who.full))


def _first_side(chosen: Names, state: State) -> Node:
    free = [each for each in (*state.heroes, *state.foes) if each.name not in chosen]
    items = [_choice(state, each, Open(partial(_second_side, (*chosen, each.name), ()))) for each in free]
    if not chosen and 1 < len(party := state.party) <= MAX_SIDE:
        items.insert(0, button("The whole party", Open(partial(_second_side, party, ())), listed(party)))
    title = f"Who joins {listed(chosen)}?" if chosen else "Who fights?"
    return menu(title, numbered((*items, NEW_HERO, _SAMPLES)))


def _rivals(state: State, taken: Names) -> list[Character]:
    """The newest foe comes first."""
    return [each for each in (*reversed(state.foes), *state.heroes) if each.name not in taken]


def _second_side(first: Names, second: Names, state: State) -> Node:
    def chosen(name: str) -> Action:
        if len(first) == 1 and not second:
            return Run(do.Fight(first, (name,)))
        return Open(partial(_ready, first, (*second, name)))

    rivals = _rivals(state, first + second)
    items = [*(_choice(state, each, chosen(each.name)) for each in rivals), NEW_FOE]
    if rivals and not second:
        items.append(button("Add an ally", Open(partial(_first_side, first))))
        items.append(button("Weigh up, or add rivals", Open(partial(_weighing, first)), "See the odds first"))
    title = f"Who joins {listed(second)}?" if second else f"{listed(first)} against whom?"
    return menu(title, numbered(items))


def _weighing(first: Names, state: State) -> Node:
    items = (
        _choice(state, each, Open(partial(_ready, first, (each.name,)))) for each in _rivals(state, first)
    )
    return menu(f"{listed(first)} against whom?", numbered(items))


def _ready(first: Names, second: Names, state: State) -> Node:
    modes = sorted(_MODES, key=lambda mode: mode != state.rules.party_mode)
    starts = [button(_MODES[mode][0], Run(do.Fight(first, second, mode)), _MODES[mode][1]) for mode in modes]
    items = (
        *(starts if len(first + second) > 2 else [button("Start", Run(do.Fight(first, second)))]),
        button("Odds", Run(cast.AskOdds(do.Fight(first, second)), Then.STAY)),
        button("Add a rival", Open(partial(_second_side, first, second))),
    )
    return menu(f"{listed(first)} against {listed(second)}", numbered(items))


def _night(state: State) -> Node:
    items = (
        button("A success", Run(do.EndNight(won=True)), "Each living hero earns a point"),
        button("A failure", Run(do.EndNight(won=False)), "Nobody advances"),
        button("Renumber the night", cast_menus.editing(state, "", "night", state.night, "Night")),
    )
    return menu(f"How did night {state.night} go?", numbered(items), ("Tonight's penalties end either way.",))


_NEW_CONFLICT = button("New conflict", Open(partial(_first_side, ())))
_END_NIGHT = button("End the night", Open(_night))
