"""Runs the landmark model over photos and rendered hands, and keeps its answers so that fitting is quick."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tools.shapes.photos import labelled_hand, photos
from tools.shapes.posed import posed_hand
from tools.shapes.wear import misjudged, worn
from vision.capture.images import load_image
from vision.inference.landmarker import Skeleton, shared_landmarker
from vision.inference.regions import around_hand

Examples = dict[str, NDArray[Any]]  # columns of equal length, a row per look

# More where people and rooms vary.
LOOKS_PER_PHOTO = {
    "hagrid": 16,
    "subhih": 8,
    "rpscv": 4,
    "digits": 4,
    "hawkinson": 8,
    "lebanon": 8,
    "drone": 8,
    "asl_lee": 8,
    "maheswar": 6,
    "janken": 8,
}
RENDERED_HANDS = {"rendered": 4000, "end-on": 2500}
MIN_PRESENCE = 0.1  # a fainter skeleton gives no region to frame a second look by


@dataclass(frozen=True)
class Subject:
    label: str
    pose: str
    number: int
    held_out: bool = False


def examples_of(source: str, hands_folder: Path, cache: Path) -> Examples:
    file = cache / f"{source}.npz"
    if not file.exists():
        rng = np.random.default_rng(0)
        looks = (_rendered if source in RENDERED_HANDS else _photographed)(hands_folder, source, rng)
        rows = [
            vars(subject) | vars(skeleton) | {"source": source, "clean": clean}
            for subject, clean, skeleton in looks
        ]
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(file, **{column: np.array([row[column] for row in rows]) for column in rows[0]})
    with np.load(file) as columns:
        return dict(columns)


def _photographed(
    hands_folder: Path, source: str, rng: Generator
) -> Iterator[tuple[Subject, bool, Skeleton]]:
    landmarker = shared_landmarker()
    for number, photo in enumerate(photos(hands_folder, source)):
        bgr = load_image(photo.path)
        if hand := labelled_hand(landmarker, photo, bgr):
            subject = Subject(photo.label, photo.pose, number, photo.held_out)
            count = LOOKS_PER_PHOTO[source]
            for clean in np.arange(count) < count / 4:
                picture, region = (bgr, hand.region) if clean else worn(bgr, hand.region, rng)
                yield subject, clean, landmarker.skeleton(picture, misjudged(region, rng))


def _rendered(hands_folder: Path, source: str, rng: Generator) -> Iterator[tuple[Subject, bool, Skeleton]]:
    landmarker = shared_landmarker()
    rooms = [load_image(photo.path) for photo in photos(hands_folder, "hagrid") if not photo.held_out]
    for number in range(RENDERED_HANDS[source]):
        room = rooms[rng.integers(len(rooms))]
        corner = room[:: rng.choice([-1, 1]), :: rng.choice([-1, 1])][: len(room) // 4, : room.shape[1] // 4]
        label, bgr, region = posed_hand(np.ascontiguousarray(corner), rng, end_on=source == "end-on")
        subject = Subject(label, label, number)
        skeleton = landmarker.skeleton(bgr, misjudged(region, rng))
        yield subject, True, skeleton
        if skeleton.presence >= MIN_PRESENCE:
            picture, region = worn(bgr, around_hand(skeleton.joints_px), rng)
            yield subject, False, landmarker.skeleton(picture, misjudged(region, rng))
