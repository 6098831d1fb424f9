"""The sample videos: who is in each, and what they do."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.gestures import Gesture
from tools.render.motion import PUMP_S, Keyframe, lower, pump, rest, throw, throws
from tools.render.scene import Arm, Body, Point, Staging, ThrowLabel
from tools.render.sprites import Appearance

R, P, S = "rock", "paper", "scissors"
LOOKS = (
    Appearance(skin=(150, 98, 68), shirt=(52, 104, 150)),
    Appearance(skin=(232, 178, 148), shirt=(150, 48, 58)),
    Appearance(skin=(204, 148, 106), shirt=(60, 112, 88)),
    Appearance(skin=(112, 72, 52), shirt=(186, 190, 204)),
    Appearance(skin=(242, 200, 176), shirt=(96, 76, 150)),
    Appearance(skin=(178, 124, 86), shirt=(66, 72, 92)),
)
BEATS_S = (3.0, 7.0, 11.0)
# How long a video runs on after its last beat.
TAIL_S = 2.0
BODY_X = 0.25
SHOULDER = (0.145, 0.21)  # from the middle of the body, and from the top of the picture

Rounds = Sequence[Sequence[str]]


def _mirrored(arm: Arm) -> Arm:
    return replace(
        arm,
        wrist=(1 - arm.wrist[0], arm.wrist[1]),
        shoulder=arm.shoulder and (1 - arm.shoulder[0], arm.shoulder[1]),
        angle_deg=-arm.angle_deg,
        thumb_left=not arm.thumb_left,
    )


def _throwing_arm(seat: int, look: Appearance, keys: Sequence[Keyframe]) -> Arm:
    """The outer arm of one of two players who face the camera."""
    shoulder = (BODY_X - SHOULDER[0], SHOULDER[1])
    arm = Arm(look, (0.225, 0.55), 46, tuple(keys), shoulder, thumb_left=True, size=1.1)
    return _mirrored(arm) if seat else arm


def _other_arm(look: Appearance, shape: str, wrist: Point, turn_deg: float) -> Arm:
    """The inner arm of the player in seat 0, held still across the body."""
    shoulder = (BODY_X + SHOULDER[0], SHOULDER[1])
    return Arm(look, wrist, -84, (Keyframe(0, shape),), shoulder, turn_deg=turn_deg)


def _labels(rounds: Rounds, beats_s: Sequence[float]) -> tuple[ThrowLabel, ...]:
    gestures = {gesture.value for gesture in Gesture}
    return tuple(
        ThrowLabel(beat_s, tuple(shape if shape in gestures else None for shape in shapes))
        for beat_s, shapes in zip(beats_s, rounds, strict=True)
    )


def _pair(name: str, cast: tuple[int, int], rounds: Rounds, beats_s: Sequence[float] = BEATS_S) -> Staging:
    """Two players side by side."""
    beats_s = beats_s[: len(rounds)]
    looks = [LOOKS[index] for index in cast]
    throwing = [
        _throwing_arm(seat, look, throws(beats_s, [shapes[seat] for shapes in rounds]))
        for seat, look in enumerate(looks)
    ]
    bodies = (Body(looks[0], BODY_X, hanging=(1,)), Body(looks[1], 1 - BODY_X, hanging=(-1,)))
    return Staging(name, beats_s[-1] + TAIL_S, tuple(throwing), _labels(rounds, beats_s), bodies)


def _with_keys(scene: Staging, left: Sequence[Keyframe], right: Sequence[Keyframe]) -> Staging:
    first, second = scene.arms
    return replace(scene, arms=(replace(first, keys=tuple(left)), replace(second, keys=tuple(right))))


def _with_notes(scene: Staging, *notes: str | None) -> Staging:
    noted = (replace(label, note=note) for label, note in zip(scene.throws, notes, strict=True))
    return replace(scene, throws=tuple(noted))


def _table(name: str, columns: int, rounds: Rounds) -> Staging:
    """Two rows of players seen from above, reaching in from the top and bottom of the picture."""
    beats_s = BEATS_S[: len(rounds)]
    arms = []
    for seat in range(2 * columns):
        row, column = divmod(seat, columns)
        keys = tuple(throws(beats_s, [shapes[seat] for shapes in rounds]))
        wrist = ((column + 0.5) / columns, 0.86 if row else 0.14)
        angle_deg = (0 if row else 180) + (12, -9, 5)[seat % 3]
        arms.append(Arm(LOOKS[seat], wrist, angle_deg, keys, thumb_left=seat % 4 != 1, size=1.25))
    return Staging(
        name,
        beats_s[-1] + TAIL_S,
        tuple(arms),
        _labels(rounds, beats_s),
        view="table",
        layout=f"{columns}x2",
        size_px=(960, 540),
        height_cm=72,
    )


def _duel() -> Staging:
    """Whiskey Joe in seat 0 against Lucky Larry in seat 1."""
    rounds = [(P, S), (S, R), (R, R), (R, P), (S, P), (S, R)]
    scene = _pair("duel", (0, 1), rounds, (3.0, 8.0, 13.0, 18.0, 23.0, 28.0))
    return replace(scene, length_s=31, size_px=(1280, 720))


def _late_hand() -> Staging:
    scene = _with_keys(
        _pair("late-hand", (2, 4), [(R, P), (S, P)]),
        [*throw(3, R), *throw(7, S, late_s=0.4)],
        [*throw(3, P, late_s=0.4), *throw(7, P)],
    )
    return _with_notes(scene, "Seat 1 lands 0.4 s late.", "Seat 0 lands 0.4 s late.")


def _changed_shape() -> Staging:
    scene = _with_keys(
        _pair("changed-shape", (5, 1), [(P, P), (P, R)]),
        [*throw(3, P), *throw(7, P, becomes=S)],
        [*throw(3, P, becomes=S), *throw(7, R)],
    )
    return _with_notes(
        scene, *(f"Seat {seat} lands as paper and becomes scissors 0.25 s later." for seat in (1, 0))
    )


def _empty_seat() -> Staging:
    scene = _pair("empty-seat", (2, 0), [(S, "relaxed"), (R, "relaxed")])
    return replace(scene, arms=scene.arms[:1], bodies=scene.bodies[:1])


def _with_other_arms(scene: Staging, left: Arm, right: Arm) -> Staging:
    bodies = tuple(replace(body, hanging=()) for body in scene.bodies)
    return replace(scene, arms=(left, _mirrored(right), *scene.arms), bodies=bodies)


def _spare_hand() -> Staging:
    scene = _pair("spare-hand", (1, 5), [(S, P), (R, S)])
    left, right = (
        _other_arm(arm.look, shape, (0.26, 0.82), turn_deg=15)
        for arm, shape in zip(scene.arms, (P, R), strict=True)
    )
    raised = tuple(replace(arm, wrist=(arm.wrist[0], 0.46)) for arm in scene.arms)
    return _with_other_arms(replace(scene, arms=raised), left, right)


def _onto_palm() -> Staging:
    scene = _pair("onto-palm", (2, 0), [(R, S), (S, R), (P, R)])
    left, right = (_other_arm(arm.look, P, (0.3, 0.68), turn_deg=40) for arm in scene.arms)
    first, second = (
        replace(arm, angle_deg=70, wrist=(0.17, 0.59)) for arm in (scene.arms[0], _mirrored(scene.arms[1]))
    )
    return _with_other_arms(replace(scene, arms=(first, _mirrored(second))), left, right)


def _spectator() -> Staging:
    scene = _pair("spectator", (2, 1), [(R, S), (S, R)])
    raised = Arm(LOOKS[4], (0.475, 0.34), -4, (Keyframe(0, "open"),), shoulder=(0.49, 0.2), size=0.7)
    spectator = Body(LOOKS[4], 0.56, hanging=(1,), size=0.7)
    return replace(scene, arms=(raised, *scene.arms), bodies=(spectator, *scene.bodies))


def _reaching(scene: Staging, seat: int, wrist_x: float) -> Staging:
    """One player throws with the inner arm instead, landing with the wrist at `wrist_x`."""
    inwards = -1 if seat else 1
    arms, bodies = list(scene.arms), list(scene.bodies)
    shoulder = (bodies[seat].centre_x + inwards * SHOULDER[0], SHOULDER[1])
    arms[seat] = replace(arms[seat], wrist=(wrist_x, 0.55), shoulder=shoulder)
    bodies[seat] = replace(bodies[seat], hanging=(-inwards,))
    return replace(scene, arms=tuple(arms), bodies=tuple(bodies))


def _touching() -> Staging:
    scene = _pair("touching", (0, 4), [(P, S), (S, P)])
    return _reaching(_reaching(scene, 0, 0.358), 1, 0.642)


def _talking(*moves: tuple[float, str, float, float]) -> list[Keyframe]:
    return [rest(0), *(Keyframe(*move) for move in moves)]


def _hands_free() -> Staging:
    """Talk, with one fist alone from 2.8 to 4.8 s and two moving fists near 6 s; then both hold a fist up."""
    up_s, down_s, beat_s = 8.5, 11.0, 13.0
    left = _talking(
        *[(0.6, "open", 0.6, -12), (1.1, "open", 0.2, 12), (1.6, "open", 0.8, -14), (2.2, "open", 0.1, 8)],
        *[(2.8, R, 0.6, 0), (4.8, R, 0.6, 0), (5.3, "open", 0, 10), (5.7, R, 1, -10), (6.0, R, -0.2, 8)],
        *[(6.3, R, 0.9, -8), (6.7, "open", 0.2, 12), (7.3, "pointing", 0.5, -5), (8.0, "relaxed", -0.5, 0)],
    )
    right = _talking(
        *[(0.9, "relaxed", -0.5, 0), (1.6, "open", 0.4, 12), (2.3, "open", 0.7, -10), (3.0, "open", 0.1, 12)],
        *[(3.7, "open", 0.8, -8), (4.4, "relaxed", -0.4, 0), (5.2, "open", 0.6, 10), (5.7, R, -0.2, -8)],
        *[(6.0, R, 1, 10), (6.3, R, 0, -6), (6.8, "open", 0.7, 12), (7.9, "relaxed", -0.6, 0)],
    )
    for keys, shape in ((left, P), (right, S)):
        keys += [
            Keyframe(up_s, R, 0.5),
            Keyframe(down_s, R, 0.5),
            *pump(beat_s, shape),
            *lower(beat_s, shape),
        ]
    scene = _with_keys(_pair("hands-free", (5, 4), [(P, S)], [beat_s]), left, right)
    return replace(scene, spans_s={"fists_up": (up_s, down_s)})


def _mixed_table() -> Staging:
    """A punctual player, one who is a pump behind and then two, one whose fist lies still, and a talker."""
    scene = _table("mixed-table", 2, [(P, S, "idle", "talk"), (R, P, "idle", "talk")])
    moves = [
        (0.0, "open", 0.2, 0),
        (0.5, "open", 0.9, -22),
        (0.9, "open", 0.1, 16),
        (1.7, "relaxed", 0.6, -8),
    ]
    moves += [
        (2.0, "open", 1.0, -20),
        (2.6, "open", 0.0, 18),
        (3.0, "open", 0.5, -6),
        (3.3, "pointing", 0.9, -18),
    ]
    keys = (
        scene.arms[0].keys,
        (*throw(3 + PUMP_S, S), *throw(7 + 2 * PUMP_S, P)),
        (Keyframe(0, R, -0.7),),
        tuple(Keyframe(from_s + move[0], *move[1:]) for from_s in (0, 3.8, 7.6) for move in moves),
    )
    arms = tuple(replace(arm, keys=each) for arm, each in zip(scene.arms, keys, strict=True))
    return _with_notes(
        replace(scene, arms=arms, length_s=10),
        *(f"Seat 1 lands {late} s late, seat 2 rests a fist, and seat 3 talks." for late in (0.5, 1)),
    )


def _own_count() -> Staging:
    """Three players, filmed by hand. Each has a pace of their own, and two reach into the next seat."""
    rounds, paces_s, lates_s = [(R, P, S), (P, R, R)], (0.42, 0.5, 0.62), (0, 0.12, 0.22)
    arms, bodies = [], []
    for seat, (look, pump_s, late_s) in enumerate(zip(LOOKS[1:4], paces_s, lates_s, strict=True)):
        keys = []
        for beat_s, shapes in zip(BEATS_S, rounds, strict=False):
            keys += [rest(beat_s - 2.25), *pump(beat_s + late_s, shapes[seat], pump_s=pump_s)]
            keys += lower(beat_s, shapes[seat])
        x = (seat + 0.5) / 3
        arms.append(
            Arm(look, (x + (0.11, 0.1, 0)[seat], 0.5), 50, tuple(keys), (x - 0.11, 0.16), thumb_left=True)
        )
        bodies.append(Body(look, x, hanging=(1,)))
    labels = _labels(rounds, BEATS_S[:2])
    return Staging(
        "own-count", 9, tuple(arms), labels, tuple(bodies), layout="3x1", height_cm=80, shake_cm=1.2
    )


def _wind_up() -> Staging:
    again = [
        Keyframe(7.7, R),
        Keyframe(7.95, R, 1),
        Keyframe(8.15, S, -0.06),
        Keyframe(8.25, S),
        *lower(7.5, S),
    ]
    scene = _with_keys(
        _pair("wind-up", (2, 5), [(P, S), (R, P)]),
        [*throw(3, P, late_s=0.65), rest(4.8), *pump(7, R), *again],
        throws(BEATS_S[:2], (S, P)),
    )
    return _with_notes(
        scene,
        "Seat 0 hangs at the top of its last pump for 0.7 s.",
        "Seat 0 stops as a fist for 0.7 s, then pumps again and lands as scissors.",
    )


def _practice() -> Staging:
    scene = _pair("practice", (1, 3), [(R, R), (P, P), (S, S)], (7.0, 11.0, 15.0))
    keys = [Keyframe(0, "open", 0.8), Keyframe(4, "open", 0.8), *scene.arms[-1].keys]
    return replace(_with_keys(scene, keys, keys), spans_s={"open_hands": (0.0, 4.0)})


SCENES = {
    scene.name: scene
    for scene in (
        _duel(),
        _table("four-seats", 2, [(R, P, S, P), (S, R, P, R), (P, S, R, S)]),
        _table("six-seats", 3, [(R, P, S, S, R, P), (P, S, R, P, S, R), (S, R, P, R, P, S)]),
        _late_hand(),
        _empty_seat(),
        _pair("no-throw", (4, 5), [("thumbs-up", P), (S, "pointing")]),
        replace(_pair("dim", (1, 2), [(P, R), (R, S)]), exposure=0.2),
        Staging("empty-table", 9.0, (), (ThrowLabel(3.0, (None, None)), ThrowLabel(7.0, (None, None)))),
        _spare_hand(),
        _spectator(),
        _reaching(_pair("border", (4, 0), [(P, R), (S, P)]), 0, 0.465),
        _touching(),
        _onto_palm(),
        _changed_shape(),
        _mixed_table(),
        _hands_free(),
        _practice(),
        _own_count(),
        _wind_up(),
    )
}
