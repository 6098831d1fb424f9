"""Switches, gamepads, mice, secrecy, contrast and large text."""

import pygame
import pytest

from game.core.gestures import Gesture
from game.core.intents import GMS_SCREEN
from tests.ui.window.driving import DUEL, Window
from ui.looks.look import look_for
from ui.window.drawing import canvas
from ui.window.drawing.theme import Theme, Type
from ui.window.shell.keys import Key, Keymap

WAYS = {
    "keys": lambda window, shape: window.press("asd"[shape]),
    "mouse": lambda window, shape: window.post(pygame.MOUSEBUTTONDOWN, button=shape + 1, pos=(640, 300)),
    "gamepad": lambda window, shape: window.post(pygame.JOYBUTTONDOWN, instance_id=0, button=shape),
    "switch": lambda window, shape: window.press(*["return"] * (shape + 1)),
}


def outputs_before_the_reveal(choose, *lines):
    """Every frame, word and sound from the choice to the last beat, and then what was revealed."""
    with Window(*DUEL, "lock Joe rock", *lines, count_once_locked=True) as window:
        choose(window)
        frames = []
        while not window.view.reveal:
            before = (hash(window.pixels()), window.view, tuple(window.spoken), tuple(window.cues))
            frames.append((*before, tuple(window.app.history), window.referee.undoes(GMS_SCREEN)))
            window.wait(0.25)
            assert len(frames) < 40
        return frames, window.view.reveal[0].sides[0].gesture


@pytest.mark.parametrize("way", WAYS)
def test_no_output_depends_on_the_locked_shape(way):
    runs = [
        outputs_before_the_reveal(lambda window, s=shape: WAYS[way](window, s), f"input Larry {way}")
        for shape in range(3)
    ]
    assert runs[0][0] == runs[1][0] == runs[2][0]
    assert [revealed for _, revealed in runs] == list(Gesture)


def test_the_command_bar_hides_a_lock_while_it_is_typed():
    typing = set()

    def lock(window, shape):
        window.press("/")
        window.type(f"LOCK larry {shape}")
        typing.add(window.pixels())
        window.press("return")

    runs = [outputs_before_the_reveal(lambda window, s=shape: lock(window, s))[0] for shape in Gesture]
    assert runs[0] == runs[1] == runs[2]
    assert len(typing) == 1


def test_one_switch_plays_a_conflict_to_its_end_and_goes_on():
    with Window(my_input="switch", against_computer=True) as window:
        window.open_start()
        window.press("return")
        for _ in range(60):
            if window.view.verdict:
                break
            live = window.view.pairings[0][0].live
            window.press(*["return"] * (live[-1].position + 1 if len(live) > 1 else 1))
            window.wait(2, step_s=0.5)
            window.press("return")
            window.wait(2.5, step_s=0.5)
        assert window.view.verdict
        for _ in range(2):  # a defeated hero's fate may come first
            window.press(*["return"] * (not window.view.pairings))
        assert window.view.pairings and not window.view.verdict


def test_a_switch_can_have_no_time_limit():
    with Window(*DUEL, "input Larry switch", switch_pause_s=0) as window:
        window.press("return")
        window.wait(3600, step_s=600)
        window.press("return", "return", "return", "return", "space", "j", "space")
        window.wait(2.5)
        assert window.view.reveal[0].sides[0].gesture is Gesture.PAPER


def test_a_bouncing_switch_counts_once():
    with Window(
        *DUEL, "input Larry switch", "lock Joe rock", repeat_guard_s=0.5, count_once_locked=True
    ) as window:
        window.press("return", "return", "return")
        window.wait(5)
        assert window.view.reveal[0].sides[0].gesture is Gesture.ROCK


def test_two_switches_are_two_players():
    with Window(*DUEL, "input Larry switch", "input Joe switch", count_once_locked=True) as window:
        window.press("return", "b", "b", "b")
        window.wait(5)
        assert [side.gesture for side in window.view.reveal[0].sides] == ["rock", "scissors"]


def test_an_exhausted_choice_is_refused_and_the_next_is_as_hidden_as_ever():
    def choose(window, key):
        window.press("s")
        assert window.app.announcer.notice == "Larry cannot throw an exhausted attribute. Choose another."
        window.press(key)

    lines = ("set Larry 1/0/1",)
    rock, scissors = (outputs_before_the_reveal(lambda w, k=key: choose(w, k), *lines) for key in "ad")
    assert rock[0] == scissors[0]


def test_an_input_changes_mid_conflict_by_keys():
    with Window(*DUEL, "throw rock scissors") as window:
        window.press("p")
        window.choose("Joe", "Computer: learner")
        assert window.view.pairings[0][1].locked
        assert window.scores("Joe") == (1, 1, 1)


def test_the_state_is_read_out_and_repeated():
    with Window(*DUEL) as window:
        window.press("t")
        assert "Aim 2 of 2" in window.spoken[-1]
        window.press("r")
        assert window.spoken[-1] == window.spoken[-2]


def test_a_key_is_changed_from_the_help_sheet_and_kept():
    with Window(*DUEL) as window:
        window.press("h", "return")
        window.choose("Left side: lock rock")
        window.press("z", "escape")
    with Window(*DUEL) as window:
        window.press("z")
        assert window.view.pairings[0][0].locked
        window.press("a")  # undo took the place that was freed
        assert not window.view.pairings


def test_keys_are_places_so_another_layout_plays_alike():
    with Window(*DUEL) as window:
        window.post(pygame.KEYDOWN, key=0x444, scancode=pygame.KSCAN_A, mod=0)  # Cyrillic ef
        assert window.view.pairings[0][0].locked


def test_no_two_actions_share_a_key():
    keymap = Keymap({})
    assert [keymap.key_at(key.value[0]) for key in Key] == list(Key)


@pytest.mark.parametrize(
    "words", ["Lucky Larry " * 9, "W" * 60, "李小龙" * 20, "a\u0301 محمد علي 🎲", "\u200d"]
)
@pytest.mark.parametrize("kind", [Type.SMALL, Type.HEADING])
def test_text_wraps_to_its_width_at_double_size(words, kind):
    pygame.font.init()
    theme = Theme.fitting((1280, 720), look_for(theme="contrast"), 200)
    assert canvas.text(theme, words, kind, width=300).get_width() <= 300


def test_the_smallest_text_reads_from_a_sofa():
    theme = Theme.fitting((1920, 1080), look_for(), 100)
    assert min(theme.text_px(kind.value[1]) for kind in Type) >= 26


@pytest.mark.parametrize(("motion", "moves"), [(True, True), (False, False)])
def test_reduced_motion_shows_a_reveal_at_rest(motion, moves):
    with Window(*DUEL, motion=motion) as window:
        window.command("throw rock scissors")
        first = window.pixels()
        window.wait(0.3, step_s=0.1)
        assert (window.pixels() != first) == moves


def test_a_switch_is_never_led_into_a_menu():
    lines = ("game diceless", "hero G premade fighter", "input G switch", "act G difficulty 2", "throw p s")
    with Window(*lines) as window:
        window.press("return", "return", "return")
        assert window.app.screen is window.app.table
        assert not window.referee.round.revealing


def test_a_quick_start_follows_the_settings_both_ways():
    with Window("showdown", "input Joe computer", "input Larry switch") as window:
        window.open_start()
        window.choose("Choose a game", "RPS-RPG", "Quick start")
        assert [thrower.input for thrower in window.view.pairings[0]] == ["hand", "hand"]
