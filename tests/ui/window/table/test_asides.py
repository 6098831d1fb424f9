"""What the table says and opens besides the throws: cards, refusals of a key, and the camera's troubles."""

from types import SimpleNamespace

import pytest

from game.core.nodes import Role
from tests.ui.window.driving import DUEL, Window
from tests.ui.window.table.scenes import staged
from ui.window.table.camera_notice import CameraNotice


@pytest.mark.parametrize(("scene", "name"), [("duel", "Joe"), ("band", "Dora"), ("match", "Left")])
def test_a_click_on_a_card_opens_that_character(scene, name):
    with staged(scene) as window:
        window.click(name)
        assert [card.subject.name for card in window.app.screen.page.find(Role.CARD)] == [name]


def test_a_click_on_the_card_of_a_pooled_party_shows_it():
    party = ("hero Ann 2/2/1", "hero Bo 2/2/1", "foe Imp 2/2/2", "conflict party vs Imp pooled")
    with Window(*party) as window:
        window.click(name := window.view.on_stage[0][0])
        assert window.app.screen.page.name == name


def test_a_mouse_player_can_lock_with_the_pointer_on_a_card():
    with Window(*DUEL, "input Larry mouse") as window:
        window.click("Joe")
        assert window.app.at_table and window.view.pairings[0][0].locked


def test_a_click_on_one_of_several_results_tells_it_in_full_and_corrects_it():
    with staged("three-pairs") as window:
        window.click("Imp 3 beats Cy")
        assert "Cy loses 1" in window.app.screen.page.find(Role.NOTE)[0].name
        window.click("Paper")
        assert [side.gesture for side in window.view.reveal[2].sides] == ["paper", "rock"]


@pytest.mark.parametrize("key", ["space", "return"])
@pytest.mark.parametrize("what", ["Imp 3 beats Cy", "Cy"])
def test_the_key_after_a_click_to_read_something_changes_nothing(what, key):
    with staged("three-pairs") as window:
        before = window.view
        window.click(what)
        window.press(key)
        assert window.app.at_table and window.view == before


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ((), "That key corrects a throw, and none is on show."),
        (
            ("lock Larry rock", "lock Joe scissors", "throw"),
            "Larry locked that throw, so there is no call to correct. Undo takes it back.",
        ),
    ],
)
def test_a_correction_key_that_does_nothing_says_why(lines, why):
    with Window(*DUEL, *lines) as window:
        window.press("w")
        assert window.spoken[-1] == why
        assert why in [node.name for node in window.app.table.page.walk()]
        window.press("space")
        assert window.app.announcer.notice == ""


def test_a_missing_camera_is_shown_until_the_table_plays_without_it():
    camera = SimpleNamespace(live=False, starting=False, message="No camera found.")
    notice = CameraNotice(camera)
    with Window(*DUEL) as window:
        assert notice.text(window.referee.round, revealing=False) == "No camera found."
        window.press("a")
        assert notice.text(window.referee.round, revealing=False) == ""
        window.command("throw scissors")
        assert notice.text(window.referee.round, revealing=False) == ""

        camera.live = True
        assert notice.text(window.referee.round, revealing=True) == ""
        camera.live, camera.message = False, "The camera was unplugged."
        assert notice.text(window.referee.round, revealing=True) == ""
        assert notice.text(window.referee.round, revealing=False) == "The camera was unplugged."


def test_a_steps_text_is_shown_once_until_its_throw_and_a_tip_throughout():
    with staged("lesson") as window:
        story = window.view.story
        shown = [node.name for node in window.app.table.page.find(Role.NOTE)]
        assert story.tip in shown and sum(story.text in each for each in shown) == 1
        window.command("throw rock paper")
        shown = [node.name for node in window.app.table.page.find(Role.NOTE)]
        assert window.view.story.tip in shown and story.text not in shown


def test_a_passage_that_is_cut_short_opens_whole():
    with staged("scene", text_percent=200) as window:
        text = " ".join(window.view.story.text.split())
        window.click(text)
        assert " ".join(line.value for line in window.app.screen.buttons) == text


def test_a_contest_conceded_before_any_throw_has_its_verdict_on_the_ribbon():
    with staged("ambush") as window:
        window.command("concede Goblins")
        assert f"The party takes back the ferry. {window.view.verdict}" in [
            node.name for node in window.app.table.page.find(Role.NOTE)
        ]
