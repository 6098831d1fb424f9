"""Backdrops are drawings painted in a look's own colours, as strongly as text can still be read on them."""

from itertools import takewhile
from string import Template

from ui.looks.colour import BLACK, WHITE, channels, contrast, mixed, on_the_way, opposite
from ui.looks.palette import READABLE, Palette

PAINTS = ("background", "shade", "first", "second", "accent")
_SHADE = 0.6
_MOST_GLOW = 1.9  # its contrast with the background: any more competes with the cards


def name(drawing: str, colours: Palette) -> str:
    """The name carries the paints, so a page may keep the file for good."""
    ground = colours.background
    shade = mixed(ground, BLACK if opposite(ground) == WHITE else WHITE, _SHADE)
    paints = (ground, shade, *(_glow(each, colours) for each in (*colours.sides, colours.accent)))
    return f"backdrops/{drawing}{''.join(paints).replace('#', '-')}.svg"


def veil(colours: Palette) -> str:
    """The background as #rrggbbaa, as thin as lets text be read over any picture behind it."""
    ground = colours.background

    def legible(alpha: int) -> bool:
        behind = (mixed(pole, ground, alpha / 255) for pole in (BLACK, WHITE))
        return all(contrast(ink, each) >= READABLE for each in behind for ink in colours.inks)

    return f"{ground}{next(filter(legible, range(128, 256)), 255):02x}"


def painted(template: str, paints: list[str]) -> str:
    return Template(template).substitute(dict(zip(PAINTS, paints, strict=True)))


def _glow(colour: str, colours: Palette) -> str:
    # Cubing deepens a colour, which would turn to mud if it were only darkened.
    deep = "#" + bytes(value**3 // 255**2 for value in channels(colour)).hex()

    def faint(glow: str) -> bool:
        legible = all(contrast(ink, glow) >= READABLE for ink in colours.inks)
        return legible and contrast(glow, colours.background) <= _MOST_GLOW

    return [colours.background, *takewhile(faint, on_the_way(colours.background, deep))][-1]
