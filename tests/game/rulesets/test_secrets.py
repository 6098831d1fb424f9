"""What both role-playing games keep from the table: hidden foes, foes' sheets, and private notes."""

import msgspec
import pytest

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE, GMS_SCREEN
from game.core.nodes import Open
from tests.game.playing import player, playing

GAMES = {
    "rps": {"hero": "2/2/1", "foe": "7/8/9", "other": "4/5/6"},
    "diceless": {"hero": "premade fighter", "foe": "total 7", "other": "premade burglar"},
}
ANN, BO = player("Ann"), player("Bo")
both = pytest.mark.parametrize("game", GAMES)


def table(game, *lines):
    heroes = ("hero Ann {hero}", "hero Bo {hero}")
    return playing(f"game {game}", *(line.format(**GAMES[game]) for line in (*heroes, *lines)))


def pages(referee, viewer, place, depth=3):
    yield (page := referee.page(viewer, place))
    for control in page.controls:
        yield getattr(control.action, "initial", "")
        if depth and isinstance(control.action, Open):
            yield from pages(referee, viewer, control.action.place, depth - 1)


def seen(referee, viewer=AT_THE_TABLE, *, menus=False):
    asked = [referee.run(line, viewer).text for line in ("state", "log", "recap")]
    shown = list(pages(referee, viewer, referee.table.ruleset.menu)) if menus else []
    return [msgspec.json.encode(referee.view_for(viewer)).decode(), *asked, *shown]


@both
@pytest.mark.parametrize("line", ["hero spy {hero}", "rename Bo to Spy"])
def test_a_hidden_foe_gives_up_a_name_that_a_hero_wants(game, line):
    hiding, plain = table(game, "foe Spy {foe} hidden", line), table(game, line)
    assert seen(hiding) == seen(plain)
    assert hiding.table.hidden == ("Spy 2",)
    assert "Spy 2" in hiding.run("log", GMS_SCREEN).text


def test_numbering_takes_no_account_of_the_hidden():
    hiding = table("diceless", "foe Spy total 7 x3 hidden", "foe Spy total 1 x2")
    assert seen(hiding) == seen(table("diceless", "foe Spy total 1 x2"))
    assert sorted(hiding.table.hidden) == ["Spy 3", "Spy 4", "Spy 5"]


def test_a_mob_splits_into_the_same_duels_whoever_is_hidden():
    lines = ("foe Rat 1/1/1 x2", "conflict party vs Rat duels")
    assert seen(table("rps", 'foe "Rat 1" 9/9/9 hidden', *lines)) == seen(table("rps", *lines))


def test_a_hidden_foe_who_is_written_again_in_another_case_stays_hidden(tmp_path):
    (tmp_path / "foes.toml").write_text('[[foe]]\nname = "bandit king"\nscores = "3/3/3"', encoding="utf-8")
    lines = ("foe Bandit King 7/8/9 hidden", "foe Bandit king 4/5/6", f"load {tmp_path / 'foes.toml'}")
    assert seen(table("rps", *lines)) == seen(table("rps"))


def test_a_foe_who_is_written_again_as_hidden_is_in_no_rematch():
    referee = table("rps", "foe Spy {foe}", "conflict Ann vs Spy", "end", "foe Spy {foe} hidden")
    assert "Rematch" not in [each.name for each in referee.offers(AT_THE_TABLE)]


def test_the_catalogue_leaves_out_what_came_with_a_hidden_foe_until_they_appear(tmp_path):
    sheets = '[[character]]\nname = "Count"\nnpc = true\nhidden = true\ntraits = ["Vampire"]\n'
    (tmp_path / "foes.toml").write_text(
        sheets + '[[trait]]\nname = "Vampire"\nkind = "physical"', encoding="utf-8"
    )
    referee, plain = table("diceless", f"load {tmp_path / 'foes.toml'}"), table("diceless")
    referee.run("item Cursed Fang weapon", GMS_SCREEN)
    referee.run("give Count Cursed Fang", GMS_SCREEN)
    assert (referee.run("catalogue", ANN).text, seen(referee)) == (
        plain.run("catalogue", ANN).text,
        seen(plain),
    )
    assert "Vampire" in referee.run("catalogue", GMS_SCREEN).text
    referee.run("show Count")
    assert all(name in referee.run("catalogue", ANN).text for name in ("Vampire", "Cursed Fang"))


@both
def test_no_public_answer_or_page_depends_on_a_foes_sheet_while_the_gm_has_a_screen(game):
    def with_a_foe(sheet, *lines):
        referee = table(game)
        referee.gm_screen = True
        for line in (f"foe Thug {GAMES[game][sheet]}", "show Thug", *lines):
            referee.run(line)
        return [*seen(referee, menus=True), referee.run("sheet Thug").text]

    changes = (
        ["set Thug rock 2", "set Thug members 3"]
        if game == "rps"
        else ["wield Thug dagger", "give Thug plate"]
    )
    assert with_a_foe("foe") == with_a_foe("other", *changes)


def test_an_edit_at_the_table_changes_one_of_a_foes_secret_scores_and_keeps_the_rest():
    referee = table("rps", "foe Thug {foe}")
    referee.gm_screen = True
    referee.run("set Thug paper 1")
    assert referee.view_for(GMS_SCREEN).characters["Thug"].scores == (7, 1, 9)
    with pytest.raises(Refusal, match="GM's page"):
        referee.run("odds Ann vs Thug")


@pytest.mark.parametrize(
    "contest",
    [
        ["act Ann vs Thug using Thief"],
        ["act Thug difficulty 2 with Flexible"],
        ["melee Ann vs Thug close", "harm Thug wounded"],
        ["give Ann bow", "shoot Ann at Thug 2", "shoot Thug at Ann 1", "melee also Bo vs Thug"],
    ],
)
def test_a_heros_sum_is_public_and_right_beside_an_npcs_secret_one(contest):
    referee = table("diceless", "foe Thug {other}", *contest)
    referee.gm_screen = True
    public, whole = (referee.view_for(each) for each in (AT_THE_TABLE, GMS_SCREEN))
    assert public.title == whole.title
    for shown, real in zip(public.pairings[0], whole.pairings[0], strict=True):
        assert shown.name == real.name
        assert (shown.total, shown.terms) == (
            (None, ()) if shown.name == "Thug" else (real.total, real.terms)
        )
    assert not any(word in str(seen(referee, menus=True)[0]) for word in ("Flexible", "Thief", "Quick Wits"))


@both
def test_private_notes_are_for_their_player_and_the_gm(game):
    referee, plain = table(game), table(game)
    for each in (referee, plain):
        each.run("describe Ann concept A disgraced knight", ANN)
        each.run("describe Ann possessions a rope, a stolen ring", ANN)
    referee.run("describe Ann notes I owe the Duke", ANN)
    assert referee.view.characters["Ann"].concept == "A disgraced knight"
    assert seen(referee, menus=True) == seen(plain, menus=True)
    assert seen(referee, BO) == seen(plain, BO)
    assert "stolen ring" in referee.run("sheet Ann").text
    assert "Duke" not in referee.run("sheet Ann").text + referee.run("undo").text + referee.run("redo").text
    assert all("Duke" in referee.run("sheet Ann", each).text for each in (ANN, GMS_SCREEN))
    own = referee.page(ANN, lambda state: referee.table.ruleset.for_player("Ann", state))
    assert {each.name: each.value for each in own.controls}["Private notes"] == "I owe the Duke"
    with pytest.raises(Refusal, match="not yours"):
        referee.run("describe Ann notes gone", BO)


@both
def test_a_profile_follows_a_rename_and_is_refused_past_its_limit(game):
    referee = table(game, "describe Ann concept A knight", "rename Ann to Anne")
    with pytest.raises(Refusal, match="80 or fewer"):
        referee.run("describe Anne concept " + "long " * 20)
    assert referee.view.characters["Anne"].concept == "A knight"


def test_a_saved_sheet_keeps_its_profile(tmp_path):
    path = tmp_path / "ann.toml"
    table(
        "diceless", "describe Ann concept A knight", "describe Ann notes I owe the Duke", f"save Ann {path}"
    )
    read = playing("game diceless", f"load {path}").run("sheet Ann", ANN).text
    assert read.endswith("Concept: A knight.\nPrivate notes: I owe the Duke.")
