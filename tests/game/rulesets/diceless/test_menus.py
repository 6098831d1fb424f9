"""The pages, pressed as the window presses them; and what must hold whatever is pressed or typed."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import Refusal
from game.core.intents import BY_TOKEN, GMS_SCREEN
from game.core.nodes import Ask, Do, Open, Role, Run, Then, menu
from game.rulesets.diceless.rules.sheet import Handicap
from game.rulesets.diceless.ruleset import RULESET
from tests.game.rulesets.diceless.tables import PARTY, THROWS, card, table, totals

CAST = (
    *PARTY,
    "hero Mira premade healer",
    "hero Zed premade sorcerer",
    "foe Thug 3",
    "give Thug shotgun",
    "hero Kim",
)
NAMES = ("Garth", "Wisp", "Mira", "Zed", "Thug")
LINES = (
    *(line for line in THROWS.values() for _ in range(4)),
    "act {a} difficulty {n} luck {n}",
    "act {a} vs {b} vs {c}",
    "oppose {a}",
    "melee {a} vs {b}",
    "melee {a} vs {b}, {c} close",
    "melee also {a} luck {n} vs {b}",
    "shoot {a} at {b} difficulty {n}",
    "give {a} crossbow",
    "give {a} plate, dagger",
    "drop {a} dagger",
    "heal Mira on {a} difficulty {n}",
    "lightning Zed on {a} beside {b}",
    "luck {a} {n}",
    "bid {n}",
    "harm {a} bruised {n}",
    "set {a} wounded {n}",
    "impose {a} Quick Wits",
    "remove {a}",
    "leave {a}",
    "decide success",
    "a week passes",
    "end",
    "order",
)
names = st.sampled_from(NAMES)
scripts = st.lists(
    st.builds(str.format, st.sampled_from(LINES), a=names, b=names, c=names, n=st.integers(0, 3)),
    min_size=15,
    max_size=40,
)


def buttons(state):
    return menu("", RULESET.offers(state))


def notes(page):
    return tuple(each.name for each in page.find(Role.NOTE))


class Hands:
    def __init__(self, referee):
        self.referee, self.pages = referee, [buttons]

    @property
    def menu(self):
        return self.pages[-1](self.referee.table.state)

    def press(self, *keys):
        """A key, a label, or a label with the text to answer it."""
        for key in keys:
            key, text = key if isinstance(key, tuple) else (key, "")
            self.perform(
                next(item for item in self.menu.controls if key in (item.key, item.name)).action, text
            )

    def perform(self, action, text):
        if isinstance(action, Ask):
            return self.perform(action.answer(text), text)
        if isinstance(action, Open):
            return self.pages.append(action.place)
        if isinstance(action, Run):
            self.referee.take(action)
        if action.then is not Then.STAY:
            del self.pages[1 if action.then is Then.CLOSE else max(1, len(self.pages) - 1) :]
        return None if isinstance(action.then, Then) else self.pages.append(action.then)


def everything_shown(state, depth=2, page=RULESET.menu):
    """Every page within reach, and the intents that its buttons would make."""
    yield (shown := page(state))
    for item in (*shown.controls, *(RULESET.offers(state) if page is RULESET.menu else ())):
        action = item.action
        if isinstance(action, Ask):
            yield action.question
            with suppress(Refusal):
                action = action.answer(action.initial or "1")
        yield from (item, getattr(action, "intent", None))
        if isinstance(action, Open) and depth:
            yield from everything_shown(state, depth - 1, action.place)


def attempt(referee, line):
    try:
        return referee.run(line).text
    except Refusal as refusal:
        return str(refusal)


def test_an_improvised_action_takes_five_keys_and_the_countdown():
    hands = Hands(table(*PARTY))
    hands.press("Action", "1", "4", "4")
    assert notes(hands.menu)[:2] == ("Garth: Tall +1: total 1", "Difficulty 4")
    assert notes(hands.menu)[2] == "[+] Spend Luck, [-] Reverse an item, [=] Type a total, [/] GM bids"
    hands.press("0")
    assert (hands.pages, totals(hands.referee)) == ([buttons], (1, 4))


def test_a_second_tick_unticks_and_turning_round_and_luck_are_chosen_apart():
    hands, seen = Hands(table(*PARTY, "act Garth difficulty 1")), []
    hands.press("What counts")
    for keys in (
        ["Tall"],
        ["Tall"],
        ["-", "Tall hinders"],
        ["Tall"],
        ["Naïve"],
        ["+", "2"],
        ["+", "2"],
        ["+", "0"],
    ):
        hands.press(*keys)
        seen.append(totals(hands.referee)[0])
    assert seen == [1, 0, -1, 0, -1, 1, 1, -1]


def test_a_character_has_the_same_digit_in_every_list():
    hands = Hands(table(*CAST, "set Wisp wounded 2"))
    hands.press("Melee", "1", "5")
    assert hands.referee.view.sides == (("Garth",), ("Thug",))


def test_the_offer_to_skip_moves_no_other_button():
    close, foregone = (Hands(table(*PARTY, f"act Garth difficulty {n}")).menu.controls for n in (1, 7))
    assert [item.name for item in foregone] == [*(item.name for item in close), "Skip the throw"]


@pytest.mark.parametrize(("name", "dies"), [("Thug", True), ("Wisp", False)])
def test_the_card_of_the_dying_is_shown_and_the_first_button_spares_a_hero(name, dies):
    hands = Hands(table(*CAST, f"harm {name} wounded 3", "a day passes"))
    assert hands.referee.view.sides == ((name,), ())
    hands.press(hands.menu.controls[0].name)
    assert ("Dead" in card(hands.referee, name).tags) == dies


def test_a_hero_is_built_without_a_command():
    hands = Hands(table())
    hands.press(("New hero", " Old  Karl "), "1", ("Invent a Characteristic", "Bartending"), "Background")
    for kind, *traits in (("Backgrounds", "Bartending"), ("Abilities", "Intimidate", "Lie", "Lie")):
        hands.press(kind, *traits)
        hands.pages.pop()
    hands.press(
        ("Gender", "man"), ("Age", "about sixty"), "Gear", "Sword", "Bow", "Bow", ("Something small", "keys")
    )
    hands.pages.pop()
    hands.press("Physical Traits", "Old", "Stout", "Take one again", "Stout again", "Tall")
    assert notes(hands.menu) == ("5 Luck left, with 6 chosen. Take 6 to 12.",)
    assert next(item.value for item in hands.menu.controls if item.name == "Short").endswith("Not with Tall")
    hands.pages.pop()
    hands.press("Done")
    karl = card(hands.referee, "Old Karl")
    assert (karl.luck, karl.role) == (5, "man, about sixty")
    assert [word.text for row in karl.rows for word in row.words] == [
        *("Old", "STOUT", "Tall", "Bartending", "Intimidate", "sword", "keys")
    ]


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u00a0"])
def test_an_empty_name_is_refused(name):
    with pytest.raises(Refusal, match="cannot be empty"):
        Hands(table()).press(("New hero", name))


def test_every_command_that_changes_the_game_is_on_a_page():
    situations = (
        (),
        ("act Garth difficulty 0", THROWS["tie"]),
        ("act Garth difficulty 2",),
        ("melee Garth vs Thug", "buy Kim Tall"),
        ("harm Thug wounded 2",),
    )
    shown = (
        row for lines in situations for row in everything_shown(table(*CAST, *lines).table.state, depth=4)
    )
    unreached = RULESET.rules.keys() - {type(each) for each in shown}
    # These read out what the window draws.
    assert {kind.__name__ for kind in unreached} == {"ReadSheet", "ReadCatalogue", "ListRules", "WindUp"}


@pytest.mark.parametrize("seed", range(8))
def test_no_page_breaks_whatever_is_pressed(seed):
    random, hands = Random(seed), Hands(table(*CAST))
    for _ in range(250):
        if len(hands.pages) == 1 and hands.referee.view.pairings and random.random() < 0.4:
            hands.referee.run(
                " ".join(["throw", *random.choices("rps", k=len(hands.referee.round.throwers))])
            )
        items = [item for item in hands.menu.controls if not item.name.startswith(("Save", "Print"))]
        keys = [item.key for item in items if item.key]
        assert len(keys) == len(set(keys))
        assert len(buttons(hands.referee.table.state).controls) <= 6
        if not items or random.random() < 0.05:
            hands.pages = [buttons, RULESET.menu]
            continue
        action = random.choice(items).action
        with suppress(Refusal):
            hands.perform(action, random.choice(("1", "2", 'Al "x"')))
        if isinstance(action, Do) and action.then is Then.CLOSE:
            assert hands.pages == [buttons]


@given(scripts)
def test_play_keeps_its_limits_and_undo_restores_each_step(script):
    referee = table(*CAST)
    for line in script:
        before, number = referee.table, referee.campaign.number
        attempt(referee, line)
        state = referee.table.state
        assert state.gm_luck >= 0
        for sheet in state.sheets.values():
            assert sheet.luck >= 0
            assert all(0 < level <= Handicap(each).most for each, level in sheet.health.levels.items())
        throwers = [thrower.name for pairing in referee.view.pairings for thrower in pairing]
        assert len(throwers) == len(set(throwers))
        assert bool(throwers) == bool(state.action or state.fight.on)
        on = {"action": state.action or state.undecided, "fight": state.fight.on}
        assert {each.key for each in referee.table.contests if not each.conclusion} == {
            key for key in on if on[key]
        }
        if referee.campaign.number == number:
            assert referee.table == before
        else:
            after = referee.table
            referee.run("undo")
            assert referee.table == before
            referee.run("redo")
            assert referee.table == after


@given(scripts, st.integers(1, 3))
def test_nothing_shown_before_the_reveal_depends_on_the_bid(script, bid):
    seen = []
    for amount in (0, bid):
        referee = table(*CAST, "melee Garth vs Thug")
        for line in script[:8]:
            attempt(referee, line)
        shown = [attempt(referee, f"bid {amount} overrule"), referee.undoes(GMS_SCREEN)]
        for line in (*(line for line in script[8:] if line not in THROWS.values()), "state", "log"):
            shown += [
                referee.view,
                list(everything_shown(referee.table.state, depth=0)),
                attempt(referee, line),
            ]
        seen.append([*shown, list(everything_shown(referee.table.state, depth=1))])
    assert seen[0] == seen[1]


@given(st.integers(), st.lists(names, min_size=2, unique=True))
def test_a_melee_always_ends(seed, fighters):
    random = Random(seed)
    referee = table(*CAST, *(f"give {name} plate" for name in NAMES), f"melee {' vs '.join(fighters)}")
    for _ in range(12 * len(fighters)):  # the fittest of them collapses after twelve rounds
        if referee.view.pairings:
            referee.run(random.choice(list(THROWS.values())))
    assert referee.view.verdict


@given(st.sampled_from(list(RULESET.verbs)), st.data())
def test_any_jumble_of_a_commands_own_words_is_done_or_refused(verb, data):
    words = [
        *verb.usage.replace("|", " ").replace("[", "").replace("]", "").split()[1:],
        *NAMES,
        "Tall",
        "2",
        ",",
        '""',
        "x0",
    ]
    referee = table(*CAST, "melee Garth vs Thug")
    for _ in range(10):
        line = " ".join((verb.name, *data.draw(st.lists(st.sampled_from(words), max_size=6))))
        before = referee.table
        try:
            referee.run(line, BY_TOKEN)
        except Refusal:
            assert referee.table == before


def test_no_digit_moves_when_a_foe_falls():
    hands = Hands(table(*PARTY, "foe Thug 1 x3", "harm Thug 1 wounded 2", "foe Ogre 4"))
    hands.press("Melee")
    keys = {each.name: each.key for each in hands.menu.controls}
    assert [keys[name] for name in ("Thug 2", "Thug 3", "Ogre")] == ["4", "5", "6"]


def test_a_newcomer_takes_a_fallen_foes_digit_once_all_nine_are_held():
    hands = Hands(table(*PARTY, "foe Thug 1 x7", "harm Thug 2 wounded 2", "foe Ogre 4"))
    hands.press("Melee", "1", "4")
    assert hands.referee.view.sides == (("Garth",), ("Ogre",))


def test_a_hidden_foe_is_marked_is_not_among_all_of_them_and_is_sprung_only_on_purpose():
    hands = Hands(table(*PARTY, "foe Thug 1", "foe Spy 2 hidden"))
    hands.press("Melee", "The whole party")
    assert [(each.name, each.value) for each in hands.menu.controls] == [
        ("All of them", "Thug"),
        ("Thug", ""),
        ("Spy", "Hidden"),
    ]
    hands.press("Spy", "Start")
    assert (hands.menu.name, hands.referee.view.pairings) == ("Bring Spy out of hiding?", ())
    hands.press("Bring them on")
    assert hands.referee.view.sides[1] == ("Spy",)


@pytest.mark.parametrize("asking", ["New hero", "New NPC"])
def test_a_taken_name_is_refused_where_it_is_typed(asking):
    hands = Hands(table(*PARTY))
    hands.press("Characters")
    with pytest.raises(Refusal, match="already a character called Wisp"):
        hands.press((asking, "wisp"))


@pytest.mark.parametrize(
    "line",
    ["Spy hidden 3", "Spy hidden total 3", "hidden Spy 3", "Spy 3 hidden unarmed", "Spy 3 hidden plural"],
)
def test_hidden_hides_wherever_it_stands(line):
    (sheet,) = table(f"foe {line}").table.state.sheets.values()
    assert (sheet.name, sheet.total, sheet.hidden) == ("Spy", 3, True)
