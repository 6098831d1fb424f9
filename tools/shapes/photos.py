"""The labelled photos that shipped weights may be fitted on, and where the hand is in each."""

import csv
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from vision.core.frame import Pixels
from vision.core.seats import PictureBox
from vision.inference.hands import Hand
from vision.inference.landmarker import Landmarker
from vision.inference.regions import Region
from vision.inference.search import hands_in
from vision.inference.stills import find_hands

SETS_WITH_TEST_PEOPLE = ("hagrid", "digits")
SURE_PRESENCE = 0.8  # a label pinned on something that is no hand would teach nonsense


@dataclass(frozen=True)
class Photo:
    path: Path
    label: str  # rock, paper, scissors or other
    box: PictureBox | None
    held_out: bool  # for measuring only

    @property
    def source(self) -> str:
        return self.path.parent.name

    @property
    def pose(self) -> str:
        """The authors' own name for the shape, such as "like" in HaGRID."""
        return self.path.stem.rpartition("_")[0] if self.source in SETS_WITH_TEST_PEOPLE else self.label


def photos(hands_folder: Path, source: str) -> Iterator[Photo]:
    folder = hands_folder / "photos" / source
    for row in csv.DictReader((folder / "labels.csv").read_text(encoding="utf-8").splitlines()):
        box = PictureBox(*(float(row[edge]) for edge in PictureBox._fields)) if row["x0"] else None
        held_out = source in SETS_WITH_TEST_PEOPLE and zlib.crc32(row["group"].encode()) % 3 == 0
        yield Photo(folder / row["file"], row["label"], box, held_out)


def labelled_hand(landmarker: Landmarker, photo: Photo, bgr: Pixels) -> Hand | None:
    """The hand in the label's box or, where there is none, the clearest large one."""
    height, width = bgr.shape[:2]
    whole = Region(width / 2, height / 2, max(width, height))
    views = (whole.varied(scale=1.2), whole.varied(scale=1.8, turn_deg=90))
    searches = chain((hands_in(landmarker, bgr, view, []) for view in views), map(find_hands, [bgr]))
    for found in searches:
        hands = [
            hand
            for hand in found
            if hand.presence >= SURE_PRESENCE
            and (not photo.box or photo.box.holds(hand.region.x / width, hand.region.y / height))
        ]
        if hands:
            return max(hands, key=lambda hand: hand.region.side**0.5 * hand.presence**4)
    return None
