"""What sync tools and file managers do to a campaign, open or closed."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from game.core.errors import Refusal
from game.kit.files import Files
from game.play.table import Table
from game.store.campaign import Campaign, Step
from game.store.copies import KEPT
from game.store.database import Damaged
from game.store.restoring import Restorable, open_campaign, restore
from game.store.shelf import Shelf

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody move a file that is open")


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "campaigns")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "synced" / "Saturday.throwdown"


@pytest.fixture
def campaign(path, shelf):
    with closing(Campaign(path, shelf)) as campaign:
        yield play(campaign, "ab")


def play(campaign, labels):
    for label in labels:
        campaign.append([Step(label, (), Table())], campaign.open_s + 1)
    return campaign


def history(path):
    with closing(Campaign(path)) as campaign:
        return "".join(campaign.read(number).label for number in range(campaign.number + 1))


def histories(folder):
    return {path.stem: history(path) for path in folder.glob("*.throwdown")}


def replace(path, data):
    path.with_suffix(".tmp").write_bytes(data)
    path.with_suffix(".tmp").replace(path)


def overwrite(path, data):
    path.write_bytes(data)


def overwrite_unseen(path, data):
    """As on a disk whose clock is too coarse to show it."""
    before = path.stat()
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


WAYS = [pytest.param(replace, marks=posix_only), overwrite, overwrite_unseen]


def played_elsewhere(path, labels):
    other = path.parent.parent / "laptop.db"
    other.write_bytes(path.read_bytes())
    play(Campaign(other), labels).close()
    return other.read_bytes()


def is_locked(path):
    """Asked of another process, since a process never meets its own POSIX lock."""
    code = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN EXCLUSIVE')"
    return b"locked" in subprocess.run([sys.executable, "-c", code, path], capture_output=True).stderr


@pytest.mark.parametrize("put", WAYS)
def test_a_file_replaced_by_itself_is_played_on_without_a_word(campaign, path, put):
    put(path, path.read_bytes())
    play(campaign, "cd").close()
    assert (histories(path.parent), campaign.notices) == ({"Saturday": "abcd"}, [])


@posix_only
def test_the_replacement_is_locked_in_its_turn(campaign, path):
    replace(path, path.read_bytes())
    play(campaign, "c")
    assert is_locked(path)


@pytest.mark.parametrize("put", WAYS)
@pytest.mark.parametrize("since", ["c", "c" * 30, "c" * 300], ids=len)
def test_an_older_version_is_set_aside(campaign, path, put, since):
    older = path.read_bytes()
    play(campaign, since)
    put(path, older)
    play(campaign, "d").close()
    assert histories(path.parent) == {"Saturday": f"ab{since}d", "Saturday (older)": "ab"}
    assert "Both are kept" in campaign.notices[0]


@pytest.mark.parametrize("put", WAYS)
def test_another_history_is_left_and_play_moves_to_a_new_file(campaign, path, shelf, put):
    theirs = played_elsewhere(path, "xy")
    play(campaign, "c")
    put(path, theirs)
    play(campaign, "d").close()
    assert path.read_bytes() == theirs
    assert (campaign.name, len(campaign.notices)) == ("Saturday (kept)", 1)
    with closing(Campaign(path, shelf)) as again:
        assert not again.notices
    assert histories(path.parent) == {"Saturday": "abxy", "Saturday (kept)": "abcd"}


@pytest.mark.parametrize("rubbish", [b"", b"half a download", bytes(8192)], ids=len)
def test_rubbish_in_its_place_is_set_aside(campaign, path, rubbish):
    overwrite(path, rubbish)
    play(campaign, "c").close()
    assert history(path) == "abc"
    assert [each.read_bytes() for each in path.parent.glob("Saturday (*")] == [rubbish]


@posix_only
@pytest.mark.parametrize(
    "mishap",
    [
        lambda path: path.unlink(),
        lambda path: path.rename(path.with_name("moved")),
        lambda path: path.parent.rename(path.parent.with_name("moved")),
        lambda path: shutil.rmtree(path.parent),
        lambda path: shutil.rmtree(path.parent.parent),
    ],
    ids=["deleted", "moved", "folder moved", "folder deleted", "spare copies deleted too"],
)
def test_a_file_that_is_gone_is_saved_again(campaign, path, shelf, mishap):
    mishap(path)
    play(campaign, "c").close()
    assert history(path) == "abc"
    assert histories(shelf.copies_of(path)) == {str(date.today()): "abc"}
    assert campaign.notices == [
        '"Saturday" was moved or deleted while open. It is saved again, with every step.'
    ]


@posix_only
def test_a_folder_that_cannot_come_back_sends_the_campaign_to_the_shelf(campaign, path, shelf):
    shutil.rmtree(path.parent)
    path.parent.touch()
    play(campaign, "c").close()
    assert history(shelf.latest()) == "abc"
    assert '"Saturday (kept)", in the list of campaigns' in campaign.notices[0]


@pytest.mark.parametrize("emptied", [False, True])
def test_steps_that_a_closed_file_has_lost_come_back_once(campaign, path, shelf, emptied):
    older = b"" if emptied else path.read_bytes()
    play(campaign, "c").close()
    overwrite(path, older)
    for notices in (1, 0):
        with closing(Campaign(path, shelf)) as again:
            assert len(again.notices) == notices
    assert histories(path.parent) == {"Saturday": "" if emptied else "ab", "Saturday (kept)": "abc"}


def test_a_campaign_carried_on_elsewhere_opens_without_a_word(campaign, path, shelf):
    campaign.close()
    replace(path, played_elsewhere(path, "xy"))
    with closing(Campaign(path, shelf)) as again:
        assert (again.number, again.notices) == (4, [])


def test_a_new_campaign_does_not_wipe_the_copy_of_a_deleted_one(campaign, path, shelf):
    campaign.close()
    path.unlink()
    with closing(play(Campaign(path, shelf), "z")) as new:
        assert "last (deleted).throwdown" in new.notices[0]
    assert histories(shelf.copies_of(path)) == {"last (deleted)": "ab", str(date.today()): "z"}


@posix_only
@pytest.mark.parametrize("link", [os.link, os.symlink, None])
def test_no_way_of_naming_the_open_file_releases_its_lock(campaign, path, shelf, link):
    alias = shelf.path("Alias") if link else path.parent / ".." / "synced" / path.name
    if link:
        link(path, alias)
    with pytest.raises(Refusal, match="is the open campaign"):
        Files().read_text(str(alias))
    with pytest.raises(Refusal, match="already exists"):
        Files().write(str(alias), "text")
    with pytest.raises(Refusal, match="is open"):
        open_campaign(alias, shelf, "")
    shelf.names()
    play(campaign, "c")
    assert campaign.is_at(alias)
    assert is_locked(path)


def test_the_campaign_played_last_comes_before_any_newer_file(shelf):
    for name in ("Saturday - Copy", "Friday", "Saturday"):
        play(Campaign(shelf.path(name), shelf), "a").close()
    os.utime(shelf.path("Saturday"), (1, 1))
    shelf.path("._Saturday").write_bytes(bytes(4096))
    assert shelf.names() == ["Saturday", "Friday", "Saturday - Copy"]
    assert (shelf.folder / "last-played.json").read_text(
        encoding="utf-8"
    ) == '{"version":1,"name":"Saturday"}'


@pytest.mark.parametrize("copy", ["Saturday - Copy", "Saturday copy 2", "Saturday (1)", "._Saturday"])
def test_with_no_note_of_the_last_played_a_duplicate_still_loses(shelf, copy):
    play(Campaign(shelf.path("Saturday")), "a").close()
    os.utime(shelf.path("Saturday"), (1, 1))
    shutil.copy(shelf.path("Saturday"), shelf.path(copy))
    assert shelf.latest() == shelf.path("Saturday")


def test_only_a_few_days_of_copies_are_kept(campaign, path, shelf):
    campaign.close()
    folder = shelf.copies_of(path)
    for day in range(1, 10):
        shutil.copy(path, folder / f"2020-01-0{day}.throwdown")
    Campaign(path, shelf).close()
    assert sorted(histories(folder))[0] == f"2020-01-0{11 - KEPT}"
    assert len(histories(folder)) == KEPT


def test_a_damaged_campaign_is_offered_its_latest_good_copy(campaign, path, shelf):
    campaign.close()
    damaged = path.read_bytes()[:5000]
    path.write_bytes(damaged)
    with pytest.raises(Restorable, match=f"good copy from {date.today()}, with 2 steps"):
        open_campaign(path, shelf, "")
    for label in "cd":  # the damaged file is met again, and the restored one carries on
        play(restore(path, shelf), label).close()
    assert history(path.with_stem("Saturday (restored)")) == "abcd"
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:5000], lambda data: data[:12248] + bytes(40) + data[12288:]]
)
def test_a_damaged_copy_is_passed_over(campaign, path, shelf, spoil):
    campaign.close()
    shutil.copy(path, shelf.copies_of(path) / "2020-01-01.throwdown")
    for each in (path, shelf.copies_of(path) / f"{date.today()}.throwdown"):
        each.write_bytes(spoil(each.read_bytes()))
    with pytest.raises(Restorable, match="2020-01-01"):
        open_campaign(path, shelf, "")


def test_with_no_copy_the_damage_is_reported_as_it_is(path, shelf):
    path.parent.mkdir()
    path.write_text("My notes", encoding="utf-8")
    with pytest.raises(Damaged):
        open_campaign(path, shelf, "")
    with pytest.raises(Refusal, match="no good copy"):
        restore(path, shelf)


def test_play_goes_on_where_no_copy_can_be_kept_and_says_so_once(path, shelf):
    shelf.folder.touch()
    with closing(play(Campaign(path, shelf), "abc")) as campaign:
        assert len(campaign.notices) == 1
    assert history(path) == "abc"
