"""The command line that refits the shape classifier."""

import argparse
import tempfile
from pathlib import Path

import cv2
import numpy as np

from tools.shapes.examples import Examples, examples_of
from tools.shapes.network import fit_layers
from vision.inference.features import FEATURE_COUNT, pose_features
from vision.inference.hands import MIN_CONFIDENCE
from vision.inference.regions import Floats
from vision.inference.shapes import (
    SHAPES,
    WEIGHTS_FILE,
    WEIGHTS_VERSION,
    network_inputs,
    network_odds,
    standardised,
)

LABELS = [shape.value if shape else "other" for shape in SHAPES]
# Each source's share of the fitting. HaGRID has the most people, and only rendered hands show every side.
SHARES = {
    "hagrid": 0.2,
    "hawkinson": 0.12,
    "lebanon": 0.07,
    "subhih": 0.06,
    "rpscv": 0.06,
    "digits": 0.06,
    "drone": 0.04,
    "asl_lee": 0.03,
    "maheswar": 0.02,
    "janken": 0.02,
    "rendered": 0.21,
    "end-on": 0.11,
}
MIN_PRESENCE = 0.1  # the search never asks the classifier about less
SIGNING_SETS = ("maheswar", "drone", "lebanon")
STRAIGHT = 0.8  # the cosine of a finger's bend
HIDDEN = (96, 48)
STEPS = 6000
# In standard deviations. The hidden layer is shaken hard, or the network learns rooms and people from it.
POSE_NOISE, EMBEDDING_NOISE = 0.15, 1.0
MIN_DEVIATION = 0.05  # keeps an input that hardly varies from being blown up


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.shapes", description="Refit the shape classifier.")
    parser.add_argument("hands", type=Path, help="the folder that holds photos/<set>/labels.csv")
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path(tempfile.gettempdir()) / "throwdown-shapes",
        help="where landmarks are kept between runs; empty it after changing how they are made",
    )
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    if not (arguments.hands / "photos").is_dir():
        parser.error(f"{arguments.hands} has no photos folder. docs/reading.md lists the sets that it needs.")
    cv2.setNumThreads(1)
    parts = []
    for source in SHARES:
        parts.append(examples_of(source, arguments.hands, arguments.cache))
        print(f"{source}: {len(parts[-1]['label'])} looks", flush=True)
    examples = {column: np.concatenate([part[column] for part in parts]) for column in parts[0]}
    usable = (examples["presence"] >= MIN_PRESENCE) & ~_is_flat_sign(examples)
    weights = fit(_rows(examples, usable & ~examples["held_out"]))
    np.savez_compressed(arguments.out, version=WEIGHTS_VERSION, **weights)
    for name, clean in (("clean", True), ("spoiled", False)):
        held_out = _rows(examples, usable & examples["held_out"] & (examples["clean"] == clean))
        print(f"single {name} looks at held-out people: {_rates(weights, held_out)}")


def fit(examples: Examples) -> dict[str, Floats]:
    inputs = _inputs(examples)
    weights = {"mean": inputs.mean(0), "deviation": inputs.std(0) + MIN_DEVIATION}
    sources = examples["source"]
    chances = np.sum(
        [(sources == name) * share / (sources == name).sum() for name, share in SHARES.items()], 0
    )
    noise = np.full(inputs.shape[1], EMBEDDING_NOISE, np.float32)
    noise[: 2 * FEATURE_COUNT] = POSE_NOISE
    classes = np.array([LABELS.index(label) for label in examples["label"]])
    # The sets hold far more shapes that are no throw than a game does, so every answer is given equal weight.
    chances /= np.bincount(classes, chances)[classes]
    rng = np.random.default_rng(0)
    layers = fit_layers(standardised(weights, inputs), classes, chances, HIDDEN, noise, STEPS, rng)
    for number, (matrix, bias) in enumerate(layers):
        weights |= {f"weights{number}": matrix.astype(np.float16), f"bias{number}": bias}
    return weights


def _is_flat_sign(examples: Examples) -> np.typing.NDArray[np.bool_]:
    """Palms pressed together are no throw, but each alone is paper seen edge-on, and must not unteach it."""
    signs = np.isin(examples["source"], SIGNING_SETS) & (examples["label"] == "other")
    flat = pose_features(examples["joints_px"])[:, -4:].min(1) > STRAIGHT
    photos = np.char.add(examples["source"], examples["number"].astype(str))
    return np.isin(photos, photos[signs & flat & examples["clean"]])


def _rows(examples: Examples, chosen: np.typing.NDArray[np.bool_]) -> Examples:
    return {column: values[chosen] for column, values in examples.items()}


def _inputs(examples: Examples) -> Floats:
    return network_inputs(examples["joints_px"], examples["world_m"], examples["embedding"])


def _rates(weights: dict[str, Floats], examples: Examples) -> str:
    odds = network_odds(weights, _inputs(examples))
    called = np.where(odds.max(1) >= MIN_CONFIDENCE, np.array(LABELS)[odds.argmax(1)], "other")
    right, named, throw = called == examples["label"], called != "other", examples["label"] != "other"
    wrong = named & ~right
    return (
        f"{right[throw].mean():.1%} right, {wrong[throw].mean():.1%} wrong, {named[~throw].mean():.1%} false"
    )


if __name__ == "__main__":
    main()
