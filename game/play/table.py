"""The whole state of a campaign, secrets included, and the public view of it."""

from typing import Any

from msgspec import Struct, field, structs

from game.core.gestures import Gesture
from game.core.view import Input, Odds, Pairing, Result, Thrower, View
from game.kit.ruleset import Ruleset, rulesets
from game.play.computer import Style
from game.play.tally import Tally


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
        return rulesets()[self.game]

    @property
    def state(self) -> Any:
        return self.states[self.game] if self.game in self.states else self.ruleset.state_type()

    def pairings(self) -> tuple[Pairing, ...]:
        return tuple((self._seated(a), self._seated(b)) for a, b in self.ruleset.pairings(self.state))

    def throwers(self) -> dict[str, Thrower]:
        return {thrower.name: thrower for pairing in self.pairings() for thrower in pairing}

    def view(self, odds: Odds | None = None) -> View:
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
