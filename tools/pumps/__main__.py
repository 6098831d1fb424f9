"""The command line that refits the reader's scores."""

import argparse
import tempfile
from pathlib import Path
from random import Random

import cv2
import numpy as np

from tools.pumps.fitting import fit_shape, fit_throw, throw_examples
from tools.pumps.judging import fit_bars, judged, tally
from tools.pumps.seeing import retold
from tools.pumps.trials import BATCH, HELD_OUT, batch
from vision.inference.shapes import WEIGHTS_VERSION
from vision.throws.scores import WEIGHTS_FILE

DRAWS = 2  # of the looks at each trial


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.pumps", description="Refit the reader's scores.")
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path(tempfile.gettempdir()) / "throwdown-pumps",
        help="where traces are kept between runs; empty it after changing how they are made",
    )
    parser.add_argument(
        "--batches", type=int, default=25, help=f"of {BATCH} trials; the first two are held out"
    )
    parser.add_argument("--steps", type=int, default=9000)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    trials = [trial for number in range(arguments.batches) for trial in batch(number, arguments.cache)]
    held_out, fitting, rng = trials[: HELD_OUT * BATCH], trials[HELD_OUT * BATCH :], Random(0)
    weights = fit_throw(throw_examples(fitting * DRAWS, rng), arguments.steps, np.random.default_rng(0))
    weights |= fit_shape(fitting[: 3 * BATCH], rng)
    verdicts = [judged(trial, rng, weights) for filmed in held_out * DRAWS for trial in retold(filmed, rng)]
    bars = fit_bars(verdicts)
    np.savez_compressed(arguments.out, version=WEIGHTS_VERSION, bars=np.array(bars), **weights)
    print(bars, {name: round(count) for name, count in tally(verdicts, bars).items()}, sep="\n")


if __name__ == "__main__":
    main()
