import os

import pytest

from tests.ui.cli.running import json_lines, refusal, throwdown

DUEL = b'genre western\nhero "Lucky Larry" 2/2/1\nfoe Goblin 1/1/1 x5\nconflict "Lucky Larry" vs Goblin\n'


def test_a_json_line_answers_each_command_and_a_refusal_does_not_end_it():
    lines = json_lines(
        throwdown("console", "--json", typed=b"state\nnonsense\n" + DUEL + b"throw rock scissors")
    )
    assert [line["ok"] for line in lines] == [True, False, True, True, True, True, True]
    assert lines[0]["state"]["characters"] == {}
    assert set(lines[1]) == {"ok", "error"}
    assert lines[-1]["state"]["characters"]["Goblin"]["scores"] == [5, 5, 4]
    assert "Aim outguns Speed" in lines[-1]["text"]


def test_starting_again_resumes_and_undoes(tmp_path):
    arguments = ("console", "--json", "--campaign", tmp_path / "ça va.db")
    throwdown(*arguments, typed=DUEL + b"throw rock scissors\n")
    resumed, undone = json_lines(throwdown(*arguments, typed=b"state\nundo\n"))
    assert resumed["state"]["characters"]["Goblin"]["scores"] == [5, 5, 4]
    assert undone["state"]["characters"]["Goblin"]["scores"] == [5, 5, 5]


def test_a_script_saved_on_windows_works_like_a_clean_one():
    typed = b"\xef\xbb\xbf# The party\r\n\r\n  HERO  Zo\xc3\xab  2/2/1 \r\nhero Ren\xc3\xa9 3/1/1\r\n"
    assert list(json_lines(throwdown("console", "--json", typed=typed))[-1]["state"]["characters"]) == [
        "Zoë",
        "René",
    ]


def test_an_endless_line_and_an_escape_code_are_each_refused_once():
    typed = b"say " + b"a" * 3_000_000 + b"\nhero \x1b[2J 2/2/1\nstate\n"
    assert [line["ok"] for line in json_lines(throwdown("console", "--json", typed=typed))] == [
        False,
        False,
        True,
    ]


def test_plain_output_suits_a_braille_display_and_any_terminal():
    typed = DUEL + "throw rock scissors\nstate\nhelp\nhero 李 2/2/1\n".encode()
    done = throwdown("console", typed=typed, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    lines = done.stdout.decode("ascii").splitlines()
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Aim outguns Speed." in lines
    assert max(map(len, lines)) <= 120


def test_a_folder_is_not_a_campaign(tmp_path):
    assert "--campaign" in refusal(throwdown("console", "--campaign", tmp_path))


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-16", "\r\n"), ("utf-8", "\r")])
def test_a_script_in_utf16_or_with_old_line_ends_works_too(encoding, line_end):
    typed = f"hero Zoë 2/2/1{line_end}hero 李 3/1/1{line_end}".encode(encoding)
    assert list(json_lines(throwdown("console", "--json", typed=typed))[-1]["state"]["characters"]) == [
        "Zoë",
        "李",
    ]
