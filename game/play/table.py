"""The whole state of a campaign, secrets included, and the public view of it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field, structs

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import PUBLIC, Actor
from game.core.view import Input, Odds, Pairing, Result, Thrower, View
from game.kit.ruleset import Ruleset
from game.play.computer import Style
from game.play.tally import Tally
from game.rulesets.games import RULESETS


class Table(Struct, frozen=True):
    game: str = "rps"
    states: dict[str, Any] = field(default_factory=dict)  # by game, so changing games loses nothing
    inputs: dict[str, Input] = field(default_factory=dict)
    styles: dict[str, Style] = field(default_factory=dict)
    locks: dict[str, Gesture] = field(default_factory=dict)  # secret
    tallies: dict[str, Tally] = field(default_factory=dict)
    reveal: tuple[Result, ...] = ()
    throws: int = 0

    @property
    def ruleset(self) -> Ruleset[Any]:
        return RULESETS[self.game]

    @property
    def state(self) -> Any:
        return self.states[self.game] if self.game in self.states else self.ruleset.state_type()

    def pairings(self) -> tuple[Pairing, ...]:
        return tuple((self._seated(a), self._seated(b)) for a, b in self.ruleset.pairings(self.state))

    def throwers(self) -> dict[str, Thrower]:
        return {thrower.name: thrower for pairing in self.pairings() for thrower in pairing}

    def due_pairings(self) -> tuple[Pairing, ...]:
        if pairings := self.pairings():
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
        if viewer.sees_all:
            return self
        tallies = {name: tally for name, tally in self.tallies.items() if name not in self.hidden}
        return structs.replace(self, states={self.game: self.ruleset.public(self.state)}, tallies=tallies)

    @property
    def hidden(self) -> Sequence[str]:
        return self.ruleset.hidden(self.state)

    def view(self, odds: Odds | None = None, viewer: Actor = PUBLIC) -> View:
        return self.seen_by(viewer)._whole_view(odds)

    def _whole_view(self, odds: Odds | None) -> View:
        scene = structs.asdict(self.ruleset.scene(self.state))
        return View(
            game=self.game,
            pairings=self.pairings(),
            reveal=self.reveal,
            throws=self.throws,
            odds=odds,
            **scene,
        )

    def renamed(self, old: str, new: str) -> "Table":
        def moved(by_name: dict[str, Any]) -> dict[str, Any]:
            return by_name | {new: by_name[old]} if old in by_name else by_name

        tallies = {new if name == old else name: tally for name, tally in self.tallies.items()}
        return structs.replace(self, inputs=moved(self.inputs), styles=moved(self.styles), tallies=tallies)

    def input_of(self, thrower: Thrower) -> Input:
        return self.inputs.get(thrower.name, self.inputs.get(thrower.stands_for, Input.HAND))

    def style_of(self, thrower: Thrower) -> Style:
        return self.styles.get(thrower.name, self.styles.get(thrower.stands_for, Style.RANDOM))

    def _seated(self, thrower: Thrower) -> Thrower:
        return structs.replace(thrower, input=self.input_of(thrower), locked=thrower.name in self.locks)
