"""Everything with one switch, or two."""

import pygame
import pytest

from game.core.gestures import Gesture
from game.core.nodes import Role
from tests.ui.window.driving import DUEL, Window
from tests.ui.window.switching import SwitchUser
from tests.ui.window.tour import SCREENS, visit
from ui.window.pages.start_screen import StartScreen
from ui.window.shell.shell import Leaving

SMALL = {"size_wh": (640, 360), "motion": False}
ENTER = {"key": pygame.K_RETURN, "scancode": pygame.KSCAN_RETURN, "mod": 0}


def throw_round(user, *throws):
    for name, presses in throws:
        if f"Throw for {name}" in user.names:
            user.throw(name, presses)
    user.choose("Count down")
    user.window.wait(2.5, step_s=2.5)


def test_one_switch_plays_from_the_first_screen_through_both_games():
    with Window(**SMALL) as window:
        window.open_start()
        window.press("f2")  # a helper's key first does no harm
        window.post(pygame.KEYDOWN, **ENTER)
        window.wait(2, step_s=2)
        window.post(pygame.KEYUP, **ENTER)
        user = SwitchUser(window)
        user.choose("Done", "Choose a game", "RPS-RPG", "With your own", "New hero")
        user.type("kim")
        user.choose("Rock 3", "New foe")
        user.type("imp")
        user.choose("Minion", "Face Imp")
        throw_round(user, ("Kim", 1), ("Imp", 3))
        assert window.scores("Imp") == (1, 1, 0)
        user.choose("Undo")
        assert window.scores("Imp") == (1, 1, 1)
        throw_round(user)
        throw_round(user, ("Kim", 2), ("Imp", 1))
        throw_round(user, ("Kim", 3))
        assert window.view.winner == "Kim"

        user.choose("Menu", "Rules and genre", "Change game", "Diceless", "With your own", "New hero")
        user.type("bo")
        user.choose("Fighter", "Menu", "Characters", "New NPC")
        user.type("rat")
        user.choose("Burglar", "Melee", "Bo", "Rat")
        throw_round(user, ("Bo", 1), ("Rat", 3))
        assert window.view.winner == "Bo"
        user.choose("Undo", "Menu", "Quit")
        window.app.step()
        assert window.view.pairings and window.app.leaving is Leaving.QUIT


def test_two_switches_step_and_choose_and_nothing_is_timed():
    with Window(*DUEL, switches="step", switch_pause_s=0, **SMALL) as window:
        user = SwitchUser(window)
        user.choose("Throw for Larry")
        user.press()
        window.wait(600, step_s=100)
        window.press("space")
        user.choose("Throw for Joe")
        window.press("space")
        window.wait(600, step_s=100)
        throw_round(user)
        assert [side.gesture for side in window.view.reveal[0].sides] == ["paper", "rock"]


@pytest.mark.parametrize("name", SCREENS)
def test_a_switch_stops_at_every_control_in_few_steps(name):
    for window in visit(name, size_wh=SMALL["size_wh"]):
        window.devices.change(switches="step")
        window.app.step()
        rows = window.app.assist.switches.scan.rows
        stops = [stop for row in rows for stop in row.stops]
        missed = [each for each in window.app.screen.page.controls if each not in stops]
        assert all(each.key == "Esc" for each in missed)
        assert window.app.at_table or "Back" in [stop.name for stop in stops]
        assert max(place + len(row.stops) for place, row in enumerate(rows)) <= 32


def test_five_presses_turn_scanning_on_and_a_switch_that_sends_space_becomes_the_switch():
    with Window(**SMALL) as window:
        window.open_start()
        window.press(*["space"] * 5)
        assert (window.devices.settings.switches, window.app.screen.page.name) == ("scan", "Switches")
        window.press("space")
        assert window.app.at_table


@pytest.mark.parametrize("way", ["scan", "step"])
def test_a_switch_user_is_sent_to_the_count_down_button_and_not_to_space(way):
    with Window(*DUEL, switches=way, **SMALL) as window:
        window.press("a", "j")
        assert "Choose Count down." in window.spoken
        assert SwitchUser(window).scan.stop.name == "Count down"


def test_the_five_enters_that_start_a_lesson_leave_scanning_off():
    with Window(**SMALL) as window:
        window.open_start()
        window.press("down", *["return"] * 5)
        assert window.view.pairings and window.devices.settings.switches == "off"


def test_five_presses_work_wherever_a_helper_left_the_focus():
    with Window(**SMALL) as window:
        window.open_start()
        window.press("down")
        window.wait(30, step_s=30)
        window.press(*["return"] * 5)
        assert window.devices.settings.switches == "scan"


def test_an_ordinary_first_press_chooses_as_ever():
    with Window(**SMALL) as window:
        window.open_start()
        window.press("return")
        window.wait(5, step_s=5)
        assert window.view.pairings and window.devices.settings.switches == "off"


def test_a_scanned_throw_looks_and_sounds_the_same_whatever_its_shape():
    def outputs(presses):
        with Window(*DUEL, switches="scan", **SMALL) as window:
            user = SwitchUser(window)
            user.choose("Throw for Larry")
            for _ in range(presses - 1):
                user.press()
            frames = []
            for _ in range(4):
                frames.append(hash(window.pixels()))
                window.wait(1, step_s=1)
            seen = (frames, list(window.spoken), list(window.cues))
            throw_round(user, ("Joe", 1))
            return seen, window.view.reveal[0].sides[0].gesture

    runs = [outputs(presses) for presses in (1, 2, 3)]
    assert runs[0][0] == runs[1][0] == runs[2][0]
    assert [shape for _, shape in runs] == list(Gesture)


def test_the_scan_keeps_its_pace_then_rests_and_a_press_only_wakes_it():
    with Window(*DUEL, switches="scan", scan_s=5, **SMALL) as window:
        user = SwitchUser(window)
        window.wait(9, step_s=1)
        assert user.scan.stop.name == "Throw for Larry"
        window.wait(1, step_s=1)
        assert user.scan.stop.name == "Throw for Joe"
        window.wait(400, step_s=5)
        user.press()
        user.press()
        assert not window.referee.round.choosing
        window.wait(5, step_s=5)
        user.press()
        assert window.referee.round.choosing == {"Larry"}


def test_a_refused_answer_brings_the_keys_back_with_what_was_typed():
    with Window(switches="scan", **SMALL) as window:
        user = SwitchUser(window)
        user.choose("Menu", "History", "Campaigns", "Start a new")
        user.choose("a", "question mark", "Done")
        assert window.app.screen.page.find(Role.FIELD)[0].value == "A?"
        user.choose("Delete", "Done")
        assert window.referee.campaign.name == "A"


def test_a_switch_searches_a_menu():
    with Window(*DUEL, switches="scan", **SMALL) as window:
        user = SwitchUser(window)
        user.choose("Menu", "Search")
        user.type("redo")
        assert window.labels == ["Redo"]


def test_continue_takes_up_the_quick_start_inputs_but_leaves_a_table_that_has_them():
    for lines, inputs in (
        ((), ["switch", "computer"]),
        (("input Joe switch", "input Larry computer"), ["computer", "switch"]),
    ):
        with Window(*DUEL, *lines, my_input="switch", against_computer=True, **SMALL) as window:
            window.open_start()
            window.choose("Continue")
            assert not any(isinstance(screen, StartScreen) for screen in window.app.screens)
            assert [thrower.input for thrower in window.view.pairings[0]] == inputs


def test_a_lone_player_is_offered_the_computer_right_after_their_own_throw():
    with Window(*DUEL, "input Larry switch", switches="scan", **SMALL) as window:
        user = SwitchUser(window)
        user.throw("Larry", 1)
        assert user.names[0] == "Let the computer throw for Joe"
        user.press()
        throw_round(user)
        assert window.view.reveal
