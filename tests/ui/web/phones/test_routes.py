"""`GET /me` and `POST /command`, and the limits on every request."""

import io
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pillow_heif
import pytest
from PIL import Image

from game.core.errors import Forbidden, Refusal
from game.core.intents import BY_TOKEN
from tests.game.playing import playing
from tests.ui.web.overlay.serving import PATIENCE_S, fetch, until
from tests.ui.web.phones.handset import Handset
from tests.ui.web.phones.laptop import ACTION, DUEL
from ui.web.phones import connections, guard, polling, routes
from ui.web.phones.allowance import Rate


def test_the_page_needs_no_key_and_holds_nothing_of_the_campaign(serve):
    first, second = fetch(serve(*DUEL).port, "/"), fetch(serve(*ACTION).port, "/")
    assert first.status == 200
    assert first.body == second.body
    assert "default-src 'self'" in first.headers["Content-Security-Policy"]


def test_me_gives_the_role_the_characters_and_their_own_view(serve):
    laptop = serve(*DUEL, "foe Assassin 1/1/1 hidden", "lock Ada rock")
    ada, bo, gm = (laptop.ask(laptop.invite(name), "/me").json for name in ("ada", "Bo", "gm"))
    assert (ada["role"], ada["characters"], ada["state"]["locks"]) == ("player", ["Ada"], {"Ada": "rock"})
    assert (bo["characters"], bo["state"]["locks"]) == (["Bo"], {})
    assert gm["role"] == "gm"
    assert "Assassin" in gm["state"]["characters"]
    assert "Assassin" not in ada["state"]["characters"]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("lock rock", 200),
        ("state", 200),
        ("lock Ogre rock", 403),
        ("lock Bo rock", 403),
        ("throw rock paper", 403),
        ("undo", 403),
        ("correct Ada rock", 403),
        ("set Ada full 9/9/9", 403),
        ("invite gm", 403),
        ("uninvite Bo", 403),
        ("lobby", 403),
        ("admit 1", 403),
        ("lock Ada spock", 422),
        ("", 422),
    ],
)
def test_a_player_may_do_only_what_is_theirs(serve, line, status):
    laptop = serve(*DUEL)
    answer = laptop.command(laptop.invite("Ada"), line)
    assert (answer.status, answer.json["ok"]) == (status, status == 200)


def test_anothers_character_is_forbidden_whether_or_not_they_have_a_throw(serve):
    laptop = serve(*ACTION, "foe Assassin total 3 hidden")
    garth = laptop.invite("Garth")

    def statuses(name):
        lines = (f"lock {name} rock", f"tick {name} with Tall", f"luck {name} 1")
        return {laptop.command(garth, line).status for line in lines}

    assert statuses("Mira") == {403}
    assert statuses("Assassin") == statuses("Nobody") == {422}
    laptop.run("end")
    assert (statuses("Mira"), statuses("Garth")) == ({403}, {422})


def test_uninviting_the_gm_is_said_in_a_sentence(serve):
    assert serve(*DUEL).run("uninvite gm").text.startswith("The GM's links no longer work")


def test_a_command_is_answered_with_the_senders_view(serve):
    laptop = serve(*DUEL)
    assert laptop.command(laptop.invite("Ada"), "lock paper").json["state"]["locks"] == {"Ada": "paper"}


def test_the_gm_can_invite_from_their_page_but_not_use_the_laptops_files(serve, tmp_path):
    laptop = serve(*DUEL)
    gm = laptop.invite("gm")
    assert laptop.ask(laptop.command(gm, "invite Bo").json["link"].partition("#")[2], "/me").status == 200
    for line in (f"export {tmp_path / 'night.md'}", f"load {__file__}", "campaign new Other"):
        assert laptop.command(gm, line).status in (403, 422)
    assert not (tmp_path / "night.md").exists()


@pytest.mark.parametrize("key", ["", "wrong", "é" * 30])
def test_a_bad_key_gets_nothing(serve, key):
    laptop = serve(*DUEL)
    laptop.invite("gm")
    for answer in (laptop.ask(key, "/me"), laptop.command(key, "state")):
        assert answer.status == 401
        assert b"Ada" not in answer.body


@pytest.mark.parametrize("line", ["invite gm", "lobby"])
def test_the_overlays_token_buys_no_key_and_no_code(serve, line):
    laptop = serve(*DUEL)
    with pytest.raises(Forbidden):
        laptop.do(lambda: laptop.referee.run(line, BY_TOKEN))


def test_with_phones_off_an_invitation_says_how_to_turn_them_on():
    with pytest.raises(Refusal, match="--phones"):
        playing(*DUEL).run("invite Ada")


@pytest.mark.parametrize("path", ["/", "/me", "/line"])
@pytest.mark.parametrize("header", [{"Host": "elsewhere.test"}, {"Origin": "http://elsewhere.test"}])
def test_another_sites_name_or_page_is_refused(serve, path, header):
    laptop = serve(*DUEL)
    assert laptop.ask(laptop.invite("gm"), path, **header).status == 403


def test_a_tunnels_address_goes_in_links_and_is_answered_to(serve):
    laptop = serve(*DUEL, public_url="https://Table.test/")
    link, _, key = laptop.run("invite Ada").link.partition("#")
    assert link == "https://Table.test/"
    assert laptop.ask(key, "/me", Host="table.test", Origin="https://table.test").status == 200


@pytest.mark.parametrize("path", ["/feed", "/state", "/look/../phones.py", "/page/phone.html"])
def test_nothing_else_is_served(serve, path):
    laptop = serve(*DUEL)
    assert laptop.ask(laptop.invite("gm"), path).status == 404


def test_a_long_command_is_refused(serve):
    laptop = serve(*DUEL)
    assert laptop.command(laptop.invite("Ada"), "x" * 20_000).status == 413


def test_one_key_past_its_rate_is_refused_and_the_others_are_not(serve, monkeypatch):
    monkeypatch.setattr(routes, "PLAYER_RATE", Rate(3, 0.001))
    monkeypatch.setattr(guard, "_TOO_FAST_PAUSE_S", 0)
    laptop = serve(*DUEL)
    ada, bo = laptop.invite("Ada"), laptop.invite("Bo")
    assert [laptop.ask(ada, "/me").status for _ in range(5)] == [200, 200, 200, 429, 429]
    assert laptop.ask(bo, "/me").status == 200


def wait_until_closed(connection):
    """It reads to the end, or times out."""
    with suppress(ConnectionError):
        while connection.recv(4096):
            pass


def test_connections_are_limited_and_silent_ones_are_dropped(serve, opened, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 2)
    monkeypatch.setattr(connections, "_SWEEP_EVERY_S", 0.01)
    laptop = serve(*DUEL)
    first, second, third = (
        opened(socket.create_connection(("127.0.0.1", laptop.port), PATIENCE_S)) for _ in range(3)
    )
    wait_until_closed(third)
    monkeypatch.setattr(connections, "IDLE_S", 0.01)
    for connection in (first, second):
        connection.sendall(b"GET /nothing HTTP/1.1\r\nHost: x\r\n\r\n")
        wait_until_closed(connection)
    monkeypatch.setattr(connections, "IDLE_S", PATIENCE_S)
    assert fetch(laptop.port, "/").status == 200


@pytest.mark.parametrize(
    ("message", "status"), [({"control": "home"}, 400), ([], 400), ({"text": "x" * 30_000}, 413)]
)
def test_a_malformed_or_oversized_tap_is_refused_and_the_line_goes_on(serve, phone, message, status):
    ada = phone(serve(*DUEL), "Ada")
    assert ada.ask("/line/tap", message).status == status
    assert ada.tap("Aim")["state"]["locks"] == {"Ada": "rock"}


def test_a_poll_waits_for_news_and_a_closed_line_gets_nothing(serve, phone):
    laptop = serve(*DUEL)
    ada = phone(laptop, "Ada")
    with ThreadPoolExecutor(1) as elsewhere:
        polled = elsewhere.submit(ada.ask, f"/line?seen={ada.seen}")
        laptop.run("lock Ogre rock")
        assert polled.result().json["state"]["pairings"][0][1]["locked"]
    ada.close()
    assert not laptop.do(lambda: laptop.door.is_here("Ada"))
    assert [ada.ask("/line").status, ada.ask("/line/tap", {"number": 0, "control": "home"}).status] == [
        410
    ] * 2


def test_a_browser_with_many_tabs_keeps_connections_free_for_taps(serve, opened, monkeypatch):
    monkeypatch.setattr(polling, "POLL_S", 2 * PATIENCE_S)
    monkeypatch.setattr(polling, "MOST_WAITING_IN_A_BROWSER", 1)
    laptop = serve(*DUEL)
    tabs = [opened(Handset(laptop, laptop.invite(name), browser="one")) for name in ("Ada", "Bo")]
    with ThreadPoolExecutor(2) as elsewhere:
        polls = [elsewhere.submit(each.ask, f"/line?seen={each.seen}") for each in tabs]
        until(lambda: any(each.done() for each in polls))
        laptop.run("lock Ogre rock")
        assert sorted(each.result().status for each in polls) == [200, 204]


def test_a_phone_that_stops_reading_skips_to_the_newest_screen_and_holds_up_nobody(serve, phone):
    laptop = serve(*DUEL)
    stalled, bo = phone(laptop, "gm"), phone(laptop, "Bo")
    for number in range(40):
        laptop.run(f"say {number} {'on ' * 1200}")
    laptop.run("lock Ada rock")
    assert bo.look()["state"]["pairings"][0][0]["locked"]
    assert stalled.look()["state"]["pairings"][0][0]["locked"]


@pytest.mark.parametrize(
    ("kind", "size_wh"), [("HEIF", (64, 48)), ("AVIF", (64, 48)), ("JPEG", (9248, 6936))]
)
def test_a_portrait_may_be_what_a_phone_saves(serve, kind, size_wh):
    pillow_heif.register_heif_opener()
    Image.new("L", size_wh, 90).save(photo := io.BytesIO(), kind)
    laptop = serve(*DUEL)
    answer = laptop.ask(laptop.invite("Ada"), "/portrait?name=Ada", photo.getvalue())
    portrait = answer.json["state"]["characters"]["Ada"]["portrait"]
    assert fetch(laptop.port, f"/look/pictures/{portrait}.webp").body.startswith(b"RIFF")
