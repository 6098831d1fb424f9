"""Spoils a picture of a hand as rooms and webcams do, so that the landmark model errs as it will in play."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.core.frame import Pixels
from vision.inference.regions import Floats, Light, Region

CONTEXT = 1.5  # how much more than the hand's region is kept
LIGHT_SHARES = (0.55, 0.25, 0.2)  # the search relights a hand that is hard to see


def worn(bgr: Pixels, region: Region, rng: Generator) -> tuple[Pixels, Region]:
    """A small spoiled picture round the region, and the region within it."""
    side_px = int(np.exp(rng.uniform(np.log(56), np.log(300))))
    rgb = region.varied(scale=CONTEXT).cut(bgr, side_px)
    picture: Floats = rgb[..., ::-1].astype(np.float32) / 255
    for chance, spoil in (
        (0.4, _slanted),
        (0.4, _darker_skin),
        (0.35, _hard_light),
        (0.1, _projected_on),
        (0.12, _coloured_light),
        (0.4, _smeared),
        (0.25, _dim),
    ):
        if rng.random() < chance:
            picture = spoil(picture, rng)
    tinted = (picture * rng.uniform(0.9, 1.1, 3) * 255).clip(0, 255).astype(np.uint8)
    _, jpeg = cv2.imencode(".jpg", tinted, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 95))])
    light = Light(rng.choice(len(LIGHT_SHARES), p=LIGHT_SHARES))
    within = Region(side_px / 2, side_px / 2, side_px / CONTEXT, light=light)
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8), within


def misjudged(region: Region, rng: Generator) -> Region:
    """The region as tracking or a palm search would have guessed it."""
    x, y = rng.normal((region.x, region.y), 0.035 * region.side)
    return replace(region, x=x, y=y).varied(
        scale=float(np.exp(rng.normal(0.03, 0.11))), turn_deg=rng.normal(0, 14), mirror=rng.random() < 0.5
    )


def _slanted(picture: Floats, rng: Generator) -> Floats:
    """Squeezed, as when seen from one side."""
    side = len(picture)
    angle = rng.normal(0, 0.5)
    across = np.array([np.cos(angle), np.sin(angle)])
    axes = np.eye(2) - rng.uniform(0.1, 0.45) * np.outer(across, across)
    matrix = np.column_stack([axes, side / 2 - axes @ (side / 2, side / 2)])
    return np.asarray(
        cv2.warpAffine(picture, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE), np.float32
    )


def _darker_skin(picture: Floats, rng: Generator) -> Floats:
    """Darkens what is skin-coloured and lifts the rest, which is also how a backlit hand looks."""
    redness = (picture[..., 2] - picture[..., 1]) / (picture[..., 2] + 0.05)
    skin = np.asarray(cv2.GaussianBlur((redness * 9).clip(0, 1), (0, 0), 1), np.float32)[..., None]
    dark = picture ** rng.uniform(1, 1.8) * rng.uniform(0.25, 0.7)
    return np.asarray(skin * dark + (1 - skin) * picture ** rng.uniform(0.4, 1), np.float32)


def _hard_light(picture: Floats, rng: Generator) -> Floats:
    patches = cv2.resize(rng.normal(0, 0.45, (4, 4)), picture.shape[:2], interpolation=cv2.INTER_CUBIC)
    return np.asarray((picture * np.exp(patches)[..., None]).clip(0, 1) ** rng.uniform(0.7, 1.8), np.float32)


def _coloured_light(picture: Floats, rng: Generator) -> Floats:
    colour = rng.uniform(0.2, 1, 3)
    return np.asarray(picture * colour / colour.max(), np.float32)


def _projected_on(picture: Floats, rng: Generator) -> Floats:
    """Under a projected map: patches of colour, and a grid."""
    side = len(picture)
    colours = rng.uniform(0.25, 1, (rng.integers(1, 4), rng.integers(2, 5), 3))
    light = np.asarray(cv2.resize(colours, (side, side), interpolation=cv2.INTER_NEAREST), np.float32)
    step = int(side * rng.uniform(0.1, 0.3))
    lines = np.arange(side) % step < max(side * 0.01, 1)
    light[lines[:, None] | lines] *= rng.uniform(0.2, 0.7)
    return np.asarray(picture * light, np.float32)


def _smeared(picture: Floats, rng: Generator) -> Floats:
    reach = 1 + int(rng.uniform(0, 0.025) * len(picture))
    streak = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    x = int(rng.integers(len(streak)))
    cv2.line(streak, (x, 0), (2 * reach - x, 2 * reach), (1.0,))
    kernel = streak if rng.random() < 0.5 else streak.T
    return np.asarray(cv2.filter2D(picture, -1, kernel / kernel.sum()), np.float32)


def _dim(picture: Floats, rng: Generator) -> Floats:
    grain = rng.standard_normal(picture.shape, np.float32) * rng.uniform(0.004, 0.02)
    return np.asarray(picture * rng.uniform(0.15, 0.5) + grain, np.float32)
