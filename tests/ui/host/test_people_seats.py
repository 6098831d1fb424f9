"""Seats, and the shapes taught in them, follow the person."""

import pytest

from calibration.profile import PlayerSeat, Profile, Ways
from tests.game.playing import playing
from ui.host.camera import Camera
from ui.host.host import Host
from ui.host.seating import seat
from ui.host.usher import Usher
from vision.core.seats import grid

CAST = ("hero Ann 2/2/1", "hero Bo 3/1/1", "hero Cy 1/2/2", "foe Rat 1/1/1 x2")


@pytest.mark.parametrize(
    ("claims", "lines", "numbers"),
    [
        ("Bo Ann GM", ["conflict Ann vs Rat"], {"Ann": 1, "Rat": 2}),
        ("Bo Ann GM", ["player Sam plays Ann", "conflict Ann vs Rat"], {"Ann": 1, "Rat": 2}),
        ("Cy Sam GM", ["player Sam plays Cy", "conflict Cy vs Rat"], {"Cy": 1, "Rat": 2}),
        (
            "Ann Sam GM",
            ["player Sam plays Bo, Cy", "conflict party vs Rat together"],
            {"Ann": 0, "Bo": 1, "Cy": 1, "Rat": 2},
        ),
        (
            "Ann Bo GM",
            ["conflict party vs Rat together"],
            {"Ann": 0, "Bo": 1, "Rat": 2},
        ),  # Cy's shape is entered
        ("Ann Bo GM", ["conflict Ann, Bo vs Rat duels"], {"Ann": 0, "Bo": 1, "Rat 1": 2, "Rat 2": 2}),
        ("Sam Bo GM", ["player Sam plays Ann, Cy", "conflict Ann vs Cy"], {"Ann": 0, "Cy": 2}),
    ],
)
def test_whose_hand_is_looked_for_where(claims, lines, numbers):
    seats = tuple(PlayerSeat(each.box, name) for each, name in zip(grid(3, 1), claims.split(), strict=True))
    pairings = playing(*CAST, *lines).view.pairings
    seating = seat(pairings, Profile(seats=seats))
    assert (seating.numbers, seating.pairings) == (numbers, pairings)


def test_a_seat_and_what_was_learnt_follow_a_rename_and_its_undoing():
    referee = playing(*CAST, "player Sam plays Ann")
    ways = Ways(takes_held=True)
    camera = Camera(Profile(seats=(PlayerSeat(grid(1, 1)[0].box, "Sam"),)).with_ways("Sam", ways))
    usher = Usher(Host(referee), camera)
    for line, name in (("state", "Sam"), ("player Sam renamed Kit", "Kit"), ("undo", "Sam")):
        referee.run(line)
        usher.step()
        assert (camera.profile.seats[0].player, camera.profile.ways_of(name)) == (name, ways)
