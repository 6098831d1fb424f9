"""Painting only what has changed since the last frame, to keep a 1080p window at its frame rate."""

from collections.abc import Sequence

from pygame import Rect, Surface

from ui.window.drawing.boxes import Sprite


class Repainter:
    """Sprites are compared by identity and place, so whatever stands still must keep its surface."""

    def __init__(self) -> None:
        self._painted: Sequence[Sprite] = ()

    def paint(self, surface: Surface, sprites: Sequence[Sprite]) -> None:
        surface.fblits(sprites)
        self._painted = sprites

    def patch(self, surface: Surface, backdrop: Surface, sprites: Sequence[Sprite]) -> bool:
        """Whether anything had changed."""
        changed = set(sprites) ^ set(self._painted)
        bounds = [image.get_rect(topleft=place) for image, place in sprites] if changed else []
        for patch in _merged([image.get_rect(topleft=place) for image, place in changed]):
            surface.set_clip(patch)
            surface.fblits([(backdrop, (0, 0)), *(sprites[index] for index in patch.collidelistall(bounds))])
        surface.set_clip(None)
        self._painted = sprites
        return bool(changed)


def _merged(rects: list[Rect]) -> list[Rect]:
    """Rectangles that cover the same pixels, and none twice."""
    apart: list[Rect] = []
    for rect in rects:
        while (touched := rect.collidelist(apart)) >= 0:
            rect.union_ip(apart.pop(touched))
        apart.append(rect)
    return apart
