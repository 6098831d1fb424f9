"""Every worked example of the rules, played through the commands."""

import pytest

from game.core.gestures import Gesture
from game.rulesets.rps.contests import chances, optimal
from tests.game.playing import cases, playing
from tests.game.rulesets.rps.tables import duel, refusal, scores, triple, written

ROUNDS = ("rps-duel-round", "rps-exhausted", "rps-locked")
OTHERS = ("rps-genre-verbs", "rps-creation", "rps-recovery", "rps-mob", "rps-advancement", "rps-odds")


def examples(*prefixes):
    rows = [
        pytest.param(given, expect, id=f"{case['id']}-{number}")
        for case in cases(prefixes)
        for number, (given, expect) in enumerate(
            zip(*(case[part].get("each", [case[part]]) for part in ("given", "expect")), strict=True)
        )
    ]
    assert rows
    return pytest.mark.parametrize(("given", "expect"), rows)


def test_no_case_is_left_out():
    assert cases("rps-") == cases(ROUNDS + OTHERS)


@examples(*ROUNDS)
def test_round(given, expect):
    throw = f"throw {given['hero_throw']} {given['foe_throw']}"
    referee = duel(given["hero"], given["foe"], throw, settings=given.get("settings"))
    if "hero_forfeits_from" in given:
        referee.run(f"forfeit {given['hero_forfeits_from']}")
    view = referee.view
    (result,) = view.reveal
    tie = "locked_tie" if "locks" in result.headline else "tie"
    assert ("void" if result.void else {0: "hero_wins", 1: "foe_wins", None: tie}[result.winner]) == expect[
        "round"
    ]
    assert (scores(referee, "Hero"), scores(referee, "Foe")) == (
        triple(expect["hero"]),
        triple(expect["foe"]),
    )
    ending = {"Hero": "foe_defeated", "Foe": "hero_defeated", None: "draw"}[view.winner]
    assert ("continues" if view.pairings else ending) == expect["conflict"]


@examples("rps-genre-verbs")
def test_genre_sentence(given, expect):
    won = Gesture(given["winning_throw"])
    referee = duel((2, 2, 1), (1, 1, 2), f"genre {given['genre']}", f"throw {won} {won.victim}")
    assert referee.view.reveal[0].headline == "{winner} {verb} {loser}".format(**expect)


@examples("rps-creation")
def test_creation(given, expect):
    line = f"hero Ann {written(given['scores'])}"
    if expect["legal"]:
        assert scores(playing(line), "Ann") == triple(given["scores"])
    else:
        assert "exactly 5 points" in refusal(playing(), line)


@examples("rps-recovery")
def test_recovery(given, expect):
    assert triple(given["full"]) == (2, 2, 1)
    referee = duel((2, 2, 1), (1, 1, 2), f"set Hero {written(given['current'])}")
    if referee.view.pairings:
        referee.run("set Foe 0/0/0")
    penalty = f"fate Hero penalty {given['defeat_penalty_on']}"
    if not expect["allowed"]:
        assert "below 1" in refusal(referee, penalty)
        return
    if given["defeat_penalty_on"]:
        referee.run(penalty)
    referee.run("rematch")
    assert scores(referee, "Hero") == triple(expect["next_conflict"])
    referee.run("night lost")
    referee.run("rematch")
    assert scores(referee, "Hero") == triple(expect["next_game_night"])


@examples("rps-mob")
def test_mob(given, expect):
    referee = playing(f"foe Goblin {written(given['member_scores'])} x{given['members']}", "hero Ann 2/2/1")
    assert scores(referee, "Goblin") == triple(expect["starting_scores"])
    referee.run("conflict Ann vs Goblin")
    referee.run(f"set Goblin {written(given['scores_later'])}")
    assert referee.view.characters["Goblin"].tags == (f"{expect['members_shown']} left",)


@examples("rps-advancement")
@pytest.mark.parametrize("gesture", Gesture)
def test_advancement(given, expect, gesture):
    rules = [f"rule {name} {value}" for name, value in given.get("settings", {}).items()]
    referee = playing(*rules, "hero Ann 2/2/1", f"set Ann {written(given['scores'])}", "night won")
    if gesture in expect["may_raise"]:
        referee.run(f"advance Ann {gesture}")
        assert scores(referee, "Ann")[gesture.position] == given["scores"][gesture] + 1
    else:
        assert "past the cap" in refusal(referee, f"advance Ann {gesture}")


@examples("rps-odds")
def test_odds(given, expect):
    def close(value):
        return pytest.approx(value, abs=expect["tolerance"])

    hero, foe, best, random = triple(given["hero"]), triple(given["foe"]), expect["optimal"], expect["random"]
    odds = duel(hero, foe, "odds").view.odds
    assert not odds.estimated
    assert odds.optimal == close(best["hero_win"])
    assert (odds.random, odds.draw) == close((random["hero_win"], random["draw"]))
    assert chances.exact(foe, hero).win == close(random["foe_win"])
    assert chances.exact(hero, foe).throws == close(random["mean_throws"])
    assert optimal.mix(hero, foe) == close(triple(best["hero_first_throw_mix"]))
    assert optimal.mix(foe, hero) == close(triple(best["foe_first_throw_mix"]))
