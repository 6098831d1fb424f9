"""What must hold whatever is typed."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import Refusal
from game.rulesets.rps.ruleset import RULESET
from tests.game.playing import playing
from tests.game.rulesets.rps.tables import PARTY

CAST = (*PARTY, "hero Cy 2/2/1", "foe Ogre 2/0/1")
NAMES = ("Ann", "Bob", "Cy", "Goblin", "Ogre", "Goblin 1", "Ann and Bob", "Nobody")
SHAPES = ("rock", "paper", "scissors")
SIDES = (
    "Ann vs Ogre",
    "Ann vs Bob",
    "party vs Goblin",
    "Ogre, Goblin vs Cy",
    "Ann, Bob vs Cy, Ogre",
    "party vs Ogre",
)
MODES = ("rotate", "pooled", "duels")
RULES = ("exhausted_throw forfeit", "locked_tie gm_decides", "stall_prompt 1", "genre_mapping as_printed")
SCORES = ("0/0/0", "1/0/0", "0/1/1", "2/2/1", "-1/1/1")
GRAMMAR = (
    *[("throw", SHAPES, SHAPES)] * 6,
    ("throw", SHAPES, SHAPES, SHAPES, SHAPES),
    ("conflict", SIDES, MODES),
    ("set", NAMES, ("", "", "full", "penalty"), SCORES),
    ("set", NAMES, ("members", "advances", *SHAPES), ("0", "2")),
    ("fate", NAMES, ("none", "dead", "captured", "penalty rock")),
    ("stall", ("continue", "charge", "end")),
    ("forfeit", SHAPES),
    ("rule", RULES),
    ("input", NAMES, ("computer optimal", "computer learner", "hand")),
    ("", ("concede", "turn", "remove"), NAMES),
    ("", ("hero", "foe"), NAMES, SCORES),
    ("", ("lock", "advance"), NAMES, SHAPES),
    ("", ("rematch", "recover", "end", "night won", "showdown", "genre fantasy")),
)
seeds = st.integers(0, 2**32)


def random_line(random):
    verb, *parts = random.choice(GRAMMAR)
    return " ".join((verb, *map(random.choice, parts)))


@settings(max_examples=60)
@given(seeds)
def test_scores_stay_in_range_refusals_change_nothing_and_undo_is_exact(seed):
    random = Random(seed)
    referee = playing(*CAST, f"conflict {random.choice(SIDES)} {random.choice(MODES)}")
    for _ in range(60):
        before, steps = (referee.table, referee.view), referee.campaign.number
        try:
            referee.run(random_line(random))
        except Refusal:
            assert (referee.table, referee.view) == before
            continue
        after = (referee.table, referee.view)
        view = referee.view
        assert all(
            0 <= meter.value <= meter.full for card in view.characters.values() for meter in card.meters
        )
        assert {*view.sides[0], *view.sides[1]} <= view.characters.keys()
        throwers = [thrower for pairing in view.pairings for thrower in pairing]
        assert len({thrower.name for thrower in throwers if thrower.live}) == len(throwers)
        assert 1 <= len(RULESET.offers(referee.table.state)) <= 6
        if referee.campaign.number == steps:  # a lock is no step
            continue
        referee.run("undo")
        assert (referee.table, referee.view) == before
        referee.run("redo")
        assert (referee.table, referee.view) == after


@given(seeds, st.sampled_from(SIDES), st.sampled_from(MODES))
def test_random_play_always_ends(seed, sides, mode):
    random = Random(seed)
    referee = playing(*CAST, f"conflict {sides} {mode}")
    for _ in range(300):
        if pairings := referee.view.pairings:
            seated = pairings[: random.randint(1, len(pairings))]
            referee.run("throw " + " ".join(random.choice(each.live) for pair in seated for each in pair))
    assert referee.view.verdict


@settings(max_examples=200)
@given(
    st.sampled_from([verb.name for verb in RULESET.verbs]),
    st.lists(
        st.sampled_from((*NAMES, *SCORES, "vs", ",", '"', "new", "night", "x9")) | st.text(max_size=4),
        max_size=4,
    ),
)
def test_nonsense_is_refused_and_never_crashes(verb, words):
    referee = playing("showdown", *PARTY)
    before = referee.table
    try:
        referee.run(" ".join((verb, *words)))
    except Refusal as refusal:
        assert str(refusal)
        assert referee.table == before
