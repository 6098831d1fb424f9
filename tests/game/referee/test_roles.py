"""Who may do what, and that nobody learns what is not theirs to know."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import Forbidden, Refusal
from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE, PUBLIC, Actor
from game.core.nodes import Run
from game.core.observations import Coverage
from game.text.completion import completions
from game.text.grammar import Typist
from tests.game.playing import player, playing

GARTH, WISP = player("Garth"), player("Wisp")
CAST = (
    "game diceless",
    "hero Garth premade fighter",
    "hero Wisp premade burglar",
    "foe Thug 3",
    "adventure start",
)
GAMES = {
    "action": (*CAST, "act Garth vs Wisp"),
    "melee": (*CAST, "melee Garth vs Wisp"),
    "rps": ("hero Garth 2/2/1", "hero Wisp 1/2/2", "conflict Garth vs Wisp"),
    "classic": ("game classic", "conflict Garth vs Wisp"),
}
OWN = (
    "lock rock",
    "lock Garth paper",
    "tick Garth with Tall",
    "luck Garth 1",
    "wield Garth punch",
    "buy Garth Brave",
)
ASKING = ("state", "log", "stats", "help", "order", "sheet Garth", "rule", "adventure", "catalogue tall")
THE_GMS = (
    *("throw rock rock", "undo", "redo", "correct Wisp rock", "count", "go", "saw left rock", "strike"),
    *("lock Wisp rock", "tick Wisp with Short", "luck Wisp 1", "input Wisp keys", "bid 1", "skip", "end"),
    *(
        "set Garth luck 9",
        "tick Garth total 9",
        "tick Garth shift 1",
        "luck Garth 3 overrule",
        "remove Garth",
    ),
    *("rule luck_bids open", "adventure hour", "game rps", "campaign", "export x.md", "load x", "save all x"),
)
OTHERS = (
    "tick Wisp with Short",
    "set Wisp 0/1/1",
    "set Wisp luck 1",
    "say Dusk.",
    "rule luck_bids open",
    "end",
    "odds",
)


def answer(referee, actor, line):
    try:
        reply = referee.run(line, actor)
    except Refusal as refusal:
        return type(refusal), str(refusal)
    return reply.text, msgspec.json.encode((reply.view, reply.events)), reply.changed


def all_that_is_seen(referee, viewer):
    pages = (referee.page(viewer, referee.table.ruleset.menu).children, referee.offers(viewer))
    intents = [each.action.intent for page in pages for each in page if isinstance(each.action, Run)]
    words = completions(Typist(referee, viewer), "tick ")
    return msgspec.json.encode(referee.view_for(viewer)), referee.round, pages, intents, words


@pytest.mark.parametrize("line", THE_GMS)
def test_a_player_may_not(line):
    referee = playing(*GAMES["action"], "lock Wisp paper")
    before = referee.table
    with pytest.raises(Forbidden):
        referee.run(line, GARTH)
    assert referee.table == before


@pytest.mark.parametrize("line", (*OWN[:-1], *ASKING))
def test_a_player_may(line):
    assert playing(*GAMES["melee"]).run(line, GARTH).text


@pytest.mark.parametrize("line", OWN)
def test_the_public_may_not_act(line):
    with pytest.raises(Forbidden):
        playing(*GAMES["melee"]).run(line, PUBLIC)


def test_nobody_chooses_once_the_hands_are_out():
    referee = playing(*GAMES["rps"], "lock Garth rock")
    referee.observe(Coverage(("Wisp",)))
    referee.run("count")
    referee.wait(3)
    with pytest.raises(Forbidden, match="hands are out"):
        referee.run("lock paper", GARTH)


def test_each_sees_their_own_secret_on_a_screen_of_their_own():
    referee, gm = (
        playing(*GAMES["action"], "lock Garth rock", "lock Wisp paper", "bid 2"),
        Actor(True, private=True),
    )
    assert (referee.view_for(GARTH).locks, referee.view_for(GARTH).bids) == ({"Garth": "rock"}, {})
    assert (referee.view_for(gm).locks, referee.view_for(gm).bids) == ({}, {"Wisp": 2})
    assert referee.view_for(AT_THE_TABLE) is referee.view


def test_a_players_page_leaves_out_what_they_may_not_press():
    referee = playing(*GAMES["action"])
    assert "Call it off" in [each.name for each in referee.offers(AT_THE_TABLE)]
    assert "Call it off" not in [each.name for each in referee.offers(GARTH)]


steps = st.one_of(
    st.tuples(st.just(GARTH), st.sampled_from((*OWN, *ASKING, *THE_GMS))),
    st.tuples(st.just(AT_THE_TABLE), st.sampled_from(OTHERS)),
)


@given(st.sampled_from(list(GAMES)), st.lists(steps, min_size=8, max_size=16))
def test_no_view_or_reply_depends_on_anothers_lock_or_the_gms_bid(game, script):
    histories = []
    for bid, shape in enumerate(Gesture):
        referee, heard = playing(*GAMES[game]), []
        referee.listeners.append(lambda reply, heard=heard: heard.append(msgspec.json.encode(reply)))
        referee.run(f"lock {shape}", WISP)
        answer(referee, AT_THE_TABLE, f"bid {bid}")
        for actor, line in script:
            heard += [
                answer(referee, actor, line),
                *(all_that_is_seen(referee, each) for each in (GARTH, PUBLIC)),
            ]
        histories.append(heard)
    assert histories[0] == histories[1] == histories[2]
