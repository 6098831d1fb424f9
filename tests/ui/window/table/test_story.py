"""The story on the table: scenes, pictures, stakes, lines and notes, worked by key and by switch."""

import numpy as np
import pygame
import pytest
from PIL import Image

from game.story.intents import AddLine
from tests.game.playing import player
from tests.ui.window.driving import DUEL, Window
from tests.ui.window.switching import SwitchUser
from tests.ui.window.table import legibility
from ui.audio.sound import Cue

VIOLET = (200, 10, 250)
ADVENTURE = "story for 3 rps"


@pytest.fixture
def letter(tmp_path):
    Image.new("RGB", (300, 400), VIOLET).save(tmp_path / "The letter.png")
    return str(tmp_path / "The letter.png")


def violet_wh(window):
    pixels = pygame.surfarray.array3d(window.devices.window.get_surface())
    near = np.abs(pixels - np.array(VIOLET)).max(axis=2) < 9
    return int(near.any(axis=1).sum()), int(near.any(axis=0).sum())


@pytest.mark.parametrize("key", ["space", "escape", "return"])
def test_a_dropped_picture_is_shown_whole_and_large_until_one_key_puts_it_away(letter, key):
    with Window(*DUEL) as window:
        window.post(pygame.DROPFILE, file=letter)
        width, height = violet_wh(window)
        assert height > 630 and width / height == pytest.approx(3 / 4, abs=0.01)
        assert "Space: Put it away." in window.spoken[-1]
        window.press(key)
        assert window.view.handout is None and window.app.at_table and not window.referee.round.busy


def test_a_switch_puts_a_picture_away_and_finds_it_again_in_the_journal(letter):
    with Window(*DUEL, f'handout "{letter}"', switches="scan") as window:
        user = SwitchUser(window)
        user.choose("Put it away", "Menu", "Story", "Journal")
        assert violet_wh(window)[1] == 72
        user.choose("Handout 1")
        assert violet_wh(window)[1] > 500
        user.choose("Done")
        assert window.app.screen.page.name == "Journal"


def test_a_picture_dropped_on_a_portraits_page_is_that_portrait(letter):
    with Window(*DUEL) as window:
        window.press("m")
        window.choose("Portraits", "Joe")
        window.post(pygame.DROPFILE, file=letter)
        assert window.view.characters["Joe"].portrait and window.view.handout is None


def test_a_dropped_adventure_is_offered_and_anything_else_is_refused(tmp_path):
    with Window(ADVENTURE, f'story save "{tmp_path / "tale.zip"}"', "campaign new Other") as window:
        window.post(pygame.DROPFILE, file=str(tmp_path / "tale.pdf"))
        assert window.spoken[-1].startswith("tale.pdf is of no use here.")
        window.post(pygame.DROPFILE, file=str(tmp_path / "tale.zip"))
        assert window.view.story is None
        window.press("return")
        assert window.view.story.number == 1


@pytest.mark.parametrize("percent", [100, 200])
def test_stakes_the_describer_and_a_players_line_are_shown_with_the_result(percent):
    with Window(*DUEL, "stakes win the last hand", text_percent=percent, motion=False) as window:
        assert "At stake: win the last hand" in legibility.shown(window)
        window.command("throw rock scissors")
        assert window.view.describer.text in legibility.shown(window)
        assert " ".join(window.spoken).count(window.view.describer.text) == 1
        window.referee.submit(player("Larry"), AddLine("Larry", "I turn over the ace."))
        window.app.step()
        shown = legibility.shown(window)
        assert shown.count("Larry: I turn over the ace.") == 1
        assert legibility.faults(window) == []


@pytest.mark.parametrize("percent", [100, 200])
def test_typing_a_line_leaves_the_result_in_sight(percent):
    with Window(*DUEL, "throw rock scissors", text_percent=percent, motion=False) as window:
        ribbon = bytes(pygame.Color(window.app.theme.colours.good)[:3])
        before = window.pixels().count(ribbon)
        window.press("n", "h", "i")
        assert window.app.screen.page.children[0].value == "hi"
        assert window.pixels().count(ribbon) > before / 2 > 10_000


@pytest.mark.parametrize("percent", [100, 200])
@pytest.mark.parametrize("game", ["rps", "diceless"])
def test_every_shipped_scene_can_be_read_whole(game, percent):
    with Window(f"story for 6 {game}", text_percent=percent, motion=False) as window:
        for _ in range(window.view.story.scenes):
            assert " ".join(window.view.story.text.split()) in legibility.shown(window)
            assert legibility.faults(window) == []
            window.app.run_line(
                "scene" if window.view.story.number < window.view.story.scenes else "story end"
            )
            window.app.step()


def test_an_adventures_end_has_its_moment():
    with Window(ADVENTURE, "scene 5") as window:
        window.click("The end")
        assert "The End" in legibility.shown(window) and window.cues[-1] is Cue.VICTORY
        assert any("night" in label for label in window.labels)


def test_the_scene_and_the_notes_have_keys_and_no_habit_reads_the_notes_twice():
    with Window(ADVENTURE, "scene 2", "step") as window:
        window.press("7")
        assert window.view.story.text in window.spoken[-1]
        window.press("escape", "8")
        secret = window.referee.table.bookmark.scene.notes[0]
        assert not any(secret in each for each in window.spoken)
        window.press("2")
        assert secret in window.spoken[-1]
        window.spoken.clear()
        window.press("escape")
        assert window.app.at_table
        window.press("space")
        assert not any(secret in each for each in window.spoken)


@pytest.mark.parametrize("percent", [100, 200])
def test_a_campaign_that_is_opened_again_begins_with_what_happened(percent):
    told = "Larry rides into town. " * 40
    lines = ("campaign new One", *DUEL, f"say {told}", "concede Joe", "campaign new Two")
    with Window(*lines, text_percent=percent) as window:
        window.command("campaign open One")
        edges, read = window.devices.window.get_surface().get_rect(), []
        while not window.app.at_table:
            book = window.app.screen
            notes = [node for node in book.page.children if not node.action]
            assert book.page.name.startswith("Previously"), book.page.name
            assert all(edges.contains(book.places[each]) for each in notes)
            assert all(book.places[each].bottom <= book.places[book.focused].top for each in notes)
            read += [each.name for each in notes]
            window.press("space")
        assert " ".join(read).count("town.") == 40
