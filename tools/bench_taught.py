"""Measures taught shapes on real photos: `python -m tools.bench_taught HANDS_FOLDER`.

Pointing, thumbs-up and horns are taught from HaGRID's photos and read on other people's. That is harder
than play, where the hand that taught is the hand that throws.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from game.core.gestures import Gesture
from tools.shapes.photos import labelled_hand, photos
from vision.capture.images import load_image
from vision.core.seats import TaughtShapes
from vision.inference.hands import MIN_CONFIDENCE
from vision.inference.landmarker import shared_landmarker
from vision.inference.shapes import SHAPES
from vision.inference.taught import CannotTeach, taught_odds, teach

Poses = dict[str, list[list[float]]]  # features, by HaGRID's name for the pose

TAUGHT = {"one": Gesture.ROCK, "like": Gesture.PAPER, "rock": Gesture.SCISSORS}  # its "rock" is the horns
UNTAUGHT = ("fist", "palm", "peace", "ok")
EXAMPLES = 10  # of each shape: about two seconds' worth
LESSONS = 200


def features_by_pose(hands_folder: Path, poses: tuple[str, ...]) -> Poses:
    found: Poses = defaultdict(list)
    for photo in photos(hands_folder, "hagrid"):
        if photo.pose in poses and (
            hand := labelled_hand(shared_landmarker(), photo, load_image(photo.path))
        ):
            found[photo.pose].append(hand.features)
    return found


def read_as(taught: TaughtShapes, features: list[float]) -> Gesture | None:
    odds = taught_odds(taught, features)
    return SHAPES[int(odds.argmax())] if odds.max() >= MIN_CONFIDENCE else None


def measure(poses: Poses, lessons: int) -> Counter[str]:
    """Each lesson teaches from a new random draw, and is tried on every photo that it did not draw."""
    rng = np.random.default_rng(0)
    tally: Counter[str] = Counter()
    for _ in range(lessons):
        drawn = {pose: rng.permutation(poses[pose]).tolist() for pose in TAUGHT}
        try:
            taught = teach({gesture: drawn[pose][:EXAMPLES] for pose, gesture in TAUGHT.items()})
        except CannotTeach:
            tally["refused"] += 1
            continue
        for pose, gesture in TAUGHT.items():
            calls = (read_as(taught, features) for features in drawn[pose][EXAMPLES:])
            tally.update("right" if call is gesture else "wrong" if call else "unread" for call in calls)
        for pose in UNTAUGHT:
            tally.update("false" if read_as(taught, features) else "ignored" for features in poses[pose])
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.bench_taught", description="Measure taught shapes."
    )
    parser.add_argument("hands", type=Path, help="the folder that holds photos/hagrid/labels.csv")
    hands_folder = parser.parse_args().hands
    if not (hands_folder / "photos" / "hagrid").is_dir():
        parser.error(f"{hands_folder} has no photos/hagrid folder. docs/reading.md says where it comes from.")
    poses = features_by_pose(hands_folder, (*TAUGHT, *UNTAUGHT))
    tally = measure(poses, LESSONS)
    throws = tally["right"] + tally["wrong"] + tally["unread"]
    print("hands found:", ", ".join(f"{pose} {len(rows)}" for pose, rows in poses.items()))
    print(f"taught shapes: {tally['right'] / throws:.1%} right, {tally['wrong'] / throws:.1%} wrong")
    print(f"other shapes: {tally['false'] / (tally['false'] + tally['ignored']):.1%} false")
    print(f"lessons refused: {tally['refused']} of {LESSONS}")


if __name__ == "__main__":
    main()
