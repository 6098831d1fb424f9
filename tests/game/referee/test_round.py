from game.core.gestures import Gesture
from game.core.view import Thrower
from game.referee.countdown import ON_SHOOT, Countdown
from game.referee.round import Phase, Round

COUNTDOWN = Countdown(10.0, 0.5, ON_SHOOT)
DUELS = ((Thrower("Ann"), Thrower("Imp")), (Thrower("Bo"), Thrower("Orc", locked=True)))
WATCHED = Round(DUELS, COUNTDOWN, ("Ann", "Imp", "Bo"))


def test_beats_are_steady_and_the_last_is_the_throw():
    assert [COUNTDOWN.beats_by(now_s) for now_s in (8.4, 8.5, 9.0, 9.5, 9.99, 10.0, 99)] == [
        0,
        1,
        2,
        3,
        3,
        4,
        4,
    ]


def test_nothing_is_revealed_before_the_beat_or_the_calls():
    called = WATCHED.called(dict.fromkeys(WATCHED.watched, Gesture.ROCK))
    assert [WATCHED.phase(10.1), called.phase(9.9), called.phase(10)] == [
        Phase.READING,
        Phase.COUNTING,
        Phase.COMPLETE,
    ]
    assert called.command() == "throw rock rock rock -"


def test_an_unread_hand_voids_only_its_own_contest():
    unread = WATCHED.called({"Ann": None, "Imp": Gesture.PAPER, "Bo": Gesture.ROCK})
    assert (unread.phase(11), unread.missing, unread.kept()) == (Phase.UNREAD, ["Ann"], {"Bo": Gesture.ROCK})
    assert unread.entered("Ann", Gesture.SCISSORS).command() == "throw scissors paper rock -"


def test_a_forced_throw_needs_no_hand():
    forced = Round([(Thrower("Ann"), Thrower("Imp", live=(Gesture.PAPER,)))], COUNTDOWN, ("Ann", "Imp"))
    assert forced.called({"Ann": Gesture.ROCK, "Imp": None}).phase(11) is Phase.COMPLETE
