"""Nobody must learn commands: the menus are walked as values."""

from contextlib import suppress

import pytest

from game.core.errors import Refusal
from game.core.nodes import Ask, Open, Run
from game.kit import cast
from game.rulesets.rps.ruleset import RULESET
from tests.game.playing import playing
from tests.game.rulesets.rps.tables import PARTY, due, scores

FIGHT = (*PARTY, "conflict party vs Goblin")
SITUATIONS = {
    "empty": (),
    "one hero": PARTY[:1],
    "two heroes": PARTY[:2],
    "at rest": PARTY,
    "fighting": FIGHT,
    "pooled": (*PARTY, "conflict party vs Goblin pooled"),
    "duels": (*PARTY, "hero Cy 2/2/1", "foe Ogre 3/3/3", "conflict party vs Ogre duels"),
    "stalled": (*FIGHT, *["throw r r"] * 5),
    "forfeit": (*FIGHT, "rule exhausted_throw forfeit", "set Ann 1/0/1", "throw p r"),
    "won": (*FIGHT, "set Goblin 0/0/0"),
    "lost": (*PARTY, "set Ann 3/3/3", "conflict Ann vs Goblin", "set Ann 0/0/0"),
    "dead": (*PARTY, "conflict Ann vs Goblin", "set Ann 0/0/0", "fate Ann dead"),
    "split": (*PARTY, "foe Ogre 3/3/3", "conflict Ann vs Goblin", "conflict Bob vs Ogre"),
    "away": (*FIGHT, "set Bob away on"),
    "advancing": (*PARTY, "night won"),
}
DEPTH = 6


def runs_under(action, state, depth=DEPTH):
    if isinstance(action, Run):
        yield action
    elif isinstance(action, Ask):
        yield from runs_under(action.answer(action.initial or f"Typed {action.question}"), state, depth)
    elif isinstance(action, Open) and depth:
        for item in action.place(state).controls:
            yield from runs_under(item.action, state, depth - 1)


def every_run(referee, depth=DEPTH):
    state = referee.table.state
    items = (*RULESET.offers(state), *RULESET.menu(state).controls)
    return {repr(run.intent): run for item in items for run in runs_under(item.action, state, depth)}.values()


def choose(referee, *answers):
    """Follow labels, and answer questions, from the buttons and the main menu."""
    state = referee.table.state
    action = None
    for answer in answers:
        if isinstance(action, Ask):
            action = action.answer(answer)
            continue
        items = (
            action.place(state).controls
            if action
            else (*RULESET.offers(state), *RULESET.menu(state).controls)
        )
        action = next(item.action for item in items if item.name.startswith(answer))
    return referee.take(action)


def test_every_verb_is_reached_and_carried_out():
    done = set()
    for situation in SITUATIONS.values():
        referee = playing(*situation)
        for run in every_run(referee, depth=3):
            if (kind := type(run.intent)) not in done:
                with suppress(Refusal):
                    if referee.take(run).changed:
                        referee.run("undo")
                    done.add(kind)
    # The first needs a file: see below. The others list what a page shows, or are an adventure's.
    assert {kind.__name__ for kind in RULESET.rules.keys() - done} == {
        "Load",
        "ListRules",
        "ListGenres",
        "ListSamples",
        "ReadSheet",
        "WindUp",
        "AdoptGenre",
    }


@pytest.mark.parametrize("situation", SITUATIONS)
def test_no_choice_leads_to_a_refusal(situation):
    referee = playing(*SITUATIONS[situation])
    for run in every_run(referee, depth=3):
        if not isinstance(run.intent, cast.Load | cast.AskOdds) and referee.take(run).changed:
            referee.run("undo")
    assert referee.table.states == playing(*SITUATIONS[situation]).table.states


@pytest.mark.parametrize("situation", [each for each in SITUATIONS if each != "won"])
def test_the_first_button_alone_always_leads_to_a_throw(situation):
    referee = playing(*SITUATIONS[situation])
    for _ in range(4):
        offers = RULESET.offers(referee.table.state)
        assert 1 <= len(offers) <= 6
        if not due(referee):
            referee.take(offers[0].action)
    assert due(referee)


@pytest.mark.parametrize(
    ("label", "situations"),
    [("End the conflict", ("fighting", "pooled", "duels")), ("New foe or mob", ("empty", "at rest", "won"))],
)
def test_a_button_keeps_its_digit(label, situations):
    offers = (RULESET.offers(playing(*SITUATIONS[each]).table.state) for each in situations)
    assert len({[item.name for item in items].index(label) for items in offers}) == 1


def test_a_conflict_is_set_up_by_digits():
    referee = playing(*PARTY)
    action = RULESET.offers(referee.table.state)[1].action
    for key in "113":
        action = next(item.action for item in action.place(referee.table.state).controls if item.key == key)
    referee.take(action)
    assert due(referee) == [("Ann", "Goblin 1"), ("Bob", "Goblin 2")]


def test_an_open_page_survives_its_characters_being_undone():
    state, empty = playing(*SITUATIONS["lost"]).table.state, playing().table.state
    pages = [item.action.place for item in RULESET.menu(state).controls if isinstance(item.action, Open)]
    pages += [
        item.action.place for page in pages for item in page(state).controls if isinstance(item.action, Open)
    ]
    assert all(page(empty).name for page in pages)


def test_a_night_played_without_a_command(tmp_path):
    referee = playing()
    (tmp_path / "cast.toml").write_text('[[hero]]\nname = "Bob"\nscores = "1/2/2"', encoding="utf-8")
    choose(referee, "Genre", "Invent", "Cooks", "Knead", "Whisk", "Chop", "flattens", "whips", "dices")
    choose(referee, "New hero", 'Ann "Red" Vs', "Knead 3")
    choose(referee, "Load", str(tmp_path / "cast.toml"))
    choose(referee, "New foe", "Rat", "A mob", "4", "1/0/1")
    choose(referee, "New foe", "Cat", "Boss")
    assert "to win" in choose(referee, "New conflict", "The whole party", "Rat", "Odds").text
    choose(
        referee, "New conflict", "Bob", "Add an ally", "Ann", "Rat", "Add a rival", "Cat", "Separate duels"
    )
    assert due(referee) == [("Bob", "Rat"), ('Ann "Red" Vs', "Cat")]
    choose(referee, "Characters", "Bob", "Edit the scores left", "0/0/0")
    choose(referee, "Concede", "Cat")
    choose(referee, "1 less Whisk")
    choose(referee, "Back to the story")
    assert scores(referee, "Bob") == (1, 1, 2)
    choose(referee, "End the night", "A success")
    choose(referee, 'Raise Ann "Red" Vs\'s Whisk')
    assert scores(referee, 'Ann "Red" Vs') == (3, 2, 1)


def test_a_button_asks_before_it_ends_the_conflict_under_way():
    referee = playing(*FIGHT)
    state = referee.table.state
    asked = next(each for each in RULESET.menu(state).controls if each.name == "Rematch").action.place(state)
    assert asked.name == "End the conflict of Ann and Bob against Goblin?"
    assert [isinstance(each.action, Run) for each in asked.controls] == [False, True]


def test_a_hidden_foe_is_marked_and_never_the_first_choice():
    state = playing(*PARTY, "foe Spy 1/1/1 hidden").table.state
    first, new, *_ = RULESET.offers(state)
    rivals = new.action.place(state).controls[1].action.place(state).controls
    assert (first.name, rivals[0].name) == ("Face Goblin", "Goblin")
    assert rivals[1].value.startswith("Hidden")
    assert rivals[1].action.place(state).name == "Bring Spy out of hiding?"


@pytest.mark.parametrize("path", [("New hero",), ("New foe",), ("Characters", "Bob", "Rename")])
def test_a_taken_name_is_refused_where_it_is_typed(path):
    with pytest.raises(Refusal, match="already a character called Ann"):
        choose(playing(*PARTY), *path, "ann", "never asked")


def test_each_player_is_told_of_their_own_point_and_asked_before_it_is_spent():
    referee = playing(*PARTY, "night won", "advance Ann paper", "fate Bob none")
    state = referee.table.state
    assert referee.view.prompt == "Bob has a point to place."
    anns, bobs = (RULESET.for_player(name, state) for name in ("Ann", "Bob"))
    assert (anns.focused, bobs.focused) == (False, True)
    assert "counts at once" in bobs.children[0].name
    assert (
        next(each for each in bobs.controls if each.name.startswith("Raise")).action.place(state).name
        == "Raise Rock to 2?"
    )


def test_a_fighter_keeps_their_digit_when_another_falls():
    state = playing(*FIGHT, "set Ann 0/0/0").table.state
    conceding = next(each for each in RULESET.offers(state) if each.name == "Concede").action.place(state)
    assert [(each.key, each.name) for each in conceding.controls] == [("2", "Bob"), ("3", "Goblin")]
