import gzip
import json
import socket
from contextlib import closing

import pytest

from tests.game.playing import playing
from tests.ui.web.overlay.serving import PATIENCE_S, UPGRADE, ask, bearer, command, fetch, press, token_of
from ui.host.json_lines import json_line
from ui.web import answers, inbox

ELSEWHERE = "https://elsewhere.example"


def thrown(referee):
    return [side.gesture for side in referee.view.reveal[0].sides]


def test_state_and_commands_answer_as_the_console_does(overlay, referee):
    answer = command(overlay, "throw scissors paper\r\n")
    assert answer.status == 200
    assert answer.json["ok"] and "Bandit throws paper" in answer.json["text"]
    state = json.loads(json_line(referee.run("state")))["state"]
    assert answer.json["state"] == ask(overlay, "/state").json == state
    assert state["characters"]["Bandit"]["scores"] == [1, 0, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_command_is_read_however_a_shell_encoded_it(overlay, encoding):
    assert "Zoë" in command(overlay, "foe Zoë 1/1/1".encode(encoding)).json["state"]["characters"]


def test_a_code_page_is_read_only_when_it_is_named(overlay):
    body = "foe Змей Горыныч 1/1/1".encode("cp1251")
    assert "UTF-8" in command(overlay, body).json["error"]
    headers = bearer(overlay) | {"Content-Type": "text/plain; charset=windows-1251"}
    assert "Змей Горыныч" in ask(overlay, "/command", headers, body).json["state"]["characters"]


def test_the_caller_hears_what_befell_the_campaign(serve, tmp_path):
    path = tmp_path / "Saturday.throwdown"
    with closing(playing("say Once.", path=path)) as referee:
        path.write_bytes(b"half a download")
        assert "Both are kept" in command(serve(referee), "say Twice.").json["notice"]


@pytest.mark.parametrize("body", [b"", b"dance", b"undo\nundo", b"\xff\x00\x81", b'{"command": "undo"}'])
def test_a_malformed_command_changes_nothing(overlay, referee, body):
    before = referee.view
    answer = command(overlay, body)
    assert (answer.status, answer.json["ok"], referee.view) == (422, False, before)


@pytest.mark.parametrize("offered", [None, "", "Bearer", "Bearer wrong", "Bearer é", "Basic {}", "{}"])
def test_the_token_is_checked_before_anything_else(overlay, offered):
    headers = {"Origin": ELSEWHERE, "Content-Length": "99999999"}
    headers |= {} if offered is None else {"Authorization": offered.format(token_of(overlay))}
    assert ask(overlay, f"/command?token={token_of(overlay)}", headers, method="POST").status == 401


@pytest.mark.parametrize("path", ["/state", "/ws", "/feed", "/command", "/do/undo"])
@pytest.mark.parametrize(
    "stranger",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Origin": ELSEWHERE},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_a_page_from_elsewhere_is_refused_even_with_the_token(overlay, referee, path, stranger):
    overlay.feed_on = True
    before = referee.view
    headers = bearer(overlay) | (UPGRADE if path == "/ws" else {})
    body = b"undo" if path == "/command" else None
    assert (ask(overlay, path, headers | stranger, body).status, referee.view) == (403, before)
    assert ask(overlay, path, headers, body).status in (101, 200)


def test_a_local_file_in_obs_may_read_the_state_and_no_more(overlay):
    overlay.feed_on = True
    obs = {"Origin": "http://absolute"}
    assert ask(overlay, "/state", obs).headers["Access-Control-Allow-Origin"] == "http://absolute"
    assert ask(overlay, "/ws", obs | UPGRADE).status == 101
    assert ask(overlay, "/feed", obs).status == 403
    assert ask(overlay, "/command", obs | bearer(overlay), b"undo").status == 403


def test_localhost_is_as_good_as_the_number(overlay):
    host = f"localhost:{overlay.port}"
    assert ask(overlay, "/ws", UPGRADE | {"Host": host, "Origin": f"http://{host}"}).status == 101


@pytest.mark.parametrize("line", ["export {new}", "load {old}", "campaign new Other"])
def test_commands_cannot_choose_files(overlay, tmp_path, line):
    new, old = tmp_path / "chronicle.md", tmp_path / "cast.toml"
    old.write_text("", encoding="utf-8")
    assert "cannot read or write files" in command(overlay, line.format(new=new, old=old)).json["error"]
    assert not new.exists()


@pytest.mark.parametrize("path", ["/page/../folder.py", "/page/%2e%2e/folder.py", "/token.json", "/page/"])
def test_only_the_pages_own_files_are_served(overlay, path):
    assert ask(overlay, path).status == 404


def test_an_oversized_command_is_refused_before_it_is_sent(overlay):
    headers = bearer(overlay) | {"Content-Length": str(10**9)}
    assert ask(overlay, "/command", headers, method="POST").status == 413


def test_a_command_of_unstated_length_is_capped_too(overlay):
    assert ask(overlay, "/command", bearer(overlay), iter([b"say " + b"a" * 20_000])).status == 413


def test_a_compressed_command_is_not_unpacked(overlay):
    headers = bearer(overlay) | {"Content-Encoding": "gzip"}
    assert ask(overlay, "/command", headers, gzip.compress(b"undo")).status == 415


def test_a_command_cut_short_does_not_run(overlay, referee, monkeypatch):
    monkeypatch.setattr(answers, "BODY_WAIT_S", 0.01)
    before = referee.view
    answer = ask(overlay, "/command", bearer(overlay) | {"Content-Length": "6"}, b"undo")
    assert (answer.status, referee.view) == (400, before)


def test_what_is_not_http_is_refused_without_a_traceback(overlay, caplog):
    with socket.create_connection(("127.0.0.1", overlay.port), PATIENCE_S) as caller:
        caller.sendall(b"undo please\r\n\r\n")
        assert b" 400 " in caller.recv(100)
    assert ask(overlay, "/state").status == 200
    assert not [each for each in caplog.records if each.name.startswith(("ui.", "aiohttp"))]


def test_a_command_that_waited_too_long_never_runs(overlay, referee, monkeypatch):
    monkeypatch.setattr(inbox, "GAME_WAIT_S", 0.01)
    before = referee.view
    assert fetch(overlay.port, "/command", bearer(overlay), b"undo").status == 503
    overlay.pump()
    assert referee.view is before


def test_links_correct_undo_and_redo(overlay, referee):
    assert "no throw to correct" in press(overlay, "left-rock").json["error"]
    referee.run("throw rock rock")
    press(overlay, "left-paper")
    press(overlay, "right-scissors")
    assert thrown(referee) == ["paper", "scissors"]
    press(overlay, "undo")
    assert not referee.view.reveal
    press(overlay, "redo")
    assert thrown(referee) == ["paper", "scissors"]


def test_a_link_never_corrects_the_round_before_the_one_under_way(overlay, referee):
    referee.run("throw rock rock")
    referee.run("count")
    assert "not revealed" in press(overlay, "left-paper").json["error"]
    referee.wait(3)
    press(overlay, "left-paper")
    assert not press(overlay, "left-scissors").json["ok"]  # that side is entered already
    assert thrown(referee) == ["rock", "rock"]
    press(overlay, "right-paper")
    assert (thrown(referee), referee.view.throws) == (["paper", "paper"], 2)


def test_a_link_corrects_a_name_with_quotation_marks(overlay, referee):
    for line in ("game classic", 'conflict "The ""Kid"", Jr" vs rock', "throw rock rock"):
        referee.run(line)
    press(overlay, "left-paper")
    press(overlay, "right-scissors")
    assert thrown(referee) == ["paper", "scissors"]


def test_a_link_acts_only_when_opened_with_the_token(overlay, referee):
    before, link = referee.view, f"/do/undo?token={token_of(overlay)}"
    assert ask(overlay, "/do/undo").status == ask(overlay, "/do/undo?token=wrong").status == 401
    assert ask(overlay, link, method="HEAD").status == 405
    assert ask(overlay, link, {"Sec-Purpose": "prefetch"}).status == 403
    assert press(overlay, "rematch").status == 404
    assert referee.view is before
