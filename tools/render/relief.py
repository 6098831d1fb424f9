"""Solids made of swept spheres, drawn into a depth map and lit."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tools.render.skeleton import Floats

Pixels = NDArray[np.uint8]
Colour = tuple[int, int, int]  # red, green, blue

EMPTY_CM = -50.0
# Close enough that the ridges between spheres vanish once the depth is smoothed.
SPHERE_STEP_CM = 0.12
LIGHT = np.array([-0.35, -0.45, 0.82], np.float32)


def blur(picture: Floats, sigma_px: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigma_px), np.float32)


class Relief:
    """Depth and colour per pixel of a box (left, top, right, bottom); y is down and z towards the lens."""

    def __init__(self, box_cm: tuple[float, float, float, float], px_per_cm: float) -> None:
        left, top, right, bottom = box_cm
        self.px_per_cm = px_per_cm
        self.corner_cm = np.array([left, top])
        size = round((bottom - top) * px_per_cm), round((right - left) * px_per_cm)
        self.depth_cm: Floats = np.full(size, EMPTY_CM, np.float32)
        self.colour: Floats = np.zeros((*size, 3), np.float32)

    @property
    def solid(self) -> NDArray[np.bool_]:
        return self.depth_cm > EMPTY_CM

    def sweep(
        self, start: ArrayLike, end: ArrayLike, radii_cm: tuple[float, float], colour: ArrayLike
    ) -> None:
        """Add a tapered capsule."""
        first, last = np.asarray(start, float), np.asarray(end, float)
        count = 2 + int(np.linalg.norm(last - first) / (SPHERE_STEP_CM * max(1.0, radii_cm[0])))
        for centre, radius in zip(
            np.linspace(first, last, count), np.linspace(*radii_cm, count), strict=True
        ):
            x, y = (centre[:2] - self.corner_cm) * self.px_per_cm
            reach = radius * self.px_per_cm
            box = np.s_[
                max(0, int(y - reach)) : int(y + reach) + 2, max(0, int(x - reach)) : int(x + reach) + 2
            ]
            depth = self.depth_cm[box]
            rows = np.arange(depth.shape[0])[:, None] + box[0].start - y
            columns = np.arange(depth.shape[1]) + box[1].start - x
            inside = reach**2 - rows**2 - columns**2
            surface = centre[2] + np.sqrt(np.maximum(inside, 0)) / self.px_per_cm
            nearer = (inside > 0) & (surface > depth)
            depth[nearer] = surface[nearer]
            self.colour[box][nearer] = colour

    def smooth(self, sigma_cm: float) -> None:
        """Melt what has been drawn so far into one surface, keeping its outline."""
        self.depth_cm = np.where(self.solid, self._mean(self.depth_cm, sigma_cm), self.depth_cm)

    def add_check(self, where: NDArray[np.bool_]) -> None:
        """Weave a flannel check into part of the surface."""
        rows, columns = np.indices(self.depth_cm.shape) / self.px_per_cm
        # Offsetting by depth bends the stripes round the cloth.
        across = (rows - self.depth_cm * 0.25) % 5 < 1.6
        along = (columns + self.depth_cm * 0.2) % 5 < 1.6
        self.colour *= (1 - 0.11 * (across.astype(np.float32) + along) * where)[..., None]

    def lit(self, gloss: float) -> Pixels:
        """The picture as RGBA with premultiplied alpha."""
        depth = self._mean(self.depth_cm, 0.09)
        down, across = np.gradient(depth * self.px_per_cm)
        facing = (LIGHT[2] - across * LIGHT[0] - down * LIGHT[1]) / np.sqrt(1 + across**2 + down**2)
        facing = np.clip(facing, 0, 1)
        # What lies below its surroundings gets less light, which parts the fingers.
        hollow = np.clip(self._mean(self.depth_cm, 0.55) - depth, 0, 1.2)
        light = (0.44 + 0.6 * facing) * (1 - 0.36 * hollow)
        # Red fades last, as it does in skin.
        tint = light[..., None] ** np.array([0.85, 1.05, 1.12], np.float32)
        rgb = self.colour * tint + (255 * gloss * facing**18)[..., None]
        alpha = self.solid[..., None]
        return np.dstack([np.clip(rgb, 0, 255) * alpha, 255 * alpha]).astype(np.uint8)

    def _mean(self, values: Floats, sigma_cm: float) -> Floats:
        weight = self.solid.astype(np.float32)
        sigma_px = sigma_cm * self.px_per_cm
        mean: Floats = blur(values * weight, sigma_px) / np.maximum(blur(weight, sigma_px), 1e-4)
        return mean
