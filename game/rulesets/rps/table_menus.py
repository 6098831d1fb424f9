"""The buttons on the table, the main menu, and choosing the sides of a conflict."""

from functools import partial

from game.core.wording import listed
from game.core.words import quote
from game.kit import house_rules
from game.kit.menus import Action, Ask, Item, Menu, Open, Run, Then, numbered
from game.rulesets.rps import cast_menus, scene
from game.rulesets.rps.cast_menus import NEW_FOE, NEW_HERO
from game.rulesets.rps.characters import Character
from game.rulesets.rps.conflict import Names, Question
from game.rulesets.rps.muster import MAX_SIDE
from game.rulesets.rps.scores import live
from game.rulesets.rps.state import State

_MOST_OFFERS = 6
_MODES = {
    "rotate": ("Take turns", "A round each, with their own scores"),
    "pooled": ("Pool their scores", "They stand or fall together"),
    "duels": ("Separate duels", "A rival each"),
}
_SHOWDOWN = Item("Ready-made duel", Run("showdown"), "Lucky Larry against Whiskey Joe")
_SAMPLES = Item("Ready-made characters", Open(cast_menus.samples))
_ODDS = Item("Odds", Run("odds"))


def offers(state: State) -> list[Item]:
    if question := scene.open_question(state):
        return _answers(state, question)
    if state.running:
        return [_ODDS, *_steering(state)]
    if state.fallen:
        page = partial(cast_menus.fates, state.fallen[0])
        items = list(page(state).items)
        return items if len(items) <= _MOST_OFFERS else [*items[:4], Item("A penalty tonight", Open(page))]
    if hero := scene.advancing(state):
        return cast_menus.advance_items(state, hero)
    making = [_END_NIGHT] if state.lineup else [_SAMPLES, Item("Choose a genre", Open(cast_menus.genres))]
    recover = [Item("Back to the story", Run("recover"))] if state.conflict else []
    return [_next_conflict(state), _NEW_CONFLICT, NEW_HERO, NEW_FOE, *making, *recover]


def menu(state: State) -> Menu:
    genre = state.genre
    items = [_NEW_CONFLICT]
    if state.running:
        items += [_ODDS, *_steering(state)]
    if _may_rematch(state):
        items.append(Item("Rematch", Run("rematch")))
    items += [
        NEW_HERO,
        NEW_FOE,
        _SAMPLES,
        Item("Characters", Open(cast_menus.characters), "Edit any number"),
        Item(f"Genre: {genre.name}", Open(cast_menus.genres), genre.cycle),
        _END_NIGHT,
        Item("House rules", Open(lambda state: house_rules.menu(state.rules))),
        Item("Load genres and characters", Ask("The TOML file", lambda path: Run(f"load {path}", Then.STAY))),
        _SHOWDOWN,
    ]
    return Menu("RPS-RPG", tuple(items))


def _answers(state: State, question: Question) -> list[Item]:
    if state.running and question.kind == "forfeit":
        left = state.running.fighters[question.names[0]].left
        gestures = sorted(live(left), key=lambda gesture: -left[gesture.position])
        return [Item(f"Lose 1 {state.genre.label(each)}", Run(f"forfeit {each}")) for each in gestures]
    labels = {"continue": "Continue", "charge": "Charge both 1", "end": "End the scene"}
    return [Item(label, Run(f"stall {choice}")) for choice, label in labels.items()]


def _steering(state: State) -> list[Item]:
    """What is not always offered comes last, so that the other buttons keep their digits."""
    items = [
        Item("Concede", Open(partial(_fighters, "concede", "Who concedes?"))),
        Item("End the scene", Run("end"), "No winner"),
    ]
    if state.running and len(state.running.may_throw_next) > 2:
        items.append(Item("Whose turn", Open(partial(_fighters, "turn", "Who throws next?"))))
    return items


def _fighters(verb: str, title: str, state: State) -> Menu:
    names = []
    if conflict := state.running:
        names = conflict.may_throw_next if verb == "turn" else conflict.standing(0) + conflict.standing(1)
    return Menu(title, numbered(Item(name, Run(f"{verb} {quote(name)}")) for name in names))


def _may_rematch(state: State) -> bool:
    names = state.lineup.sides[0] + state.lineup.sides[1] if state.lineup else ()
    return bool(names) and all(state.characters[name].fate != "dead" for name in names)


def _next_conflict(state: State) -> Item:
    """A foe who was made after the last conflict is the likeliest next."""
    heroes, foes = state.party[:MAX_SIDE], state.foes
    fresh_foe = (
        bool(foes)
        and not state.conflict
        and not (state.lineup and foes[-1].name in state.lineup.sides[0] + state.lineup.sides[1])
    )
    if _may_rematch(state) and not (heroes and fresh_foe):
        return Item("Rematch", Run("rematch"))
    if heroes and foes:
        return Item(f"Fight {foes[-1].name}", Run(f"conflict {_sides(heroes, (foes[-1].name,))}"))
    if len(heroes) > 1:
        return Item(f"{heroes[0]} against {heroes[1]}", Run(f"conflict {_sides(heroes[:1], heroes[1:2])}"))
    return _SHOWDOWN


def _sides(first: Names, second: Names) -> str:
    return " vs ".join(", ".join(map(quote, side)) for side in (first, second))


def _choice(state: State, who: Character, action: Action) -> Item:
    return Item(who.name, action, cast_menus.by_name(state, who.full))


def _first_side(chosen: Names, state: State) -> Menu:
    free = [each for each in (*state.heroes, *state.foes) if each.name not in chosen]
    items = [_choice(state, each, Open(partial(_second_side, (*chosen, each.name), ()))) for each in free]
    if not chosen and 1 < len(party := state.party) <= MAX_SIDE:
        items.insert(0, Item("The whole party", Open(partial(_second_side, party, ())), listed(party)))
    title = f"Who joins {listed(chosen)}?" if chosen else "Who fights?"
    return Menu(title, numbered((*items, NEW_HERO, _SAMPLES)))


def _rivals(state: State, taken: Names) -> list[Character]:
    """The newest foe comes first."""
    return [each for each in (*reversed(state.foes), *state.heroes) if each.name not in taken]


def _second_side(first: Names, second: Names, state: State) -> Menu:
    def chosen(name: str) -> Action:
        if len(first) == 1 and not second:
            return Run(f"conflict {_sides(first, (name,))}")
        return Open(partial(_ready, first, (*second, name)))

    rivals = _rivals(state, first + second)
    items = [*(_choice(state, each, chosen(each.name)) for each in rivals), NEW_FOE]
    if rivals and not second:
        items.append(Item("Add an ally", Open(partial(_first_side, first))))
        items.append(Item("Weigh up, or add rivals", Open(partial(_weighing, first)), "See the odds first"))
    title = f"Who joins {listed(second)}?" if second else f"{listed(first)} against whom?"
    return Menu(title, numbered(items))


def _weighing(first: Names, state: State) -> Menu:
    items = (
        _choice(state, each, Open(partial(_ready, first, (each.name,)))) for each in _rivals(state, first)
    )
    return Menu(f"{listed(first)} against whom?", numbered(items))


def _ready(first: Names, second: Names, state: State) -> Menu:
    sides = _sides(first, second)
    modes = sorted(_MODES, key=lambda mode: mode != state.rules.party_mode)
    starts = [Item(_MODES[mode][0], Run(f"conflict {sides} {mode}"), _MODES[mode][1]) for mode in modes]
    items = (
        *(starts if len(first + second) > 2 else [Item("Start", Run(f"conflict {sides}"))]),
        Item("Odds", Run(f"odds {sides}", Then.STAY)),
        Item("Add a rival", Open(partial(_second_side, first, second))),
    )
    return Menu(f"{listed(first)} against {listed(second)}", numbered(items))


def _night(state: State) -> Menu:
    items = (
        Item("A success", Run("night won"), "Each living hero earns a point"),
        Item("A failure", Run("night lost"), "Nobody advances"),
        Item(
            "Renumber the night",
            Ask("Night", lambda text: Run(f"set night {text}", Then.STAY), str(state.night)),
        ),
    )
    return Menu(f"How did night {state.night} go?", numbered(items), ("Tonight's penalties end either way.",))


_NEW_CONFLICT = Item("New conflict", Open(partial(_first_side, ())))
_END_NIGHT = Item("End the night", Open(_night))
