"""Ordinary mishaps, met through the real console alone, so that any release can be put to them."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.game.playing import playing
from tests.ui.cli.running import THROWDOWN, json_lines, refusal, throwdown

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody move a file that is open")


@contextmanager
def console(*options):
    """Gives a function that sends a line and returns its answer."""
    command = [*THROWDOWN, "console", "--json", *map(str, options)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def send(line):
            process.stdin.write(f"{line}\n".encode())
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield send


def answers(*lines, options=()):
    return json_lines(throwdown("console", "--json", *options, typed="\n".join(lines).encode()))


def story(path):
    return answers("log 100", options=("--campaign", path))[0]["text"].splitlines()


@pytest.fixture
def path(home):
    return home / "campaigns" / "Saturday.throwdown"


@posix_only
def test_steps_outlast_a_file_that_is_replaced_and_then_deleted(path):
    with console("--campaign", path) as send:
        send("say One.")
        shutil.copy(path, path.with_suffix(".tmp")).replace(path)
        assert "notice" not in send("say Two.")
        path.unlink()
        deleted = send("say Three.")
    assert story(path) == ["One.", "Two.", "Three."]
    assert "saved again" in deleted["notice"]


def test_an_older_version_copied_over_it_leaves_two_histories_and_says_so(path):
    told = [f"Line {number}." for number in range(32)]
    with console("--campaign", path) as send:
        send(f"say {told[0]}")
        older = path.read_bytes()
        for line in told[1:-1]:
            send(f"say {line}")
        path.write_bytes(older)
        assert "Both are kept" in send(f"say {told[-1]}")["notice"]
    assert (story(path), story(path.with_stem("Saturday (older)"))) == (told, told[:1])


@posix_only
def test_no_command_on_the_open_campaign_releases_its_lock(path, tmp_path):
    with console("--campaign", path) as send:
        send("say One.")
        os.link(path, tmp_path / "hard.toml")
        path.with_stem("Alias").symlink_to(path)
        for name in (path, tmp_path / "hard.toml", path.with_stem("Alias")):
            for line in (
                "game rps",
                f"load {name}",
                f"export {name}",
                "game diceless",
                "hero A premade fighter",
            ):
                assert send(line)["ok"] == (str(name) not in line), line
            assert "already exists" in send(f"save A {name}")["error"]
            send("remove A")
        opened = send("campaign open Alias")
        assert "open in another Throwdown" in refusal(throwdown("console", "--campaign", path))
        assert opened["text"] == 'The campaign is "Saturday".'


def test_start_up_opens_the_campaign_played_last(path):
    answers("campaign new Saturday", "say One.")
    for name in ("Saturday - Copy", "._Saturday"):
        shutil.copy(path, path.with_stem(name))
    assert answers("campaign")[0]["text"].splitlines() == [
        "Saturday (open)",
        "My campaign",
        "Saturday - Copy",
    ]


def test_a_damaged_campaign_is_offered_its_copy_and_left_untouched(path):
    answers("campaign new Saturday", "say One.")
    path.write_bytes(damaged := path.read_bytes()[:5000])
    assert "--restore" in refusal(throwdown("console"))
    lines = ("log", "campaign open My campaign", "campaign open Saturday", "campaign restore Saturday", "log")
    first, _, offer, _, again = answers(*lines, options=["--restore"])
    assert first["text"] == again["text"] == "One."
    assert "Saturday (restored)" in first["notice"]
    assert offer["error"].endswith('type: campaign restore "Saturday"')
    assert path.read_bytes() == damaged


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    """Loads some bytes into an empty game of one console."""
    folder = tmp_path_factory.mktemp("typed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THROWDOWN_HOME", str(folder))
        with console() as send:

            def loaded(data, game="rps", more=""):
                (folder / "cast.toml").write_bytes(data)
                send("undo 9")
                send(f"game {game}")
                return send(f"load {folder / 'cast.toml'} {more}")

            yield loaded


def foes(*names):
    return "".join(f'[[foe]]\r\nname = "{name}"\r\nscores = [1, 1, 1]\r\n\r\n' for name in names)


@pytest.mark.parametrize(("name", "encoding"), [("Jiří", "windows-1250"), ("太郎", "cp932")])
@pytest.mark.parametrize("game", ["rps", "diceless"])
def test_a_code_page_is_read_only_when_it_is_named(load, game, name, encoding):
    data = (foes(name) if game == "rps" else f'[[character]]\nname = "{name}"\n').encode(encoding)
    assert all(each in load(data, game)["error"] for each in ("cast.toml, line 2", "UTF-8", "encoding"))
    assert list(load(data, game, f"encoding {encoding}")["state"]["characters"]) == [name]


def test_a_stray_byte_is_refused_by_its_line(load):
    assert "line 5" in load(foes("Zoë").encode() + b"# Bob\x92s")["error"]


def test_a_number_sign_stays_in_an_unquoted_name(load):
    assert list(load(b"[[foe]]\nname = Goblin #2\nscores = 1/1/1")["state"]["characters"]) == ["Goblin #2"]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\r"), ("utf-16-le", "\r\n")])
def test_a_long_script_is_run_from_its_first_line_to_its_last(encoding, line_end):
    lines = ["foe Zoë 1/1/1", *["# " + "and on " * 50] * 60, "foe Иван 1/1/1"]
    _, last = json_lines(throwdown("console", "--json", typed=line_end.join(lines).encode(encoding)))
    assert list(last["state"]["characters"]) == ["Zoë", "Иван"]


def test_a_name_that_looks_the_same_is_the_same():
    assert [each["ok"] for each in answers("hero Ann 2/2/1", "hero A\u200bnn 2/2/1")] == [True, False]


def test_a_mirror_match_is_even_and_shows_its_error():
    *_, odds = answers("foe Reds 2/2/2 x50", "foe Blues 2/2/2 x50", "conflict Reds vs Blues", "odds")
    chances = odds["state"]["odds"]
    assert chances["random"] == pytest.approx((1 - chances["draw"]) / 2)
    assert "give or take" in odds["text"]


def test_the_computer_does_not_repeat_an_undone_throw():
    """By chance alone it would, once in 3 ** 19."""
    replies = answers("game classic", "input Right computer", *["lock Left rock", "throw", "undo"] * 20)
    assert len({reply["state"]["reveal"][0]["sides"][1]["gesture"] for reply in replies[3::3]}) > 1


def test_a_history_kept_beside_a_campaign_off_the_shelf_can_be_opened(tmp_path):
    for name in ("Sat", "Sat (kept)", "Sun"):
        playing(f"say {name}", path=tmp_path / f"{name}.throwdown").close()
    typed = b'campaign\ncampaign open "Sat (kept)"\nlog\n'
    listed, _, log = json_lines(
        throwdown("console", "--json", "--campaign", tmp_path / "Sat.throwdown", typed=typed)
    )
    assert (listed["text"], log["text"]) == ("Sat (open)\nSat (kept)", "Sat (kept)")
