"""Sitting down, in the real window, with a rendered picture of raised hands as the camera."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.profile import PlayerSeat, Profile
from game.core.errors import Refusal
from game.core.intents import Actor
from game.pages import tonight
from game.referee.round_intents import SitDown
from tests.ui.window.driving import Window
from tools.render.catalogue import SCENES
from tools.render.frames import frames
from tools.render.motion import Keyframe
from vision.capture.source import Source
from vision.core.seats import grid

FRIENDS = ["Sam", "Zoë", "Kit", "Lee", "Mo"]
GM_PAGE = Actor(gm=True, private=True)


def hands_up(folder, *seats):
    """Of a table of six, these hold up an open hand."""
    table = SCENES["six-seats"]
    keys = (Keyframe(0, "open", 0.8), Keyframe(9, "open", 0.8))
    still = next(frames(replace(table, arms=tuple(replace(table.arms[n], keys=keys) for n in seats))))
    video = cv2.VideoWriter(str(folder / "up.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, table.size_px)
    for grain in np.random.default_rng(0).integers(0, 4, (5, *still.shape), np.uint8):
        video.write(cv2.add(still[..., ::-1].copy(), grain))
    video.release()
    return Source(str(folder / "up.avi"), loop=True, speed=4)


@pytest.fixture
def window():
    strangers = Profile(seats=tuple(PlayerSeat(each.box, f"Guest {each.box}") for each in grid(2, 1)))
    with Window(profile=strangers) as opened:
        yield opened


def test_eight_keys_besides_names_seat_five_friends_and_their_gm_and_begin_play(window, tmp_path):
    window.app.camera.start(hands_up(tmp_path, *range(6)))
    window.open_start()
    window.watch_until(lambda: "Name 6 raised hands" in window.labels)
    window.press("1")
    for name in (*FRIENDS, "gm"):
        window.type(name)
        window.press("return")
    people = window.view.people
    assert [(each.name, len(each.characters)) for each in people] == [*((n, 1) for n in FRIENDS), ("GM", 0)]
    assert list(window.referee.round.room.seats) == [*FRIENDS, "GM"]
    assert window.app.screen.focused.name == "Begin"
    window.press("space")
    assert (window.app.at_table, len(window.view.people)) == (True, 6)
    window.referee.run("foe Imp 2/2/2")
    window.referee.run("conflict party vs Imp together")
    assert sorted(window.app.watch.seating.numbers.values()) == list(range(6))


def test_raised_hands_are_no_longer_offered_once_the_picture_is_gone(window, tmp_path):
    window.app.camera.start(hands_up(tmp_path, 0, 2))
    window.open_start()
    window.watch_until(lambda: "Name 2 raised hands" in window.labels)
    window.app.camera.start(Source(str(tmp_path / "gone.avi")))
    window.watch_until(lambda: not window.app.camera.live and not window.app.camera.starting)
    window.watch_until(lambda: "Name 2 raised hands" not in window.labels)
    with pytest.raises(Refusal, match="no longer up"):
        window.referee.submit(GM_PAGE, SitDown("Ann", hand=1))
    assert [each.name for each in window.view.people] == ["GM"]


def test_a_hand_with_no_seat_is_offered_one_when_its_player_is_due(window, tmp_path):
    for line in ("hero Ann 2/2/1", "hero Bo 2/2/1", "foe Imp 2/2/2", "conflict party vs Imp together"):
        window.referee.run(line)
    ann, imp = (PlayerSeat(each.box, name) for each, name in zip(grid(2, 1), ("Ann", "GM"), strict=True))
    window.app.camera.profile = Profile(
        seats=(replace(ann, wrist=(0.1, 0.8)), replace(imp, wrist=(0.9, 0.8)))
    )
    window.app.camera.start(hands_up(tmp_path, 4))
    window.watch_until(lambda: window.referee.round.offers)
    assert window.referee.round.notice == "The camera has no seat for Bo."
    window.app.perform(window.referee.round.offers[0].action)
    assert window.referee.round.notice == "Bo, hold up an open hand where you will throw."
    window.watch_until(lambda: "Bo" in window.referee.round.watched)
    assert "Bo has a seat: bottom middle." in window.spoken
    assert sorted(window.app.watch.seating.numbers.values()) == [0, 1, 2]


def test_the_gms_page_adds_a_player_marks_them_away_and_brings_them_back(window):
    referee = window.referee

    def take(place, name):
        return next(each for each in referee.page(GM_PAGE, place).controls if each.name == name)

    def home(state):
        return tonight.page(referee, lambda person: True, state)

    referee.submit(GM_PAGE, take(home, "Add a player").action.answer("Sam").intent)
    [hero] = referee.view.characters
    for expected in ("Away", "By phone"):
        referee.submit(GM_PAGE, take(take(home, "Sam").action.place, "Away tonight").action.intent)
        assert take(home, "Sam").value == f"{hero}. {expected}"


def test_the_key_for_naming_hands_starts_no_search_when_none_is_up(window):
    window.open_start()
    window.press("1")
    assert (window.app.announcer.notice, window.labels[0]) == ("No camera is on yet.", "Quick start")
