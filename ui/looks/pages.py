"""A look as a page takes it: CSS variables, and addresses under /look/."""

from collections.abc import Mapping

from msgspec import Struct

from game.core.gestures import Gesture
from game.core.view import Card, Colour
from ui.looks.faces import portrait
from ui.looks.look import Look
from ui.looks.palette import readable
from ui.looks.sounds import Cue

ROUTE = "/look/"
_RULE, _GOLD = "#cf3b3f", "#f5c242"  # an index card's red line, and a counter of Luck


class PageLook(Struct, frozen=True):
    name: str
    css: dict[str, str]
    portraits: dict[str, str]  # by character
    sounds: dict[str, str]  # by cue
    burst: str
    hands: dict[str, str]  # by gesture
    players: dict[str, str]  # each colour that a player may have, as it is drawn in this look


def for_page(look: Look, cards: Mapping[str, Card]) -> PageLook:
    return PageLook(
        look.name,
        variables(look),
        {name: ROUTE + portrait(card, look) for name, card in cards.items()},
        {cue: f"{ROUTE}sounds/{look.sounds}-{cue}.wav" for cue in Cue},
        look.burst,
        {gesture: ROUTE + look.safe_drawing(f"hands/{gesture}.svg") for gesture in Gesture},
        {colour: look.legible(colour.hex) for colour in Colour},
    )


def variables(look: Look) -> dict[str, str]:
    colours = look.colours
    emblems = zip(Gesture, look.emblems, strict=True)
    return {
        "--background": colours.background,
        "--veil": f"{colours.background}66",  # over the backdrop, where words are close together
        "--panel": colours.panel,
        "--raised": colours.raised,
        "--edge": colours.edge or colours.raised,
        "--text": colours.text,
        "--muted": colours.muted,
        "--first": colours.sides[0],
        "--second": colours.sides[1],
        "--accent": colours.accent,
        "--good": colours.good,
        "--bad": colours.bad,
        "--on-colour": colours.on_colour,
        "--card": colours.paper,
        "--card-ink": colours.ink,
        "--card-faint": colours.faint_ink,
        "--card-rule": readable(_RULE, (colours.paper,), look.key),
        "--luck": look.safe(_GOLD),
        "--roundness": str(look.corner),
        "--big-font": f'"{look.display_font}"',
        "--big-scale": str(look.display_scale),
        "--backdrop": _backdrop(look),
        **{f"--emblem-{gesture}": f'url("{ROUTE}{emblem}")' for gesture, emblem in emblems},
    }


def _backdrop(look: Look) -> str:
    veil = f"linear-gradient({look.veil}, {look.veil}), " if look.veil else ""
    return f'{veil}url("{ROUTE}{look.backdrop}")' if look.backdrop else "none"
