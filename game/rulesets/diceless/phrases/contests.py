"""What happens in an action or a fight. Where a number may be secret, a second event leaves it out."""

from game.core.events import Audience, Closing, Event, Kind, Opening, Who


class ActionBegan(Opening, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} acts {sides[1]:?against {sides[1]:and}}{sides[1]:!at Difficulty {difficulty}}."
    phrase_of_many = "{name} act {sides[1]:?against {sides[1]:and}}{sides[1]:!at Difficulty {difficulty}}."
    name: Who
    difficulty: int


class VeiledActionBegan(Opening, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} acts."
    phrase_of_many = "{name} act."
    name: Who


class PowerUsed(Opening, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} uses {power} on {target}, at Difficulty {difficulty}."
    phrase_of_many = "{name} use {power} on {target}, at Difficulty {difficulty}."
    name: Who
    power: str
    target: Who
    difficulty: int


class VeiledPowerUsed(Opening, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} uses {power} on {target}."
    phrase_of_many = "{name} use {power} on {target}."
    name: Who
    power: str
    target: Who


class RitualBegan(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} begins to call lightning on {target}. It falls as round {round} ends."
    phrase_of_many = "{name} begin to call lightning on {target}. It falls as round {round} ends."
    name: Who
    target: Who
    round: int


class ActionDecided(Event, frozen=True):
    kind, audience = Kind.VERDICT, Audience.TABLE
    phrase = "The GM decides. {verdict}{lines:? {lines:* }}"
    names: tuple[Who, ...]
    verdict: str
    lines: tuple[str, ...]


class ActionCalledOff(Closing, frozen=True):
    audience = Audience.TABLE
    phrase = "The action is called off."


class MeleeBegan(Opening, frozen=True):
    audience = Audience.TABLE
    phrase = "Melee: {pairs:*; }."
    pairs: tuple[str, ...]


class MeleeChanged(Event, frozen=True):
    kind, audience = Kind.CONTEST, Audience.TABLE
    phrase = "Melee: {pairs:*; }."
    pairs: tuple[str, ...]
    names: tuple[Who, ...]


class ShootingBegan(Opening, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} opens fire on {target}."
    phrase_of_many = "{name} open fire on {target}."
    name: Who
    target: Who


class Aimed(Event, frozen=True):
    kind, audience = Kind.CONTEST, Audience.TABLE
    phrase = "{name} aims at {target}: {weapon}, {range} range, Difficulty {difficulty}."
    phrase_of_many = "{name} aim at {target}: {weapon}, {range} range, Difficulty {difficulty}."
    name: Who
    target: Who
    weapon: str
    range: str
    difficulty: int


class VeiledAim(Event, frozen=True):
    kind, audience = Kind.CONTEST, Audience.TABLE
    phrase = "{name} aims at {target}: {weapon}, {range} range."
    phrase_of_many = "{name} aim at {target}: {weapon}, {range} range."
    name: Who
    target: Who
    weapon: str
    range: str


class JoinedFight(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} joins the fight, against {enemy}."
    phrase_of_many = "{name} join the fight, against {enemy}."
    name: Who
    enemy: Who


class LeftFight(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} leaves the fight."
    phrase_of_many = "{name} leave the fight."
    name: Who


class GrewTired(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{change}"
    name: Who
    change: str


class Reloading(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{names:and} must spend round {round} reloading."
    names: tuple[Who, ...]
    round: int


class FightEnded(Closing, frozen=True):
    audience = Audience.TABLE
    phrase = "{verdict}"
    names: tuple[Who, ...]
    verdict: str


class FightBrokeOff(Closing, frozen=True):
    audience = Audience.TABLE
    phrase = "The fight breaks off."


class TableCleared(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "On with the story."
