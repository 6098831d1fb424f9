"""One evening gives the same events whichever surface it is played through."""

import io
from contextlib import closing

import pytest

from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE
from game.core.observations import Coverage, Landed, Reason, Unread
from game.play.intents import Lock, Narrate
from game.referee import intents as do
from game.referee.countdown import Pace
from game.referee.round_events import Counting
from tests.game.playing import playing
from tests.ui.web.overlay.serving import command, press
from tests.ui.web.phones.laptop import Laptop
from tests.ui.window.driving import DUEL, Window
from ui.console import Console
from ui.host.host import Host
from ui.web.overlay.overlay import Overlay

ROCK, PAPER, SCISSORS = Gesture
# Each act as an intent, a typed line, a button link if it has one, and keys. Between acts, time passes.
EVENING = (
    (Lock("Larry", ROCK), "lock Larry rock", None, "a"),
    (Lock("Joe", SCISSORS), "lock Joe scissors", None, "l"),
    (do.Count(), "count", "count", "space"),
    (Narrate("ok"), "say ok", None, "n o k return"),
    (Lock("Larry", PAPER), "lock Larry paper", None, "s"),
    (do.Go(), "go", "go", "space"),  # the camera sees no hand
    (do.Count(), "count", "count", "space"),  # nor this time
    (do.Enter(1, ROCK), "saw right rock", "right-rock", "u"),
    (do.Correct("Joe", SCISSORS), "correct Joe scissors", "right-scissors", "o"),
    (do.Undo(), "undo", "undo", "z"),
    (do.Count(), "count", "count", "space"),  # it sees paper
    (do.Undo(), "undo", "undo", "z"),
    (do.Redo(), "redo", "redo", "y"),
)


def overheard(referee):
    """Its events. A stand-in for the camera watches Joe from the second count on."""
    events, calls = [], [Unread("Joe", Reason.NO_HAND), Unread("Joe", Reason.MOVING), Landed("Joe", PAPER)]

    def hear(reply):
        events.extend(reply.events)
        if reply.changed and reply.view.throws:
            referee.observe(Coverage(("Joe",)))
        if reply.told(Counting) and referee.round.watched:
            referee.observe(calls.pop(0))

    referee.listeners.append(hear)
    return events


def bare():
    events = overheard(referee := playing(*DUEL))
    for intent, line, _, _ in EVENING:
        referee.submit(AT_THE_TABLE, intent, line)
        referee.wait(3)
    return events


def console():
    events = overheard(referee := playing(*DUEL))
    ticks = iter(range(1_000_000))
    script = "\n".join(line for _, line, _, _ in EVENING).encode()
    Console(Host(referee, lambda: next(ticks) / 4), as_json=False).run(io.BytesIO(script))
    return events


def http():
    events = overheard(referee := playing(*DUEL))
    with closing(Overlay(referee, 0)) as overlay:
        for _, line, link, _ in EVENING:
            assert (press(overlay, link) if link else command(overlay, line)).status == 200
            referee.wait(3)
    return events


def phone():
    with closing(Laptop(*DUEL)) as laptop:
        laptop.referee.pace = Pace()
        events, key = overheard(laptop.referee), laptop.invite("gm")
        for _, line, _, _ in EVENING:
            assert laptop.command(key, line).status == 200
            laptop.wait(3)
    return events


def window():
    with Window(*DUEL) as shown:
        events = overheard(shown.referee)
        for _, _, _, keys in EVENING:
            shown.press(*keys.split())
            shown.wait(3)
    return events


def test_the_evening_has_what_it_should():
    told = [event.what for event in bare() if event.what != "beat"]
    assert told == [
        *("locked", "locked", "counting", "revealed", "narrated", "locked"),
        *(
            "counting",
            "shapes_missing",
            "counting",
            "shapes_missing",
            "revealed",
            "corrected",
            "revealed",
            "undone",
        ),
        *("counting", "revealed", "undone", "redone"),
    ]


@pytest.mark.parametrize("surface", [console, http, phone, window])
def test_every_surface_gives_the_bare_referees_events(surface):
    assert surface() == bare()
