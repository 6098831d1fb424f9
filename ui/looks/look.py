"""The look in force: a built-in one, then a genre's changes to it, then the access settings."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from game.core.looks import PLAIN, LookSpec
from game.core.view import Colour
from game.kit import datafile
from ui.looks import backdrops
from ui.looks.colour import WHITE, opposite
from ui.looks.keying import surviving
from ui.looks.palette import ENHANCED, READABLE, THEMES, Palette, palette, readable, recoloured

ASSETS = Path(__file__).parents[1] / "assets"
# Each typeface's file, and the scale at which it takes about as much room as the others.
TYPEFACES = {
    "poster": ("BarlowSemiCondensed-ExtraBold", 1.0),
    "carved": ("Cinzel-Black", 0.82),
    "comic": ("Bangers-Regular", 1.1),
    "saloon": ("Rye-Regular", 0.86),
    "typewriter": ("CourierPrime-Bold", 0.86),
    "arcade": ("Bungee-Regular", 0.76),
    "legible": ("AtkinsonHyperlegible-Bold", 0.94),
}
# Merely lightened for a dark ground, these two would be taken for sky and orange.
_ON_DARK = {Colour.BLUE.hex: "#9a9cff", Colour.RED.hex: "#ff7a6b"}
_CORNERS = {"square": 0.2, "soft": 0.6, "round": 1.0}


@dataclass(frozen=True)
class Look:
    """`backdrop` and `emblems` are names for `files.read`."""

    name: str
    colours: Palette
    display_font: str
    display_scale: float
    backdrop: str  # empty for none
    emblems: tuple[str, str, str]  # white, to be tinted
    faces: str
    sounds: str
    burst: str
    corner: float  # multiplies a radius
    key: str = ""
    contrast: float = READABLE  # the least that text has
    veil: str = ""  # #rrggbbaa, over a backdrop that is a picture

    def safe(self, colour: str) -> str:
        """A colour from elsewhere, such as a player's, as it must be drawn to survive the key."""
        return surviving(colour, self.key)

    def safe_drawing(self, name: str) -> str:
        """The name of that drawing in colours that survive the key."""
        return f"keyed/{self.key}/{name}" if self.key else name

    def legible(self, colour: str) -> str:
        """The same, made fit to write in on this look's grounds, and to write on in `on_colour`."""
        colours = self.colours
        if opposite(colours.background) == WHITE:
            colour = _ON_DARK.get(colour, colour)
        return readable(colour, (colours.background, colours.panel, colours.raised), self.key, self.contrast)


class _File(Struct, frozen=True):
    version: int
    look: LookSpec


@lru_cache(maxsize=64)
def look_for(spec: LookSpec = PLAIN, theme: str = "night", plain_type: bool = False, key: str = "") -> Look:
    name = spec.like or "plain"
    base = _built_in(name)
    changes = {field: value for field, value in structs.asdict(spec).items() if value is not None}
    chosen: dict[str, Any] = structs.asdict(base) | changes
    given = THEMES.get(theme) or recoloured(base.colours.given(), spec.colours.given())
    contrast = ENHANCED if theme == "contrast" else READABLE
    colours = palette(given, key, contrast)
    font, scale = TYPEFACES["legible" if plain_type or theme == "contrast" else chosen["font"]]
    rock, paper, scissors = (f"emblems/{emblem}.svg" for emblem in chosen["emblems"])
    backdrop = veil = ""
    if not (key or theme == "contrast"):
        if spec.picture:
            backdrop, veil = f"pictures/{spec.picture}.webp", backdrops.veil(colours)
        elif chosen["backdrop"] != "none":
            backdrop = backdrops.name(chosen["backdrop"], colours)
    return Look(
        name,
        colours,
        font,
        scale,
        backdrop,
        (rock, scissors, paper) if spec.swapped else (rock, paper, scissors),
        chosen["faces"],
        chosen["sounds"],
        chosen["burst"],
        _CORNERS[chosen["corners"]],
        key,
        contrast,
        veil,
    )


@cache
def _built_in(name: str) -> LookSpec:
    path = ASSETS / "looks" / f"{name}.toml"
    data = datafile.load_toml(path.read_text(encoding="utf-8"), path.name)
    return datafile.convert(data, _File, path.name).look
