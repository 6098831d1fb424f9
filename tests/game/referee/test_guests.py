"""A key holds a person's id. These follow what that id may do, as names and heroes change."""

from contextlib import closing

import msgspec
import pytest

from game.core.errors import Forbidden, Refusal
from game.play.intents import LeaveTable
from tests.game.playing import playing

PARTY = ("hero Ann 2/2/1", "hero Bo 1/2/2", "foe Ogre 3/3/3")


def invited(referee, name):
    referee.guests.invite(key := referee.guests.called(name))
    return lambda: referee.guests.actor_for(key)


@pytest.mark.parametrize("new", ["GM", "gm", "Annie"])
def test_a_new_name_changes_no_role(new):
    referee = playing(*PARTY)
    ann = invited(referee, "Ann")
    try:
        referee.run(f"rename Ann to {new}")
    except Refusal:
        new = "Ann"
    assert (ann().gm, ann().characters) == (False, {new})
    assert [each.name.casefold() for each in referee.view.people].count("gm") == 1


def test_a_hero_who_is_lent_takes_no_key_along_and_can_be_given_back():
    referee = playing(*PARTY)
    ann, bo = invited(referee, "Ann"), invited(referee, "Bo")
    assert "Ann's phone now has no hero" in referee.run("player Bo plays Bo, Ann").text
    assert "Ann: no character" in referee.run("player").text
    with pytest.raises(Forbidden, match="no hero"):
        referee.run("sheet Ann", ann())
    assert (ann().characters, bo().characters) == (set(), {"Ann", "Bo"})
    referee.run("player Bo plays Bo")
    assert (ann().characters, bo().characters) == ({"Ann"}, {"Bo"})


@pytest.mark.parametrize("by_themselves", [False, True])
def test_someone_who_leaves_has_no_seat_even_if_their_name_comes_back(by_themselves):
    referee = playing(*PARTY, "player Cy plays Ann")
    cy = invited(referee, "Cy")
    referee.submit(cy(), LeaveTable()) if by_themselves else referee.run("player Cy leaves")
    assert cy() is None
    referee.run("player Cy plays Ann")
    assert cy() is None


def test_a_renaming_in_one_game_leaves_the_hero_in_the_other():
    referee = playing(*PARTY, "game diceless", "hero Ann premade fighter")
    ann = invited(referee, "Ann")
    referee.run("rename Ann to Annie")
    assert ann().characters == {"Annie"}
    referee.run("game rps")
    assert ann().characters == {"Ann"}


def test_a_renamed_person_keeps_their_seat():
    referee = playing(*PARTY)
    ann = invited(referee, "Ann")
    referee.run("player Ann renamed Priya")
    assert (referee.view.characters["Ann"].player, ann().characters) == ("Priya", {"Ann"})


def test_an_id_that_undo_took_back_goes_to_nobody_else():
    referee = playing("hero Ann 2/2/1")
    ann = invited(referee, "Ann")
    referee.run("undo")
    referee.run("hero Bo 2/2/1")
    assert "Bo" not in ann().characters


def test_a_newcomer_outlasts_undo_and_a_restart_and_makes_one_hero(tmp_path):
    path = tmp_path / "Tuesday.throwdown"
    with closing(playing(*PARTY, path=path)) as referee:
        key = referee.guests.welcome("Dee")
        referee.gm_screen = True
        referee.run("undo 3")
    with closing(playing("redo 3", path=path)) as referee:
        assert referee.gm_screen and not referee.view.characters["Ogre"].meters
        dee = referee.guests.actor_for(key)
        assert (dee.characters, dee.needs_a_hero) == ({"Dee"}, True)
        referee.run("hero Dee 2/2/1")
        assert not referee.guests.actor_for(key).needs_a_hero


@pytest.mark.parametrize("name", ["ann", "gm"])
def test_a_newcomer_cannot_take_a_name_in_use(name):
    with pytest.raises(Refusal, match="already"):
        playing(*PARTY).guests.welcome(name)


def test_a_campaign_has_an_id_of_its_own_whatever_its_file_is_called(tmp_path):
    def opened(path):
        with closing(playing("say Hello", path=path)) as referee:
            return referee.info.id

    first = opened(path := tmp_path / "Tuesday.throwdown")
    assert opened(path.rename(tmp_path / "Tuesday (kept).throwdown")) == first != opened(path)


def test_no_id_is_in_a_reply_or_a_view():
    referee = playing(*PARTY)
    ann = invited(referee, "Ann")
    sent = [referee.run("conflict Ann vs Ogre"), referee.run("throw rock paper"), referee.view_for(ann())]
    ids = [referee.info.id, ann().person, *referee.table.ids["rps"].values()]
    assert not [each for each in ids if each in msgspec.json.encode(sent).decode()]
    with pytest.raises(Forbidden):
        referee.run("hero Zed 2/2/1", ann())
