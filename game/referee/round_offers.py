"""The round's own buttons. They are in its view, so every surface has the same ones."""

from collections.abc import Iterator, Set

from game.core.nodes import Node, Run, Then, button
from game.core.view import GM, Input
from game.play.intents import SetInput
from game.referee.round_events import shapes_from
from game.referee.round_intents import Accept, GiveSeat
from game.referee.round_phases import RoundView


def offers(now: RoundView, has_thrown: Set[str], has_locked: Set[str]) -> tuple[Node, ...]:
    return () if now.busy else (*_doubts(now), *_the_computer(now, has_thrown), *_seats(now, has_locked))


def _doubts(now: RoundView) -> Iterator[Node]:
    if len(now.guesses) > 1:
        yield button("Accept all", Run(Accept(), Then.STAY), shapes_from(now.guesses))
    for name, gesture in now.guesses.items():
        yield button(f"Accept {gesture} for {name}", Run(Accept(name), Then.STAY))
    for name, gesture in now.wind_ups.items():
        yield button(f"Correct {name} to {gesture}", Run(Accept(name), Then.STAY))


def _the_computer(now: RoundView, has_thrown: Set[str]) -> Iterator[Node]:
    """A switch player who may be alone would wait for ever for a rival whom nobody plays."""
    by_switch = {each.person for each in now.throwers if each.input is Input.SWITCH}
    rivals = [each for each in now.throwers if each.input not in (Input.SWITCH, Input.COMPUTER)]
    unplayed = all(t.input is Input.HAND and not t.locked and t.name not in has_thrown for t in rivals)
    if len(by_switch) == 1 and len({each.person for each in rivals}) == 1 and unplayed:
        rival = rivals[0]
        wish = SetInput(GM if rival.person == GM else rival.name, Input.COMPUTER)
        yield button(f"Let the computer throw for {rival.name}", Run(wish, Then.STAY))


def _seats(now: RoundView, has_locked: Set[str]) -> Iterator[Node]:
    """Not for those who tap or press their throws, and want none."""
    for person in () if now.room.seeking else (each for each in now.room.seatless if each not in has_locked):
        yield button(f"Give {'the GM' if person == GM else person} a seat", Run(GiveSeat(person), Then.STAY))
