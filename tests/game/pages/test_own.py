"""The first page of the GM's screen, and of a player's."""

from functools import partial

import pytest

from game.core.intents import AT_THE_TABLE, Actor
from game.core.nodes import Ask, Open
from game.pages import own as own_pages
from tests.game.playing import playing

GM = Actor(gm=True, private=True)
DICELESS = ("game diceless", "hero Ada premade fighter", "foe Ogre total 3 hidden")


def home(referee, viewer=GM):
    return referee.page(viewer, partial(own_pages.for_gm, referee))


def controls_within(referee, viewer, page, taps):
    for control in page.controls:
        yield control
        if taps and isinstance(control.action, Open) and control.name != "The rules":
            yield from controls_within(referee, viewer, referee.page(viewer, control.action.place), taps - 1)


@pytest.mark.parametrize("lines", [(), ("game diceless",), DICELESS, ("story for 1 rps",)])
def test_only_the_laptop_is_asked_for_a_file(lines):
    referee = playing(*lines)

    def asking_for_a_file(viewer):
        controls = controls_within(referee, viewer, home(referee, viewer), taps=2)
        return [
            each.name for each in controls if isinstance(each.action, Ask) and "file" in each.action.question
        ]

    assert asking_for_a_file(AT_THE_TABLE)
    assert asking_for_a_file(GM) == []


def test_a_questions_answers_come_first_and_showing_a_foe_stands_apart():
    page = home(playing(*DICELESS, "act Ada difficulty 1", "throw rock scissors"))
    assert [each.name for each in page.controls[:4]] == ["Undo", "Neither", "Success", "Failure"]
    (apart,) = (each for each in page.children if each.name == "Out of sight")
    assert [each.name for each in apart.controls] == ["Show Ogre"]


def test_a_hidden_foe_is_marked_where_the_gm_picks_fighters():
    referee = playing(*DICELESS)
    melee = next(each for each in home(referee).controls if each.name == "Melee")
    about = {each.name: each.value for each in referee.page(GM, melee.action.place).controls}
    assert about["Ogre"] == "Hidden"
    assert "Hidden" not in about["Ada"]


def test_a_player_with_no_luck_yet_is_told_when_it_comes():
    referee, ada = (
        playing(*DICELESS, "act Ada difficulty 1"),
        Actor(characters=frozenset({"Ada"}), private=True),
    )
    page = referee.page(ada, partial(own_pages.for_player, referee, ada))
    assert {each.name: each.value for each in page.walk()}["Luck"] == "None until the adventure starts"
