"""Layout without drawing. A `Box` is a size, what is to be painted in it, and where its nodes are.

Boxes are cheap to make and to throw away, so a screen can try several arrangements and keep the first that
fits. What moves is a function of the seconds since its cue; at `AT_REST` it has finished.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect, Surface

from game.core.nodes import Node

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
TOP, BOTTOM = LEFT, RIGHT
AT_REST = math.inf

Sprite = tuple[Surface, tuple[int, int]]
Painter = Callable[[float], Iterable[Sprite]]


class Layer(NamedTuple):
    paint: Painter
    x: int = 0
    y: int = 0
    in_front: bool = False  # of every layer that is not, such as a shard that flies over its neighbours


class Box(Struct, frozen=True, dict=True):
    """It holds its parts as they are. Only the box that is kept has them all gathered up and placed."""

    width: int = 0
    height: int = 0
    own: tuple[Layer, ...] = ()
    parts: tuple[tuple["Box", int, int], ...] = ()
    nodes: tuple[Node, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @cached_property
    def layers(self) -> list[Layer]:
        """Back to front."""
        placed = (
            Layer(paint, left + x, top + y, in_front)
            for box, left, top in self._gathered
            for paint, x, y, in_front in box.own
        )
        return sorted(placed, key=lambda layer: layer.in_front)

    @property
    def places(self) -> list[tuple[Node, Rect]]:
        return [(node, Rect((x, y), box.size)) for box, x, y in self._gathered for node in box.nodes]

    def fits(self, room_wh: tuple[int, int]) -> bool:
        return self.width <= room_wh[0] and self.height <= room_wh[1]

    def showing(self, *nodes: Node) -> "Box":
        """The same box, known as the place of those nodes."""
        return replace(self, nodes=(*self.nodes, *nodes))

    def painted_by(self, *layers: Layer) -> "Box":
        """The same size, with its nodes in the same places."""
        places = ((Box(*rect.size, nodes=(node,)), rect.x, rect.y) for node, rect in self.places)
        return Box(self.width, self.height, layers, tuple(places))

    def sprites(self, age_s: float = AT_REST) -> list[Sprite]:
        return [
            (image, (left + x, top + y))
            for paint, left, top, _ in self.layers
            for image, (x, y) in paint(age_s)
        ]

    def image(self) -> Surface:
        whole = Surface(self.size, pygame.SRCALPHA)
        whole.fblits(self.sprites())
        return whole

    @cached_property
    def _gathered(self) -> list[tuple["Box", int, int]]:
        found, waiting = [], [(self, 0, 0)]
        while waiting:
            box, left, top = placed = waiting.pop()
            if box.own or box.nodes:
                found.append(placed)
            for part, x, y in reversed(box.parts):
                waiting.append((part, left + x, top + y))
        return found


Part = Box | Surface | None
_NOTHING = Box()


def boxed(part: Part) -> Box:
    if isinstance(part, Surface):
        sprites = ((part, (0, 0)),)
        return Box(*part.get_size(), (Layer(lambda age_s: sprites),))
    return part or _NOTHING


def later(size_wh: tuple[int, int], draw: Callable[[], Surface]) -> Box:
    """A picture that is costly, and so is drawn only if this box is the one that is kept."""
    sprites: list[Sprite] = []

    def paint(age_s: float) -> list[Sprite]:
        if not sprites:
            sprites.append((draw(), (0, 0)))
        return sprites

    return Box(*size_wh, (Layer(paint),))


def pinned(size_wh: tuple[int, int], parts: Iterable[tuple[Part, tuple[float, float]]]) -> Box:
    """Each part with its top left corner at a point, later ones over earlier ones."""
    placed = [(boxed(part), int(left), int(top)) for part, (left, top) in parts]
    return Box(max(0, size_wh[0]), max(0, size_wh[1]), (), tuple(placed))


def over(base: Part, part: Part, across: float = CENTRE, down: float = CENTRE) -> Box:
    """One thing on top of another, which alone gives the size."""
    back, front = boxed(base), boxed(part)
    corner = ((back.width - front.width) * across, (back.height - front.height) * down)
    return pinned(back.size, [(back, (0, 0)), (front, corner)])


def within(part: Part, least_wh: tuple[int, int], across: float = CENTRE, down: float = CENTRE) -> Box:
    box = boxed(part)
    return over(Box(max(box.width, least_wh[0]), max(box.height, least_wh[1])), box, across, down)


def _present(parts: Iterable[Part]) -> list[Box]:
    return [box for box in map(boxed, parts) if box.height]


def stack(parts: Iterable[Part], gap: int, align: float = LEFT, width: int = 0) -> Box:
    shown = _present(parts)
    width = max([width, *(box.width for box in shown)])
    placed, top = [], 0
    for box in shown:
        placed.append((box, ((width - box.width) * align, top)))
        top += box.height + gap
    return pinned((width, top - gap), placed)


def row(parts: Iterable[Part], gap: int, align: float = CENTRE) -> Box:
    shown = _present(parts)
    height = max((box.height for box in shown), default=0)
    placed, left = [], 0
    for box in shown:
        placed.append((box, (left, (height - box.height) * align)))
        left += box.width + gap
    return pinned((left - gap, height), placed)


def flow(
    parts: Iterable[Part], width: int, gap: int, align: float = LEFT, line_gap: int | None = None
) -> Box:
    """Side by side, going on to a new line when the width is used up."""
    lines: list[list[Box]] = []
    room = 0
    for box in _present(parts):
        if not lines or box.width > room:
            lines.append([])
            room = width
        lines[-1].append(box)
        room -= box.width + gap
    return stack([row(line, gap) for line in lines], gap // 3 if line_gap is None else line_gap, align)


def grid(parts: Sequence[Part], columns: int, gap: int) -> Box:
    """A short last line is centred."""
    lines = (row(parts[first : first + columns], gap, TOP) for first in range(0, len(parts), columns))
    return stack(lines, gap, CENTRE)


def spread(left: Part, right: Part, width: int, gap: int) -> Box:
    """At the two ends of a line, or one above the other if they do not fit."""
    first, second = boxed(left), boxed(right)
    room = width - first.width - second.width
    return row([first, Box(room, 1), second], 0) if room >= gap else stack([first, second], gap // 2)


def first_to_fit(choices: Iterable[Box], room_wh: tuple[int, int]) -> Box:
    """Or the last, if none does. Pass a generator, so that the rest are never made."""
    box = Box()
    for box in choices:
        if box.fits(room_wh):
            break
    return box
