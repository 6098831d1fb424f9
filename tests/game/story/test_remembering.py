"""The journal, the recap, the exported page and an adventure's end."""

import base64
import re

import pytest

from game.core.errors import Forbidden
from game.core.intents import AT_THE_TABLE, BY_TOKEN, GMS_SCREEN
from tests.game.playing import player, playing


def test_the_journal_gives_each_what_is_theirs():
    referee = playing(
        "showdown",
        "foe Spy 1/1/1 hidden",
        "foe Clerk 1/1/1",
        "journal Joe is the sheriff's son",
        "note Buy milk",
    )
    for _ in range(70):
        referee.run("say And so on.")
    for_gm = referee.run("journal", GMS_SCREEN).text
    assert all(each in for_gm for each in ("Whiskey Joe: is the sheriff's son", "Spy (hidden)", "Buy milk"))
    assert "Buy milk" in (at_the_laptop := referee.run("journal").text) and "Spy" not in at_the_laptop
    referee.gm_screen = True
    for actor in (player("Lucky Larry"), BY_TOKEN, AT_THE_TABLE):
        assert referee.run("journal", actor).text == "People:\nWhiskey Joe."
    with pytest.raises(Forbidden):
        referee.run("journal Joe is mine", player("Lucky Larry"))


def test_a_note_follows_a_rename():
    referee = playing("showdown", "end", "journal Joe lies", "rename Joe to Kid")
    assert "Kid: lies" in referee.run("journal").text


def test_the_recap_reads_the_record_and_not_the_order_of_sentences():
    referee = playing(
        "hero Ann 3/1/1", "foe Imp 0/0/1", "conflict Ann vs Imp", "throw paper scissors", "say Ouch."
    )
    referee.run("throw rock scissors")
    told = referee.run("recap").text
    assert "Ouch." in told and "Imp beats" not in told and referee.view.verdict in told


def test_the_recap_has_the_whole_party_and_nothing_that_was_called_off():
    referee = playing("game diceless", *(f"hero {name} premade fighter" for name in ("Ann", "Bo", "Cy")))
    for line in ("act Bo difficulty 9 hold", "end", "act party difficulty 0 hold", "throw r r r s"):
        referee.run(line)
    (told,) = [line for line in referee.run("recap").text.splitlines() if "acts" in line or "succeed" in line]
    assert all(name in told for name in ("Ann", "Bo", "Cy")) and "9" not in told


def test_the_recap_of_a_second_night_tells_of_the_first():
    referee = playing("story for 1 rps", "step", "concede Straw Knight", "night won", "scene 2")
    assert referee.run("recap").text.splitlines()[:2] == ["Previously…", "The ferry fair."]
    assert "Wren unhorses the Straw Knight." in referee.run("recap").text
    for line in ("step", "concede Goblins"):
        referee.run(line)
    assert "Straw" not in referee.run("recap").text


def test_the_exported_page_holds_the_nights_pictures_and_no_secret(tmp_path):
    referee = playing(
        "story for 2 rps", "scene 2", "handout Aunt Nettle's map", "step", "note The miller did it"
    )
    referee.run("say <script>alert(1)</script>", player("Wren"))
    for line in ("concede Goblins", "scene 3", f"export {tmp_path / 'night.html'}"):
        referee.run(line)
    page = (tmp_path / "night.html").read_text("utf-8")
    scenes = referee.table.bookmark.adventure.scene
    inside = [base64.b64decode(each) for each in re.findall('src="data:image/webp;base64,([^"]+)"', page)]
    shown = (scenes[0].picture, scenes[1].picture, scenes[1].handout[0].picture, scenes[2].picture)
    assert inside == [referee.picture(each) for each in shown]
    words = re.sub('base64,[^")]+', "", page)
    assert "Wren and Osric take back the ferry." in words and "&lt;script&gt;" in words
    assert not re.search("<script|href|http:|miller did|Old Eel|belfry|not raiders|Dive for", words)


@pytest.mark.parametrize(("game", "offer"), [("rps", "End the night: won"), ("diceless", "End the night")])
def test_an_adventures_end_has_its_moment_and_offers_to_end_the_night(game, offer):
    referee = playing(f"story for 2 {game}", "scene 5", "story end")
    assert referee.view.ending.text and referee.view.ending.picture and not referee.view.story
    assert referee.offers(AT_THE_TABLE)[0].name == offer
    reply = referee.run("go")
    assert "night" in [each.kind for each in reply.events] and not reply.view.ending


def test_a_night_is_not_ended_twice_and_a_stopped_adventure_has_no_ending():
    referee = playing("story for 1 rps", "scene 5", "step 2", "story end")
    assert referee.offers(AT_THE_TABLE)[0].name == "Back to the table"
    assert not playing("story rps", "story end").view.ending
    assert not referee.run("game diceless").view.ending
