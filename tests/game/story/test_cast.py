"""An adventure has the characters that it brings, and leaves the campaign's alone."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.intents import GMS_SCREEN
from game.store.campaign import Step
from tests.game.playing import playing
from tests.game.story.own_adventures import begin, scene


def test_the_campaigns_own_old_eel_is_neither_used_nor_deleted():
    referee = playing("foe Old Eel 9/9/9", "story rps", "scene 3", "step 2")
    assert referee.view.sides[1] == ("The Flood", "Old Eel II")
    referee.run("scene 4")
    cards = referee.view.characters
    assert (cards["Old Eel"].scores, cards["Old Eel II"].scores) == ((9, 9, 9), (1, 1, 2))


def test_a_hidden_namesake_does_not_stand_in_and_is_not_given_away(tmp_path):
    referee = playing("game diceless", "foe Mayor total 7 hidden")
    said = begin(
        referee, tmp_path, scene(foes=["Mayor total 1"], steps=["act HERO hold vs Mayor"]), "diceless"
    ).text
    referee.run("step")
    assert (referee.view.pairings[0][1].name, referee.view.pairings[0][1].total) == ("The Mayor", 1)
    assert referee.table.hidden == ("Mayor",) and "Mayor" not in said
    assert "is called The Mayor" in referee.run("log 20", GMS_SCREEN).text


def test_a_crowd_does_not_sweep_in_the_campaigns_own():
    referee = playing("game diceless", "foe Wrecker total 5 x2", "story for 2 diceless", "scene 3", "step 2")
    assert referee.view.sides[1] == ("Wrecker II 1", "Wrecker II 2")


def test_one_word_means_this_scenes_foe(tmp_path):
    referee = playing("foe Giant Eel 9/9/9")
    begin(referee, tmp_path, scene(foes=["Old Eel 1/1/1"], steps=["conflict Ann vs Eel"]))
    assert referee.run("step").view.sides[1] == ("Old Eel",)


def test_a_step_follows_a_foe_whom_the_gm_has_renamed():
    referee = playing("story for 1 rps", "rename Straw Knight to Sir Hay")
    assert referee.run("step").view.sides[1] == ("Sir Hay",)


def test_those_met_stay_off_the_stage_and_those_never_seen_go():
    referee = playing(
        "story for 2 rps", "scene 3", "scene 4", "show Heron Witch", "hide Heron Witch", "scene 5"
    )
    foes = [name for name, hero in referee.table.is_hero.items() if not hero]
    assert foes == ["Straw Knight", "Prize Ox", "The Flood", "Heron Witch"]
    assert referee.view.on_stage[1] == ()


@pytest.mark.parametrize(("game", "foe"), [("rps", "Straw Knight"), ("diceless", "Widow Trewin")])
def test_a_foe_met_again_is_the_same_character(game, foe):
    number = 1 if game == "rps" else 2
    referee = playing(f"story for 2 {game}", f"scene {number}", f"journal {foe} owes us")
    known = dict(referee.table.ids[game])
    for line in ("scene 5", f"scene {number}", f"story {game}", f"scene {number}"):
        referee.run(line)
    assert referee.table.id_of(foe) == known[foe] and not [n for n in referee.table.is_hero if " II" in n]
    assert f"{foe}: owes us" in referee.run("journal").text


def test_a_foe_command_does_not_write_over_the_campaigns(tmp_path):
    referee = playing("foe Troll 9/9/9")
    begin(referee, tmp_path, scene(steps=["foe Troll 1/1/1", "conflict Ann vs Troll"]))
    assert referee.run("step").view.characters["Troll"].scores == (9, 9, 9)
    assert referee.run("step").view.sides[1] == ("Troll II",)


@pytest.mark.parametrize("line", ["rename Ann to GM", "rename HERO to Zed", "remove Bo"])
@pytest.mark.parametrize("place", ["do", "steps"])
def test_an_adventure_renames_and_removes_nobody_else(tmp_path, line, place):
    with pytest.raises(Refusal, match="only its own foes"):
        begin(playing(), tmp_path, scene(**{place: [line]}))


def test_it_may_rename_its_own_foe(tmp_path):
    referee = playing()
    begin(
        referee,
        tmp_path,
        scene(foes=["Beggar 1/1/1"], steps=["rename Beggar to King", "conflict Ann vs King"]),
    )
    referee.run("step")
    assert referee.run("step").view.sides[1] == ("King",)


def test_a_scenes_commands_reach_its_own_foes(tmp_path):
    referee = playing()
    scenes = scene(foes=["Troll 3/2/1"], do=["conflict party vs Troll"]) + scene(
        "Two", ["Imp 1/1/1"], ["hide Imp"]
    )
    assert begin(referee, tmp_path, scenes).view.sides == (("Ann", "Bo"), ("Troll",))
    assert "Imp" not in referee.run("scene 2").text and referee.table.hidden == ("Imp",)


def test_a_foe_may_be_written_in_a_genre_that_the_scene_chooses(tmp_path):
    referee = playing()
    begin(referee, tmp_path, scene(foes=["Joe speed 3, aim 2, cool 1"], do=["genre Western"]))
    assert referee.view.characters["Joe"].scores == (2, 1, 3)


def test_a_command_that_cannot_be_done_is_not_passed_over_in_silence(tmp_path):
    referee = playing()
    assert "passed over" in begin(referee, tmp_path, scene(do=["rematch"])).text
    assert '"rematch" was passed over' in referee.run("log", GMS_SCREEN).text


@pytest.mark.parametrize("line", ["Spy hidden 1/1/1", "Spy 1/1/1 hidden x3", "Spy 1/1/1 hidden"])
def test_hidden_may_stand_anywhere_after_the_name(tmp_path, line):
    begin(referee := playing(), tmp_path, scene(foes=[line]))
    assert referee.table.hidden == ("Spy",)


@pytest.mark.parametrize(
    ("game", "steps"),
    [
        ("diceless", ["harm HERO wounded 2", "act HERO difficulty 1", "act party difficulty 1"]),
        ("rps", ["fate Ann dead", "fate Bo dead", "conflict party vs Troll"]),
        ("rps", ["fate Ann captured", "fate Bo captured", "conflict HERO vs Troll"]),
    ],
)
def test_an_adventure_that_fells_every_hero_begins(tmp_path, game, steps):
    foes = ["Troll 1/1/1"] if game == "rps" else []
    assert begin(playing(), tmp_path, scene(foes=foes, steps=steps), game).view.story.scene == "One"


def test_a_step_with_no_hero_left_is_refused():
    referee = playing("story for 1 rps", "fate Wren dead")
    with pytest.raises(Refusal, match="No hero is here"):
        referee.run("step")


def test_an_adventure_begun_in_format_2_goes_on_with_its_own_foes(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "kept/mid-adventure-v2.throwdown", tmp_path))
    referee = playing(path=path)
    assert referee.run("step 2").view.sides[1] == ("Wrecker 1", "Wrecker 2")
    assert "The keeper lies." in referee.run("journal", GMS_SCREEN).text
    assert all(each in referee.run("recap").text for each in ("Market day on the quay.", "Up she goes."))
    referee.close()


@pytest.mark.parametrize(("mark", "taken", "number"), [(99, 0, 5), (0, 0, 1), (-7, 50, 1)])
def test_a_scene_number_out_of_range_opens_at_the_nearest(tmp_path, mark, taken, number):
    referee = playing("story rps", path=tmp_path / "c.throwdown")
    table = replace(referee.table, story=replace(referee.table.story, mark=mark, taken=taken))
    referee.campaign.append([Step("by hand", [], table)], 0)
    referee.close()
    referee = playing(path=tmp_path / "c.throwdown")
    assert referee.view.story.number == number and referee.run("scene 2").view.story.number == 2
    referee.close()
