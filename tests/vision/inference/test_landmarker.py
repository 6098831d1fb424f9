import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from tests.vision.stills import still
from vision.core.errors import VisionError
from vision.inference.landmarker import shared_landmarker
from vision.inference.regions import Region
from vision.inference.shapes import WEIGHTS_FILE, load_weights

READ_A_HAND = """
from tests.vision.stills import still
from vision.inference.stills import find_hands
import sys
print(*sorted(hand.gesture for hand in find_hands(still("duel", 3.5))))
print(ascii(sys.modules["mediapipe"].__file__))
"""


def test_mediapipe_reads_in_silence_from_a_folder_with_accents(tmp_path):
    folder = tmp_path / "Zoë 手"
    folder.mkdir()
    package = Path(find_spec("mediapipe").origin).parent
    if os.name == "nt":  # a link needs a privilege there, and Wine only pretends to make one
        shutil.copytree(package, folder / "mediapipe")
    else:
        (folder / "mediapipe").symlink_to(package)
    environment = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(
        [sys.executable, "-c", READ_A_HAND],
        cwd=Path(__file__).parents[3],
        env=environment,
        capture_output=True,
        text=True,
        encoding="utf-8",
    )
    assert done.stderr == ""
    assert done.stdout.startswith("paper scissors")
    assert r"Zo\xeb \u624b" in done.stdout


def test_weights_of_another_version_are_refused(tmp_path):
    np.savez(tmp_path / "newer.npz", **load_weights(WEIGHTS_FILE) | {"version": 2})
    with pytest.raises(VisionError, match="another version"):
        load_weights(tmp_path / "newer.npz")


def test_the_quick_palm_model_puts_a_near_hand_where_the_full_one_does():
    bgr = still("duel", 3.5)
    height, width = bgr.shape[:2]
    seat = Region(width / 4, height / 2, height)
    full, quick = (shared_landmarker().palms(bgr, seat, 0.5, quick=q)[0].hand_region for q in (False, True))
    assert (quick.x, quick.y, quick.side) == pytest.approx((full.x, full.y, full.side), abs=0.15 * full.side)
