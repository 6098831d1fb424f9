"""What is wrong with the words on the table, judged from the window's own pixels."""

from itertools import combinations

import numpy as np
import pygame

from ui.window.drawing.canvas import Lettering

LEAST_PX = 18  # at 720p, which is 27 at 1080p


def letterings(window, age_s=float("inf")):
    sprites = window.app.table.board.box.sprites(age_s)
    return [(image, at) for image, at in sprites if isinstance(image, Lettering) and image.words.strip()]


def shown(window):
    """All the words, with any break between them as one space."""
    return " ".join(word for image, _ in letterings(window) for word in image.words.split())


def faults(window, age_s=float("inf")):
    surface, found = window.devices.window.get_surface(), []
    inked = [(image, at, image.get_bounding_rect(128).move(at)) for image, at in letterings(window, age_s)]
    for image, at, ink in inked:
        checks = {
            "cut": image.cut,
            "split": image.split,
            "too small": image.size_px < LEAST_PX * window.app.theme.unit_px,
            "off the edge": not surface.get_rect().contains(ink),
        }
        checks["covered"] = not checks["off the edge"] and _is_covered(surface, image, ink, at)
        found += [f"{fault}: {image.words}" for fault, holds in checks.items() if holds]
    pairs = combinations(inked, 2)
    return found + [f"overlap: {a.words} / {b.words}" for (a, _, x), (b, _, y) in pairs if x.colliderect(y)]


def _is_covered(surface, image, ink, at):
    own = image.subsurface(ink.move(-at[0], -at[1]))
    solid = pygame.surfarray.pixels_alpha(own) == 255
    drawn, wanted = (pygame.surfarray.pixels3d(each)[solid] for each in (surface.subsurface(ink), own))
    return bool((np.abs(drawn.astype(int) - wanted) > 8).any())
