"""A colour and an input belong to a person."""

import shutil
from pathlib import Path

import pytest

from game.core.errors import Forbidden
from tests.game.playing import player, playing

CAST = ("hero Ann 2/2/1", "hero Bo 3/1/1", "hero Cy 1/2/2", "foe Ogre 3/3/3")


def people(referee):
    return [(each.name, each.colour, each.input, each.characters) for each in referee.view.people]


def test_a_new_person_takes_over_from_the_hero_and_nobody_else_changes():
    assert people(playing(*CAST, "input Bo switch", "player Sam plays Bo")) == [
        ("Sam", "sky", "switch", ("Bo",)),
        ("Ann", "orange", "hand", ("Ann",)),
        ("Cy", "green", "hand", ("Cy",)),
        ("GM", "grey", "hand", ("Ogre",)),
    ]


def test_input_and_colour_follow_a_person_to_other_heroes():
    referee = playing(
        *CAST,
        "player Sam plays Ann colour pink",
        "input Ann keys",
        "player Sam plays Bo and Cy",
        "rename Cy Di",
    )
    referee.run("input GM mouse")
    referee.run("conflict party vs Ogre together")
    assert [(each.name, each.person, each.input) for each in referee.round.throwers] == [
        ("Ann", "Ann", "hand"), ("Bo", "Sam", "keys"), ("Di", "Sam", "keys"), ("Ogre", "GM", "mouse"),
    ]  # fmt: skip
    assert referee.view.characters["Di"].colour == "pink"


def test_a_throw_locked_by_one_person_is_not_left_for_the_next():
    referee = playing(
        *CAST, "conflict Ann vs Ogre", "lock Ann rock", "lock Ogre rock", "player Sam plays Ann"
    )
    assert list(referee.table.locks) == ["Ogre"]


def test_only_the_gm_hands_out_heroes():
    referee = playing(*CAST)
    assert referee.run("player", player("Ann")).text.startswith("Ann: Ann; orange; by hand.")
    with pytest.raises(Forbidden):
        referee.run("player Ann plays Bo", player("Ann"))


def test_a_campaign_from_the_first_release_has_a_person_for_each_hero(tmp_path):
    referee = playing(
        path=Path(shutil.copy(Path(__file__).parents[1] / "kept/campaign-v1.throwdown", tmp_path))
    )
    heroes = [name for name, card in referee.view.characters.items() if card.hero]
    assert heroes
    assert [each.name for each in referee.view.people] == [*heroes, "GM"]
    assert heroes[0] in referee.run("recap").text
    referee.close()
