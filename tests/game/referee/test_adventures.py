"""Both shipped adventures, played to the end by a GM and five people through pages alone."""

from functools import partial
from random import Random

import pytest

from game.adventure import filing
from game.core.errors import Forbidden
from game.core.intents import AT_THE_TABLE, BY_TOKEN, PUBLIC, Actor
from game.core.nodes import Ask, Open, Role, Run, Spot
from game.core.observations import Coverage, Landed
from game.core.view import Input, as_one
from game.pages import own as own_pages
from game.pages import shared
from game.play.intents import Lock
from game.referee.intents import QuickStart
from tests.game.playing import player, playing

GM = Actor(gm=True, private=True)
PEOPLE = {"Ada": "Hand", "Ben": "Hand", "Cam": "Keys", "Dee": "phone", "Eli": "phone"}


class Evening:
    def __init__(self, seed):
        self.referee, self.random = playing(seed=seed), Random(seed)
        self.referee.gm_screen = True
        self.public, self.counts, self.as_one = [], 0, 0
        self.referee.listeners.append(lambda reply: self.public.append(reply.text + repr(reply.view)))

    def page(self, actor=GM):
        place = (
            partial(own_pages.for_gm, self.referee)
            if actor.gm
            else partial(own_pages.for_player, self.referee, actor)
        )
        return self.referee.page(actor, place)

    def press(self, actor, page, *path):
        """Each is a button's name, or the answer to the question that the one before asks."""
        action = None
        for label in path:
            if isinstance(action, Ask):
                action = action.answer(label)
            else:
                action = next(each for each in page.controls if each.name.startswith(label)).action
            if isinstance(action, Run):
                self.referee.submit(actor, action.intent)
            if callable(place := action.place if isinstance(action, Open) else getattr(action, "then", None)):
                page = self.referee.page(actor, place)
        return page

    def gm(self, *path):
        return self.press(GM, self.page(), *path)

    def first(self):
        """Of what the GM's page has below its bar."""
        return next(each for each in self.page().find(Role.BUTTON, Role.NOTE) if each.spot is not Spot.BAR)

    def sit_down(self, title):
        self.gm("Everything else", "Change game", title, "Learn it by playing", "5 players")
        for (name, way), hero in zip(PEOPLE.items(), self.referee.table.heroes(), strict=True):
            page = self.gm("Everything else", "People", "Add a player", name, f"Plays {hero}")
            self.press(GM, page, "Throws by", "Keys" if way == "phone" else way)

    def throw(self):
        referee, hands = self.referee, {}
        referee.observe(Coverage((), len(referee.view.pairings)))  # the seats are matched anew for each throw
        for thrower in referee.round.throwers:
            shape = self.random.choice(thrower.live)
            if PEOPLE.get(thrower.person) == "phone":
                phone = player(*referee.table.people[referee.table.player_of[thrower.name]].characters)
                if ticks := [
                    each
                    for each in self.page(phone).find(Role.CHECKBOX)
                    if each.action and each.value != each.name.lower()
                ]:
                    referee.submit(phone, ticks[-1].action.intent)
                self.press(phone, self.page(phone), thrower.labels[shape.position])
            elif thrower.input is Input.KEYS:
                referee.submit(AT_THE_TABLE, Lock(thrower.name, shape))
            else:
                hands[thrower.name] = shape
        before = referee.view.throws
        self.counts, self.as_one = self.counts + 1, self.as_one + as_one(referee.view.pairings)
        referee.observe(Coverage(tuple(hands), len(referee.view.pairings)))
        self.gm("Count down")
        referee.wait(5)
        for name, shape in hands.items():
            referee.observe(Landed(name, shape))
        assert referee.view.throws == before + 1
        assert referee.view.outcome

    def go_on(self, branch):
        """By the table's own buttons: the first, or the other way through a scene."""
        story, offers = self.referee.table.bookmark, self.referee.offers(GM)
        other = branch and not self.referee.view.prompt and len(story.next_steps) > 1
        action = offers[other].action
        if isinstance(action, Open):
            action = self.random.choice(self.referee.page(AT_THE_TABLE, action.place).controls).action
        self.referee.submit(AT_THE_TABLE, action.intent)


@pytest.mark.parametrize("branch", [False, True])
@pytest.mark.parametrize(("game", "title"), [("rps", "RPS-RPG"), ("diceless", "Diceless")])
def test_an_adventure_is_played_to_its_end(game, title, branch):
    evening, written = Evening(seed=int(branch)), filing.shipped(game).adventure
    referee, scenes = evening.referee, []
    evening.sit_down(title)
    while story := referee.view.story:
        assert evening.counts < 150
        if story.scene not in scenes:
            scenes.append(story.scene)
            notes = [each.name for each in evening.page().find(Role.NOTE) if not each.subject]
            assert notes == list(written.scene[story.number - 1].notes)
        assert bool(story.tip) == (story.number == 1)
        evening.throw() if referee.view.pairings else evening.go_on(branch)
    assert scenes == [scene.name for scene in written.scene]
    assert evening.as_one >= 2  # after which a fight may leave one hero standing
    assert [each.name for each in referee.view.people] == [*PEOPLE, "GM"]
    assert referee.view.ending and all(
        referee.table.is_hero[name] for side in referee.view.on_stage for name in side
    )
    heard = " ".join((*evening.public, *(event.text for event in referee.ledger.history(PUBLIC))))
    assert not [note for scene in written.scene for note in scene.notes if note[:40] in heard]


@pytest.mark.parametrize("game", filing.SHIPPED)
def test_the_lesson_can_be_skipped_with_one_button(game):
    referee = playing(f"story for 3 {game}")
    skip = next(each for each in referee.offers(AT_THE_TABLE) if each.name == "Skip the lesson")
    referee.take(skip.action)
    assert (referee.view.story.number, referee.view.story.tip, len(referee.table.heroes())) == (2, "", 3)
    referee.run("undo")
    assert referee.view.story.number == 1


def test_the_chooser_says_what_each_game_is():
    referee = playing()
    games = referee.page(AT_THE_TABLE, partial(shared.games, referee, QuickStart)).controls
    assert len({each.value for each in games}) == len(games) == 3
    assert all(each.value.endswith(".") for each in games)


@pytest.mark.parametrize("players", [1, 3, 6])
def test_the_wreckers_are_as_many_as_the_heroes(players):
    heroes, wreckers = playing(f"story for {players} diceless", "scene 3", "step 2").view.sides
    assert len(heroes) == len(wreckers) == players


def test_a_gm_with_no_phone_reads_the_notes_after_a_warning():
    evening = Evening(seed=0)
    referee = evening.referee
    referee.run("story for 5 rps")
    notes = list(referee.table.bookmark.scene.notes)

    def offered(actor):
        return [each for each in referee.offers(actor) if each.name == "The GM's notes"]

    assert not offered(AT_THE_TABLE)
    referee.gm_screen = False
    assert not offered(BY_TOKEN)
    warning = referee.page(AT_THE_TABLE, offered(AT_THE_TABLE)[0].action.place)
    assert (warning.controls[0].name, notes[0] in repr(warning)) == ("Not now", False)
    assert [each.name for each in evening.press(AT_THE_TABLE, warning, "Show them").find(Role.NOTE)] == notes
    assert referee.run("story notes").text.splitlines() == notes
    assert notes[0] not in " ".join(evening.public)
    for actor in (BY_TOKEN, player("Wren")):
        with pytest.raises(Forbidden):
            referee.run("story notes", actor)


def test_the_gms_page_offers_an_empty_table_the_adventure():
    evening = Evening(seed=0)
    assert evening.first().name == "Play an adventure"
    evening.gm("Play an adventure", "The Bell", "5 players")
    assert evening.first().name == "Tilt at the Straw Knight"


def test_the_answers_to_a_question_come_before_the_notes_on_the_gms_page():
    evening = Evening(seed=0)
    for line in ("story for 1 rps", "step 1", "set Wren 0/0/1", "throw scissors rock"):
        evening.referee.run(line)
    assert evening.first().name == "Recovers"


def test_a_scene_with_no_foes_opens_on_the_whole_party():
    referee = playing(
        "story for 5 diceless", "scene 4", "act Jory difficulty 0", "throw rock scissors", "scene 5"
    )
    assert sum(map(len, referee.view.on_stage)) == 5


def test_the_recap_says_what_came_of_an_action():
    referee = playing("story for 2 diceless", "step", "throw rock paper", "step", "throw r r p", "scene 2")
    lines = referee.run("recap").text.splitlines()
    assert "Hesper fails to fetch the hat down." in lines
    assert "Hesper and Jory fail to land the net." in lines
