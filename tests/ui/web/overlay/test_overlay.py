import asyncio
import io
import os
import shutil
import socket
import threading
import urllib.request
from pathlib import Path

import aiohttp
import pytest
from PIL import Image

from game.core.errors import Refusal
from game.core.intents import BY_TOKEN
from game.core.looks import PLAIN
from game.kit.pictures import picture_id, portrait_of
from game.play.intents import SetPortrait
from game.referee.countdown import ON_THREE, Pace
from game.referee.intents import Count
from tests.game.playing import player, playing
from tests.ui.web.overlay.serving import (
    ACTION,
    DUEL,
    PATIENCE_S,
    UPGRADE,
    ask,
    command,
    press,
    token_of,
    until,
)
from ui.web.overlay import samples, text_files
from ui.web.overlay.broadcast import Broadcast
from ui.web.overlay.buttons import NAMES
from vision.core.calls import RgbImage

RED = RgbImage((64, 36), bytes((255, 0, 0)) * 64 * 36)


def first_message(overlay, wanted=lambda message: True):
    async def listen():
        url = f"ws://127.0.0.1:{overlay.port}/ws"
        async with aiohttp.ClientSession() as session, session.ws_connect(url) as page:
            while not wanted(message := await page.receive_json(timeout=PATIENCE_S)):
                pass
            return message

    return asyncio.run(listen())


def texts(overlay):
    return {path.name: path.read_text(encoding="utf-8") for path in overlay.folder.glob("text/*.txt")}


def stalled_viewer(overlay, path, headers):
    viewer = socket.create_connection(("127.0.0.1", overlay.port), PATIENCE_S)
    lines = [f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{overlay.port}", *map(": ".join, headers.items())]
    viewer.sendall("\r\n".join([*lines, "", ""]).encode())
    assert viewer.recv(12) in (b"HTTP/1.1 101", b"HTTP/1.1 200")
    return viewer


def all_that_leaves(serve, referee, line):
    overlay = serve(referee)
    answer = command(overlay, line)
    assert answer.status == 200
    heard = [answer.body, ask(overlay, "/state").body, first_message(overlay)]
    heard += [command(overlay, asked).body for asked in ("state", "log", "stats", "odds", "undo", "redo")]
    overlay.close()
    return [*heard, texts(overlay)]


def test_nothing_that_leaves_depends_on_a_locked_throw(serve):
    rock, paper = (all_that_leaves(serve, playing(*DUEL), f"lock Bandit {shape}") for shape in "rp")
    assert rock == paper
    assert rock[2]["state"]["pairings"][0][1]["locked"]


def test_nothing_that_leaves_depends_on_the_computers_choice(serve):
    referees = [playing(*DUEL, seed=seed) for seed in (0, 1, 2)]
    first, *others = (all_that_leaves(serve, referee, "input Bandit computer") for referee in referees)
    assert len({referee.table.locks["Bandit"] for referee in referees}) > 1
    assert others == [first, first]


def test_nothing_that_leaves_depends_on_a_hidden_bid(serve):
    one, two = (all_that_leaves(serve, playing(*ACTION), f"bid {amount}") for amount in (1, 2))
    assert one == two
    assert "Luck" in one[-1]["left-score.txt"]


def test_a_countdown_is_sent_relative_to_now_and_ends_with_the_reveal(overlay, referee):
    referee.wait(5000)
    referee.pace = Pace(1, ON_THREE)
    referee.submit(BY_TOKEN, Count(beat_in_s=102))
    countdown = first_message(overlay)["countdown"]
    assert countdown["words"] == list(ON_THREE)
    assert 100 - PATIENCE_S < countdown["first_in_s"] <= 100
    referee.run("throw rock paper")
    assert first_message(overlay, lambda message: message["reveals"] == 1)["countdown"] is None


def test_a_port_in_use_is_explained_and_leaves_the_first_overlay_alone(serve, overlay):
    second = playing()
    with pytest.raises(Refusal, match=rf"port {overlay.port} is in use.*--port"):
        serve(second, overlay.port)
    assert not second.listeners
    assert "Bandit" in ask(overlay, "/state").json["characters"]


def test_the_token_is_kept_between_runs_and_in_private_files_only(serve, referee, port):
    token = token_of(overlay := serve(referee, port))
    overlay.close()
    again = serve(referee, port)
    links = again.links_file.read_text(encoding="utf-8")
    assert all(f"http://127.0.0.1:{again.port}/do/{name}?token={token}" in links for name in NAMES)
    assert (
        token
        not in again.address
        + again.local_page.read_text(encoding="utf-8")
        + ask(again, "/overlay").body.decode()
    )
    if os.name == "posix":
        assert {(again.folder / name).stat().st_mode & 0o777 for name in ("links.txt", "token.json")} == {
            0o600
        }


def test_the_first_token_format_opens(serve, referee, home):
    (home / "overlay").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("token-v1.json"), home / "overlay" / "token.json")
    assert ask(serve(referee), "/do/undo?token=a-sample-token-of-format-1").status == 200


@pytest.mark.parametrize(
    ("kept", "cause"),
    [('{"version": 2}', "newer"), ('{"version": 1, "token": ""}', "damaged"), ("", "damaged")],
)
def test_a_token_file_that_cannot_be_used_is_explained_and_kept(serve, referee, home, kept, cause):
    path = home / "overlay" / "token.json"
    path.parent.mkdir(parents=True)
    path.write_text(kept, encoding="utf-8")
    with pytest.raises(Refusal, match=cause):
        serve(referee)
    assert path.read_text(encoding="utf-8") == kept


def test_a_folder_that_cannot_be_made_is_explained(serve, referee, home):
    home.write_text("a file in the way", encoding="utf-8")
    with pytest.raises(Refusal, match="cannot use"):
        serve(referee)


def test_a_hidden_overlay_is_still_hidden_after_a_restart(serve, referee):
    for hidden in (True, False):
        (overlay := serve(referee)).hide(hidden)
        overlay.close()
        assert first_message(serve(referee))["hidden"] is hidden


def test_between_conflicts_the_text_files_leave_out_foes_who_are_only_on_file(serve):
    (overlay := serve(playing("hero Ann 2/2/1", "foe Ogre 4/3/3"))).close()
    assert texts(overlay)["scoreboard.txt"] == "Ann  2/2/1"
    assert "Ogre" not in str(texts(overlay))


def test_players_lines_can_be_kept_off_the_stream(overlay, referee):
    referee.run("say Dust settles.")
    referee.run("lines off")
    referee.run("say Something rude.", player("Lucky Larry"))
    referee.run("stakes the last word")
    sent = first_message(overlay, lambda message: message["state"]["stakes"])
    state = ask(overlay, "/state").json
    overlay.close()
    assert "rude" not in str([sent, state, texts(overlay)])
    assert (sent["narration"], sent["narrations"]) == ("Dust settles.", 1)


def test_text_files_follow_the_scores(overlay, referee):
    referee.run("throw scissors paper")
    referee.run("say He never saw it coming.")
    wanted = {
        "narration.txt": "He never saw it coming.",
        "title.txt": referee.view.title,
        "scoreboard.txt": "Lucky Larry  2/2/1\nBandit  1/0/1",
        "left-name.txt": "Lucky Larry",
        "left-score.txt": "2/2/1",
        "right-name.txt": "Bandit",
        "right-score.txt": "1/0/1",
    }
    until(lambda: texts(overlay) == wanted)


def test_a_text_file_that_obs_holds_is_written_later(serve, referee, monkeypatch):
    write, held = text_files.write_whole, ["left-name.txt"]

    def refuse_once(path, text):
        if path.name in held:
            raise PermissionError(held.pop())
        write(path, text)

    monkeypatch.setattr(text_files, "write_whole", refuse_once)
    overlay = serve(referee)
    until(lambda: texts(overlay).get("left-name.txt") == "Lucky Larry")
    assert not held


def test_the_feed_is_off_until_asked_for_and_ends_when_turned_off(overlay):
    assert "feed is off" in ask(overlay, "/feed").json["error"]
    overlay.feed_on = True
    assert not overlay.feed_watched
    with urllib.request.urlopen(f"http://127.0.0.1:{overlay.port}/feed", timeout=PATIENCE_S) as feed:
        overlay.offer_picture(RED)
        head = [feed.readline() for _ in range(4)]
        picture = Image.open(io.BytesIO(feed.read(int(head[2].split()[1]))))
        assert picture.size == RED.size_wh
        assert picture.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=4)
        overlay.feed_on = False
        overlay.offer_picture(RED)
        assert feed.read().strip() == b"--picture"


def test_the_full_feed_passes_the_cameras_own_frames_on(overlay):
    overlay.feed_on = True
    with urllib.request.urlopen(f"http://127.0.0.1:{overlay.port}/feed/full", timeout=PATIENCE_S) as feed:
        assert overlay.full_feed_watched and not overlay.feed_watched
        overlay.offer_jpeg(b"a frame")
        assert [feed.readline() for _ in range(5)][-1] == b"a frame\r\n"


def test_real_hands_are_shown_only_while_the_feed_is_on_and_the_throw_on_show(overlay, referee):
    referee.run("throw rock paper")
    overlay.show_hands({"Bandit": RED})
    assert ask(overlay, "/hand/0").status == 404
    overlay.feed_on = True
    overlay.show_hands({"Bandit": RED})
    address = first_message(overlay, lambda message: message["hands"])["hands"]["Bandit"]
    assert Image.open(io.BytesIO(ask(overlay, address).body)).size == RED.size_wh
    overlay.feed_on = False
    assert ask(overlay, address).status == 404
    overlay.feed_on = True
    overlay.show_hands({"Bandit": RED})
    referee.run("undo")
    assert ask(overlay, address).status == 404


def test_a_hidden_foes_portrait_is_not_served(overlay, referee):
    picture = portrait_of(Image.new("RGB", (9, 9), "red"))
    address = f"/look/pictures/{picture_id(picture)}.webp"
    referee.run("foe Wolf 1/1/1 hidden")
    referee.submit(BY_TOKEN, SetPortrait("Wolf", picture))
    assert "Wolf" not in str(first_message(overlay))
    assert ask(overlay, address).status == 404
    referee.run("show Wolf")
    until(lambda: ask(overlay, address).body == picture)
    assert first_message(overlay)["look"]["portraits"]["Wolf"] == address


def test_links_hide_and_show_the_overlay_and_make_no_step(overlay, referee):
    steps = referee.campaign.last
    for button, hidden in [("overlay-toggle", True), ("overlay-hide", True), ("overlay-show", False)]:
        assert press(overlay, button).status == 200
        assert first_message(overlay)["hidden"] is hidden
    assert referee.campaign.last == steps


@pytest.mark.parametrize(
    ("sample", "words"),
    [("duel", "beats"), ("party", "Tomás"), ("mob", "beats"), ("victory", "Snake is defeated"),
     ("defeat", "Rosa is defeated"), ("action", "succeeds"), ("wound", "Wisp is mortally"),
     ("classic", "Ada")],
)  # fmt: skip
def test_each_sample_shows_what_it_is_named_for(sample, words):
    assert words in samples.played(sample, PLAIN)[1].view.outcome


def test_a_stalled_page_holds_up_neither_the_others_nor_closing(serve, referee):
    earlier, overlay = set(threading.enumerate()), serve(referee)
    with stalled_viewer(overlay, "/ws", UPGRADE):
        for index in range(12):  # more than the sockets' buffers hold
            overlay._publish(Broadcast(referee.view, notice=f"{index} {'x' * 1_000_000}"))
            assert first_message(overlay)["notice"].startswith(f"{index} ")
        overlay.close()
        assert "server" not in [thread.name for thread in set(threading.enumerate()) - earlier]
    assert not referee.listeners
    overlay.feed_on = True  # harmless after closing
