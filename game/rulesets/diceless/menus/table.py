"""The buttons on the table, the main menu, and the pages for time and the adventure."""

from functools import partial

from game.core.nodes import Node, Open, Run, Then, asked, button, menu, numbered
from game.kit import cast
from game.kit.ruleset import MOST_OFFERS
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import bouts
from game.rulesets.diceless.grammar import upkeep
from game.rulesets.diceless.menus import characters, contests, parts, sums
from game.rulesets.diceless.rules import creation
from game.rulesets.diceless.rules.settings import HOUSE_RULES
from game.rulesets.diceless.rules.sheet import GM, Handicap
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.views import scene

_SPANS = {
    "A minute": do.Length(1, "minute"),
    "10 minutes": do.Length(10, "minute"),
    "An hour": do.Length(1, "hour"),
    "Until dawn": do.Length(1, "dawn"),
    **{f"A {unit}": do.Length(1, unit) for unit in ("day", "week", "month", "season")},
}
_ACT = button("Action", Open(contests.actors), "Against a Difficulty, or against someone")
_MELEE = button("Melee", Open(contests.fighters))
_SHOOT = button("Shoot", Open(contests.shooters))
_LEAVE = button("Leave the fight", Open(contests.leavers))
_JOIN = button("Join a side", Open(contests.joiners), "Against whoever has the fewest enemies")
_CHARACTERS = button("Characters", Open(characters.roster), "Build, buy, gear, harm, edit, save, print")
_REVIVE = button("Bring back a foe", Open(contests.fallen), "One who was defeated")
_SKIP = button("Skip the throw", Run(do.Skip()), "It counts 0")
_START = button("Start the adventure", Run(do.RunClock("start")), "Pays Luck, now and every hour")


def offers(state: DicelessState) -> list[Node]:
    # The skip comes and goes with each tick, so it comes last and the other buttons keep their digits.
    skip = [_SKIP] if bouts.skip_offered(state) else []
    return [*_answers(state), *(_for_the_throw(state) or _between_throws(state)), *skip][:MOST_OFFERS]


def main(state: DicelessState) -> Node:
    play = [_ACT, _MELEE, _SHOOT]
    if contests.powers(state):
        play.append(button("Heal or Call Lightning", Open(_powers)))
    if bouts.due(state):
        play.append(button("This throw", Open(_this_throw), "Skip it, its odds, the firing order"))
    play += [_TIME, button("Adventure and Luck", Open(_adventure), "Start, pause, end; the GM's pool")]
    people = [_CHARACTERS, characters.new_hero(state), characters.new_npc(state)]
    if any(each.defeated for each in state.sheets.values()):
        people.append(_REVIVE)
    rules = (
        parts.switch(
            "Keep Difficulties secret", do.HideDifficulty, state.secret_difficulty, "Until the reveal"
        ),
        parts.switch("Show the numbers", do.ShowNumbers, state.numbers, "Or tell each result in words alone"),
        HOUSE_RULES.button,
    )
    return cast.main_menu("Diceless", play, people, rules)


def _powers(state: DicelessState) -> Node:
    return menu("Heal or Call Lightning", numbered(contests.powers(state)))


def _this_throw(state: DicelessState) -> Node:
    items = [_SKIP, button("Odds", Run(cast.AskOdds()), "Of this throw")]
    if state.fight.on:
        items += [button("Firing order", Run(do.ReadOrder())), _JOIN, _LEAVE]
    return menu("This throw", numbered((*items, *_for_the_throw(state))))


def _answers(state: DicelessState) -> list[Node]:
    """To the scene's prompt."""
    if state.undecided:
        choices: tuple[do.Decision, ...] = ("neither", "success", "failure")
        return [button(choice.title(), Run(do.Decide(choice))) for choice in choices]
    if state.action or state.fight.on:
        return []
    if name := scene.lost(state):
        items = [
            button("In hospital after all", Run(cast.Edit(name, "hospital", True))),
            button("Pulls through", Run(cast.Edit(name, Handicap.WOUNDED, 2))),
            button("Dead", Run(cast.Edit(name, "dead", True))),
        ]
        return items[::-1] if state.sheets[name].npc else items  # Space never kills a hero
    if name := scene.maddened(state):
        spared = Run(cast.Edit(name, "madness", False))
        return [button("Choose it", Open(partial(_madness, name))), button("No madness", spared)]
    return []


def _for_the_throw(state: DicelessState) -> list[Node]:
    due = bouts.due(state)
    if not due:
        return []
    items = [
        button("What counts", Open(partial(sums.page, due[0].names[0]))),
        button("Spend Luck", Open(sums.luck_page)),
        sums.bid(state),
    ]
    if state.action:
        return [*items, button("Call it off", Run(cast.End()))]
    return [*items, button("Join in", Open(_joining)), _ACT, button("End the fight", Run(cast.End()))]


def _between_throws(state: DicelessState) -> list[Node]:
    if not state.sheets:
        return [characters.new_hero(state), characters.new_npc(state), characters.LOAD]
    if not state.adventure:
        clock = _START
    elif state.adventure.since_s is None:
        clock = button("Resume the clock", Run(do.RunClock("resume")))
    else:
        clock = button("Pause the clock", Run(do.RunClock("pause")))
    return [_ACT, _MELEE, _SHOOT, _CHARACTERS, _TIME, clock]


def _joining(state: DicelessState) -> Node:
    items = (_MELEE, _SHOOT, *contests.powers(state), _LEAVE, characters.new_npc(state), _JOIN)
    return menu("Join in", numbered(items), tuple(scene.order(state)))


def _madness(name: str, state: DicelessState) -> Node:
    items = (
        button(trait.name, Run(do.Impose(name, trait.name)), trait.effect)
        for trait in state.book.traits.values()
        if creation.madness(trait)
    )
    return menu(f"{name}'s madness", numbered(items), card=name)


def _time(state: DicelessState) -> Node:
    sleep, ask = partial(upkeep.sleep, state=state), partial(asked, then=Then.CLOSE)
    items = (
        *_spans(state, hospital=False),
        button("In hospital", Open(_in_hospital), "For every wounded hero", key="9"),
        button("Sleep", ask("Hours of sleep", sleep, upkeep.NIGHTS_SLEEP_H), "Everyone", key="0"),
        button("Some sleep, some keep watch", ask("Who, and how long? As in: Wisp, Mira 6 hours", sleep)),
        button("Another length", ask("How long? As in: 3 days, or 40 hours awake", upkeep.passing)),
    )
    ending = ["It ends the action or the fight."] if bouts.due(state) else []
    return menu("How much time passes?", items, ["A day or more includes its nights' sleep.", *ending])


def _spans(state: DicelessState, hospital: bool) -> list[Node]:
    return numbered(
        button(label, parts.starting(state, (), Run(do.Pass(length, hospital)), ends_fight=True))
        for label, length in _SPANS.items()
    )


def _in_hospital(state: DicelessState) -> Node:
    return menu("How long in hospital?", _spans(state, hospital=True))


def _adventure(state: DicelessState) -> Node:
    items = [_START]
    if adventure := state.adventure:
        running = adventure.since_s is not None
        items = [
            parts.switch(
                "The clock is running", lambda on: do.RunClock("resume" if on else "pause"), running
            ),
            button("When is Luck next paid?", Run(do.ReadClock(), Then.STAY)),
            button("Begin the next hour now", Run(do.RunClock("hour"), Then.STAY)),
            button(
                "End the adventure",
                parts.starting(state, (), Run(do.RunClock("end")), ends_fight=True),
                "Heroes may then buy Characteristics",
            ),
        ]
    pool = asked("The GM's Luck", partial(upkeep.edit, GM, "luck"), state.gm_luck)
    return menu("Adventure and Luck", numbered((*items, button("The GM's Luck", pool, str(state.gm_luck)))))


_TIME = button("Time passes", Open(_time), "Recovery, sleep, hospital")
