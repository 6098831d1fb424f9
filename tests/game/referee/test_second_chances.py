"""Undoing a throw gives a player nothing against the computer."""

from collections import Counter
from contextlib import closing

import pytest

from tests.game.playing import playing

DUEL = ("hero Ann 2/2/1", "foe Ogre 9/9/9", "set Ann 9/9/9", "conflict Ann vs Ogre")


def computers_throw(referee):
    referee.run("lock Ann rock")
    return referee.run("throw").view.reveal[0].sides[1].gesture


@pytest.mark.parametrize("style", ["random", "optimal", "learner"])
@pytest.mark.parametrize("back", [["undo"], ["undo 2", "redo"], ["undo", "say Hm.", "undo"]], ids=" ".join)
def test_it_chooses_afresh(style, back):
    referee = playing("hero Ann 2/2/1", "foe Ogre 2/2/1", "conflict Ann vs Ogre", "throw rock rock")
    referee.run(f"input Ogre computer {style}")
    thrown = Counter()
    for _ in range(40):
        thrown[computers_throw(referee)] += 1
        for line in back:
            referee.run(line)
    assert max(thrown.values()) < 30


def test_a_restart_does_not_bring_the_seen_throw_back(tmp_path):
    path, thrown = tmp_path / "a.throwdown", set()
    playing(*DUEL, "input Ogre computer", path=path).close()
    for seed in range(8):
        with closing(playing(path=path, seed=seed)) as referee:
            thrown.add(computers_throw(referee))
            referee.run("undo")
    assert len(thrown) > 1


def test_redo_keeps_the_throw_and_nothing_public_tells_the_new_choice():
    told = set()
    for seed in range(6):
        referee = playing(*DUEL, "input Ogre computer", seed=seed)
        thrown = computers_throw(referee)
        referee.run("undo")
        assert referee.run("redo").view.reveal[0].sides[1].gesture is thrown
        told.add(repr([referee.run("undo").view, *map(referee.run, ("state", "lock Ann paper"))]))
    assert len(told) == 1
