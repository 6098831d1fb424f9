"""What the adventure's clock and the story's time bring."""

from game.core.events import Audience, Event, Kind, Who


class ClockStarted(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "The adventure begins: {luck} Luck each. The GM has {pool}."
    luck: int
    pool: int


class HourBegan(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "Hour {hour}: {luck} Luck each. The GM has {pool}."
    hour: int
    luck: int
    pool: int


class LuckPaid(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "Luck is paid."


class PoolSet(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "The GM's Luck is set to {pool}."
    pool: int


class ClockSet(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The clock is {paused:?paused}{paused:!running}."
    paused: bool


class ClockEnded(Event, frozen=True):
    kind, audience = Kind.NIGHT, Audience.TABLE
    phrase = "The adventure ends. Saved Luck can now buy Characteristics."


class TimePassed(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{length} {several:?pass}{several:!passes}{hospital:? in hospital}.{changes:?\n{changes:*\n}}"
    length: str
    changes: tuple[str, ...]
    names: tuple[Who, ...]
    several: bool
    hospital: bool


class Slept(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{length} of sleep for {sleepers:*, }{sleepers:!everyone}.{changes:?\n{changes:*\n}}"
    length: str
    changes: tuple[str, ...]
    names: tuple[Who, ...]
    sleepers: tuple[Who, ...]


class Harmed(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{changes:* }{changes:!{name} cannot be more {handicap}.}"
    name: Who
    handicap: str
    changes: tuple[str, ...]
