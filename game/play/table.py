"""The whole state of a campaign, secrets included, and what each viewer may see of it."""

from functools import cached_property
from typing import Any

from msgspec import Struct, field, structs

from game.adventure.progress import Bookmark, Draft, Playthrough
from game.core.contests import Contest
from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import PUBLIC, Actor
from game.core.view import Card, Input, Odds, Pairing, Person, Result, Scene, StoryView, Thrower, View
from game.kit.ruleset import Ruleset, Sight
from game.play import guide, reporting, story_view
from game.play.computer import Style
from game.play.lore import Lore
from game.play.people import GM_ID, THE_GM, Members
from game.play.tally import Tally
from game.rulesets.games import ruleset_of


class Standing(Struct, frozen=True, omit_defaults=True):
    """What holds for the whole campaign. It is saved once, and undo never takes it back."""

    gm_screen: bool = False  # the GM has a screen of their own, to which foes' sheets and warnings go
    guests: dict[str, str] = field(default_factory=dict)  # who holds a key: their names, by id
    drafts: dict[str, Draft] = field(default_factory=dict)  # the adventures that the GM has written or edited
    lines_on_stream: bool = True  # those that players add to the story


class Table(Struct, frozen=True, dict=True, omit_defaults=True):
    game: str = "rps"
    states: dict[str, Any] = field(default_factory=dict)  # by game, so changing games loses nothing
    ids: dict[str, dict[str, str]] = field(default_factory=dict)  # of characters, by game and present name
    members: Members = field(default_factory=lambda: {GM_ID: THE_GM})
    departed: tuple[str, ...] = ()  # the ids of those who have left the table
    portraits: dict[str, str] = field(default_factory=dict)  # pictures' ids, by character's id
    inputs: dict[str, Input] = field(default_factory=dict)  # of throwers who differ from their person
    styles: dict[str, Style] = field(default_factory=dict)
    locks: dict[str, Gesture] = field(default_factory=dict)  # secret
    tallies: dict[str, Tally] = field(default_factory=dict)
    reveal: tuple[Result, ...] = ()
    throws: int = 0
    contests: tuple[Contest, ...] = ()  # the open ones; the last is the present one, and may just have ended
    story: Playthrough | None = None  # secret, but for the scene's name, words and picture
    lore: Lore = field(default_factory=Lore)
    standing: Standing = field(default_factory=Standing)

    @property
    def ruleset(self) -> Ruleset[Any]:
        return ruleset_of(self.game)

    @property
    def state(self) -> Any:
        return self.states[self.game] if self.game in self.states else self.ruleset.state_type()

    @cached_property
    def scene(self) -> Scene:
        return self.ruleset.scene(self.state)

    @cached_property
    def is_hero(self) -> dict[str, bool]:
        """For every character of this game."""
        return dict(self.ruleset.is_hero(self.state))

    @property
    def contest(self) -> Contest | None:
        return next((each for each in self.contests[::-1] if each.game == self.game), None)

    @cached_property
    def pairings(self) -> tuple[Pairing, ...]:
        return tuple((self.seated(a), self.seated(b)) for a, b in self.ruleset.pairings(self.state))

    def heroes(self) -> list[str]:
        """Those who can take part."""
        return [name for name, card in self.scene.characters.items() if card.hero and not card.out]

    def id_of(self, name: str) -> str:
        """Of a character in this game, or "" for any other name."""
        return self.ids.get(self.game, {}).get(name, "")

    def name_of(self, character_id: str) -> str:
        """What they are called now, or "" if this game has no such character."""
        return next((name for name in self.is_hero if self.id_of(name) == character_id), "")

    @cached_property
    def people(self) -> dict[str, Person]:
        """By id: all who have a name of their own or a character in this game. The GM comes last."""
        names = {self.id_of(name): name for name in self.is_hero}
        played = {key: [names[c] for c in e.characters if c in names] for key, e in self.members.items()}
        players = {name: key for key, theirs in played.items() for name in theirs}
        played[GM_ID] += [name for name in self.is_hero if name not in players]
        named = (key for key, each in self.members.items() if each.named)
        order = dict.fromkeys((*named, *(players[name] for name in self.is_hero if name in players)))

        def person(key: str) -> Person:
            each = self.members[key]
            way = each.input if each.named else self.inputs.get(each.name, each.input)
            return Person(each.name, each.colour, way, tuple(played[key]))

        return {key: person(key) for key in (*(key for key in order if key != GM_ID), GM_ID)}

    @cached_property
    def player_of(self) -> dict[str, str]:
        """The id of the person who plays each character."""
        return {name: key for key, person in self.people.items() for name in person.characters}

    @cached_property
    def drafts(self) -> dict[str, Draft]:
        """By key. The adventure that is being played is among them, edited or not."""
        playing = {self.story.key: Draft.of(self.story.adventure)} if self.story else {}
        return playing | self.standing.drafts

    def with_draft(self, key: str, draft: Draft | None) -> "Table":
        drafts = {k: each for k, each in (self.standing.drafts | {key: draft}).items() if each}
        return structs.replace(self, standing=structs.replace(self.standing, drafts=drafts))

    @property
    def bookmark(self) -> Bookmark | None:
        """An adventure waits while another game is played."""
        story = self.story
        return (
            Bookmark(self.drafts[story.key], story) if story and story.adventure.game == self.game else None
        )

    def throwers(self) -> dict[str, Thrower]:
        return {thrower.name: thrower for pairing in self.pairings for thrower in pairing}

    def due_pairings(self) -> tuple[Pairing, ...]:
        if pairings := self.pairings:
            return pairings
        prompt = self.view().prompt
        raise Refusal(f"Answer this first: {prompt}" if prompt else "No throw is due. Start a contest first.")

    def thrower(self, name: str) -> Thrower:
        if thrower := self.throwers().get(name):
            return thrower
        raise Refusal(f"{name} has no throw to make now. Wait for their turn.")

    def thrown(self) -> dict[str, Gesture]:
        """In the reveal on show."""
        return {side.name: side.gesture for each in self.reveal for side in each.sides if side.gesture}

    def style_of(self, thrower: Thrower) -> Style:
        names = (thrower.name, thrower.stands_for, thrower.person)
        return next((self.styles[name] for name in names if name in self.styles), Style.RANDOM)

    def seated(self, thrower: Thrower) -> Thrower:
        """A character throws as their player does, unless they have a way of their own."""
        person = self.members[self.player_of.get(thrower.stands_for or thrower.name, GM_ID)]
        method = self.inputs.get(thrower.name, self.inputs.get(thrower.stands_for, person.input))
        locked = thrower.name in self.locks
        return structs.replace(thrower, input=method, locked=locked, person=person.name, colour=person.colour)

    def seen_by(self, viewer: Actor) -> "Table":
        """Without what the viewer may not know."""
        if viewer.sees_all:
            return self
        sight = Sight(self.standing.gm_screen, viewer.characters if viewer.private else frozenset())
        if sight not in self._copies:
            state = self.ruleset.public(self.state, sight)
            hidden = self.is_hero.keys() - self.ruleset.is_hero(state).keys()
            tallies = {name: tally for name, tally in self.tallies.items() if name not in hidden}
            # Most players see the same, and sharing the copy shares its view, which is dear to make.
            alike = next((each for each in self._copies.values() if each.state == state), None)
            self._copies[sight] = alike or structs.replace(
                self,
                states={self.game: state},
                tallies=tallies,
                standing=structs.replace(self.standing, guests={}),
            )
        return self._copies[sight]

    @cached_property
    def _copies(self) -> dict[Sight, "Table"]:
        return {}

    @cached_property
    def hidden(self) -> tuple[str, ...]:
        """The characters whom the ruleset leaves out of the public's copy of its state."""
        public = self.seen_by(PUBLIC).is_hero
        return tuple(name for name in self.is_hero if name not in public)

    def view(self, odds: Odds | None = None, viewer: Actor = PUBLIC) -> View:
        view = self.seen_by(viewer)._whole_view
        return structs.replace(view, odds=odds) if odds else view

    @cached_property
    def _whole_view(self) -> View:
        scene = structs.asdict(self.scene)
        scene["characters"] = {name: self._personal(card) for name, card in self.scene.characters.items()}
        outcome, tone = reporting.summary(self.reveal)
        view = View(
            game=self.game,
            pairings=self.pairings,
            reveal=self.reveal,
            throws=self.throws,
            outcome=outcome,
            tone=tone,
            result=reporting.report(self.scene, self.reveal),
            story=self._story_view(),
            lines_on_stream=self.standing.lines_on_stream,
            people=tuple(self.people.values()),
            **scene,
        )
        return story_view.with_lore(view, self.lore, self.contest, self.name_of)

    def _personal(self, card: Card) -> Card:
        """Only cards carry portraits, so whoever is left out of a view takes their picture with them."""
        if card.name not in self.player_of:
            return card
        person, portrait = (
            self.members[self.player_of[card.name]],
            self.portraits.get(self.id_of(card.name), ""),
        )
        return structs.replace(card, player=person.name, colour=person.colour, portrait=portrait)

    def _story_view(self) -> StoryView | None:
        if not (here := self.bookmark):
            return None
        tip = guide.topics(self.game)[self.ruleset.topic(self.state)].text[0] if here.scene.teaches else ""
        return story_view.of_adventure(here, tip)
