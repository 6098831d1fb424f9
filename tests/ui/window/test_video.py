"""Videos through the real decoder, MediaPipe, rules and window."""

import json
import re

import psutil
import pygame
import pytest

from calibration.profile import PlayerSeat, Profile
from game.core.intents import BY_TOKEN
from game.referee.round_phases import Phase
from tests.ui.window.driving import DUEL, Window
from ui.audio.sound import Cue
from ui.web.overlay.buttons import BUTTONS
from vision.core.seats import grid


def labelled(samples, name):
    return json.loads((samples / f"{name}.json").read_text(encoding="utf-8"))["throws"]


def revealed(window):
    return [side.gesture for result in window.view.reveal for side in result.sides]


def test_a_key_player_beats_a_hand_on_video(samples):
    throws = labelled(samples, "duel")
    beats = [throw["at"] for throw in throws]
    with Window(*DUEL, "input Larry keys", video=samples / "duel.mp4", beats=beats, speed=8) as window:
        for count, key in enumerate("daassa", 1):
            window.press(key)
            window.watch_until(lambda count=count: window.view.throws == count)
            assert revealed(window)[1] == throws[count - 1]["seats"][0]
            assert list(window.app.watch.evidence) == ["Joe"]
        assert window.view.winner == "Larry"


@pytest.mark.parametrize("by_link", [False, True])
def test_an_empty_seat_costs_nothing_and_one_key_enters_the_throw(samples, by_link):
    with Window(*DUEL, video=samples / "empty-seat.mp4", beats=[3]) as window:
        window.watch_until(lambda: window.app.referee.round.phase is Phase.UNREAD)
        assert window.spoken[-1].startswith("No hand was seen for Larry.")
        assert window.view.throws == 0
        if by_link:
            window.referee.submit(BY_TOKEN, BUTTONS["left-rock"])
            window.app.step()
        else:
            window.press("q")
        assert revealed(window) == ["rock", labelled(samples, "empty-seat")[0]["seats"][0]]


def test_three_duels_are_thrown_on_one_countdown(samples):
    names = ("Ann", "Imp", "Bo", "Orc", "Cy", "Rat")
    profile = Profile(seats=tuple(PlayerSeat(s.box, name) for s, name in zip(grid(3, 2), names, strict=True)))
    cast = [f"{kind} {name} 2/2/1" for kind, name in zip(("hero", "foe") * 3, names, strict=True)]
    duels = "conflict Ann, Bo, Cy vs Imp, Orc, Rat duels"
    with Window(*cast, duels, video=samples / "six-seats.mp4", beats=[3], profile=profile) as window:
        window.watch_until(lambda: window.view.throws)
        assert revealed(window) == labelled(samples, "six-seats")[0]["seats"]


def test_raised_fists_start_the_countdown_and_talk_does_not(samples):
    up_s, down_s = json.loads((samples / "hands-free.json").read_text(encoding="utf-8"))["fists_up"]
    with Window(*DUEL, video=samples / "hands-free.mp4") as window:
        clock_s = window.app.camera.supervisor.clock_s
        window.watch_until(lambda: window.app.referee.round.under_way or clock_s() > down_s + 1)
        assert window.app.referee.round.under_way
        assert clock_s() > up_s


def test_a_whole_duel_plays_with_no_beats_given_and_no_key_pressed(samples):
    with Window(*DUEL, video=samples / "duel.mp4", speed=8, own_count=True) as window:
        for count, throw in enumerate(labelled(samples, "duel"), 1):
            window.watch_until(lambda count=count: window.view.throws == count)
            assert revealed(window) == throw["seats"][::-1]
        assert window.view.winner == "Larry"
        assert not {Cue.BEAT, Cue.SHOOT, Cue.PROBLEM} & set(window.cues)


def test_an_own_count_is_offered_at_the_first_round_and_talk_starts_nothing(samples):
    with Window(*DUEL, video=samples / "hands-free.mp4") as window:
        window.watch_until(lambda: "We count for ourselves" in window.labels)
        window.press("0")
        window.watch_until(lambda: window.view.throws or window.referee.round.under_way)
        assert window.app.camera.supervisor.clock_s() > labelled(samples, "hands-free")[0]["at"]
        assert sorted(revealed(window)) == ["paper", "scissors"]
        assert not {"We count for ourselves", "Let the table count"} & set(window.labels)


def test_the_table_says_who_is_still_pumping_and_who_made_no_throw(samples):
    names = ("Ann", "Imp", "Bo", "Orc")
    profile = Profile(seats=tuple(PlayerSeat(s.box, name) for s, name in zip(grid(2, 2), names, strict=True)))
    cast = [f"{kind} {name} 2/2/1" for kind, name in zip(("hero", "foe") * 2, names, strict=True)]
    duels = "conflict Ann, Bo vs Imp, Orc duels"
    with Window(*cast, duels, video=samples / "mixed-table.mp4", beats=[7], profile=profile) as window:
        window.watch_until(lambda: window.referee.round.phase is Phase.UNREAD)
        assert "Waiting for Imp to land." in window.spoken
        assert "Bo and Orc made no throw." in window.referee.round.notice


def test_a_seat_that_takes_held_shapes_needs_no_pump(samples):
    ann, imp, bo, _ = grid(2, 2)
    seats = (PlayerSeat(imp.box, "Larry"), PlayerSeat(bo.box, "Joe", takes_held=True), PlayerSeat(ann.box))
    video = samples / "mixed-table.mp4"
    with Window(*DUEL, video=video, profile=Profile(seats=seats), own_count=True) as window:
        window.watch_until(lambda: window.view.throws or window.referee.round.under_way)
        assert revealed(window) == ["scissors", "rock"]


def test_a_reader_that_dies_mid_countdown_costs_nothing(samples):
    with Window(*DUEL, video=samples / "duel.mp4", beats=[3, 8]) as window:
        window.watch_until(lambda: window.app.referee.round.beats >= 1)
        psutil.Process(window.app.camera.supervisor.pid).kill()
        window.watch_until(lambda: not window.app.camera.supervisor.expecting)
        window.wait(2)  # with no video to follow, the count ends by the table's own clock
        assert "no picture" in window.app.referee.round.notice
        assert window.view.throws == 0
        window.watch_until(lambda: window.view.throws)
        assert revealed(window) == ["rock", "scissors"]


def test_a_real_recording_of_two_hands_is_played(real_hands):
    video = real_hands / "clips" / "two-hands-paper-scissors-b.mp4"
    with Window(*DUEL, video=video, beats=[0.85]) as window:
        window.watch_until(lambda: window.view.throws or window.app.referee.round.phase is Phase.UNREAD)
        assert revealed(window) == ["scissors", "paper"]  # mirrored


def test_a_lone_player_may_throw_anywhere_in_the_picture(real_hands):
    video = real_hands / "clips" / "throw-wall-scissors.mov"
    with Window(*DUEL, "input Joe computer", video=video, beats=[1.3]) as window:
        window.watch_until(lambda: window.view.throws or window.app.referee.round.phase is Phase.UNREAD)
        assert revealed(window)[:1] == ["scissors"]


def test_two_keys_from_the_first_screen_count_down_even_while_the_camera_starts(samples):
    with Window(video=samples / "duel.mp4") as window:
        window.open_start()
        window.press("return", "space")
        assert not window.app.announcer.problem
        window.watch_until(lambda: window.app.referee.round.under_way)
        assert window.app.referee.round.watched == ("Lucky Larry", "Whiskey Joe")


def test_a_late_hand_is_reported_as_a_fact(samples):
    with Window(*DUEL, video=samples / "late-hand.mp4", beats=[3]) as window:
        window.watch_until(lambda: window.view.throws)
        assert re.fullmatch(r"Larry landed 0\.\d s after the rest\.", window.spoken[-1])


def test_redrawing_only_the_picture_gives_the_same_pixels_as_redrawing_everything(samples):
    with Window(*DUEL, video=samples / "duel.mp4", beats=[3]) as window:
        window.watch_until(lambda: window.app.referee.round.beats >= 2)
        before, picture = window.pixels(), window.app.camera.picture()
        window.watch_until(lambda: window.app.camera.picture() is not picture)
        patched = window.pixels()
        window.app.watch.step = lambda **held_still: None
        window.post(pygame.WINDOWEXPOSED)
        assert before != patched == window.pixels()
