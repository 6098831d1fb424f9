"""Campaigns as each format stored them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from game.core.intents import GMS_SCREEN
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from tests.game.playing import playing

KEPT = Path(__file__).parents[1] / "kept"
SAMPLES = sorted(Path(__file__).parents[1].rglob("*.throwdown"))


@pytest.fixture
def referee(tmp_path):
    with closing(playing(path=Path(shutil.copy(KEPT / "campaign-v2-people.throwdown", tmp_path)))) as opened:
        yield opened


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_undo_and_redo_reach_every_step_of_every_sample(sample, tmp_path):
    with closing(playing(path=Path(shutil.copy(sample, tmp_path)))) as referee:
        view, log, steps = referee.view, referee.run("log 999").text, referee.info.steps
        for line in ["undo"] * steps + ["redo"] * steps:
            referee.run(line)
        assert steps and (referee.view, referee.run("log 999").text) == (view, log)


def test_people_portraits_locks_and_secrets_are_as_they_were(referee, tmp_path):
    people = [(each.name, each.colour, each.characters) for each in referee.view.people]
    assert people == [("Cy", "pink", ("Bo",)), ("Annie", "orange", ("Annie",)), ("GM", "grey", ("Ogre",))]
    assert referee.picture(referee.view.characters["Annie"].portrait)
    assert referee.run("throw rock").view.reveal[0].sides[0].gesture == "paper"
    assert "Spy" not in referee.run("log 99").text and "mayor" not in referee.run("log 99").text
    assert "The spy is the mayor." in referee.run("log 99", GMS_SCREEN).text
    assert [each.name for each in tmp_path.glob("*.bak")] == ["campaign-v2-people (format 2).bak"]


def test_a_person_is_the_same_on_both_sides_of_an_old_renaming(referee):
    referee.guests.invite(annie := referee.guests.called("Annie"))
    referee.run("undo 9")
    assert referee.guests.actor_for(annie).characters == {"Ann"}
    assert referee.view.characters["Ann"].portrait


def test_an_old_throw_can_be_corrected_past_its_story_and_its_lock(referee):
    assert referee.run("correct Ogre paper").view.characters["Annie"].scores == (1, 2, 1)
    assert not referee.view.pairings[0][0].locked
    assert "Annie swings first." in referee.run("log").text


def test_an_npcs_old_sheet_leaves_the_log_once_the_gm_has_a_screen(referee):
    referee.run("game diceless")
    assert "Lazy" in referee.run("log 99").text
    referee.gm_screen = True
    assert "Lazy" not in referee.run("log 99").text


def test_an_old_spare_copy_is_not_taken_for_a_lost_history(tmp_path):
    path, shelf = Path(shutil.copy(KEPT / "campaign-v2-people.throwdown", tmp_path)), Shelf(tmp_path)
    shelf.copies_of(path).mkdir(parents=True)
    shutil.copy(path, shelf.copies_of(path) / "2020-01-01.throwdown")
    with closing(Campaign(path, shelf)) as campaign:
        assert (campaign.notices, campaign.was_upgraded, shelf.names()) == ([], True, [path.stem])


def test_the_sample_of_format_3_has_its_draft_its_adventure_and_its_replaced_steps(tmp_path):
    with closing(playing(path=Path(shutil.copy(KEPT / "campaign-v3.throwdown", tmp_path)))) as referee:
        assert (referee.view.story.title, referee.view.stakes) == ("The Toll", "Ann crosses the bridge")
        assert referee.run("throw scissors").view.reveal[0].sides[0].gesture == "rock"
        assert referee.run("redo replaced").text.startswith("1: 2 steps")
        assert not list(tmp_path.glob("*.bak"))
