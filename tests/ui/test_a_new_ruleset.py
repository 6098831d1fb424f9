"""The game in docs/architecture.md, copied from that page alone, and played on every surface."""

import io
import re
import sys
from contextlib import closing
from dataclasses import fields

import pytest

from game import rulesets
from game.adventure import filing
from game.core.intents import GMS_SCREEN
from game.kit.ruleset import Ruleset
from game.rulesets import games
from tests.conftest import ROOT
from tests.game.playing import playing
from tests.ui.web.overlay.serving import ask, command
from tests.ui.web.phones.handset import Handset
from tests.ui.web.phones.laptop import Laptop
from tests.ui.window.driving import Window
from ui.console import Console
from ui.host.host import Host
from ui.web.overlay.overlay import Overlay

MANUAL = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
BEFORE_THE_GHOST = ("story nerve", "foe Miller 4", "state", "log", "recap", "journal", "undo", "redo")
THE_DARE = ("step 1 Ada", "throw rock scissors", "throw paper rock")


@pytest.fixture(autouse=True)
def nerve(tmp_path, monkeypatch):
    files = re.findall(r"^`(nerve/\S+)`[^`]*?\n\n```\w+\n(.*?)```", MANUAL, re.DOTALL | re.MULTILINE)
    for name, text in (("nerve/__init__.py", ""), *files):
        (path := tmp_path / "rulesets" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    monkeypatch.setattr(rulesets, "__path__", [*rulesets.__path__, str(tmp_path / "rulesets")])
    # These two are found as Throwdown starts.
    for found in (games.GAMES, filing.SHIPPED):
        found.append("nerve")
    yield
    for found in (games.GAMES, filing.SHIPPED):
        found.remove("nerve")
    for name in [name for name in sys.modules if name.startswith("game.rulesets.nerve")]:
        del sys.modules[name]
    games.ruleset_of.cache_clear()


def test_the_manual_names_every_field_of_a_ruleset():
    assert [each.name for each in fields(Ruleset) if f"`{each.name}`" not in MANUAL] == []


def test_its_campaign_opens_again_and_its_recap_says_how_the_dare_ended(tmp_path):
    playing(*BEFORE_THE_GHOST, *THE_DARE, path=(path := tmp_path / "Mill.throwdown")).close()
    with closing(playing(path=path)) as referee:
        assert "Ghost backs down." in referee.run("recap").text
        assert referee.run("correct Ghost scissors").view.characters["Ada"].meters[0].value == 2


def test_in_the_console(capsys):
    host = Host(playing())
    for lines, has_a_ghost in ((BEFORE_THE_GHOST, False), (THE_DARE, True)):
        Console(host, as_json=False).run(io.BytesIO("\n".join(lines).encode()))
        printed = capsys.readouterr().out
        assert ("Ada" in printed, "Ghost" in printed) == (True, has_a_ghost)
    assert "Ghost backs down." in printed


def test_on_the_stream():
    with closing(Overlay(playing(), 0)) as overlay:
        sent = [command(overlay, line) for line in BEFORE_THE_GHOST] + [ask(overlay, "/state")]
        assert all(each.status == 200 and b"Ghost" not in each.body for each in sent)
        *_, last = (command(overlay, line) for line in THE_DARE)
        assert last.json["state"]["result"]["pairs"][0]["costs"] == ["Ghost loses 1 Nerve."]


def test_in_the_window():
    with Window("story nerve") as window:
        assert "Ghost" not in str([*window.spoken, *window.app.screen.tree.walk()])
        window.command(THE_DARE[0])
        for _ in range(2):
            window.press("a", "l", "space")
            window.wait(4)
        assert any("Ghost backs down." in each for each in window.spoken)


def test_on_the_phones():
    with closing(Laptop()) as laptop:
        laptop.run("story nerve")
        gm, ada = (Handset(laptop, laptop.invite(name)) for name in ("gm", "Ada"))
        laptop.command(gm.keys[0], "foe Miller 4")
        assert "Ghost" in gm.look()["state"]["characters"]
        assert not ada.look()["state"]["characters"]["Miller"].get("meters")
        assert not any(b"Ghost" in each or b"has 4 Nerve" in each for each in ada.heard)
        laptop.run(THE_DARE[0], "lock Ghost scissors")
        ada.tap("Rock")
        laptop.run("throw")
        assert ada.look()["state"]["result"]["headline"] == "Ada stands firm"
        assert laptop.do(lambda: laptop.referee.view_for(GMS_SCREEN)).characters["Miller"].meters


def test_the_surface_in_the_manual_plays_it(capsys):
    names, ticks = {}, iter(range(99))
    exec(re.findall("```python\n(.*?)```", MANUAL, re.DOTALL)[-1], names)
    referee = playing("story nerve", THE_DARE[0], "lock Ada rock", "lock Ghost paper")
    names["go_on"](Host(referee, lambda: next(ticks)))
    assert "Ada loses 1 Nerve." in capsys.readouterr().out
