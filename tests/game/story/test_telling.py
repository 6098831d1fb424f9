"""Stakes, whose turn it is to describe, players' lines and handouts."""

import pytest

from game.core.errors import Forbidden, Refusal
from game.core.intents import AT_THE_TABLE, BY_TOKEN, GMS_SCREEN
from tests.game.playing import player, playing
from tests.game.story.own_adventures import picture

WISP = ("game diceless", "hero Wisp premade burglar")
PARTY = (
    "hero Ann 2/2/1",
    "hero Bo 2/2/1",
    "hero Cy 2/2/1",
    "foe Ogre 30/30/30",
    "conflict party vs Ogre together",
)


@pytest.mark.parametrize(
    ("stakes", "won", "lost"),
    [
        ("pick the lock", "Wisp picks the lock", "Wisp fails to pick the lock"),
        ("Wisp picks the lock.", "Wisp picks the lock", "Wisp fails to pick the lock"),
        ("crosses the gorge", "Wisp crosses the gorge", "Wisp fails to cross the gorge"),
        ("to jimmy the door", "Wisp jimmies the door", "Wisp fails to jimmy the door"),
        ("Jimmy the door", "Wisp jimmies the door", "Wisp fails to jimmy the door"),
        ("saving the ferry", "Saving the ferry: won", "Saving the ferry: lost"),
        ("the crown jewels", "The crown jewels: won", "The crown jewels: lost"),
    ],
)
def test_stakes_stay_on_screen_and_lead_the_result(stakes, won, lost):
    for difficulty, shapes, headline in ((0, "rock scissors", won), (10, "scissors rock", lost)):
        referee = playing(*WISP, f"act Wisp difficulty {difficulty} hold", f"stakes {stakes}")
        assert referee.view.stakes == stakes
        reply = referee.run(f"throw {shapes}")
        assert (reply.view.result.headline, reply.text.splitlines()[0]) == (headline, f"{headline}.")
        assert headline in referee.run("recap").text


def test_stakes_belong_to_one_contest():
    referee = playing("stakes win the duel", "showdown", "throw rock scissors")
    assert referee.view.stakes == "win the duel" and "duel" not in referee.view.result.headline
    assert referee.run("concede Joe").view.result.headline == "Lucky Larry wins the duel"
    assert referee.run("rematch").view.stakes == ""


def test_each_half_of_a_split_party_keeps_its_stakes():
    referee = playing("hero Ann 2/2/1", "hero Bo 2/2/1", "foe Imp 1/1/1", "foe Orc 1/1/1")
    for line in ("conflict Ann vs Imp", "stakes find the key", "conflict Bo vs Orc", "stakes hold the door"):
        referee.run(line)
    assert [referee.run(f"resume {name}").view.stakes for name in ("Ann", "Bo")] == [
        "find the key",
        "hold the door",
    ]


def test_a_correction_turns_the_upshot_round():
    referee = playing(
        *WISP, "act Wisp difficulty 0 hold", "stakes pick the lock", "throw rock scissors", "say Click."
    )
    view = referee.run("correct GM paper").view
    assert (view.result.headline, view.lines[0].text) == ("Wisp fails to pick the lock", "Click.")
    assert "picks" not in referee.run("recap").text


def test_the_telling_goes_round_the_party_and_waits_for_nobody():
    referee, first = playing("genre Fantasy", *PARTY), []
    for _ in range(4):
        reply = referee.run("throw rock rock rock scissors")
        first.append(reply.view.describer.name)
        assert reply.text.count("narrates first") == 1 and f"{first[-1]} narrates first" in reply.text
    assert first == ["Ann", "Bo", "Cy", "Ann"]
    assert referee.view.describer.cue == "Martial" and "Then Bo" in referee.view.describer.text
    referee.run("say I swing.", player("Ann"))
    assert referee.view.describer.name == "Bo"


def test_a_hero_describes_before_a_foe_who_won():
    assert playing("showdown", "throw scissors rock").view.describer.name == "Lucky Larry"


def test_a_players_line_is_under_their_heros_name_until_it_is_struck(tmp_path):
    referee = playing(*PARTY, "throw rock rock rock scissors")
    assert referee.run("say Rude words", player("Bo")).text == "Bo: Rude words"
    assert referee.view.reveal and [(each.speaker, each.text) for each in referee.view.lines] == [
        ("Bo", "Rude words")
    ]
    with pytest.raises(Forbidden):
        referee.run("strike", player("Ann"))
    referee.run("strike")
    for name in ("a.md", "a.json", "a.html"):
        referee.run(f"export {tmp_path / name}")
    told = [
        *(referee.run(line).text for line in ("log", "recap")),
        *(p.read_text("utf-8") for p in tmp_path.iterdir()),
    ]
    assert not referee.view.lines and "Rude" not in " ".join(told)
    referee.run("undo")
    assert "Bo: Rude words" in referee.run("recap").text


def test_undo_does_not_put_lines_back_on_the_stream():
    referee = playing("showdown", "say Hello.", "lines stream off", "undo", "undo")
    assert not referee.view.lines_on_stream


def test_a_handout_is_shown_put_away_and_found_again(tmp_path):
    (path := tmp_path / "the traitor.png").write_bytes(picture())
    referee = playing("showdown", path=tmp_path / "c.throwdown")
    reply = referee.run(f"handout {path}")
    assert referee.picture(shown := reply.view.handout).startswith(b"RIFF") and "traitor" not in repr(reply)
    assert referee.run("handout none").view.handout is None
    referee.close()
    referee = playing(path=tmp_path / "c.throwdown")
    assert "Handout 1" in referee.run("journal", player("Lucky Larry")).text
    assert referee.run("handout Handout 1", BY_TOKEN).view.handout == shown
    assert referee.run("throw rock paper").view.handout is None
    with pytest.raises(Refusal, match="cannot read or write files"):
        referee.run(f"handout {path}", BY_TOKEN)
    referee.close()


def test_a_picture_that_is_still_to_come_cannot_be_fetched():
    referee = playing("story rps", "scene 2")
    here = referee.table.bookmark
    to_come = (here.scene.handout[0].picture, here.adventure.scene[2].picture)
    assert referee.may_fetch(here.scene.picture) and not any(map(referee.may_fetch, to_come))
    assert "map" not in referee.run("journal", player("Wren")).text
    assert referee.may_fetch(referee.run("handout Aunt Nettle's map").view.handout)


def test_the_gms_plans_leave_the_tv_when_the_gm_has_a_page():
    referee = playing("story for 1 rps")
    assert referee.offers(AT_THE_TABLE)[0].name == "Tilt at the Straw Knight"
    referee.gm_screen = True
    assert referee.offers(AT_THE_TABLE)[0].name == "Go on"
    assert referee.offers(GMS_SCREEN)[0].name == "Tilt at the Straw Knight"
    told = (referee.run(line).text for line in ("go", "log", "undo"))
    assert "Tilt" not in " ".join(told)
