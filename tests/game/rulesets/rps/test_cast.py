"""Making, editing and advancing characters, and genres."""

import pytest

from game.core.events import Kind
from game.rulesets.rps.rules.characters import MAX_CHARACTERS
from tests.game.playing import playing
from tests.game.rulesets.rps.tables import PARTY, due, duel, refusal, scores


@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        ('hero "Lucky Larry" 2/2/1', "Lucky Larry", (2, 2, 1)),
        ("HERO  Lucky   Larry 2 / 2 / 1", "Lucky Larry", (2, 2, 1)),
        ("hero Agent 47 1/1/3", "Agent 47", (1, 1, 3)),
        ("hero Ivan premade borys", "Ivan", (3, 1, 1)),
        ("hero Lightning Rod", "Lightning Rod", (1, 3, 1)),
        ("sample minerva", "Lady Minerva Elfhart", (1, 2, 2)),
        ("hero 宮本 武蔵 3/1/1", "宮本 武蔵", (3, 1, 1)),
        ("hero ليلى 3/1/1", "ليلى", (3, 1, 1)),
        ("foe AC/DC 1/0/2", "AC/DC", (1, 0, 2)),
        ("foe Rat 1/0/2 X 3", "Rat", (3, 0, 6)),
        ("foe Rat 1/0/2×3", "Rat", (3, 0, 6)),
        ("foe Horde 99/99/99 x100", "Horde", (9900, 9900, 9900)),
    ],
)
def test_one_line_makes_a_character(line, name, expected):
    assert scores(playing(line), name) == expected


@pytest.mark.parametrize(
    "name", ["party", "vs", "duels", "and", "night", "Tom and Jerry", "Smith, John", "7"]
)
def test_a_name_may_look_like_part_of_a_command(name):
    referee = playing(
        *PARTY,
        f'hero "{name}" 2/2/1',
        f'conflict Ann, "{name}" vs Goblin',
        "throw r r",
        f'set "{name}" 1/1/1',
    )
    assert (due(referee), scores(referee, name)) == ([(name, "Goblin")], (1, 1, 1))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hero ann 2/2/1", "already a character called Ann"),
        ("foe Ann 1/1/1", "already a character called Ann"),
        ("hero Cy", "scores"),
        ("hero Cy 2/2", "three whole numbers"),
        ("hero Cy 2/2/1 x2", "Only a new foe"),
        (f"hero {'x' * 61} 2/2/1", "60 or fewer"),
        ("foe Rat 0/0/0", "already defeated"),
        ("foe Rat -1/1/1", "three whole numbers"),
        ("foe Rat 100/1/1", "99 at most"),
        ("foe Rat 1/1/1 x0", "1 to 100"),
        ("foe Rat 1/1/1 x101", "1 to 100"),
        ("set Ann 100/1/1", "99 at most"),
        ("set Ann 0/0/0", "already defeated"),
        ("set Ann members 2", "Only a foe"),
        ("advance Ann paper", "no point to place"),
        ("genre westren", "Did you mean Western?"),
        ("genre new Western A/B/C", "built-in"),
        ("genre new Odd A/a/C", "same name"),
        ("genre new Odd Paper/B/C", "another gesture"),
        ("genre new Odd A/B", "three attributes"),
    ],
)
def test_refusals(line, message):
    assert message in refusal(playing(*PARTY), line)


def test_the_cast_and_a_side_have_limits():
    referee = playing(*(f"foe F{number} 1/1/1" for number in range(MAX_CHARACTERS)))
    assert "200 characters at most" in refusal(referee, "hero Ann 2/2/1")
    assert "12 characters at most" in refusal(
        referee, "conflict F0 vs " + ", ".join(f"F{n}" for n in range(1, 14))
    )


def test_a_foe_can_be_written_again_or_removed_but_not_while_fighting():
    referee = playing(*PARTY, "foe goblin 1/1/1 x2", "conflict Ann vs Goblin")
    assert scores(referee, "Goblin") == (2, 2, 2)
    assert "in a conflict" in refusal(referee, "foe Goblin 1/1/1")
    assert "in a conflict" in refusal(referee, "remove Goblin")
    referee.run("end")
    assert list(referee.run("remove Goblin").view.characters) == ["Ann", "Bob"]
    assert "no conflict" in refusal(referee, "rematch")


def test_a_genre_of_ones_own():
    referee = duel(
        (2, 2, 1), (1, 1, 2), 'genre new Bake Off "Knead/Sugar Work/Timing" flattens/outshines/beats'
    )
    referee.run('throw "sugar work" knead')
    assert referee.view.reveal[0].headline == "Sugar Work outshines Knead"


def test_the_printed_mapping_swaps_names_and_samples_but_not_the_western():
    referee = playing("rule genre_mapping as_printed", "genre superhero", "sample bold", "sample larry")
    assert (scores(referee, "Captain Bold"), scores(referee, "Lucky Larry")) == ((2, 1, 2), (2, 2, 1))
    referee.run("conflict bold vs larry")
    assert referee.run("throw p r").view.reveal[0].headline == "Blast beats Brick"


@pytest.mark.parametrize(
    ("line", "text", "now", "next_time"),
    [
        ("set Ann rock 7", "Ann's scores from 3/1/1 to 7/1/1", (7, 1, 1), (3, 1, 1)),
        ("set Ann full 4/4/4", "Ann's full scores from 3/1/1 to 4/4/4", (3, 1, 1), (4, 4, 4)),
        ("set Ann penalty 9/9/0", "Ann's penalty from 0/0/0 to 9/9/0", (3, 1, 1), (1, 1, 1)),
        ("set night 4", "the night from 1 to 4", (3, 1, 1), (3, 1, 1)),
    ],
)
def test_an_edit_is_logged_as_one(line, text, now, next_time):
    referee = playing(*PARTY, "conflict Ann vs Goblin")
    event = referee.run(line).events[0]
    assert (event.kind, event.text, scores(referee, "Ann")) == (Kind.EDIT, f"The GM changes {text}.", now)
    referee.run("rematch")
    assert scores(referee, "Ann") == next_time


def test_an_unanswered_fate_never_blocks_the_next_conflict():
    referee = playing(*PARTY, "conflict Ann vs Goblin", "set Ann 0/0/0")
    assert referee.view.prompt == "What becomes of Ann?"
    referee.run("conflict Ann vs Bob")
    assert (referee.view.prompt, scores(referee, "Ann")) == ("", (3, 1, 1))


def test_the_dead_neither_fight_nor_advance():
    referee = playing(*PARTY, "fate Ann dead", "night won")
    assert referee.view.prompt == "Bob has a point to place."
    assert "is dead" in refusal(referee, "conflict Ann vs Goblin")
    assert "dead" in refusal(referee, "advance Ann paper")


def test_penalties_stack_and_the_point_earned_is_placed_once():
    referee = playing(*PARTY, "fate Ann penalty rock", "fate Ann penalty rock")
    assert scores(referee, "Ann") == (1, 1, 1)
    for line in ("night won", "conflict Ann vs Goblin", "end", "advance Ann paper"):
        referee.run(line)
    assert scores(referee, "Ann") == (3, 2, 1)
    assert "no point" in refusal(referee, "advance Ann paper")
