"""Every worked example of the rules. Most are played through commands, as a table would play them."""

from itertools import groupby

import pytest

from game.core.errors import Refusal
from game.rulesets.diceless.contests import fight
from game.rulesets.diceless.rules import action, creation, gear, recovery, totals
from game.rulesets.diceless.rules.catalogue import built_in
from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.rules.sheet import Handicap
from tests.game.playing import Clock, cases
from tests.game.rulesets.diceless import tables
from tests.game.rulesets.diceless.tables import THROWS, card, made, run, table

PLAYERS = {}


def plays(*ids):
    def register(player):
        PLAYERS.update({f"diceless-{each}": player for each in ids})
        return player

    return register


def examples():
    for case in cases("diceless-"):
        given, expected = (part.get("each", [part]) for part in (case["given"], case["expect"]))
        for number, pair in enumerate(zip(given, expected, strict=True), 1):
            yield pytest.param(case["id"], *pair, id=f"{case['id']}-{number}")


@pytest.mark.parametrize(("case", "given", "expected"), list(examples()))
def test_case(case, given, expected):
    assert PLAYERS[case](given) == expected


def ruled(given, *lines):
    return table(*(f"rule {name} {value}" for name, value in given.get("settings", {}).items()), *lines)


def sheet(referee, name="A"):
    return referee.table.state.sheets[name]


def entrant(name, side, gear=()):
    """The commands that make them, and the words that follow their name in a contest."""
    named = side["helping"] | side["hindering"]
    handicaps = {each: level for each, level in named.items() if each in tuple(Handicap)}
    traits = {each: copies for each, copies in named.items() if each not in handicaps}
    ticks = (
        f"{word} {', '.join(side[key])}"
        for word, key in (("with", "helping"), ("despite", "hindering"))
        if side[key]
    )
    return made(name, traits, gear, handicaps, luck=2), f"{' '.join(ticks)} luck {side['luck_spent']}"


def outcome(result):
    return {0: "success", 1: "failure", None: "gm_decides"}[result.winner]


def offers_skip(referee):
    return "Skip the throw" in [item.name for item in referee.table.ruleset.offers(referee.table.state)]


@plays("costs")
def _costs(given):
    return {
        "luck_cost": creation.cost(
            given["characteristics"], built_in(), DicelessSettings(**given.get("settings", {}))
        )
    }


@plays("creation-legal", "creation-refused")
def _creation(given):
    rules = (given["characteristics"], built_in(), DicelessSettings())
    errors = list(creation.creation_breaches(*rules))
    line = "hero A with " + ", ".join(f"{name} x{copies}" for name, copies in rules[0].items())
    if errors:
        with pytest.raises(Refusal, match=errors[0].text):
            table(line)
    else:
        assert card(table(line), "A").luck == creation.luck_left(*rules)
    return {
        "errors": [each.rule for each in errors],
        "warnings": [each.rule for each in creation.creation_warnings(*rules)],
        "luck_left": creation.luck_left(*rules),
    }


@plays("premades")
def _premades(given):
    found = {}
    for group, suffix in (("on", "as_printed"), ("off", "optional_group_off")):
        hero = sheet(table(f"rule optional_traits {group}", f"hero A premade {given['label']}"))
        assert hero.luck == 0
        assert group == "off" or hero.traits == given["characteristics_as_printed"]
        found[f"cost_{suffix}"] = creation.cost(hero.traits, built_in(), DicelessSettings())
        found[f"traits_{suffix}"] = sum(not built_in().traits[name].skill for name in hero.traits)
    return found


@plays("luck-grants")
def _grants(given):
    clock, (present, *later) = Clock(), given["players_each_hour"]
    heroes = (f"hero P{number} premade fighter" for number in range(present))
    referee = table(*heroes, f"set P0 luck {given['banked']}", "adventure start", clock=clock)
    at_zero, grants = card(referee, "P0").luck, [referee.table.state.gm_luck]
    for count in later:
        for number in range(count, present):
            referee.run(f"set P{number} away")
        clock.now_s += 3600
        referee.tick()
        grants.append(referee.table.state.gm_luck - sum(grants))
    return {
        "player_at_minute_zero": at_zero,
        "player_at_end": card(referee, "P0").luck,
        "gm_grant_each_hour": grants,
    }


@plays("luck-limits")
def _limits(given):
    referee = table(*made("A", luck=given["luck"]))
    try:
        allowed = bool(run(referee, f"act A difficulty 2 luck {given['spend']}", THROWS["tie"]))
    except Refusal:
        allowed = False
    return {"allowed": allowed, "luck_after": card(referee, "A").luck}


@plays("action-outcomes", "action-copies-gm-luck", "opposed")
def _action(given):
    lines, clauses = entrant("A", given["actor"])
    against = f"difficulty {given.get('difficulty')}"
    if "opponent" in given:
        more, theirs = entrant("B", given["opponent"])
        lines, against = lines + more, f"vs B {theirs} shift {given.get('gm_shift', 0)}"
    bid = given.get("gm_luck_spent", 0)
    referee = ruled(
        given, *lines, "set GM luck 2", "rule luck_bids open", f"act A {clauses} {against}", f"bid {bid}"
    )
    total, difficulty = tables.totals(referee)
    view = referee.run(THROWS[given["actor_throw"]]).view
    return {
        "total_before_throw": total,
        "difficulty": difficulty,
        "margin": view.margin,
        "outcome": outcome(view.reveal[0]),
    }


@plays("skip")
def _skip(given):
    contest = "melee" if given["combat"] else "act"
    return {
        "offer_skip": offers_skip(
            table(f"foe A total {given['margin_before_throw']}", "foe B 0", f"{contest} A vs B")
        )
    }


@plays("bartender")
def _bartender(given):
    people = {
        name: entrant(name, side) for name, side in {"Karl": given["actor"], **given["opponents"]}.items()
    }
    line = "act " + " vs ".join(f"{name} {clauses}" for name, (_, clauses) in people.items())
    referee = table(
        "trait Bartending background", *(each for lines, _ in people.values() for each in lines), line
    )
    offered = offers_skip(referee)
    results = referee.run(
        THROWS[given["actor_throw"]]
    ).view.reveal  # a second result means it was offered too
    assert card(referee, "Karl").luck == 1
    against = {
        rival.name: {
            "difficulty": rival.total,
            "margin": karl.total - rival.total,
            "offer_skip": offered,
            "outcome": outcome(result),
        }
        for result in results
        for karl, rival in [result.sides]
    }
    return {"actor_total": results[0].sides[0].total, "against": against}


@plays("will")
def _will(given):
    lines = made("A", given["characteristics"], handicaps={"Wounded": given["penalty_before"]})
    return {
        "penalty": -tables.totals(table(*lines, f"act A difficulty 0 {'important' * given['important']}"))[0]
    }


@plays("encumbrance")
def _encumbrance(given):
    referee = table(*made("A", given["characteristics"], given["carried"]), "foe B 0", "melee A vs B")
    penalty = -totals.total(term for term in referee.view.pairings[0][0].terms if term.label == "Encumbered")
    return {"encumbered": gear.encumbered(sheet(referee), built_in()), "melee_penalty": penalty}


@plays("bruise-conversion", "wound-track")
def _harm(given):
    lines = made("A", given["characteristics"], handicaps={key: given[key] for key in ("bruised", "wounded")})
    added = f"bruises {given['add_bruises']}" if "add_bruises" in given else f"wounds {given['add_wounds']}"
    health = sheet(table(*lines, f"harm A {added}")).health
    wounded = health.level(Handicap.WOUNDED)
    states = {"dead": "dead", "mortally wounded": "mortal", "incapacitated": "incapacitated"}
    return {
        "bruised": health.level(Handicap.BRUISED),
        "wounded": wounded,
        "excess_wounds": health.excess_wounds,
        "knocked_out": health.knocked_out,
        "aches_gained": health.level(Handicap.ACHES),
        "state": states.get(health.out, "wounded" if wounded else "unwounded"),
    }


def steps_to_mend(referee, handicap, line, most=200):
    for count in range(1, most):
        referee.run(line(count))
        if handicap not in card(referee, "A").handicaps:
            return count
    return None


@plays("recovery-light")
def _light(given):
    handicap = given["handicap"]
    referee = table(*made("A", handicaps={handicap: given["level"]}))

    def one_sleep(hours):
        referee.run(f"set A Sleepy {given['level']}")
        return f"sleep {hours} hours"

    unit, line = {
        "Tired": ("minutes", lambda _: "pass a minute"),
        "Sleepy": ("hours_of_sleep", one_sleep),
        "Drained": ("dawns", lambda _: "pass until dawn"),
        "Bruised": ("days", lambda _: "a day passes"),
    }[handicap]
    return {unit: steps_to_mend(referee, handicap, line)}


@plays("recovery-wounds")
def _wounds(given):
    referee = table(*made("A", given["characteristics"], handicaps={"Wounded": given["level"]}))
    days = steps_to_mend(referee, "Wounded", lambda _: "pass 1 day" + " in hospital" * given["hospital"])
    if days is None:
        assert recovery.past_saving(sheet(referee))
        return {"recovers": False}
    return {"days": days, "aches_gained": sheet(referee).level(Handicap.ACHES)}


@plays("tiring")
def _tiring(given):
    lines = (*made("A", given["characteristics"]), *made("B"), "item tank armour heaviness 9")
    referee = ruled(
        given, *lines, "give A tank", "give B tank", "melee A total 0 vs B total 0 without Encumbered"
    )
    tired, rounds = [], 0
    while not card(referee, "A").out:
        rounds += 1
        run(referee, "set B Tired 0", "set B Bruised 0", THROWS["tie"])
        if card(referee, "A").handicaps.get("Tired", 0) > len(tired):
            tired.append(rounds)
    return {"tired_after_rounds": tired, "collapses_after_round": rounds}


@plays("after-effects")
def _after_effects(given):
    verb = "heal" if given["ability"] == action.HEAL else "lightning"
    lines = made("A", {given["ability"]: 1}, handicaps=given["user_handicaps"])
    difficulty = 0 if given["outcome"] == "success" else 10
    referee = table(*lines, "foe B 0", f"{verb} A on B difficulty {difficulty}", THROWS["tie"])
    assert outcome(referee.view.reveal[0]) == given["outcome"]
    user = card(referee, "A")
    consequence = (
        "madness" if "madness" in referee.view.prompt else "collapse" if "Collapsed" in user.tags else None
    )
    return {"user_handicaps": user.handicaps, "consequence": consequence}


@plays("melee-totals")
def _melee_totals(given):
    things = (given["weapon"], given["armour"], "shield" * given["shield"])
    lines = made("A", given["characteristics"], things, given["handicaps"])
    referee = table(*lines, "foe B 0", "melee A vs B" + " close quarters" * given["close_quarters"])
    return {"total_before_throw": tables.totals(referee)[0]}


def taken(referee, name):
    """Wounds that came from Bruises are not the blow's own."""
    health = sheet(referee, name).health
    wounds = health.level(Handicap.WOUNDED) + health.excess_wounds - health.knocked_out
    return {"wounds": wounds, "bruises": health.level(Handicap.BRUISED)}


@plays("melee-five-against-two", "melee-swing", "melee-armour", "melee-tie", "melee-unarmed")
def _exchange(given):
    lines = []
    for name in "ab":
        side = given[name]
        lines += [*made(name, gear=("sword", side["armour"])), f"wield {name} {side['weapon']}"]
    line = f"melee a total {given['a']['total_before_throw']} vs b total {given['b']['total_before_throw']}"
    referee = ruled(given, *lines, line, THROWS[given["a_throw"]])
    return {
        "margin_for_a": referee.view.margin,
        "a_takes": taken(referee, "a"),
        "b_takes": taken(referee, "b"),
    }


@plays("missile-armour", "missile-heaviness", "missile-shotgun", "missile-thrown")
def _shot(given):
    lines, _ = entrant("A", given["shooter"], [given["weapon"].removeprefix("thrown ")])
    line = f"shoot A at B difficulty {given['difficulty']} range {given.get('range', 'close')}"
    referee = ruled(given, *lines, *made("B", gear=[given["target_armour"]]), line)
    total = tables.totals(referee)[0]
    return {
        "total_before_throw": total,
        "margin": referee.run(THROWS[given["shooter_throw"]]).view.margin,
        **taken(referee, "B"),
    }


@plays("firing-order")
def _order(given):
    referee, shooters = table("foe Barn 0"), given["shooters"]
    for each in shooters:
        run(referee, *made(each["name"], each["characteristics"], [each["weapon"].removeprefix("thrown ")]))

    def aim(fired):
        run(
            referee,
            *(f"shoot {s['name']} at Barn difficulty 10" for s in shooters if s["fired_last_round"] == fired),
        )

    aim(fired=True)
    while referee.table.state.fight.round == 1:
        referee.run(THROWS["loss"])
    aim(fired=False)
    order = {"first_shots": [], "second_shots": []}
    for (stage, _), turns in groupby(fight.turns(referee.table.state), key=lambda turn: turn.moment):
        order["first_shots" if stage == 1 else "second_shots"].append([turn.first for turn in turns])
    return order
