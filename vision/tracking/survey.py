"""Takes snapshots: a slow, thorough look at a picture for set-up, where play looks only at the seats."""

from dataclasses import replace
from itertools import product
from typing import cast

import cv2
import numpy as np

from vision.core.frame import Frame, Pixels
from vision.core.seats import PictureBox
from vision.core.snapshot import WHOLE_PICTURE, SeenHand, Snapshot
from vision.inference.features import KNUCKLES
from vision.inference.hands import Hand
from vision.inference.landmarker import shared_landmarker
from vision.inference.regions import Region
from vision.inference.search import hands_in
from vision.inference.stills import QUICK_MS, find_hands

GRID_WH = (32, 18)
REACH = 0.15  # of the picture: fingers stick out of the seat that holds their wrist
CROWD = 3  # hands
PART_SHARE = 0.4  # of the longer side: one seat of six, and a little of its neighbours
SHARPNESS_PALM_PX = 40  # hands are compared at one size, near that at which the landmark model sees them


def take_snapshot(frame: Frame, within: PictureBox = WHOLE_PICTURE) -> Snapshot:
    height, width = frame.bgr.shape[:2]
    left, top = (int(max(0, edge - REACH) * side) for edge, side in ((within.x0, width), (within.y0, height)))
    part = frame.bgr[top : int((within.y1 + REACH) * height), left : int((within.x1 + REACH) * width)]
    offset_px = np.array([left, top, 0], np.float32)
    hands = [
        replace(hand, joints_px=hand.joints_px + offset_px, picture_wh=(width, height))
        for hand in _every_hand(np.ascontiguousarray(part))
    ]
    grey = cast(Pixels, cv2.cvtColor(frame.bgr, cv2.COLOR_BGR2GRAY))
    seen = tuple(_describe(hand, grey) for hand in hands if within.holds(*hand.wrist))
    levels = cv2.resize(grey, GRID_WH, interpolation=cv2.INTER_AREA).tolist()
    return Snapshot(frame.time_s, (width, height), seen, levels)


def _every_hand(bgr: Pixels) -> list[Hand]:
    """`find_hands` stops at the few likeliest, so a crowded picture is also searched part by part."""
    hands = find_hands(bgr, budget_ms=QUICK_MS)
    if len(hands) >= CROWD:
        height, width = bgr.shape[:2]
        side = max(width, height) * PART_SHARE
        across, down = ((1 / 6, 1 / 2, 5 / 6), (1 / 4, 3 / 4))[:: 1 if width > height else -1]
        for x, y in product(across, down):
            hands += hands_in(shared_landmarker(), bgr, Region(x * width, y * height, side), hands)
    return hands


def _describe(hand: Hand, grey: Pixels) -> SeenHand:
    palm_px = hand.palm_px
    joints_px = hand.joints_px[:, :2].clip(0, np.array(hand.picture_wh) - 1)
    columns, rows = joints_px.astype(int).T
    x, y = (joints_px[KNUCKLES[2]] / hand.picture_wh).tolist()

    def around(margin_px: float) -> Pixels:
        margin = round(margin_px) + 1
        return grey[
            max(0, rows.min() - margin) : rows.max() + margin,
            max(0, columns.min() - margin) : columns.max() + margin,
        ]

    return SeenHand(
        hand.box,
        hand.wrist,
        (x, y),
        palm_px,
        hand.presence,
        hand.gesture,
        hand.features,
        level=float(np.percentile(grey[rows, columns], 70)),
        behind_level=float(np.percentile(around(1.5 * palm_px), 85)),
        sharpness=_sharpness(around(palm_px / 4), min(1.0, SHARPNESS_PALM_PX / max(palm_px, 1))),
    )


def _sharpness(grey: Pixels, scale: float) -> float:
    """How much of its steepest edges a little blur takes away. A blurred picture has little left to lose."""
    size_wh = max(8, round(grey.shape[1] * scale)), max(8, round(grey.shape[0] * scale))
    small = cv2.resize(grey, size_wh, interpolation=cv2.INTER_AREA).astype(np.float32)
    before, after = (
        float(np.percentile(np.hypot(*np.gradient(picture)), 98))
        for picture in (small, cv2.GaussianBlur(small, (0, 0), 1.5))
    )
    return 1 - after / before if before else 0.0
