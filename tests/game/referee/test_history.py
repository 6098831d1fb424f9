"""Locks and ticks are preparation and not history, and no step that was played is ever lost."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import Refusal
from game.core.intents import GMS_SCREEN
from game.play import steps
from game.play.intents import Lock
from tests.game.playing import player, playing

DUEL = ("hero Ann 2/2/1", "foe Ogre 9/9/9", "conflict Ann vs Ogre")
MELEE = ("game diceless", "hero Ann premade fighter", "foe Thug premade fighter", "melee Ann vs Thug")
ACTION = ("game diceless", "hero Ann premade fighter", "act Ann difficulty 1")
ANN = player("Ann")


def said(count, word="Line"):
    return [f"say {word} {number}" for number in range(count)]


@pytest.mark.parametrize(("table", "tap"), [(DUEL, "lock Ann rock"), (ACTION, "tick Ann with Tall")])
def test_a_tap_while_the_gm_looks_back_costs_no_redo(table, tap, tmp_path):
    path = tmp_path / "Tuesday.throwdown"
    with closing(playing(*table, *said(30), "undo 30", path=path)) as referee:
        referee.run(tap, ANN)
    with closing(playing("redo 30", path=path)) as referee:
        assert referee.run("log 1").text == "Line 29"


def test_nor_does_it_when_an_hours_luck_has_fallen_due():
    referee = playing(*ACTION, "adventure start", *said(3), "undo 3")
    referee.wait(3700)
    referee.run("lock Ann rock", ANN)
    assert referee.run("redo 3").text == "Redone: 3 steps"


def test_undo_passes_over_locks_and_ticks_and_redo_brings_them_back():
    referee = playing(*ACTION, "tick Ann with Tall", "lock Ann rock")
    prepared = referee.view
    assert referee.run("undo").text == "Undone: Ann acts at Difficulty 1."
    assert referee.run("redo").view == prepared


def test_undoing_a_throw_names_it_and_keeps_the_ticks_that_went_into_it():
    referee = playing(*ACTION, "tick Ann with Tall")
    prepared = referee.view
    referee.run("throw paper scissors")
    assert referee.run("undo").text == "Undone: Ann throws paper. GM throws scissors."
    assert referee.view == prepared


def test_a_lock_can_be_taken_back_by_its_player_alone():
    referee = playing(*DUEL, "lock Ann rock", "lock Ogre rock")
    with pytest.raises(Refusal, match="not yours"):
        referee.run("unlock Ogre", ANN)
    assert [each.locked for each in referee.run("unlock Ann", ANN).view.pairings[0]] == [False, True]


@pytest.mark.parametrize(
    "since",
    [
        ["lock Ann rock"],
        ["note The ogre is bluffing."],
        ["foe Spy 1/1/1 hidden"],
        [
            "lock Ann rock",
            "say A hit!",
            "foe Spy 1/1/1 hidden",
            "lock Ogre paper",
            "note Hm.",
            "set Spy 2/2/2",
        ],
    ],
    ids=lambda lines: " and ".join(line.split()[0] for line in lines),
)
def test_nothing_prepared_since_blocks_a_correction_or_is_lost_by_it(since):
    corrected = playing(*DUEL, "throw rock scissors", *since, "correct Ogre paper")
    as_thrown = playing(*DUEL, "throw rock paper", *(line for line in since if "lock" not in line))
    assert corrected.view_for(GMS_SCREEN) == as_thrown.view_for(GMS_SCREEN)
    log = [each.run("log 99", GMS_SCREEN).text.splitlines() for each in (corrected, as_thrown)]
    assert [line for line in log[0] if "corrects" not in line] == log[1]


def test_a_correction_resolves_the_throw_with_its_own_ticks_whatever_was_ticked_since():
    referee = playing(
        *MELEE, "tick Ann with Angry", "throw rock rock", "undo", "tick Ann without Angry", "redo"
    )
    referee.run("note Hm.")
    expected = playing(*MELEE, "tick Ann with Angry", "throw rock paper").view.reveal
    assert referee.run("correct Thug paper").view.reveal == expected


def test_a_player_is_told_that_a_correction_dropped_their_lock():
    referee = playing(*DUEL, "throw rock scissors")
    referee.run("lock Ann rock", ANN)
    referee.run("correct Ogre paper")
    assert referee.news(ANN)[-1].text == "The scores have changed, so Ann must lock again."


def test_a_lock_that_a_cut_to_another_conflict_drops_is_told():
    referee = playing(*DUEL, "hero Bo 2/2/1", "foe Wolf 1/1/1", "conflict Bo vs Wolf", "lock Bo rock")
    assert "The lock for Bo is dropped." in referee.run("resume Ann").text


def test_a_correction_does_not_reach_past_a_real_step():
    with pytest.raises(Refusal, match="Undo back to the throw"):
        playing(*DUEL, "throw rock scissors", "set Ann 1/1/1", "correct Ogre paper")


def test_steps_that_a_real_step_replaced_come_back_and_so_does_that_step(tmp_path):
    path = tmp_path / "Tuesday.throwdown"
    playing(*DUEL, *said(30), "undo 30", "say A slip.", path=path).close()
    with closing(playing(path=path)) as referee:
        with pytest.raises(Refusal, match="redo replaced"):
            referee.run("redo")
        assert referee.run("redo replaced").text.startswith("1: 30 steps after step 3, ending with: Line 29")
        referee.run("redo replaced 1")
        assert referee.run("log 30").text.splitlines() == [f"Line {number}" for number in range(30)]
        referee.run("redo replaced 1")
        assert referee.run("log 2").text == "Ann against Ogre.\nA slip."


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4)), min_size=1, max_size=4), st.randoms())
def test_every_history_that_was_replaced_can_be_reached_again_whole(detours, random):
    referee, histories = playing(*said(5)), set()
    for number, (back, forward) in enumerate(detours):
        histories.add(referee.run("log 99").text)
        for line in (f"undo {back}", *said(forward, f"Detour{number}")):
            referee.run(line)
    histories.add(referee.run("log 99").text)
    for _ in range(6):
        referee.run(f"redo replaced {random.randint(1, len(referee.ledger.replaced(GMS_SCREEN)))}")
        assert any(each.startswith(referee.run("log 99").text) for each in histories)
    kept = referee.campaign.last + sum(each.steps for each in referee.campaign.replaced(99))
    assert kept == 5 + sum(forward for _, forward in detours)


def test_a_step_costs_the_same_room_with_a_long_adventure_as_without(tmp_path):
    prose = " ".join(str(number**3) for number in range(60))
    scenes = "".join(f'[[scene]]\nname = "Scene {n}"\ntext = "{n} {prose}"\n' for n in range(40))
    (tmp_path / "long.toml").write_text(f'name = "Long"\ngame = "rps"\n{scenes}', encoding="utf-8")
    growth = []
    for name, lines in (("bare", ()), ("long", (f"story {tmp_path / 'long.toml'}",))):
        path = tmp_path / f"{name}.throwdown"
        with closing(playing("hero Ann 2/2/1", *lines, *said(2), path=path)) as referee:
            before = path.stat().st_size
            for line in said(60):
                referee.run(line)
            growth.append(path.stat().st_size - before)
    assert growth[1] < 2 * growth[0]


def test_the_log_and_the_recap_read_only_the_steps_that_they_tell(monkeypatch):
    referee, read = playing(*DUEL, *said(200)), []
    told = referee.campaign.told
    monkeypatch.setattr(referee.campaign, "told", lambda number: read.append(number) or told(number))
    referee.run("log 1")
    assert read == [203]
    referee.run("recap")
    assert len(read) < 60


def test_a_fault_in_a_step_is_logged_and_refused_and_play_goes_on(monkeypatch, faults):
    referee = playing(*DUEL)
    monkeypatch.setitem(steps.RULES, Lock, lambda *inputs: [][0])
    with pytest.raises(Refusal, match="nothing has changed"):
        referee.run("lock Ann rock")
    assert faults.pop().exc_info[0] is IndexError
    assert (referee.info.steps, referee.run("throw rock rock").view.throws) == (3, 1)


def test_a_fault_in_a_page_is_a_page_that_says_so(faults):
    page = playing().page(ANN, lambda state: 1 / 0)
    assert "fault" in page.children[0].name and faults.pop().exc_info[0] is ZeroDivisionError
