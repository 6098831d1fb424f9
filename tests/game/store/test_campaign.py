import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from game.core.errors import Refusal
from game.store.campaign import Campaign
from game.store.database import FORMAT_VERSION
from tests.game.playing import playing
from tests.game.rulesets.rps.tables import due, refusal, scores
from tools.bench_campaign import kill_once

KEPT = Path(__file__).parents[1] / "kept" / "campaign-v1.throwdown"
NOBODY = 65534
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "Tuesday.throwdown"
    playing("showdown", "throw s p", "lock joe rock", path=path).close()
    return path


def refused_untouched(path):
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        Campaign(path)
    assert path.read_bytes() == before
    assert path.name in str(caught.value)
    return str(caught.value)


def alter(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


def test_starting_again_resumes_mid_conflict_with_its_locks(path):
    with closing(playing("throw paper", path=path)) as referee:
        assert scores(referee, "Whiskey Joe") == (0, 0, 2)


def test_undo_and_redo_go_any_distance_across_restarts(path):
    with closing(playing(path=path)) as referee:
        latest = referee.table
        assert not referee.run("undo 99").view.characters
    with closing(playing(path=path)) as referee:
        assert not referee.view.characters
        referee.run("redo 99")
        assert referee.table == latest


def test_a_new_step_replaces_what_could_be_redone(path):
    playing("undo", "throw r r", path=path).close()
    with closing(playing(path=path)) as referee:
        assert "nothing to redo" in refusal(referee, "redo")


def test_every_step_of_the_kept_sample_opens_and_play_goes_on(tmp_path):
    with closing(playing(path=Path(shutil.copy(KEPT, tmp_path)))) as referee:
        steps = [referee.campaign.read(number) for number in range(referee.campaign.last + 1)]
        assert {step.table.view().game for step in steps} == {"rps", "classic"}
        assert due(referee) == [("Zoë", "Goblin 1"), ("Lucky Larry", "Goblin 2")]
        assert (scores(referee, "Zoë"), scores(referee, "Lucky Larry")) == ((3, 2, 1), (2, 2, 1))
        assert referee.run("redo").view.reveal[0].headline == "Charm disarms Grit"
        assert referee.run("game classic").view.winner == "Ann"


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_process_has_saved_every_step_it_acknowledged(tmp_path, seed):
    outcome = kill_once(tmp_path / "killed.throwdown", Random(seed), after_s=0.05, from_first_reply=True)
    assert outcome.acknowledged > 0
    assert outcome.intact


def test_a_second_copy_is_refused_and_the_first_plays_on(path):
    with closing(playing(path=path)) as first:
        assert "open in another Throwdown" in refused_untouched(path)
        first.run("throw paper")
    with closing(playing(path=path)) as second:
        assert second.view.throws == 2


def test_a_newer_file_is_left_alone(path):
    alter(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    assert "newer Throwdown" in refused_untouched(path)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1],
        lambda data: data[:100],
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: b"\n",
        lambda data: b"My notes about the campaign.\n" * 100,
    ],
    ids=["half", "last byte gone", "header only", "zeroed", "one byte", "text"],
)
def test_a_damaged_file_is_left_alone(path, spoil):
    path.write_bytes(spoil(path.read_bytes()))
    assert "damaged" in refused_untouched(path)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE steps SET state = x'00', draft = NULL",
        "UPDATE steps SET draft = x'00'",
        "DELETE FROM about",
        "DELETE FROM head",
        "UPDATE head SET number = 9",
        "UPDATE head SET open_s = 'x'",
        "DROP TABLE steps",
    ],
)
def test_damage_inside_the_tables_is_found(path, statement):
    alter(path, statement)
    assert "damaged" in refused_untouched(path)


def test_damage_to_an_old_step_refuses_only_the_undo(path):
    alter(path, "UPDATE steps SET state = x'00' WHERE number = 1")
    with closing(playing(path=path)) as referee:
        assert "damaged" in refusal(referee, "undo")
        assert referee.run("throw paper").view.throws == 2


def test_another_programs_database_is_left_alone(tmp_path):
    alter(tmp_path / "recipes.db", "CREATE TABLE recipes (name)")
    assert "not a Throwdown campaign" in refused_untouched(tmp_path / "recipes.db")


def test_a_folder_is_not_a_campaign(tmp_path):
    with pytest.raises(Refusal, match="is a folder"):
        Campaign(tmp_path)


@contextmanager
def disk_full_at(size_bytes):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix_only
@pytest.mark.parametrize("room", ["none", "for the journal only"])
def test_a_full_disk_refuses_the_step_and_play_goes_on_once_there_is_room(path, room):
    story = "say " + "Long story. " * 300
    with closing(playing(*[story] * 8, path=path)) as referee:
        before = path.read_bytes()
        with disk_full_at(0 if room == "none" else len(before)):
            message = refusal(referee, story)
        assert "disk is full" in message
        assert path.read_bytes() == before
        referee.run("throw paper")
    with closing(playing(path=path)) as referee:
        assert (referee.campaign.number, referee.view.throws) == (11, 2)


@contextmanager
def read_only_copy(path, file_mode):
    """Permissions do not bind root, so root steps down for the while."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(path, folder))
        copy.chmod(file_mode)
        copy.parent.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or NOBODY)
        try:
            yield copy
        finally:
            os.seteuid(user)


@posix_only
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_folder_is_reported_before_play_begins(path, file_mode):
    with read_only_copy(path, file_mode) as copy:
        assert "read-only" in refused_untouched(copy)
        with pytest.raises(Refusal, match="read-only"):
            Campaign(copy.with_name("new.throwdown"))


def test_campaigns_are_started_listed_and_opened(path):
    with closing(playing("campaign new Friday Night", path=path)) as referee:
        assert not referee.view.characters
        assert referee.run("campaign").text == "Friday Night (open)\nTuesday"
        assert "already a campaign" in refusal(referee, "campaign new tuesday")
        assert "cannot be a file name" in refusal(referee, "campaign new ../out")
        assert "too long" in refusal(referee, "campaign new " + "🎲" * 60)
        assert referee.run("campaign open tuesday").view.throws == 1
