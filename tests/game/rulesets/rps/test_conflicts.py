import pytest

from tests.game.playing import playing
from tests.game.rulesets.rps.tables import PARTY, due, duel, refusal, scores

REFERENCE = ("throw s p", "throw r s", "throw r r", "throw p r", "throw p s", "throw r s")
FIVE_TIES = ("throw r r",) * 5


def test_the_reference_duel_keeps_its_final_scores_until_the_next_conflict():
    referee = playing("showdown", *REFERENCE)
    assert (referee.view.winner, referee.view.pairings) == ("Lucky Larry", ())
    assert (scores(referee, "Lucky Larry"), scores(referee, "Whiskey Joe")) == ((2, 1, 1), (0, 0, 0))
    referee.run("conflict whiskey joe vs LUCKY LARRY")
    assert (scores(referee, "Lucky Larry"), scores(referee, "Whiskey Joe")) == ((2, 2, 1), (1, 1, 2))
    assert (referee.view.winner, referee.view.reveal) == (None, ())


def test_a_reveal_tells_the_sentence_the_cost_and_the_narrator():
    view = playing("showdown", "throw aim speed").view
    assert view.reveal[0].headline == "Aim outguns Speed"
    assert view.reveal[0].lines == ("Whiskey Joe loses 1 Speed: 1 left.",)
    assert [meter.lost for meter in view.characters["Whiskey Joe"].meters] == [0, 0, 1]


def test_only_the_latest_loss_is_marked():
    view = playing("showdown", "throw r s", "throw r r").view
    assert not any(meter.lost for card in view.characters.values() for meter in card.meters)


@pytest.mark.parametrize(
    ("sides", "throw", "narrator"),
    [("Goblin vs Ann", "p r", "Ann"), ("Ann vs Bob", "r p", "Bob"), ("Bob vs Ann", "r r", "Bob")],
)
def test_who_narrates_first(sides, throw, narrator):
    referee = playing(*PARTY, f"conflict {sides}", f"throw {throw}")
    assert referee.view.reveal[0].narrator == narrator


def test_recovering_clears_the_table():
    referee = playing("showdown", *REFERENCE, "recover")
    assert (referee.view.winner, referee.view.reveal, scores(referee, "Whiskey Joe")) == (None, (), (0, 0, 0))


def test_the_showdown_reuses_its_characters_even_from_the_grave():
    referee = playing("hero lucky larry 3/1/1", "fate larry dead", "showdown")
    assert due(referee) == [("lucky larry", "Whiskey Joe")]
    assert scores(referee, "lucky larry") == (3, 1, 1)


def test_heroes_take_turns_keep_a_void_turn_and_drop_out():
    referee = playing(*PARTY, "conflict party vs Goblin", "throw r r")
    assert due(referee) == [("Bob", "Goblin")]
    for line in ("set Bob 1/0/0", "throw p r"):
        referee.run(line)
    assert due(referee) == [("Bob", "Goblin")]
    for line in ("throw r p", "throw r s"):
        referee.run(line)
    assert due(referee) == [("Ann", "Goblin")]
    referee.run("set Goblin 0/0/0")
    assert (referee.view.winner, referee.view.prompt) == ("Ann and Bob", "What becomes of Bob?")


def test_a_lock_is_judged_between_the_two_throwing():
    referee = playing(*PARTY, "conflict Ann and Bob vs Goblin", "set Ann 2/0/0", "set Goblin 2/0/0", "throw")
    assert [scores(referee, name) for name in ("Ann", "Bob", "Goblin")] == [(1, 0, 0), (1, 2, 2), (1, 0, 0)]


def test_the_gm_may_choose_whose_turn_it_is():
    assert due(playing(*PARTY, "conflict party vs Goblin", "turn bob")) == [("Bob", "Goblin")]


def test_pooled_heroes_stand_and_fall_together():
    referee = playing(*PARTY, "rule party_mode pooled", "conflict Ann, Bob vs Goblin")
    assert scores(referee, "Ann and Bob") == (4, 3, 3)
    referee.run("set Ann and Bob 0/0/0")
    referee.run("fate Ann captured")
    assert (referee.view.winner, referee.view.prompt) == ("Goblin", "What becomes of Bob?")


def test_several_foes_are_summed():
    referee = playing(*PARTY, "foe Ogre 3/0/1", "conflict Ann vs Goblin, Ogre")
    assert scores(referee, "Goblin and Ogre") == (8, 5, 6)


def test_a_made_up_name_never_hides_a_character():
    referee = playing(*PARTY, "foe Goblin 1 9/9/9", "conflict party vs Goblin duels")
    assert scores(referee, "Goblin 1") == (9, 9, 9)
    assert due(referee) == [("Ann", "Goblin 1 (2)"), ("Bob", "Goblin 2")]


def test_duels_split_a_mob_and_are_thrown_together():
    referee = playing(*PARTY, "conflict party vs Goblin duels", "throw r s p s")
    assert len(referee.view.reveal) == 2
    assert [scores(referee, name) for name in ("Goblin 1", "Goblin 2", "Bob")] == [
        (3, 3, 2),
        (2, 2, 2),
        (1, 1, 2),
    ]
    assert due(referee) == [("Ann", "Goblin 1"), ("Bob", "Goblin 2")]


def test_a_duel_that_had_no_seat_comes_first_next_time():
    referee = playing(*PARTY, "conflict party vs Goblin duels", "throw r s")
    assert due(referee) == [("Bob", "Goblin 2"), ("Ann", "Goblin 1")]


@pytest.mark.parametrize(
    ("before", "throw", "duels_thrown"),
    [
        (("input Goblin computer",), "throw rock -", 1),
        (("input Goblin computer",), "throw rock paper", 2),
        (("set Goblin 1 0/0/2", "set Goblin 2 0/0/2"), "throw rock scissors", 1),
    ],
)
def test_shapes_for_one_duel_are_never_given_to_the_next(before, throw, duels_thrown):
    referee = playing(*PARTY, "conflict party vs Goblin duels", *before, throw)
    assert len(referee.view.reveal) == duels_thrown


def test_duels_won_by_both_sides_have_no_one_winner():
    referee = playing(*PARTY, "conflict party vs Goblin duels", "set Goblin 1 0/0/0", "set Bob 0/0/0")
    assert referee.view.winner is None
    assert referee.view.verdict == "The duels are over. Still standing: Ann and Goblin 2."


def test_a_duellist_without_a_rival_waits_for_one():
    referee = playing(*PARTY, "foe Ogre 3/3/3", "conflict party vs Ogre duels")
    assert due(referee) == [("Ann", "Ogre")]
    referee.run("concede Ann")
    assert due(referee) == [("Bob", "Ogre")]


def test_a_mob_thins_and_can_be_recounted_without_touching_its_scores():
    referee = playing(*PARTY, "conflict Ann vs Goblin", "throw r s", "throw r s")
    assert "The mob is down to 4." in referee.run("throw r s").text
    referee.run("set Goblin members 2")
    assert (referee.view.characters["Goblin"].tags, scores(referee, "Goblin")) == (("2 left",), (5, 5, 2))


def test_conceding_loses_the_conflict_but_brings_no_fate():
    view = playing("showdown", "concede larry").view
    assert (view.winner, view.prompt, view.characters["Lucky Larry"].tags) == (
        "Whiskey Joe",
        "",
        ("conceded",),
    )


def test_a_draw_brings_no_fate():
    view = duel((1, 0, 0), (1, 0, 0), "throw").view
    assert (view.winner, view.prompt, view.verdict) == (None, "", "A draw: neither side gets their way.")


@pytest.mark.parametrize(
    ("answer", "larry", "goes_on"),
    [
        ("stall continue", (2, 2, 1), True),
        ("throw r r", (2, 2, 1), True),
        ("stall charge", (1, 2, 1), True),
        ("stall end", (2, 2, 1), False),
    ],
)
def test_five_free_ties_ask_the_gm(answer, larry, goes_on):
    referee = playing("showdown", *FIVE_TIES[1:])
    assert not referee.view.prompt
    assert "keep tying" in referee.run("throw r r").text
    referee.run(answer)
    assert (referee.view.prompt, scores(referee, "Lucky Larry"), bool(due(referee))) == ("", larry, goes_on)


@pytest.mark.parametrize(
    "lines", [("rule stall_prompt off", *FIVE_TIES), (*FIVE_TIES[1:], "throw r s", "throw r r")]
)
def test_no_stall_prompt(lines):
    assert not playing("showdown", *lines).view.prompt


def test_a_stall_charges_those_who_tied_although_the_turn_has_passed():
    referee = playing(*PARTY, "conflict party vs Goblin", *FIVE_TIES, "stall charge")
    assert [scores(referee, name) for name in ("Ann", "Bob", "Goblin")] == [(2, 1, 1), (1, 2, 2), (4, 5, 5)]


def test_a_locked_tie_can_be_left_to_the_gm():
    referee = duel((2, 0, 0), (1, 0, 0), "throw", settings={"locked_tie": "gm_decides"})
    assert (scores(referee, "Foe"), "are locked" in referee.view.prompt) == ((1, 0, 0), True)
    assert referee.run("stall charge").view.winner == "Hero"


def test_a_forfeit_must_be_paid_from_a_live_attribute_before_the_next_throw():
    referee = duel((2, 0, 1), (1, 1, 2), "throw p r", settings={"exhausted_throw": "forfeit"})
    assert "Answer this first" in refusal(referee, "throw r r")
    assert "no Paper left" in refusal(referee, "forfeit paper")


@pytest.mark.parametrize(
    ("foe", "hero_after", "void"), [((1, 1, 2), (1, 0, 0), False), ((0, 1, 2), (2, 0, 0), True)]
)
def test_a_forfeit_with_no_choice_is_taken_at_once_and_two_cancel(foe, hero_after, void):
    referee = duel((2, 0, 0), foe, "throw p r", settings={"exhausted_throw": "forfeit"})
    assert (scores(referee, "Hero"), referee.view.reveal[0].void, referee.view.prompt) == (
        hero_after,
        void,
        "",
    )


def test_correcting_the_last_throw_takes_back_a_defeat():
    referee = playing("showdown", *REFERENCE, "correct larry paper")
    assert (referee.view.winner, scores(referee, "Lucky Larry")) == (None, (2, 0, 1))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("conflict Ann vs Ann", "named twice"),
        ("conflict Ann vs Gobiln", "Did you mean Goblin?"),
        ("conflict Ann Goblin", "Put vs between"),
        ("conflict Ann vs", "missing"),
        ("throw rock rock", "No throw is due"),
        ("concede Ann", "No conflict"),
        ("rematch", "no conflict"),
        ("odds", "name both sides"),
    ],
)
def test_refusals(line, message):
    assert message in refusal(playing(*PARTY), line)


def test_a_conflict_is_not_lost_because_its_one_heros_player_is_away():
    referee = playing("hero Bo 2/2/1", "foe Wolf 1/1/1", "conflict Bo vs Wolf", "set Bo away on")
    assert (referee.view.winner, referee.view.pairings) == (None, ())
    assert "wins" not in referee.run("log").text
