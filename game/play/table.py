"""The whole state of a campaign, secrets included, and the public view of it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, field, structs

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import PUBLIC, Actor
from game.core.prose import summary
from game.core.view import GM, Input, Odds, Pairing, Person, Result, StoryView, Thrower, View
from game.kit.ruleset import Ruleset
from game.play import guide, people
from game.play.adventure import Story
from game.play.computer import Style
from game.play.portraits import Portraits, framed
from game.play.tally import Tally
from game.rulesets.games import ruleset_of


class Table(Struct, frozen=True, dict=True):
    game: str = "rps"
    states: dict[str, Any] = field(default_factory=dict)  # by game, so changing games loses nothing
    inputs: dict[str, Input] = field(default_factory=dict)
    styles: dict[str, Style] = field(default_factory=dict)
    locks: dict[str, Gesture] = field(default_factory=dict)  # secret
    tallies: dict[str, Tally] = field(default_factory=dict)
    reveal: tuple[Result, ...] = ()
    throws: int = 0
    portraits: Portraits = field(default_factory=dict)
    players: dict[str, Person] = field(default_factory=dict)  # those who have been named
    story: Story | None = None  # secret, but for the scene's name and text

    @property
    def ruleset(self) -> Ruleset[Any]:
        return ruleset_of(self.game)

    @property
    def state(self) -> Any:
        return self.states[self.game] if self.game in self.states else self.ruleset.state_type()

    @cached_property
    def pairings(self) -> tuple[Pairing, ...]:
        due = self.ruleset.pairings(self.state)
        cast = self.cast() if due else {}
        return tuple((self.seated(a, cast), self.seated(b, cast)) for a, b in due)

    @cached_property
    def people(self) -> tuple[Person, ...]:
        return tuple(people.present(self.players, self.ruleset.is_hero(self.state), self.inputs))

    def heroes(self) -> list[str]:
        """Those who can take part."""
        return [
            name
            for name, card in self.ruleset.scene(self.state).characters.items()
            if card.hero and not card.out
        ]

    @property
    def under_way(self) -> Story | None:
        """An adventure waits while another game is played."""
        return self.story if self.story and self.story.adventure.game == self.game else None

    def _story_view(self) -> StoryView | None:
        if not (story := self.under_way):
            return None
        found, scene = story.adventure, story.scene
        tip = guide.topics(self.game)[self.ruleset.topic(self.state)].text[0] if scene.teaches else ""
        return StoryView(found.name, scene.name, story.number, len(found.scene), story.text, tip)

    def cast(self) -> dict[str, Person]:
        """Who plays each character."""
        return {name: person for person in self.people for name in person.characters}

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

    def seen_by(self, viewer: Actor) -> "Table":
        """Without the GM's secrets, unless it is for the GM's own screen."""
        return self if viewer.sees_all else self._public

    @cached_property
    def _public(self) -> "Table":
        tallies = {name: tally for name, tally in self.tallies.items() if name not in self.hidden}
        return structs.replace(self, states={self.game: self.ruleset.public(self.state)}, tallies=tallies)

    @property
    def hidden(self) -> Sequence[str]:
        return self.ruleset.hidden(self.state)

    def view(self, odds: Odds | None = None, viewer: Actor = PUBLIC) -> View:
        view = self.seen_by(viewer)._whole_view
        return structs.replace(view, odds=odds) if odds else view

    @cached_property
    def _whole_view(self) -> View:
        scene = structs.asdict(self.ruleset.scene(self.state))
        scene["characters"] = framed(scene["characters"], self.portraits.get(self.game, {}))
        everyone, cards = self.people, scene["characters"]
        scene["characters"] = cards | {
            name: structs.replace(cards[name], player=person.name, colour=person.colour)
            for person in everyone
            for name in person.characters
        }
        outcome, tone = summary(self.reveal)
        return View(
            game=self.game,
            pairings=self.pairings,
            reveal=self.reveal,
            throws=self.throws,
            outcome=outcome,
            tone=tone,
            story=self._story_view(),
            people=everyone,
            **scene,
        )

    def renamed(self, old: str, new: str) -> "Table":
        def moved(by_name: dict[str, Any]) -> dict[str, Any]:
            return by_name | {new: by_name[old]} if old in by_name else by_name

        tallies = {new if name == old else name: tally for name, tally in self.tallies.items()}
        players = {
            name: structs.replace(each, characters=tuple(new if c == old else c for c in each.characters))
            for name, each in self.players.items()
        }
        return structs.replace(
            self, inputs=moved(self.inputs), styles=moved(self.styles), tallies=tallies, players=players
        )

    def style_of(self, thrower: Thrower) -> Style:
        names = (thrower.name, thrower.stands_for, thrower.person)
        return next((self.styles[name] for name in names if name in self.styles), Style.RANDOM)

    def seated(self, thrower: Thrower, cast: dict[str, Person]) -> Thrower:
        """A character throws as their player does, unless they have a way of their own."""
        person = cast.get(thrower.stands_for or thrower.name) or self.players.get(GM, people.THE_GM)
        method = self.inputs.get(thrower.name, self.inputs.get(thrower.stands_for, person.input))
        locked = thrower.name in self.locks
        return structs.replace(thrower, input=method, locked=locked, person=person.name, colour=person.colour)
