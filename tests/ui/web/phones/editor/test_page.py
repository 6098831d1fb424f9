"""The editor in Chromium, and its routes."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.game.playing import playing
from tests.game.story.own_adventures import picture
from tests.ui.web.overlay.serving import until
from tests.ui.web.phones.browsing import AXE
from tests.ui.web.phones.editor.authoring import Authoring, three_scenes
from tests.ui.web.phones.laptop import Laptop


@pytest.fixture
def laptop():
    with closing(Laptop("hero Ada 2/2/1")) as opened:
        yield opened


@pytest.fixture
def gm(browser, laptop):
    with browser.new_context(viewport={"width": 1366, "height": 768}, bypass_csp=True) as context:
        page = context.new_page()
        page.add_init_script("{ const later = setTimeout; setTimeout = (work, ms) => later(work, ms / 20); }")
        page.goto(f"http://127.0.0.1:{laptop.port}/editor/#{laptop.invite('gm')}")
        yield Authoring(page)


def drafted(laptop):
    (draft,) = laptop.do(lambda: laptop.referee.table.drafts.values())
    return draft.adventure


def test_an_adventure_is_prepared_with_no_command_and_plays_at_another_table(gm, tmp_path):
    three_scenes(gm)
    expect(gm.page.locator(".tv")).to_contain_text("The captain's chair")
    expect(gm.page.locator(".tv")).not_to_contain_text("Stowaway")
    if AXE.exists():
        gm.page.evaluate(AXE.read_text(encoding="utf-8"))
        assert gm.page.evaluate("async () => (await axe.run()).violations.map((each) => each.id)") == []
    with gm.page.expect_download() as download:
        gm.press("Save as a file")
    download.value.save_as(tmp_path / "sent.zip")
    other = playing(f"story for 5 {tmp_path / 'sent.zip'}", "scene 2", "handout The deck plan")
    assert other.view.title == "Space Opera, night 1" and len(other.view.pictures) == 4
    view = [other.run(line) for line in ("scene 3", "step")][-1].view
    assert (view.stakes, view.characters["Stowaway"].scores) == ("take the bridge", (5, 2, 2))


def test_what_is_typed_while_the_table_is_out_of_reach_is_kept_and_sent(gm, laptop):
    gm.press("A new one for Diceless")
    gm.page.context.set_offline(True)
    gm.page.keyboard.type("Salt and iron")
    expect(gm.page.get_by_role("alert")).to_contain_text("not saved yet")
    gm.page.context.set_offline(False)
    until(lambda: drafted(laptop).name == "Salt and iron")
    expect(gm.page.get_by_role("textbox", name="Title")).to_be_focused()


def test_a_new_scene_is_written_while_a_slow_upload_finishes_for_the_last(gm, laptop):
    for label in ("A new one for Diceless", "1. Scene 1"):
        gm.press(label)
    held = []
    gm.page.route("**/editor/picture*", lambda route: held.append(route))
    file = {"name": "map.png", "mimeType": "image/png", "buffer": picture()}
    gm.page.locator("input[type=file]").last.set_input_files(file)
    gm.page.get_by_role("button", name="Add a scene").click()
    expect(gm.page.locator("header")).to_contain_text("Sending the picture")
    expect(gm.page.get_by_role("textbox", name="Name")).to_have_value("Scene 2")
    gm.page.keyboard.type("The ")
    until(lambda: held, lambda: gm.page.evaluate("0"))
    held[0].continue_()
    expect(gm.page.locator("header")).to_contain_text("Saved")
    gm.page.keyboard.type("shaft")
    until(lambda: drafted(laptop).scene[1].name == "The shaft", lambda: gm.page.evaluate("0"))
    assert drafted(laptop).scene[0].handout[0].name == "A handout"


def test_only_the_gm_may_use_its_routes(laptop):
    key = laptop.invite("Ada")
    for path, body in (
        ("leaf", None),
        ("adventure", None),
        ("night", None),
        ("handout", picture()),
        ("text", b"x"),
    ):
        assert [laptop.ask(each, f"/editor/{path}", body).status for each in (key, "wrong")] == [403, 401]


def test_a_picture_from_the_gms_page_is_shown_and_can_be_fetched(laptop):
    assert laptop.ask(laptop.invite("gm"), "/editor/handout", picture()).status == 200
    assert laptop.ask("", f"/look/pictures/{laptop.view.handout}.webp").status == 200
