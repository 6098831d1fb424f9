"""The table without a camera: keys, buttons, the countdown and corrections."""

from dataclasses import replace

import pygame
import pytest

from game.core.gestures import Gesture
from game.core.intents import BY_TOKEN
from game.core.observations import Coverage, Landed, OpenedLate, Reason, Unread
from game.play.intents import Lock
from game.referee.round_phases import Phase
from tests.game.playing import player
from tests.ui.window.driving import DUEL, Window
from tests.ui.window.table import legibility
from ui.audio.sound import Cue
from ui.window.shell.keys import Key, Keymap

MELEE = ("game diceless", "hero Garth premade fighter", "foe Thug total 4", "melee Garth vs Thug")
REFERENCE_DUEL = ("dk", "al", "aj", "sj", "s", "a")  # Joe is down to scissors for the last two


def test_keys_alone_play_from_the_first_screen_to_a_win():
    with Window() as window:
        window.open_start()
        window.press("return")
        for keys in REFERENCE_DUEL:
            window.press(*keys, "space")
            window.wait(2.5)
        assert window.view.winner == "Lucky Larry"
        assert window.scores("Lucky Larry") == (2, 1, 1)
        window.wait(1)
        assert window.cues[-3:] == [Cue.REVEAL, Cue.BREAK, Cue.VICTORY]
        window.press("space")
        assert window.scores("Whiskey Joe") == (1, 1, 2)


@pytest.mark.parametrize(
    ("throw_on", "words"),
    [("shoot", ["One", "Two", "Three", "Shoot!"]), ("three", ["One", "Two", "Three!"]), ("none", ["Shoot!"])],
)
def test_each_beat_is_spoken_sounded_and_drawn(throw_on, words):
    with Window(*DUEL, throw_on=throw_on, beat_s=2.0, motion=False) as window:
        window.press("a", "l", "space")
        window.spoken.clear()
        pictures = set()
        while window.app.referee.round.under_way:
            pictures.add(window.pixels())
            window.wait(0.25)
        assert window.spoken[: len(words)] == words
        assert window.cues[2 : 2 + len(words)] == [Cue.BEAT] * (len(words) - 1) + [Cue.SHOOT]
        assert len(pictures) == len(words)  # "Ready", then each beat but the last, which is the reveal
        assert window.clock.now_s == pytest.approx(0.6 + 2.0 * (len(words) - 1), abs=0.25)


def test_a_cancelled_countdown_costs_nothing_and_keeps_the_locks():
    with Window(*DUEL) as window:
        window.press("a", "l", "space")
        window.wait(1)
        window.press("escape")
        window.wait(5)
        assert window.view.throws == 0
        window.press("space")
        window.wait(2.5)
        assert window.scores("Joe") == (1, 1, 1)


def test_undo_during_a_countdown_stops_it():
    with Window(*DUEL) as window:
        window.press("a", "l", "space")
        assert window.app.referee.round.phase is Phase.COUNTING
        window.press("z")
        window.wait(5)
        assert window.view.throws == 0


def test_a_count_with_someone_unlocked_asks_for_their_shape():
    with Window(*DUEL) as window:
        window.press("a", "space")
        window.wait(3)
        assert "Give a shape for Joe." in window.spoken[-1]
        assert window.view.throws == 0
        window.press("o")
        assert window.scores("Joe") == (1, 1, 1)


@pytest.mark.parametrize("chosen", [False, True])
def test_the_last_lock_starts_the_count_only_if_the_table_has_asked_for_that(chosen):
    with Window(*DUEL, count_once_locked=chosen) as window:
        window.press("a", "l")
        window.wait(3)
        assert window.view.throws == chosen


def test_one_key_corrects_a_call_and_one_takes_the_throw_back():
    with Window(*DUEL, "throw rock scissors") as window:
        window.press("i")
        assert (window.scores("Larry"), window.scores("Joe")) == ((1, 2, 1), (1, 1, 2))
        window.press("z")
        assert window.scores("Larry") == (2, 2, 1)


def test_the_mouse_alone_corrects_a_call():
    with Window(*DUEL, "throw rock scissors") as window:
        window.click("Correct")
        window.click("Paper")
        assert window.scores("Larry") == (2, 1, 1)


def test_any_of_several_duels_can_be_corrected():
    party = ("hero Ann 2/2/1", "hero Bo 2/2/1", "foe Imp 2/2/2 x2", "conflict party vs Imp duels")
    with Window(*party, "throw rock scissors rock scissors") as window:
        window.press("g", "w")
        assert (window.scores("Ann"), window.scores("Bo")) == ((2, 2, 1), (2, 1, 1))


def test_tab_reaches_every_button_and_speaks_it():
    with Window(*DUEL) as window:
        labels = window.labels
        window.spoken.clear()
        pictures = set()
        for _ in labels:
            window.press("tab")
            pictures.add(window.pixels())
        assert [line.split(",")[0] for line in window.spoken] == labels
        assert len(pictures) == len(labels)
        window.press("return")
        assert window.app.screen.page.name == "Joe"


def test_the_tempo_is_kept():
    with Window(*DUEL) as window:
        window.press("-", "-")
    with Window() as window:
        assert window.devices.settings.beat_s == 0.7


def test_a_line_of_story_reaches_the_log():
    with Window(*DUEL) as window:
        window.press("n")
        window.type("Larry's hat flies off.")
        window.press("return")
        assert window.referee.run("log 1").text == "Larry's hat flies off."


def test_remote_buttons_count_down_from_any_screen():
    with Window(*DUEL, "lock Larry rock", "lock Joe scissors") as window:
        window.press("m")
        window.referee.run("count", BY_TOKEN)
        window.wait(2.5)
        assert window.app.screen is window.app.table
        assert window.scores("Joe") == (1, 1, 1)


def test_closing_the_window_ends_the_loop():
    with Window() as window:
        pygame.event.post(pygame.Event(pygame.QUIT))
        assert window.app.run().name == "QUIT"


def test_opening_a_screen_cancels_the_countdown_so_a_bid_is_never_late():
    with Window(*MELEE) as window:
        window.press("a", "l", "space", "m")
        window.wait(5)
        assert window.view.throws == 0


def test_a_slipped_key_does_not_correct_a_locked_throw():
    with Window(*DUEL) as window:
        window.press("a", "l", "space")
        window.wait(2.5)
        window.press("w")
        assert window.view.reveal[0].headline == "Aim outguns Speed"


def test_after_an_undo_or_a_lock_the_next_step_is_spoken():
    with Window(*DUEL, "lock Larry rock", "lock Joe scissors", "throw") as window:
        window.press("z")
        assert window.spoken[-2] == "Undone: Larry throws rock (Aim). Joe throws scissors (Speed)."
        window.press("s")
        assert window.spoken[-1].startswith("Press Space to count down.")


def test_a_game_key_leaves_a_long_answer_and_acts():
    with Window(*MELEE) as window:
        window.command("help")
        window.press("a")
        assert window.view.pairings[0][0].locked


def test_remote_commands_open_no_screen_and_lose_no_typing():
    with Window("game diceless") as window:
        for line in ("help", "go", "game rps", *DUEL):
            window.referee.run(line, BY_TOKEN)
            window.app.step()
            assert window.app.screen is window.app.table
        window.press("n")
        window.type("Half a tale")
        for line in ("lock Larry rock", "lock Joe rock", "count"):
            window.referee.run(line, BY_TOKEN)
        window.wait(2.5)
        window.press("return")
        assert (window.view.throws, window.referee.run("log 1").text) == (1, "Half a tale")


def test_a_sides_keys_serve_its_duellists_in_turn():
    party = ("hero Ann 2/2/1", "hero Bo 2/2/1", "foe Imp 2/2/2 x2", "conflict party vs Imp duels")
    with Window(*party) as window:
        window.press("a", "s", "l", "l", "space")
        window.wait(2.5)
        assert (window.scores("Ann"), window.scores("Bo")) == ((2, 2, 1), (2, 1, 1))


PARTY = ("hero Ann 2/2/1", "hero Bo 2/2/1", "foe Imp 2/2/2", "conflict party vs Imp together")


@pytest.mark.parametrize(
    ("lines", "way_on"),
    [
        (DUEL, "Larry locks with A S D. Joe locks with J K L."),
        ((*PARTY, "input Imp mouse"), "Ann and Bo lock with A S D. Imp locks by mouse."),
        ((*DUEL, "input Larry computer", "input Joe computer"), "Press Space to count down."),
    ],
)
def test_a_result_is_followed_by_how_to_go_on(lines, way_on):
    with Window(*lines) as window:
        window.command("throw" + " rock" * len(window.referee.round.throwers))
        assert way_on in window.spoken


def test_a_key_players_second_thought_changes_their_own_lock_and_not_a_hands():
    with Window(*PARTY, "input Bo keys", "lock Bo rock") as window:
        assert replace(window.referee.round, watched=("Ann", "Imp")).at_the_keys(0).name == "Bo"
        assert window.referee.round.at_the_keys(0).name == "Ann"  # who has no camera to throw at


def test_a_lock_on_a_phone_leaves_the_result_on_show_and_open_to_correction():
    with Window(*PARTY, "throw rock rock scissors") as window:
        window.referee.submit(player("Bo"), Lock("Bo", Gesture.ROCK))
        window.press("w")
        assert window.referee.round.revealing
        assert (window.scores("Ann"), window.referee.table.locks) == ((2, 1, 1), {})
        window.press("space")
        window.referee.submit(player("Bo"), Lock("Bo", Gesture.ROCK))
        assert not window.referee.round.revealing


def test_hands_with_the_same_trouble_share_a_sentence():
    with Window(*PARTY[:2], "foe Rats 2/2/2 plural", "conflict party vs Rats together") as window:
        window.app.watch.step = lambda **held_still: None
        window.referee.observe(Coverage(("Ann", "Bo", "Rats"), 2))
        window.press("space")
        window.referee.tick(5)
        for name, reason in (("Ann", Reason.MOVING), ("Bo", Reason.IDLE), ("Rats", Reason.MOVING)):
            window.referee.observe(Unread(name, reason))
        assert window.referee.round.notice == "Ann's and Rats' hands were still moving. Bo made no throw."


def test_a_button_keeps_its_digit_when_a_foe_falls():
    def digits():
        return {offer.name: key for key, offer in window.app.table.controls.offers().items()}

    with Window("hero Ann 2/2/1", "hero Bo 2/2/1", "foe Imp 0/0/1", "foe Rat 0/0/1") as window:
        before = digits()
        for line in ("conflict party vs Imp, Rat together", "throw rock rock scissors", "recover"):
            window.command(line)
        kept = before.keys() & digits().keys()
        assert len(kept) >= 3 and {name: digits()[name] for name in kept} == {
            name: before[name] for name in kept
        }


@pytest.mark.parametrize("lines", [(), ("lock Larry rock",), ("lock Larry rock", "lock Joe rock")])
def test_whenever_space_would_count_down_a_button_says_so(lines):
    with Window(*DUEL, *lines) as window:
        assert [each.name for each in window.app.table.buttons if each.key == "Space"] == ["Count down"]
        window.press("space")
        assert window.referee.round.busy


def test_being_asked_what_was_thrown_is_no_error():
    with Window(*DUEL) as window:
        window.press("space")
        window.wait(4, step_s=1)
        assert "What Larry threw" in window.labels and Cue.PROBLEM not in window.cues
        assert bytes(pygame.Color(window.app.theme.colours.bad)[:3]) * 4 not in window.pixels()


def test_a_key_that_is_newer_than_the_settings_finds_a_free_place():
    keymap = Keymap({"undo": pygame.KSCAN_7})
    assert (keymap.key_at(pygame.KSCAN_7), keymap.key_at(pygame.KSCAN_Z)) == (Key.UNDO, Key.SCENE)


def test_a_new_conflict_that_would_end_the_running_one_asks_first():
    with Window(*DUEL, "throw rock scissors") as window:
        window.press("m")
        window.choose("New conflict", "Larry", "Joe")
        assert window.app.screen.page.name.endswith("?")
        window.press("space")
        assert window.scores("Joe") == (1, 1, 1)


def test_a_name_that_is_taken_is_refused_in_its_own_field():
    with Window(*DUEL) as window:
        window.press("m")
        window.choose("New hero")
        window.type("joe")
        window.press("return")
        assert window.app.announcer.problem and window.app.screen.page.children[0].value == "joe"


def test_a_guess_is_drawn_and_spoken_and_counts_only_by_its_own_key():
    with Window(*DUEL, "lock Joe rock") as window:
        window.app.watch.step = lambda **held_still: None
        window.referee.observe(Coverage(("Larry",), 1))
        window.press("space")
        window.referee.tick(5)
        window.referee.observe(Unread("Larry", Reason.UNCLEAR, guess=Gesture.PAPER))
        window.app.step()
        assert "Looks like paper from Larry.\nFull stop accepts that." in window.spoken[-1]
        assert "Paper?" in legibility.shown(window) and Cue.PROBLEM not in window.cues
        assert not window.view.reveal
        window.press(".")
        assert window.view.reveal[0].sides[0].gesture is Gesture.PAPER


def test_a_wind_up_is_told_after_the_reveal_and_one_key_corrects_it():
    with Window(*DUEL, "lock Joe rock") as window:
        window.app.watch.step = lambda **held_still: None
        window.referee.observe(Coverage(("Larry",), 1))
        window.press("space")
        window.referee.tick(5)
        window.referee.observe(Landed("Larry", Gesture.ROCK))
        window.referee.observe(OpenedLate("Larry", Gesture.PAPER))
        window.app.step()
        assert window.spoken[-2:] == [
            "Larry's rock was a wind-up. Looks like paper.",
            "Full stop: Correct Larry to paper.",
        ]
        assert "was a wind-up" in legibility.shown(window)
        window.press(".")
        assert window.scores("Joe") == (0, 1, 2)
