"""Pictures of a hand with its forearm, and of an upper arm, drawn once and reused in every frame."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from tools.render.relief import Colour, Pixels, Relief, blur
from tools.render.skeleton import Floats, joints_cm

FOREARM_CM = 21.0
UPPER_ARM_CM = 28.0
OVERSAMPLING = 2
FINGER_RADII_CM = (1.03, 1.05, 0.99, 0.88)
# The heart, head and life lines.
PALM_LINES_CM = (
    ((-3.8, 6.6), (-1.5, 6.9), (0.4, 7.5), (1.7, 8.4)),
    ((3.6, 7.2), (1.4, 6.5), (-0.6, 5.6), (-2.4, 4.5)),
    ((3.6, 7.0), (1.5, 5.7), (0.4, 3.7), (0.3, 1.2)),
)
PALE_PALM = np.array([236, 178, 156])


@dataclass(frozen=True)
class Appearance:
    skin: Colour
    shirt: Colour


@dataclass(frozen=True)
class Sprite:
    """Premultiplied RGBA, pointing up, with the pixel at which it is pinned to the body."""

    rgba: Pixels
    pin_px: tuple[float, float]


@lru_cache(maxsize=128)
def hand_sprite(
    look: Appearance, shapes: tuple[str, str, float], turn_deg: float, px_per_cm: float
) -> Sprite:
    """A hand pinned at the wrist, thumb to the right, its palm turned `turn_deg` from the lens."""
    turn = np.radians(turn_deg)
    to_picture = np.array(
        [[np.cos(turn), 0, np.sin(turn)], [0, -1, 0], [-np.sin(turn), 0, np.cos(turn)]], np.float32
    )
    joints = joints_cm(*shapes)
    skin = np.array(look.skin, np.float32)
    facing_skin = skin * 0.72 + PALE_PALM * 0.28

    hand = Relief((-9, -20.5, 12.5, FOREARM_CM + 5.5), px_per_cm * OVERSAMPLING)
    _add_palm(hand, joints, to_picture, facing_skin)
    # Palms are paler than arms, most of all on dark skin.
    y_cm = np.arange(len(hand.colour)) / hand.px_per_cm + hand.corner_cm[1]
    hand.colour += (np.clip((y_cm + 1.5) / 4, 0, 1)[:, None, None] * (skin - facing_skin)).astype(np.float32)
    _add_palm_lines(hand, to_picture)
    _add_fingers(hand, joints, to_picture, facing_skin, skin)
    hand.smooth(0.07)
    grain = np.random.default_rng(0).standard_normal(hand.depth_cm.shape, np.float32)
    hand.colour *= 1 + 0.06 * blur(grain, 1.5)[..., None]

    shirt = np.array(look.shirt)
    bare_cm = hand.depth_cm.copy()
    hand.sweep((0, 15, 0.8), (0, FOREARM_CM, 0.8), (4.0, 4.2), shirt)
    hand.add_check(hand.depth_cm > bare_cm)
    hand.sweep((-2.9, 12.2, 3.4), (2.9, 12.2, 3.4), (1.7, 1.7), shirt * 0.8 + 45)
    return _finish(hand, gloss=0.07)


@lru_cache(maxsize=16)
def upper_arm_sprite(look: Appearance, px_per_cm: float) -> Sprite:
    """A sleeve pinned at the elbow."""
    sleeve = Relief((-6, -UPPER_ARM_CM - 6, 6, 6), px_per_cm * OVERSAMPLING)
    sleeve.sweep((0, 0, 0), (0, -UPPER_ARM_CM, 0), (4.5, 5.2), look.shirt)
    sleeve.add_check(sleeve.solid)
    sprite = _finish(sleeve, gloss=0)
    # The top fades into the body's own shoulder, so that no joint shows.
    fade = np.clip((np.arange(len(sprite.rgba)) / px_per_cm - 3) / 5, 0, 1)
    return Sprite((sprite.rgba * fade[:, None, None]).astype(np.uint8), sprite.pin_px)


def _add_palm(hand: Relief, joints: Floats, to_picture: Floats, colour: Floats) -> None:
    def sweep(start: object, end: object, radii_cm: tuple[float, float]) -> None:
        hand.sweep(to_picture @ np.asarray(start), to_picture @ np.asarray(end), radii_cm, colour)

    for x in (-1, 0, 1):
        sweep((x * 0.95, 0, 0), (x * 1.2, -14, 0), (1.85, 2.8))
    for knuckle in joints[5::4]:
        sweep((knuckle[0] * 0.42, 1.2, 0), knuckle - (0, 0.3, 0), (1.7, 1.25))
    sweep((-1.7, 2.4, 0.5), (-2.8, 6.6, 0.4), (1.7, 1.3))
    sweep(joints[1] - (0.5, 0, 0), joints[2], (1.95, 1.35))
    sweep(joints[2], joints[5] - (0, 1.5, 0), (1.1, 0.9))
    hand.smooth(0.4)


def _add_palm_lines(hand: Relief, to_picture: Floats) -> None:
    lines = np.zeros_like(hand.depth_cm)
    for line in PALM_LINES_CM:
        points_cm = np.array([to_picture @ (x, y, 1.4) for x, y in line])[:, :2]
        points_px = ((points_cm - hand.corner_cm) * hand.px_per_cm).astype(np.int32)
        cv2.polylines(lines, [points_px], False, (1.0,), max(1, round(0.1 * hand.px_per_cm)))
    hand.colour *= 1 - 0.3 * blur(lines, 0.09 * hand.px_per_cm)[..., None]


def _add_fingers(hand: Relief, joints: Floats, to_picture: Floats, facing_skin: Floats, skin: Floats) -> None:
    nail = skin * 0.45 + np.array([250, 205, 195]) * 0.55
    colour = (facing_skin + skin) / 2
    digits = [(joints[2:5], 1.28, np.array([0.0, 0.4, -1.0]))]
    for first, radius in zip(range(5, 21, 4), FINGER_RADII_CM, strict=True):
        last_bone = joints[first + 3] - joints[first + 2]
        digits.append((joints[first : first + 4], radius, np.cross(last_bone, (1, 0, 0))))
    for digit, radius, back in digits:
        points = digit @ to_picture.T
        radii = radius * np.linspace(1.04, 0.76, len(points))
        for bone in range(len(points) - 1):
            shade = colour if bone else facing_skin
            hand.sweep(points[bone], points[bone + 1], (radii[bone], radii[bone + 1]), shade)
        for point, joint_radius in zip(points[1:-1], radii[1:-1], strict=True):
            hand.sweep(point, point, (joint_radius + 0.004,) * 2, colour * 0.9)
        lift = to_picture @ back / np.linalg.norm(back) * radii[-1] * 0.36
        hand.sweep((points[-1] * 2 + points[-2]) / 3 + lift, points[-1] + lift, (radii[-1] * 0.76,) * 2, nail)


def _finish(relief: Relief, gloss: float) -> Sprite:
    shrink = 1 / OVERSAMPLING
    rgba = cv2.resize(relief.lit(gloss), None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    x, y = -relief.corner_cm * relief.px_per_cm * shrink
    return Sprite(np.asarray(rgba, np.uint8), (x, y))
