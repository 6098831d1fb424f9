"""Hidden foes, the GM's notes, and what moves to the GM's own screen."""

from functools import partial

import msgspec
import pytest

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE, Actor
from game.core.nodes import Ask, Open, Run
from game.pages import own as own_pages
from game.pages import shared
from game.referee.intents import QuickStart
from game.text.completion import completions
from game.text.grammar import Typist
from tests.game.playing import player, playing

GM, ANN = Actor(gm=True, private=True), player("Ann")
TABLES = {
    "rps": ("hero Ann 2/2/1",),
    "diceless": ("game diceless", "hero Ann premade fighter", "adventure start"),
}
PREPARED = {
    "rps": (
        "foe {} 3/3/3 x2 hidden",
        "set {} 4/4/4",
        "note {} waits in the barn",
        "rename {} Lurker",
        "undo",
    ),
    "diceless": ("foe {} total 5 hidden", "give {} plate", "harm {} tired", "a day passes", "note {} waits"),
}
ASKED = (
    "state",
    "log 99",
    "stats",
    "help",
    "remove Nobody",
    "remove Ambusj",
    "undo 2",
    "redo 2",
    "undo",
    "redo",
)


def answer(referee, line, actor=AT_THE_TABLE):
    try:
        return msgspec.json.encode(referee.run(line, actor)).decode()
    except Refusal as refusal:
        return str(refusal)


def shown(referee, viewer, place, depth=2):
    page = referee.page(viewer, place)
    leads = (each.action.place for each in page.controls if isinstance(each.action, Open) and depth)
    return [page, *(each for lead in leads for each in shown(referee, viewer, lead, depth - 1))]


def tap(referee, viewer, place, *labels):
    action = Open(place)
    for label in labels:
        if isinstance(action, Ask):
            action = action.answer(label)
        else:
            page = referee.page(viewer, action.place if isinstance(action, Open) else place)
            action = next(each.action for each in page.controls if each.name.startswith(label))
        if isinstance(action, Run):
            referee.submit(viewer, action.intent)


@pytest.mark.parametrize("game", TABLES)
def test_nothing_public_depends_on_who_is_hidden(game, tmp_path):
    histories = []
    for name in ("Ambush", "Zed"):
        referee, heard = playing(*TABLES[game]), []
        referee.listeners.append(heard.append)
        heard += [answer(referee, line.format(name)) for line in PREPARED[game]]
        heard += [answer(referee, line, actor) for line in ASKED for actor in (AT_THE_TABLE, ANN)]
        heard += [shown(referee, AT_THE_TABLE, partial(shared.main, referee, QuickStart))]
        heard += [completions(Typist(referee, AT_THE_TABLE), "show ")]
        for suffix in ("md", "json"):
            referee.run(f"export all {tmp_path / name}.{suffix}")
            heard.append((tmp_path / f"{name}.{suffix}").read_text(encoding="utf-8"))
        assert name in referee.view_for(GM).characters
        assert f"{name} waits" in referee.run("log 99", GM).text
        histories.append(heard)
    assert histories[0] == histories[1]


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("rps", "show Ambush"),
        ("rps", "conflict Ann vs Ambush"),
        *(("diceless", line) for line in ("show Ambush", "act Ann vs Ambush", "melee Ambush vs Ann")),
    ],
)
def test_a_foe_is_shown_on_entering_a_scene_and_can_be_hidden_again(game, line):
    referee = playing(*TABLES[game], PREPARED[game][0].format("Ambush"))
    assert "Ambush" in referee.run(line).text
    assert any("Ambush" in side for side in referee.view.on_stage)
    if referee.view.pairings:
        with pytest.raises(Refusal, match="End it first"):
            referee.run("hide Ambush")
        referee.run("end")
    referee.run("hide Ambush")
    assert "Ambush" not in answer(referee, "log 99")


def test_a_foe_on_file_is_in_the_state_but_not_on_stage():
    view = playing("hero Ann 2/2/1", "foe Ogre 3/3/3").view
    assert ("Ogre" in view.characters, view.on_stage) == (True, (("Ann",), ()))


def test_warnings_odds_and_sheets_go_to_the_gms_screen_if_there_is_one():
    referee = playing("hero Ann 2/2/1", "foe Dragon 10/10/10")
    assert "hopeless" in referee.run("conflict Ann vs Dragon").text
    referee.run("undo")
    referee.gm_screen = True
    assert (referee.view.characters["Dragon"].meters, referee.view_for(GM).characters["Dragon"].scores) == (
        (),
        (10,) * 3,
    )
    assert "hopeless" not in referee.run("conflict Ann vs Dragon").text
    assert "hopeless" in referee.news(GM)[-1].text
    assert "to win" in referee.run("odds", GM).text and referee.view.odds is None


@pytest.mark.parametrize("title", ["Characters", "New conflict", "Join or leave"])
def test_a_picker_on_the_tv_leaves_a_resting_foes_scores_to_the_gms_screen(title):
    referee = playing("hero Ann 2/2/1", "foe Rat 1/1/1", "foe Ogre 7/8/9", "conflict Ann vs Rat")
    referee.gm_screen = True
    ways = (*referee.offers(GM), *referee.page(GM, referee.table.ruleset.menu).controls)
    place = next(way.action.place for way in ways if way.name == title)
    for viewer, scores in ((AT_THE_TABLE, ""), (GM, "Rock 7, Paper 8, Scissors 9")):
        assert {each.value for each in referee.page(viewer, place).controls if "Ogre" in each.name} == {
            scores
        }


def test_an_npcs_traits_are_not_public_while_the_gm_has_a_screen():
    referee = playing(*TABLES["diceless"])
    referee.gm_screen = True
    lines = ("foe Thug with Angry, Lazy", "melee Ann vs Thug", "tick Thug without Lazy", "state", "log")
    assert "Lazy" not in "".join(answer(referee, line) for line in lines)
    assert "Lazy" in msgspec.json.encode(referee.view_for(GM)).decode()


@pytest.mark.parametrize("line", ["act Ann vs Thug", "melee Ann vs Thug", "act Thug difficulty 1"])
def test_nothing_public_depends_on_an_npcs_sum_until_the_reveal(line):
    histories = []
    for total in (1, 9):
        referee = playing(*TABLES["diceless"])
        referee.gm_screen = True
        lines = (f"foe Thug total {total}", line, "odds", "state", "log")
        histories.append([answer(referee, each) for each in lines])
        histories[-1] += shown(referee, AT_THE_TABLE, referee.table.ruleset.menu)
        assert total in [side.total for side in referee.view_for(GM).pairings[0]]
    assert histories[0] == histories[1]
    assert "Thug (" not in referee.run("state").text and referee.view.characters["Thug"].luck is None


def test_a_foe_in_plain_sight_is_not_said_to_be_out_of_it():
    referee = playing()
    referee.gm_screen = True
    said = [referee.run(line).text for line in ("foe Rat 1/1/1", "foe Spy 1/1/1 hidden")]
    assert said == ["Done. The rest is for the GM's eyes.", "Done, out of sight."]


@pytest.mark.parametrize("line", ["act Ann difficulty {}", "shoot Ann at Thug difficulty {}"])
def test_nothing_public_depends_on_a_secret_difficulty(line):
    histories = []
    for level in (1, 9):
        referee = playing(*TABLES["diceless"], "foe Thug 3", "give Ann bow", "difficulty hidden")
        lines = (line.format(level), f"difficulty {level + 1}", "odds", "situation important", *ASKED)
        histories.append([answer(referee, each) for each in lines])
        histories[-1] += shown(referee, AT_THE_TABLE, referee.table.ruleset.menu, depth=1)
        assert referee.view_for(GM).pairings[0][1].total == level + 1
    assert histories[0] == histories[1]


def test_an_action_costs_the_gm_three_taps_and_a_tick_can_be_struck():
    referee = playing(*TABLES["diceless"])
    gms, anns = partial(own_pages.for_gm, referee), partial(own_pages.for_player, referee, ANN)
    tap(referee, GM, gms, "Ann acts", "Mediocre")
    tap(referee, ANN, anns, "Tall", "Angry", "1", "Paper")
    tap(referee, GM, gms, "Strike Angry")
    assert (referee.view.pairings[0][0].total, referee.view_for(ANN).locks) == (2, {"Ann": "paper"})
    tap(referee, GM, gms, "Count down")
    referee.wait(3)
    tap(referee, GM, gms, "Rock")
    assert referee.view.winner == "Ann"


@pytest.mark.parametrize(("game", "choice"), [("rps", "Rock 3"), ("diceless", "Fighter")])
def test_a_player_makes_their_own_hero_and_nobody_elses(game, choice):
    referee, bo = playing(f"game {game}"), player("Bo")
    others = referee.page(bo, partial(own_pages.for_player, referee, ANN)).controls
    assert [each.name for each in others] == ["The rules", "Journal", "Recap", "Leave the table"]
    tap(referee, bo, partial(own_pages.for_player, referee, bo), choice)
    assert list(referee.view.characters) == ["Bo"]


@pytest.mark.parametrize(
    ("game", "line"),
    [("rps", "odds Ann vs Dragon"), ("rps", 'foe "Red Dragon" 6/6/6'), ("diceless", "sheet Dragon")],
)
def test_asking_after_a_hidden_foe_at_the_table_does_not_show_them(game, line):
    referee = playing(*TABLES[game], PREPARED[game][0].format("Red Dragon"))
    assert "Red" not in answer(referee, line)
    assert "Red Dragon" in referee.run(line, GM).text
