"""A hand's pose as numbers that do not change with its size, turn, mirror image or handedness."""

import numpy as np

from vision.inference.regions import Floats

WRIST = 0
FINGERS = np.arange(1, 21).reshape(5, 4)  # thumb to little finger, each from base to tip
KNUCKLES, TIPS = FINGERS[:, 0], FINGERS[:, 3]

_PAIRS = np.array(
    [(WRIST, tip) for tip in TIPS]
    + list(zip(KNUCKLES, TIPS, strict=True))
    + [(TIPS[0], joint) for joint in (5, 6, 10, 17)]
    + [(a, b) for a in TIPS for b in TIPS if a < b]
)
FEATURE_COUNT = len(_PAIRS) + len(FINGERS)


def palm_size(joints: Floats) -> Floats:
    """(..., 21, 3) to (...): wrist to knuckles, which no finger's pose alters."""
    reach = np.linalg.norm(joints[..., KNUCKLES[1:], :] - joints[..., :1, :], axis=-1)
    return np.asarray(reach.mean(-1) + 1e-6, np.float32)


def pose_features(joints: Floats) -> Floats:
    """(..., 21, 3) to (..., FEATURE_COUNT): distances in palms, then how straight each finger is.

    Players' taught shapes are stored as these, so a change here needs a new profile version.
    """
    spans = np.linalg.norm(joints[..., _PAIRS[:, 0], :] - joints[..., _PAIRS[:, 1], :], axis=-1)
    middle = joints[..., FINGERS[:, 1], :]
    inward, outward = middle - joints[..., :1, :], joints[..., TIPS, :] - middle
    lengths = np.linalg.norm(inward, axis=-1) * np.linalg.norm(outward, axis=-1) + 1e-12
    straightness = (inward * outward).sum(-1) / lengths
    return np.concatenate([spans / palm_size(joints)[..., None], straightness], -1, dtype=np.float32)
