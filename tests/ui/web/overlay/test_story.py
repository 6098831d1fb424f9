"""What the stream shows of the story."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from game.core.words import quote
from tests.game.playing import player, playing
from tests.ui.web.overlay.serving import ask
from tests.ui.web.overlay.test_overlay import texts
from tests.ui.web.tabs import come_to_rest, new_tab


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 640, "height": 360}) as context, new_tab(context) as opened:
        yield opened


def test_a_scene_leads_to_its_stakes_a_line_and_a_handout(page, serve, tmp_path):
    referee = playing("story for 2")
    page.goto((overlay := serve(referee)).address)
    expect(page.locator("#scene")).to_contain_text(referee.view.story.scene)
    referee.run("step 1")
    expect(page.locator(".stakes bdi")).to_have_text(referee.view.stakes)
    expect(page.locator("#scene")).to_be_hidden()
    referee.run("throw rock scissors")
    expect(page.locator(".describer")).to_have_text(referee.view.describer.text)
    referee.run("say I duck.", player("Wren"))
    expect(page.locator("#narration")).to_have_text(re.compile("Wren.*I duck"))
    referee.run("strike")
    expect(page.locator("#narration")).to_be_hidden()
    Image.new("RGB", (30, 90), "red").save(tmp_path / "map.png")
    picture = referee.run(f"handout {quote(str(tmp_path / 'map.png'))}").view.handout
    expect(page.locator("#handout img")).to_be_visible()
    come_to_rest(page)
    assert page.locator("#handout img").evaluate("(image) => image.naturalHeight") == 90
    referee.run("handout none")
    expect(page.locator("#left")).to_be_visible()
    assert ask(overlay, f"/look/pictures/{picture}.webp").status == 404


def test_the_narration_lasts_through_a_restart(page, serve, tmp_path):
    playing("say Dust settles.", path=tmp_path / "Saturday.throwdown").close()
    referee = playing(path=tmp_path / "Saturday.throwdown")
    page.goto(f"{(overlay := serve(referee)).address}?layout=narration")
    expect(page.locator("#narration")).to_have_text("Dust settles.")
    overlay.close()
    referee.close()
    assert texts(overlay)["narration.txt"] == "Dust settles."
