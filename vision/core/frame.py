"""One picture from a camera or a file, and when it was taken."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Frame:
    bgr: Pixels  # (height, width, 3), upright and unmirrored
    time_s: float
