"""Scenes played through the referee, for what the worked examples leave out."""

import shutil
from pathlib import Path

import msgspec
import pytest

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE
from game.referee.intents import QuickStart
from tests.game.playing import Clock, playing
from tests.game.rulesets.diceless.tables import PARTY, THROWS, card, made, run, table, totals

WIN, TIE, LOSS = THROWS["win"], THROWS["tie"], THROWS["loss"]
BRAWLERS = ("foe A 0", "foe B 0", "foe C 0", "foe D 0", *(f"give {name} plate" for name in "ABCD"))
GUNS = tuple(line for name in "ABC" for line in (f"foe {name} 3", f"give {name} bow"))


def due(referee):
    return [(first.name, second.name) for first, second in referee.view.pairings]


def test_an_unfinished_hero_acts_with_the_party_as_they_may_alone():
    referee = playing("game diceless", "hero Dee", "hero Eve premade burglar", "act party difficulty 1")
    assert [name for name, _ in due(referee)] == ["Dee", "Eve"]


def test_the_fixed_interface():
    referee = table(*PARTY, "act Garth difficulty 4 with Tall, Angry luck 1", WIN)
    state = msgspec.to_builtins(referee.view)
    assert state["margin"] == 0
    assert [(each["luck"], each["handicaps"]) for each in state["characters"].values()] == [(3, {}), (4, {})]
    assert referee.view.prompt == "GM, does Garth succeed?"
    view = run(referee, "melee Garth vs Wisp", WIN).view
    assert (view.margin, view.winner, view.prompt) == (9, "Garth", "")
    assert view.characters["Wisp"].handicaps == {"Wounded": 3, "Aches and Pains": 1}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("buy Garth Short", "Tall and Short exclude each other"),
        ("buy Garth Stubborn", "only between adventures"),
        ("buy Garth Alert", "costs 5 Luck, and Garth has 4"),
        ("buy Garth Tall x2", "only twice"),
        ("buy Garth Acne", "optional group"),
        ("hero Kim with Tall", "at least 6"),
        ("luck Garth 3", "At most 2 Luck"),
        ("bid 3", "At most 2 Luck"),
        ("tick Garth shift 3", "at most 2 either way"),
        ("tick Garth despite Longbow", "never hinders"),
        ("heal Garth on Wisp", "Heal is not on Garth's sheet"),
    ],
)
def test_a_refusal_names_its_rule_and_the_gm_can_overrule_it(line, reason):
    referee = table(*PARTY, "act Garth difficulty 4")
    before = referee.table
    with pytest.raises(Refusal, match=reason):
        referee.run(line)
    assert referee.table == before
    referee.run(f"{line} overrule")
    assert referee.table != before


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("act Garth dificulty 4", "Did you mean difficulty"),
        ("act Garth difficulty 11", "from 0 to 10"),
        ("act Garth with Tall", "either a Difficulty or an opponent"),
        ("act Garth vs Garth", "twice"),
        ("act Garth difficulty 2 with Tal", "Did you mean Tall"),
        ("act Garth difficulty 2 with Strong Personality", "not on Garth's sheet"),
        ("melee Garth", "two different fighters"),
        ("shoot Garth at Wisp difficulty 2", "nothing to shoot"),
        ("shoot Wisp at Garth", "Give the shot a Difficulty"),
        ("hero gm premade fighter", "game master"),
        ("hero GARTH premade fighter", "already a character"),
        ("trait Tired physical", "is a Handicap"),
        ("bid 1", "No throw is due"),
        ("adventure start", "under way"),
    ],
)
def test_a_mistake_is_explained(line, reason):
    with pytest.raises(Refusal, match=reason):
        table(*PARTY, line)


def test_building_shows_the_running_cost_and_keeps_the_change():
    referee = table("hero Kim", "buy Kim Quick Wits x2")
    assert "7 Luck over budget, with 3 chosen" in referee.run("buy Kim Thievery").text
    run(referee, "remove Kim Thief", "buy Kim Lazy, Tall, Angry and Physically Fit", "buy Kim Naive")
    assert "needs an explanation" in referee.run("finish Kim").text
    assert card(referee, "Kim").luck == 3
    assert [word.text for word in card(referee, "Kim").rows[1].words] == ["QUICK WITS", "Naïve"]


def test_buying_between_adventures_and_what_was_overruled_before():
    referee = table(*PARTY, "adventure end", "buy Garth Short overrule", "buy Garth Lie", "buy Garth Blunt")
    assert card(referee, "Garth").luck == 4 - 3 + 5
    run(referee, "impose Garth Meek", "remove Garth Blunt")
    assert card(referee, "Garth").luck == 6


def test_a_card_has_no_figures_and_underlines_a_third_copy():
    referee = table(*made("A", {"Tall": 3}, ["3 daggers", "plate x2"], {"Bruised": 5, "Tired": 2}))
    shown = card(referee, "A")
    words = [word for row in shown.rows for word in row.words]
    assert [(word.text, word.underlined) for word in words[:2]] == [("TALL", True), ("dagger (three)", False)]
    assert shown.tags == ("Bruised five times", "Tired twice", "Encumbered twice", "Unfinished")


def test_the_clock_pauses_and_survives_a_restart(tmp_path):
    path, clock = tmp_path / "night.throwdown", Clock()
    referee = table(*PARTY, path=path, clock=clock)
    clock.now_s = 3000
    referee.run("adventure pause")
    clock.now_s = 9000
    referee.run("adventure resume")
    clock.now_s = 9300
    referee.close()
    clock = Clock()
    referee = playing(path=path, clock=clock)
    for clock.now_s, luck in ((299, 4), (300, 6), (301, 6), (7500, 10)):
        referee.tick()
        assert card(referee, "Garth").luck == luck
    assert referee.run("adventure end").view.title == "Between adventures"
    referee.close()


@pytest.mark.parametrize(
    ("rule", "hero", "pool"),
    [("auto_skip off", 10, 4), ("luck_carryover off", 4, 4), ("start_luck 3", 12, 4)],
)
def test_luck_between_adventures(rule, hero, pool):
    referee = table(f"rule {rule}", *PARTY, "adventure hour", "adventure end", "adventure start")
    assert (card(referee, "Garth").luck, referee.table.state.gm_luck) == (hero, pool)


def test_the_gms_luck_may_lapse_each_hour():
    assert table("rule gm_luck_carryover off", *PARTY, "adventure hour").table.state.gm_luck == 4


def test_luck_is_charged_once_when_a_throw_is_corrected_or_called_off():
    referee = table(
        *PARTY, "act Garth difficulty 4 luck 2", "end", "act Garth difficulty 1 luck 2", "bid 1", WIN
    )
    referee.run("correct Garth paper")
    assert (referee.view.margin, card(referee, "Garth").luck, referee.table.state.gm_luck) == (-1, 2, 3)


def test_luck_lasts_a_whole_round_against_two_and_cannot_be_pledged_twice():
    referee = table(*made("H", gear=["plate"], luck=3), *BRAWLERS, "melee H luck 2 vs A, B")
    with pytest.raises(Refusal, match="only 1"):
        referee.run("act H difficulty 1 luck 2")
    referee.run(TIE)
    assert (totals(referee), card(referee, "H").luck) == ((2, 0), 1)
    referee.run(TIE)
    assert (totals(referee), card(referee, "H").luck) == ((0, 0), 1)


def test_a_bid_backs_the_npc_and_lapses_with_its_throw():
    referee = table(*PARTY, *BRAWLERS, "melee A vs Garth", "bid 2", TIE)
    assert (referee.view.margin, referee.table.state.gm_luck) == (-3, 2)
    run(referee, "bid 2", "act Wisp difficulty 0", TIE)
    assert (referee.view.margin, referee.table.state.gm_luck) == (0, 2)


def test_ticks_are_suggested_by_the_skill_and_then_remembered():
    referee = table(*PARTY, "act Wisp difficulty 2 using Thief")
    assert [term.label for term in referee.view.pairings[0][0].terms] == ["Thief", "Patient", "Lazy"]
    run(referee, "tick Wisp without Lazy with lockpicks", TIE)
    for clause, total in (("using Thief", 3), ("again", 3), ("", 0), ("total 6 luck 1", 7)):
        referee.run(f"act Wisp difficulty 2 {clause}")
        assert totals(referee) == (total, 2)


def test_auto_skip_resolves_a_foregone_action_unless_it_is_held():
    referee = table(*PARTY, "rule auto_skip on", "act Garth difficulty 7")
    assert (referee.view.margin, due(referee)) == (-7, [])
    assert referee.run("act Garth hold difficulty 7").view.pairings


def test_a_swing_of_two_needs_a_margin_of_three_to_skip():
    referee = table("rule throw_swing both", "foe A 2", "foe B 0", "act A vs B")
    assert not referee.view.prompt
    assert "Skip" in referee.run("tick A shift 1").view.prompt


@pytest.mark.parametrize(
    ("rule", "lines", "tags"),
    [
        ("bruises_clear on", ["harm A bruises 3"], ("Wounded", "Knocked out")),
        ("overkill_kills on", ["harm A wounds 4"], ("Dead",)),
        ("unrealistic on", ["buy A Healthy x3", "harm A bruises 5"], ("Bruised five times",)),
    ],
)
def test_house_rules_for_harm(rule, lines, tags):
    assert card(table(f"rule {rule}", "foe A", *lines), "A").tags == tags


@pytest.mark.parametrize(
    ("rule", "traits", "left"),
    [("repeat_refund flat", "Lazy x2", 23), ("mixed_cost 1", "Tall x2", 10), ("creation_luck 20", "Lie", 17)],
)
def test_house_rules_for_prices(rule, traits, left):
    assert f"{left} Luck left" in run(table(f"rule {rule}", "hero A"), f"buy A {traits}").text


def test_house_rules_for_limits():
    table("rule implied_exclusions off", "hero A", "buy A Tall, Short")
    with pytest.raises(Refusal, match="at most 6 Traits"):
        table("rule trait_split strict", "hero A", "buy A Tall x2, Angry x2, Stout x2, Faith")


def test_a_doubled_will_can_stack():
    lines = made("A", {"Strong Willed": 2}, handicaps={"Wounded": 1, "Tired": 2})
    assert totals(table("rule will_stacks on", *lines, "act A difficulty 1 with Tired important"))[0] == -1


def test_dim_light_hopeless_odds_and_aches_in_melee():
    lines = made("A", {"Acute Eyesight": 1, "Brave": 1}, ["claymore", "shield"], {"Aches": 2})
    referee = table(*lines, "foe B 0", "melee A vs B dim hopeless")
    assert totals(referee)[0] == 4
    referee.run("set A aches 3")
    assert totals(referee)[0] == 1


def test_naming_a_pair_again_continues_their_fight_and_a_new_pair_starts_fresh():
    referee = table(*BRAWLERS, "melee A vs B", TIE, "melee B vs A", TIE, "melee C vs D", TIE)
    run(referee, "act A difficulty 0", WIN, "melee A vs B", TIE)
    assert card(referee, "A").handicaps == {"Tired": 1}
    run(referee, "melee C vs A", TIE, TIE)
    assert card(referee, "C").handicaps == {}


def test_fighters_who_collapse_together_draw():
    view = table(*BRAWLERS, "melee A vs B", *[TIE] * 9).view
    assert (view.winner, view.verdict, view.pairings) == (None, "Nobody is left standing: a draw.", ())


def test_two_against_one_use_start_of_round_totals_and_tire_once():
    referee = table("foe A 0", "foe B 3", "foe C 0", "rule tire_interval 1", "melee A vs B, C", TIE)
    assert card(referee, "A").out
    assert (due(referee), totals(referee)) == ([("A", "C")], (0, 0))
    view = referee.run(WIN).view
    assert (view.characters["C"].handicaps, view.characters["A"].handicaps["Tired"]) == (
        {"Wounded": 1, "Tired": 1},
        1,
    )
    assert view.verdict == "B and C win the fight."


def test_separate_pairs_throw_on_one_countdown():
    referee = table(*BRAWLERS, "set GM luck 3", "melee A vs B", "melee also C vs D", "bid 1 B, 2 D")
    assert due(referee) == [("A", "B"), ("C", "D")]
    results = referee.run("throw rock rock rock rock").view.reveal
    assert [result.sides[1].total for result in results] == [1, 2]


def test_equal_wits_shoot_together_but_quicker_wits_spoil_a_shot():
    aims = ("shoot A at B difficulty 1", "shoot B at A difficulty 1")
    assert table(*GUNS, *aims, TIE, TIE).view.verdict == "Nobody is left standing: a draw."
    assert table(*GUNS, "impose B Quick Wits", *aims, TIE).view.winner == "B"


def test_in_a_three_way_gunfight_a_shooter_turns_on_whoever_is_left():
    aims = ("shoot A at B difficulty 1", "shoot B at C difficulty 9", "shoot C at A difficulty 9")
    referee = table(*GUNS, *aims, TIE, TIE, TIE)
    assert referee.view.title == "Next: A shoots at C, round 2"
    assert run(referee, TIE, TIE).view.winner == "A"


def test_a_slow_weapon_fires_every_other_round_and_shots_come_before_melee():
    referee = table(*BRAWLERS, "give C crossbow", "melee A vs B", "shoot C at A difficulty 9")
    order = []
    for _ in range(5):
        order.append(due(referee)[0][0])
        referee.run(TIE)
    assert order == ["C", "A", "A", "C", "A"]


def test_range_and_a_weapon_skill_count_for_a_shot():
    lines = made("A", {"Longbow": 1, "Acute Eyesight": 1}, ["bow"], {"Tired": 2})
    referee = table(*lines, "foe B 0", "shoot A at B difficulty 3")
    assert totals(referee) == (1, 3)
    referee.run("shoot A at B range long")
    assert totals(referee) == (2, 3)


def test_lightning_falls_at_the_end_of_its_second_round():
    referee = table(*BRAWLERS, *PARTY, "hero Zed premade sorcerer", "melee A vs B")
    run(referee, "lightning Zed on A beside Garth, Wisp", TIE)
    assert due(referee) == [("A", "B")]
    referee.run(TIE)
    assert due(referee) == [("Zed", "GM")]
    view = referee.run(WIN).view
    assert [name for name, each in view.characters.items() if each.out] == ["A", "Wisp"]
    assert view.winner == "B"


def test_heal_waits_for_the_gm_at_zero_and_relief_ends_at_dawn():
    referee = table(*PARTY, "hero Mira premade healer", "harm Wisp wounds 2", "heal Mira on Wisp", WIN)
    assert card(referee, "Wisp").handicaps["Wounded"] == 2
    run(referee, "decide success", "heal Mira on Wisp of aches difficulty 0", TIE)
    assert card(referee, "Wisp").tags == ("Wounded", "Aches and Pains", "Aches eased")
    referee.run("sleep until dawn")
    assert card(referee, "Wisp").tags == ("Wounded", "Aches and Pains")
    assert card(referee, "Mira").handicaps == {"Drained": 1}


def test_the_gm_chooses_a_madness():
    referee = table(*PARTY, "harm Wisp drained 3")
    assert "madness" in referee.view.prompt
    assert not referee.run("impose Wisp Alien").view.prompt


def test_first_aid_buys_a_day():
    referee = table(*PARTY, "harm Wisp wounds 3", "set Wisp aid", "pass 23 hours")
    assert not referee.view.prompt
    assert "too long without a hospital" in referee.run("pass 2 hours").view.prompt


def test_moving_to_hospital_keeps_the_share_already_healed():
    referee = table(*PARTY, "harm Wisp wounds 2", "pass 15 days", "pass 3 days in hospital")
    assert card(referee, "Wisp").handicaps["Wounded"] == 2
    assert referee.run("pass 12 hours").view.characters["Wisp"].handicaps["Wounded"] == 1


def test_those_who_keep_watch_grow_sleepy():
    referee = table(*PARTY, "foe Guard 2", "pass 10 hours", "sleep Wisp 6 hours")
    assert [each.handicaps for each in referee.view.characters.values()] == [{"Sleepy": 1}, {}, {}]
    assert referee.run("pass 2 days awake").view.characters["Wisp"].out


def test_quick_start_always_leads_to_a_throw():
    referee = table()
    for _ in range(3):
        referee.submit(AT_THE_TABLE, QuickStart("diceless"))
        (first, second), *_ = due(referee)
        run(referee, f'harm "{second}" wounds 2', f'act "{first}" difficulty 1')
    assert list(referee.view.characters) == ["Garth", "Brigand", "Brigand 2", "Brigand 3"]


def test_a_kept_campaign_resumes_mid_melee(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("mid-melee-v1.throwdown"), tmp_path))
    referee = playing(path=path)
    assert (referee.view.title, totals(referee)) == ("Next: melee, round 3 · GM's Luck 4", (6, 4))
    view = referee.run(TIE).view
    assert (view.margin, view.characters["Garth"].luck) == (1, 3)  # a bid of 1 was waiting
    assert view.characters["Brigand"].handicaps == {"Bruised": 1, "Tired": 1}
    referee.close()


def test_passing_time_puts_the_last_throw_away_and_shows_the_party():
    view = table(*PARTY, "act Garth difficulty 0", WIN, "a day passes").view
    assert (view.reveal, view.sides) == ((), (("Garth",), ("Wisp",)))


@pytest.mark.parametrize("again", ["Tall", "Short"])
def test_an_overruled_pair_stands_in_the_way_of_either_half_again_and_of_nothing_else(again):
    referee = table("hero Kim", "buy Kim Tall", "buy Kim Short overrule", "buy Kim Brave")
    with pytest.raises(Refusal, match="Tall and Short exclude each other"):
        referee.run(f"buy Kim {again}")
