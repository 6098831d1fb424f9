"""Guests, and the addresses that they are given."""

from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from game.core.errors import Refusal
from tests.ui.web.phones.handset import Handset
from tests.ui.web.phones.laptop import PARTY
from ui.web.phones.address import Reach, Where, own_addresses
from ui.web.phones.lobby import WRONG_CODES
from ui.web.phones.visits import MOST_GUESTS


def test_without_the_code_a_guest_learns_nothing(serve, opened):
    laptop = serve(*PARTY)
    stranger, elsewhere = opened(Handset(laptop)), opened(Handset(serve("game diceless")))
    assert stranger.heard == elsewhere.heard
    assert "not the code" in stranger.tap("The four letters", text="AEIO")["notice"]["text"]
    stranger.tap("The four letters", text=f" {laptop.door.lobby.code.lower()}")
    assert stranger.labels == ["Ada", "Bo", "Make a new hero", "I am the GM"]
    assert b"Ogre" not in b"".join(stranger.heard)


def test_codes_cannot_be_tried_quickly(serve, opened):
    laptop = serve(*PARTY)
    stranger = opened(Handset(laptop))
    for _ in range(WRONG_CODES.at_once + 1):
        stranger.tap("The four letters", text="AEIO")
    assert "Too many" in stranger.tap("The four letters", text=laptop.door.lobby.code)["notice"]["text"]
    laptop.wait(4)
    assert stranger.tap("The four letters", text=laptop.door.lobby.code)["page"]["name"] == "Who are you?"


def test_a_guest_waits_until_the_gm_lets_them_in(serve, phone):
    laptop = serve(*PARTY)
    guest, gm = phone(laptop), phone(laptop, "gm")
    assert "state" not in guest.tap("Ada")
    assert laptop.news == ["Guest 1 asks to play Ada."]
    assert "Guest 1 asks to play Ada." in laptop.run("lobby").text
    gm.tap("Let in Ada")
    assert guest.look()["me"]["characters"] == ["Ada"]
    assert laptop.ask(guest.screen["key"], "/me").json["characters"] == ["Ada"]


def test_a_guest_whose_phone_slept_while_waiting_still_gets_their_key(serve, phone):
    laptop = serve(*PARTY)
    (guest := phone(laptop)).tap("Bo")
    guest.close()
    laptop.run("admit 1")
    guest.connect()
    guest.keys = [guest.screen["key"]]
    guest.close()
    guest.connect()
    assert guest.screen["me"]["name"] == "Bo"
    assert "key" not in guest.screen


def test_letting_everyone_in_leaves_out_those_who_need_a_look(serve, phone):
    laptop = serve(*PARTY, "hero Cy 2/2/1", "hero Di 2/2/1", "hero Ed 2/2/1")
    gm, _ = phone(laptop, "gm"), laptop.invite("Ed")
    guests = [phone(laptop) for _ in range(6)]
    for guest, wish in zip(guests, ("Ada", "Bo", "Cy", "Cy", "Ed", "I am the GM"), strict=True):
        guest.tap(wish)
    gm.tap("Let in these 2")
    assert ["me" in guest.look() for guest in guests] == [True, True, False, False, False, False]
    assert "Another phone has or wants Ed" in str(gm.tap("Let in Ed")["page"])
    assert "me" not in guests[4].look()
    gm.tap("Yes, it is Ed")
    assert guests[4].look()["me"]["name"] == "Ed"


def test_a_guest_who_is_turned_away_may_choose_again(serve, phone):
    laptop = serve(*PARTY)
    (guest := phone(laptop)).tap("I am the GM")
    laptop.run("refuse 1")
    assert "did not let you in" in guest.notice
    assert "Ada" in guest.labels
    with pytest.raises(Refusal, match="not waiting"):
        laptop.run("admit 1")


@pytest.mark.parametrize("name", ["ogre", "ada", "gm"])
def test_a_new_hero_cannot_have_a_name_that_is_in_use(serve, phone, name):
    laptop = serve(*PARTY)
    assert "is taken" in phone(laptop).tap("Make a new hero", "Your hero's name", text=name)["notice"]["text"]
    assert laptop.news == []


def test_a_hidden_foes_name_is_no_obstacle_and_two_newcomers_cannot_share_one(serve, phone):
    laptop = serve(*PARTY, "foe Assassin 1/1/1 hidden")
    first, second = phone(laptop), phone(laptop)
    for guest in (first, second):
        guest.tap("Make a new hero", "Your hero's name", text="Assassin")
    assert laptop.news[0] == "Guest 1 asks to make a new hero, Assassin."
    with pytest.raises(Refusal, match="Turn guest 2 away"):
        laptop.run("admit 1 2")
    laptop.run("admit 1")
    assert (first.look()["me"]["name"], first.screen["state"]["characters"].get("Assassin")) == (
        "Assassin",
        None,
    )


def test_uninviting_closes_the_page_and_changes_the_code(serve, phone):
    laptop = serve(*PARTY)
    ada, code = phone(laptop, "Ada"), laptop.door.lobby.code
    laptop.run("uninvite Ada")
    assert "state" not in ada.look()
    assert ada.screen["page"]["name"] == "Join the table"
    assert laptop.door.lobby.code != code


def test_a_crowd_of_guests_cannot_push_out_a_player(serve, phone):
    laptop = serve(*PARTY)
    ada, first, *_ = [phone(laptop, "Ada"), *(phone(laptop) for _ in range(MOST_GUESTS + 1))]
    assert first.look() == {"replaced": True}
    assert ada.look()["me"]["name"] == "Ada"


def test_the_home_network_comes_before_containers_and_vpns_and_what_no_phone_can_reach_never(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "eth0": "169.254.3.4",
        "eth1": "8.8.4.4",
        "eth2": "192.168.1.9",  # with no cable in it
        "en1": "192.0.0.2",
        "wlan0": "10.0.0.7",
        "en0": ("fe80::1", 0, 0),
    }
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    stats = {name: SimpleNamespace(isup=name != "eth2") for name in adapters}
    addresses = {name: [SimpleNamespace(address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    assert own_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    ("asked", "host", "cause"),
    [
        (Where("127.0.0.1"), "127.0.0.1", "can open 127.0.0.1. For phones, start again"),
        (Where(), "127.0.0.1", "no local network"),
        (Where("127.0.0.1", public_url="https://table.test"), "127.0.0.1", "lead to http://127.0.0.1:7378"),
        (Where(), "10.0.0.7", "A firewall"),
    ],
)
def test_the_likeliest_reason_that_nobody_can_connect_comes_first(asked, host, cause):
    assert cause in Reach(asked, host, 7378).troubles()[0]


def test_on_loopback_the_lobby_and_its_advice_say_so(serve, phone):
    laptop = serve(*PARTY)
    advice = phone(laptop, "gm").tap("Phones", "Nobody can connect")["page"]["children"][0]["name"]
    assert advice.startswith("Only this computer can open 127.0.0.1")
    assert advice in laptop.run("lobby").text


@pytest.mark.parametrize(
    "url", ["table.test", "ftp://table.test", "http://table.test:x", "https://a.test/#b", "https://a.test/b"]
)
def test_a_bad_public_url_is_explained(url):
    with pytest.raises(Refusal, match="--public-url"):
        Where(public_url=url)


def test_a_port_in_use_is_explained(serve):
    with pytest.raises(Refusal, match="--phones-port"):
        serve(port=serve().port)


def test_the_gm_is_told_to_let_themselves_in_and_then_reads_the_scene_once(serve, phone):
    laptop = serve("story for 5 rps")
    assert (gm := phone(laptop)).tap("I am the GM")["page"]["name"] == "Now let yourself in"
    laptop.run("admit 1")
    assert "Scene 1" in (latest := gm.look()["latest"])
    assert "fair day" not in latest
