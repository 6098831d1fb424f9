"""What all games share, shown on the classic one."""

import pytest

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE, BY_TOKEN
from game.text.completion import completions, masked
from game.text.grammar import Typist
from tests.game.playing import playing

MATCH = ("game classic", "conflict Ann Lee vs Bo")


def wins(referee):
    return [card.meters[0].value for card in referee.view.characters.values()]


@pytest.mark.parametrize(("rounds", "needed"), [(1, 1), (3, 2), (4, 3), (5, 3)])
def test_the_first_to_win_most_rounds_wins_and_ties_are_replayed(rounds, needed):
    referee = playing(*MATCH, f"best of {rounds}")
    for _ in range(needed):
        assert referee.view.winner is None
        referee.run("throw rock rock")
        referee.run("throw rock paper")
    assert (referee.view.winner, wins(referee)) == ("Bo", [0, needed])
    with pytest.raises(Refusal, match="No throw is due"):
        referee.run("throw rock paper")


@pytest.mark.parametrize(
    "lines",
    [
        ["throw paper rock"],
        ["THROW P, R"],
        ["lock ann paper", "throw rock"],
        ["lock bo rock", "throw paper -"],
        ["lock bo paper", "lock bo rock", "lock Ann Lee paper", "throw"],
        ["throw paper scissors", "correct bo rock"],
        ["throw rock scissors", "correct bo rock", "correct ann paper"],
    ],
)
def test_every_way_to_give_a_throw_comes_to_the_same(lines):
    referee = playing(*MATCH, *lines)
    assert wins(referee) == [1, 0]
    assert referee.table.locks == {}
    assert referee.run("stats bo").text.startswith("Bo: 1 throw; rock 100%")


@pytest.mark.parametrize(
    "line",
    ["throw", "throw rock", "throw rock lizard", "throw r p s", "lock Cy rock", "correct Bo rock", "redo",
     "game chess", "undo 0", "rematch now", "conflict Bo vs bo", "set Bo 9",
     "input Bo telepathy", "act Bo", ""],
)  # fmt: skip
def test_a_refused_command_changes_nothing(line):
    referee = playing(*MATCH)
    before = (referee.table, referee.campaign.number)
    with pytest.raises(Refusal):
        referee.run(line)
    assert (referee.table, referee.campaign.number) == before


def test_nothing_said_about_a_lock_depends_on_its_shape(tmp_path):
    def transcript(shape):
        referee, export = playing(*MATCH), tmp_path / f"{shape}" / "night.json"
        export.parent.mkdir()
        lines = (f"lock Bo {shape}", "state", "undo", "redo", "log", "stats", f"export {export}")
        return [referee.run(line) for line in lines], export.read_text(encoding="utf-8")

    assert transcript(Gesture.ROCK) == transcript(Gesture.PAPER) == transcript(Gesture.SCISSORS)


@pytest.mark.parametrize("line", ["lock Bo scisors", "lock scissors", "lock Bo scissors please"])
def test_a_mistyped_lock_is_not_repeated_back(line):
    def refused(line):
        with pytest.raises(Refusal) as caught:
            playing(*MATCH).run(line)
        return str(caught.value)

    assert refused(line) == refused(line.replace("scissors", "rock").replace("scisors", "rok"))


def test_a_correction_is_logged_in_place_of_the_wrong_call():
    log = playing(*MATCH, "throw rock scissors", "correct Bo paper").run("log").text
    assert "The GM corrects Bo's throw from scissors to paper." in log
    assert "blunts" not in log


def test_each_game_keeps_its_state():
    referee = playing(*MATCH, "throw rock paper", "game rps")
    assert referee.view.characters == {}
    referee.run("game classic")
    assert wins(referee) == [0, 1]


@pytest.mark.parametrize("line", ["export night.md", "campaign new Other", "load cast.toml"])
def test_a_remote_command_touches_no_file(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match="over HTTP"):
        playing().run(line, BY_TOKEN)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("thr", "throw "),
        ("set a", 'set "Ann Lee" '),
        ("set ann l", 'set "Ann Lee" '),
        ("game d", "game diceless "),
    ],
)
def test_completion(typed, first):
    assert completions(Typist(playing(*MATCH), AT_THE_TABLE), typed)[0] == first


def test_a_secret_is_masked_and_not_completed():
    referee = playing(*MATCH)
    assert (
        masked(Typist(referee, AT_THE_TABLE), " LOCK Bo s")
        == masked(Typist(referee, AT_THE_TABLE), "lock Ann rock")
        == "lock (hidden)"
    )
    assert completions(Typist(referee, AT_THE_TABLE), "lock Bo s") == []


def test_a_correction_keeps_the_story_told_since():
    lines = ("throw rock scissors", "say First.", "say Second.", "correct Bo paper", "correct Bo rock")
    referee = playing(*MATCH, *lines)
    assert wins(referee) == [0, 0]
    assert referee.run("log 2").text == "First.\nSecond."


@pytest.mark.parametrize("cast", [("foe Imp 1/1/1",), ("game diceless", "foe Imp total 1")])
def test_a_way_of_throwing_follows_a_renamed_character(cast):
    table = playing(*cast, "input Imp computer learner", "rename Imp to Orc").table
    assert (table.inputs["Orc"], table.styles["Orc"]) == ("computer", "learner")


def test_a_house_rule_may_be_typed_as_the_menu_writes_it():
    assert playing("rule locked tie gm decides").table.state.rules.locked_tie == "gm_decides"
