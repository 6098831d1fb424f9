"""Composes a scene's frames: arms over the backdrop, with shadows and motion blur."""

import zlib
from collections.abc import Iterator

import cv2
import numpy as np

from tools.render.backdrop import backdrop
from tools.render.motion import pose_at
from tools.render.relief import Pixels
from tools.render.scene import Arm, Staging
from tools.render.skeleton import Floats
from tools.render.sprites import FOREARM_CM, UPPER_ARM_CM, Sprite, hand_sprite, upper_arm_sprite

FPS = 30
SHUTTER_S = 1 / 60
# Blur is the mean of several exposures, at most this far apart and at most this many.
BLUR_STEP_PX = 2.5
MOST_EXPOSURES = 6
# How far a full lift moves the wrist and swings the forearm.
LIFT_CM = 6.5
SWING_DEG = 16.0
SWAY_CM = 0.15
SHADOW_CM = 1.2
DIM_NOISE_LEVELS = 2.5


def frames(scene: Staging) -> Iterator[Pixels]:
    still = backdrop(scene)
    for index in range(round(scene.length_s * FPS)):
        yield frame_at(scene, still, index / FPS)


def frame_at(scene: Staging, still: Pixels, at_s: float) -> Pixels:
    """The RGB picture at a moment, over the scene's backdrop."""
    frame = still.copy()
    for arm in scene.arms:
        if arm.shoulder:
            _draw_upper_arm(frame, scene, arm, np.array(arm.shoulder, np.float32) * scene.size_px, at_s)
    for arm in scene.arms:
        _draw_hand(frame, scene, arm, at_s)
    if scene.shake_cm:
        frame = _shaken(frame, scene.shake_cm * scene.px_per_cm, at_s)
    if scene.exposure == 1:
        return frame
    rng = np.random.default_rng([zlib.crc32(scene.name.encode()), round(at_s * FPS)])
    noise = DIM_NOISE_LEVELS * rng.standard_normal((*frame.shape[:2], 1), np.float32)
    return np.asarray(np.clip(frame * np.float32(scene.exposure) + noise, 0, 255), np.uint8)


def wrist_at(scene: Staging, arm: Arm, at_s: float) -> tuple[Floats, Floats]:
    """Where the wrist is, in pixels, and the unit vector along the forearm towards it."""
    pose = pose_at(arm.keys, at_s)
    # Nobody holds a hand quite still. The arm's place sets the phase, so that no two sway together.
    sway = np.sin(at_s * np.array([1.9, 2.7]) + 40 * arm.wrist[0] + 9 * arm.wrist[1])
    swing_deg = SWING_DEG * pose.lift * (-1 if arm.thumb_left else 1)
    angle = np.radians(arm.angle_deg + swing_deg + pose.wave_deg)
    along = np.array([np.sin(angle), -np.cos(angle)], np.float32)
    landed = np.radians(arm.angle_deg)
    landed_along = np.array([np.sin(landed), -np.cos(landed)])
    # From above, a raised hand draws back towards its owner.
    raised = np.array([0, -1]) if scene.view == "room" else -0.5 * landed_along
    shift_cm = 0.5 * (LIFT_CM * pose.lift * raised + FOREARM_CM * (along - landed_along)) + SWAY_CM * sway
    wrist_px = np.array(arm.wrist) * scene.size_px + shift_cm * scene.px_per_cm * arm.size
    return wrist_px.astype(np.float32), along


def _shaken(frame: Pixels, reach_px: float, at_s: float) -> Pixels:
    height, width = frame.shape[:2]
    across, down, roll = np.sin(at_s * np.array([1.7, 2.9, 1.1])) + 0.25 * np.sin(at_s * np.array([9, 13, 7]))
    matrix = np.asarray(
        cv2.getRotationMatrix2D((width / 2, height / 2), 60 * roll * reach_px / width, 1.05), float
    )
    matrix[:, 2] += reach_px * np.array([across, down])
    return np.asarray(cv2.warpAffine(frame, matrix, (width, height), borderMode=cv2.BORDER_REFLECT), np.uint8)


def _placement(sprite: Sprite, pin_px: Floats, up: Floats, right: Floats) -> Floats:
    """The affine map that puts a sprite's pin at `pin_px` and its axes along `up` and `right`."""
    axes = np.column_stack([right, -up])
    return np.column_stack([axes, pin_px - axes @ sprite.pin_px]).astype(np.float32)


def _clockwise(vector: Floats) -> Floats:
    return np.array([-vector[1], vector[0]], np.float32)


def _draw_upper_arm(frame: Pixels, scene: Staging, arm: Arm, shoulder_px: Floats, at_s: float) -> None:
    px_per_cm = scene.px_per_cm * arm.size
    wrist_px, along = wrist_at(scene, arm, at_s)
    elbow_px = wrist_px - along * FOREARM_CM * px_per_cm
    up = (shoulder_px - elbow_px) / (UPPER_ARM_CM * px_per_cm)
    sprite = upper_arm_sprite(arm.look, px_per_cm)
    _draw(frame, sprite, [_placement(sprite, elbow_px, up, _clockwise(up / np.linalg.norm(up)))], shadow_px=0)


def _draw_hand(frame: Pixels, scene: Staging, arm: Arm, at_s: float) -> None:
    sprite = hand_sprite(arm.look, pose_at(arm.keys, at_s).shapes, arm.turn_deg, scene.px_per_cm * arm.size)
    # A camera in dim light keeps its shutter open for the whole frame.
    opened_s = at_s - (SHUTTER_S if scene.exposure == 1 else 1 / FPS)
    # The fingers travel about twice as far as the wrist.
    travel_px = 2 * np.linalg.norm(wrist_at(scene, arm, at_s)[0] - wrist_at(scene, arm, opened_s)[0])
    placements = []
    for moment_s in np.linspace(at_s, opened_s, min(1 + int(travel_px / BLUR_STEP_PX), MOST_EXPOSURES)):
        wrist_px, along = wrist_at(scene, arm, moment_s)
        placements.append(
            _placement(sprite, wrist_px, along, _clockwise(-along if arm.thumb_left else along))
        )
    _draw(frame, sprite, placements, shadow_px=round(SHADOW_CM * scene.px_per_cm))


def _draw(frame: Pixels, sprite: Sprite, placements: list[Floats], shadow_px: int) -> None:
    rows, columns = sprite.rgba.shape[:2]
    corners = np.array([[0, columns, 0, columns], [0, 0, rows, rows], [1, 1, 1, 1]])
    reach = np.hstack([placement @ corners for placement in placements])
    left, top = np.maximum(reach.min(axis=1), 0).astype(int)
    region = frame[top : int(reach[1].max()) + 2 * shadow_px, left : int(reach[0].max()) + 2 * shadow_px]
    size = region.shape[1], region.shape[0]
    offset = np.array([[0, 0, left], [0, 0, top]], np.float32)
    layer = cv2.warpAffine(sprite.rgba, placements[0] - offset, size)
    for count, placement in enumerate(placements[1:], start=2):
        exposure = cv2.warpAffine(sprite.rgba, placement - offset, size)
        layer = cv2.addWeighted(layer, 1 - 1 / count, exposure, 1 / count, 0)
    alpha = cv2.extractChannel(layer, 3)
    clear = cv2.bitwise_not(alpha)
    if shadow_px:
        cast = cv2.copyMakeBorder(alpha, shadow_px, 0, shadow_px // 2, 0, cv2.BORDER_REPLICATE)
        shadow = cv2.blur(cast[: size[1], : size[0]], (2 * shadow_px, 2 * shadow_px))
        clear = cv2.multiply(clear, cv2.convertScaleAbs(shadow, alpha=-0.35, beta=255), scale=1 / 255)
    behind = cv2.multiply(region, cv2.cvtColor(clear, cv2.COLOR_GRAY2RGB), scale=1 / 255)
    region[:] = cv2.add(behind, cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB))
