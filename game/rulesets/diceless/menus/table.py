"""The buttons on the table, the main menu, and the pages for time and the adventure."""

from functools import partial

from game.core.words import quote
from game.kit import house_rules
from game.kit.menus import Ask, Item, Menu, Open, Run, Then, numbered
from game.rulesets.diceless import bouts, creation, scene
from game.rulesets.diceless.menus import characters, contests, parts, sums
from game.rulesets.diceless.state import State
from game.rulesets.diceless.verbs.upkeep import NIGHTS_SLEEP_H

_MOST_OFFERS = 6
_SPANS = ("A minute", "10 minutes", "An hour", "Until dawn", "A day", "A week", "A month", "A season")
_ACT = Item("Action", Open(contests.actors), "Against a Difficulty, or against someone")
_MELEE = Item("Melee", Open(contests.fighters))
_SHOOT = Item("Shoot", Open(contests.shooters))
_CHARACTERS = Item("Characters", Open(characters.roster), "Build, buy, gear, harm, edit, save, print")
_SKIP = Item("Skip the throw", Run("skip"), "It counts 0")
_START = Item("Start the adventure", Run("adventure start"), "Pays Luck, now and every hour")


def offers(state: State) -> list[Item]:
    # The skip comes and goes with each tick, so it comes last and the other buttons keep their digits.
    skip = [_SKIP] if bouts.skip_offered(state) else []
    return [*_answers(state), *(_for_the_throw(state) or _between_throws(state)), *skip][:_MOST_OFFERS]


def main(state: State) -> Menu:
    fighting = [Item("Leave the fight", Open(contests.leavers)), Item("Firing order", Run("order"))]
    throwing = [_SKIP, Item("Odds", Run("odds"), "Of this throw")] if bouts.due(state) else []
    items = (
        *_for_the_throw(state),
        *throwing,
        *(_ACT, _MELEE, _SHOOT),
        *contests.powers(state),
        *(fighting if state.fight.on else ()),
        *(_CHARACTERS, characters.NEW_HERO, characters.NEW_NPC, _TIME),
        Item("Adventure and Luck", Open(_adventure), "Start, pause, end; the GM's pool"),
        Item("House rules", Open(lambda state: house_rules.menu(state.settings))),
    )
    return Menu("Diceless", tuple({item.label: item for item in items}.values()))


def _answers(state: State) -> list[Item]:
    """To the scene's prompt."""
    if state.undecided:
        return [Item(choice.title(), Run(f"decide {choice}")) for choice in ("neither", "success", "failure")]
    if state.action or state.fight.on:
        return []
    if name := scene.lost(state):
        ends = {"In hospital after all": "hospital on", "Pulls through": "wounded 2", "Dead": "dead on"}
        items = [Item(label, Run(f"set {quote(name)} {edit}")) for label, edit in ends.items()]
        return items[::-1] if state.sheets[name].npc else items  # Space never kills a hero
    if name := scene.maddened(state):
        return [
            Item("Choose it", Open(partial(_madness, name))),
            Item("No madness", Run(f"set {quote(name)} madness off")),
        ]
    return []


def _for_the_throw(state: State) -> list[Item]:
    due = bouts.due(state)
    if not due:
        return []
    items = [
        Item("What counts", Open(partial(sums.page, due[0].names[0]))),
        Item("Spend Luck", Open(sums.luck_page)),
        sums.bid(state),
    ]
    if state.action:
        return [*items, Item("Call it off", Run("end"))]
    return [*items, Item("Join in", Open(_joining)), _ACT, Item("End the fight", Run("end"))]


def _between_throws(state: State) -> list[Item]:
    if not state.sheets:
        return [characters.NEW_HERO, characters.NEW_NPC, characters.LOAD]
    if not state.adventure:
        clock = _START
    elif state.adventure.since_s is None:
        clock = Item("Resume the clock", Run("adventure resume"))
    else:
        clock = Item("Pause the clock", Run("adventure pause"))
    return [_ACT, _MELEE, _SHOOT, _CHARACTERS, _TIME, clock]


def _joining(state: State) -> Menu:
    items = (
        _MELEE,
        _SHOOT,
        *contests.powers(state),
        Item("Leave the fight", Open(contests.leavers)),
        characters.NEW_NPC,
    )
    return Menu("Join in", numbered(items), tuple(scene.order(state)))


def _madness(name: str, state: State) -> Menu:
    items = (
        Item(trait.name, Run(f"impose {quote(name)} {quote(trait.name)}"), trait.effect)
        for trait in state.book.traits.values()
        if creation.madness(trait)
    )
    return Menu(f"{name}'s madness", numbered(items), card=name)


def _time(state: State) -> Menu:
    other = "How long? As in: 3 days, or 40 hours awake"
    items = (
        *numbered(_spans("")),
        Item("In hospital", Open(_in_hospital), "For every wounded hero", key="9"),
        Item(
            "Sleep",
            Ask("Hours of sleep", lambda text: Run(f"sleep {text}"), str(NIGHTS_SLEEP_H)),
            "Everyone",
            key="0",
        ),
        Item(
            "Some sleep, some keep watch",
            parts.asked("Who, and how long? As in: Wisp, Mira 6 hours", "sleep", then=Then.CLOSE),
        ),
        Item("Another length", parts.asked(other, "pass", then=Then.CLOSE)),
    )
    return Menu("How much time passes?", items, ("A day or more includes its nights' sleep.",))


def _spans(care: str) -> list[Item]:
    return [Item(span, Run(f"pass {span.lower()}{care}")) for span in _SPANS]


def _in_hospital(state: State) -> Menu:
    return Menu("How long in hospital?", numbered(_spans(" in hospital")))


def _adventure(state: State) -> Menu:
    items = [_START]
    if adventure := state.adventure:
        running = adventure.since_s is not None
        items = [
            Item(
                "The clock is running",
                Run(f"adventure {'pause' if running else 'resume'}", Then.STAY),
                ticked=running,
            ),
            Item("When is Luck next paid?", Run("adventure", Then.STAY)),
            Item("Begin the next hour now", Run("adventure hour", Then.STAY)),
            Item("End the adventure", Run("adventure end"), "Heroes may then buy Characteristics"),
        ]
    items.append(
        Item("The GM's Luck", parts.asked("The GM's Luck", "set GM luck", state.gm_luck), str(state.gm_luck))
    )
    return Menu("Adventure and Luck", numbered(items))


_TIME = Item("Time passes", Open(_time), "Recovery, sleep, hospital")
