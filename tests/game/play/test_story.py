"""A GM's own adventure, the recap and the rules."""

import re
from pathlib import Path

import pytest

from game.adventure import filing
from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE, BY_TOKEN
from game.pages.rules import rules_page
from game.story import rehearsal
from tests.game.playing import playing

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "adventures.md").read_text(encoding="utf-8")
TELLING, EXAMPLE = (re.search(f"```{kind}\n(.*?)```", MANUAL, re.S)[1] for kind in ("throwdown", "toml"))
PEOPLE = re.search("```throwdown\n(.*?)```", (DOCS / "people.md").read_text(encoding="utf-8"), re.S)[1]
KEPT = Path(__file__).parents[1] / "kept/adventure-v1.toml"


@pytest.fixture
def begin(tmp_path):
    def begun(text, *lines, referee=None):
        (tmp_path / "own.toml").write_text(text, encoding="utf-8")
        referee = referee or playing(*lines)
        referee.run(f"story {tmp_path / 'own.toml'}")
        return referee

    return begun


def test_the_manuals_examples_play(begin):
    assert [each.input for each in playing(*PEOPLE.splitlines()).view.people] == ["keys", "computer"]
    assert "Wisp picks the lock." in playing(*TELLING.splitlines()).run("recap").text
    referee = begin(EXAMPLE)
    assert (list(referee.view.characters), referee.view.on_stage[1]) == (["Zoë", "Finn", "Crows"], ("Crows",))
    assert referee.run("go").view.sides == (("Zoë", "Finn"), ("Troll",))
    assert referee.run("step 2 Finn").view.sides == (("Finn",), ("Crows",))


def test_an_adventure_waits_in_the_campaign_with_its_secrets_kept(tmp_path):
    referee = playing(f"story {KEPT}", path=tmp_path / "saved.throwdown")
    referee.close()
    referee = playing(path=tmp_path / "saved.throwdown")
    said = [
        referee.run(line).text
        for line in ("recap", "log", "state", "player", f"export {tmp_path / 'x.json'}")
    ]
    assert "The Toll Bridge, scene 1 of 2: The bridge." in said[0]
    assert not re.search("Troll|joke|far bank", " ".join((*said, (tmp_path / "x.json").read_text("utf-8"))))
    referee.run(f"story notes {tmp_path / 'notes.txt'}")
    assert "good joke" in (tmp_path / "notes.txt").read_text("utf-8")
    referee.close()


def test_a_foe_carried_into_the_next_scene_stays_defeated():
    referee = playing(f"story {KEPT}", "step 2 Finn", "set Crows 0/0/0", "scene next")
    assert [(name, card.out) for name, card in referee.view.characters.items()][2:] == [("Crows", True)]
    assert referee.table.hidden == ()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 2", "version = 3", "newer Throwdown"),
        ('game = "rps"', "", "game is missing"),
        ("Finn 1/3/1", "Finn 3/3/3", 'hero "Finn 3/3/3": A new hero has exactly 5'),
        ("1/0/1 x4", "1/0", r'scene 1 \("The bridge"\), foe "Crows 1/0"'),
        ("vs Troll", "vs Trol", 'step "Walk across": .*Did you mean Troll'),
        ("conflict HERO", "conflcit HERO", "Did you mean conflict"),
        ("conflict HERO vs Crows", "load other.toml", "cannot .* files"),
        ("conflict HERO vs Crows", "odds HERO vs Crows", "only asks a question"),
    ],
)
def test_a_slip_is_found_before_play_and_changes_nothing(begin, old, new, message):
    referee = playing("hero Ann 2/2/1")
    with pytest.raises(Refusal, match=f"own.toml.*{message}"):
        begin(EXAMPLE.replace(old, new), referee=referee)
    assert (referee.campaign.number, referee.view.story) == (1, None)


@pytest.mark.parametrize(("players", "goblins"), [(1, (1, 1, 1)), (4, (4, 4, 4))])
def test_a_foe_fits_the_party(players, goblins):
    assert playing(f"story for {players} rps", "scene next").view.characters["Reed Goblins"].scores == goblins


def test_only_this_computer_may_name_a_file():
    with pytest.raises(Refusal, match="cannot read or write files"):
        playing().run(f"story {KEPT}", BY_TOKEN)


@pytest.mark.parametrize("game", filing.SHIPPED)
def test_a_shipped_adventure_passes_the_same_checks_and_has_stakes_and_pictures(game):
    adventure = filing.shipped(game).adventure
    rehearsal.check(adventure, playing().table, "adventure.toml")
    assert all(scene.picture for scene in adventure.scene)
    assert all(step.stakes for scene in adventure.scene[:-1] for step in scene.step)


def test_the_recap_says_what_happened_and_who_is_here():
    referee = playing("showdown", "player Sam plays Larry", "say Joe spits.", "throw paper scissors")
    assert referee.run("recap").text.splitlines() == [
        "Previously…",
        "Joe spits.",
        "Lucky Larry against Whiskey Joe. It is not over yet.",
        "Who is here: Lucky Larry (played by Sam) and Whiskey Joe.",
    ]


@pytest.mark.parametrize("change", ["game diceless", "story diceless"])
def test_the_recap_tells_only_of_the_game_being_played(change):
    referee = playing("showdown", "say Joe spits.", change, "say The tide turns.")
    told = referee.run("recap").text
    assert "The tide turns." in told and "Joe" not in told
    referee.run("game rps")
    told = referee.run("recap").text
    assert "Joe spits." in told and "The tide turns." not in told


def test_a_classic_round_does_not_say_the_same_thing_twice():
    (result,) = playing("game classic", "throw rock paper").view.reveal
    assert (result.outcome, result.lines) == ("Right beats Left", ("Right takes the round: 0 to 1.",))


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        ([], "Heroes"),
        (["showdown"], "A conflict"),
        (["showdown", "throw scissors paper"], "Exhausted scores"),
        (["game diceless", "go"], "Melee"),
        (["story diceless", "step 2"], "Everyone tries"),
        (["game classic"], "The throw"),
    ],
)
def test_the_rules_open_at_what_is_happening(lines, title):
    referee = playing(*lines)
    assert referee.page(AT_THE_TABLE, lambda state: rules_page(referee, state)).name == f"The rules: {title}"
    assert referee.run("rules").text.startswith(title)
