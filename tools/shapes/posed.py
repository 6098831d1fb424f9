"""Rendered hands in random poses, from every side: the photos hold few edge-on hands and few near misses."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.render.relief import Relief
from tools.render.skeleton import BONES_CM, KNUCKLES_CM, THUMB_BASE_CM
from vision.core.frame import Pixels
from vision.inference.regions import Floats, Region, around_hand

PX_PER_CM = 6.0
REACH_CM = 20
SKINS = np.array([(70, 44, 32), (244, 204, 180)])

# Hand space is that of tools.render.skeleton. A thumb is its three outer joints.
THUMBS_CM = {
    "across": ((4.2, 4.6, 2.2), (3.3, 7.0, 4.4), (0.9, 7.7, 5.3)),
    "on top": ((4.4, 4.8, 1.6), (5.0, 7.7, 2.8), (4.4, 9.8, 3.8)),
    "holding": ((3.4, 4.5, 2.4), (1.7, 6.4, 4.2), (-0.6, 7.2, 5.2)),
    "beside": ((4.2, 4.8, 0.9), (4.9, 7.8, 1.0), (5.0, 10.3, 0.8)),
    "out": ((4.8, 4.1, 0.9), (6.9, 6.4, 1.0), (8.8, 8.0, 0.8)),
    "up": ((5.0, 4.4, 0.9), (7.9, 5.6, 1.0), (10.5, 5.7, 0.8)),
}
ANY_THUMB = ("across", "holding", "beside", "out")
# The label, how often it is drawn, which fingers are straight, and the thumbs that go with it.
POSES = (
    ("rock", 24, "0000", ("across", "on top")),
    ("paper", 22, "1111", ("beside", "out")),
    ("scissors", 24, "1100", ("holding", *ANY_THUMB)),
    ("other", 6, "0000", ("up",)),
    ("other", 9, "1000", ANY_THUMB),
    ("other", 6, "1110", ("holding",)),
    ("other", 4, "1001", ANY_THUMB),
    ("other", 2, "0001", ("across", "up")),
    ("other", 1, "0100", ("across",)),
    ("other", 2, "0111", ("across",)),
)


def posed_hand(backdrop_bgr: Pixels, rng: Generator, *, end_on: bool) -> tuple[str, Pixels, Region]:
    """A label, a picture, and the hand's region in it. `end_on` points it at the lens or away."""
    shares = np.array([share for _, share, _, _ in POSES])
    label, _, straight, thumbs = POSES[rng.choice(len(POSES), p=shares / shares.sum())]
    turn = _any_side(rng, end_on)
    joints = _joints_cm(straight, thumbs[rng.integers(len(thumbs))], rng) @ turn.T
    elbow = turn @ (rng.normal(0, 5), -22, rng.normal(0, 6))
    centre = joints.mean(0)
    rgba = _drawn(joints - centre, elbow - centre, rng)
    behind = cv2.resize(backdrop_bgr, rgba.shape[:2])
    bgr = (behind * (1 - rgba[..., 3:] / 255) + rgba[..., 2::-1]).clip(0, 255).astype(np.uint8)
    return label, bgr, around_hand((joints - centre + REACH_CM) * PX_PER_CM)


def _joints_cm(straight: str, thumb: str, rng: Generator) -> Floats:
    joints = [
        np.zeros(3),
        np.array(THUMB_BASE_CM),
        *(THUMBS_CM[thumb] + rng.normal(0, 0.2, (3, 3)).cumsum(0)),
    ]
    lean_deg, slack_deg, fist_deg = rng.uniform(-5, 32), rng.uniform(0, 12), rng.uniform(55, 88)
    fan_deg = (12, -10, 0, 0) if straight == "1100" else (10, 1, -9, -20)
    spreads = np.radians(np.multiply(fan_deg, rng.uniform(-0.1, 1.3)))
    for knuckle, bones, spread, is_straight in zip(KNUCKLES_CM, BONES_CM, spreads, straight, strict=True):
        if is_straight == "1":
            bends_deg = rng.normal(
                (lean_deg, slack_deg, slack_deg / 2), (5 if "0" not in straight else 11, 3, 3)
            )
        else:
            bends_deg, spread = rng.normal((fist_deg, 100, 50), (5, 6, 10)), -0.04 * knuckle[0]
        joints.append(np.array(knuckle))
        for length, bend in zip(np.multiply(bones, 1.08), np.radians(bends_deg).cumsum(), strict=True):
            sideways = np.sin(spread) * abs(np.cos(bend))
            joints.append(joints[-1] + length * np.array([sideways, np.cos(bend), np.sin(bend)]))
    return np.asarray(joints * rng.uniform(0.92, 1.08, 3), np.float32)


def _any_side(rng: Generator, end_on: bool) -> Floats:
    """Rolled about the forearm at random, then tipped towards or away from the lens."""
    roll, _ = cv2.Rodrigues(np.array([0, rng.uniform(0, 2 * np.pi), 0]))
    tip_deg = rng.uniform(40, 80) * rng.choice([1, 1, -1]) if end_on else np.clip(rng.normal(10, 28), -50, 65)
    tip, _ = cv2.Rodrigues(np.array([np.radians(tip_deg), 0, 0]))
    return np.asarray(np.diag([1, -1, 1]) @ tip @ roll, np.float32)


def _drawn(joints: Floats, elbow: Floats, rng: Generator) -> Pixels:
    skin = SKINS[0] + rng.random() * (SKINS[1] - SKINS[0])
    girth = rng.uniform(0.88, 1.12)
    hand = Relief((-REACH_CM, -REACH_CM, REACH_CM, REACH_CM), PX_PER_CM)
    wrist, across = joints[0], (joints[5] - joints[17]) / 6
    towards_elbow = (elbow - wrist) * 0.3
    for side in (-0.9, 0.9):
        hand.sweep(wrist + side * across, wrist + side * across + towards_elbow, (1.9, 2.3), skin)
    for knuckle, side in zip(joints[5::4], (1.2, 0.4, -0.5, -1.3), strict=True):
        hand.sweep(wrist + side * across, knuckle, (1.8 * girth, 1.25 * girth), skin)
    hand.sweep(joints[1], joints[2], (1.9 * girth, 1.35 * girth), skin)
    hand.sweep(joints[2], (joints[5] * 5 + wrist) / 6, (1.1, 0.9), skin)
    hand.smooth(0.4)
    for digit, radius in zip(
        (joints[2:5], *joints[5:].reshape(4, 4, 3)), (1.25, 1, 1.02, 0.97, 0.87), strict=True
    ):
        radii = girth * radius * np.linspace(1.04, 0.76, len(digit))
        for bone in range(len(digit) - 1):
            hand.sweep(
                digit[bone], digit[bone + 1], (radii[bone], radii[bone + 1]), skin * rng.uniform(0.95, 1.05)
            )
    arm = skin if rng.random() < 0.5 else rng.uniform(20, 230, 3)
    hand.sweep(wrist + towards_elbow, wrist + 2 * towards_elbow, (3.0, 3.5), arm)
    return hand.lit(gloss=rng.uniform(0, 0.15))
