"""A look's colours, made readable whatever was asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ui.looks.colour import READABLE, mixed, opposite, readable


@dataclass(frozen=True)
class Palette:
    background: str
    panel: str
    raised: str
    text: str
    muted: str
    sides: tuple[str, str]
    accent: str  # ornament, and whatever belongs to neither side
    good: str
    bad: str
    on_colour: str  # text on a fill of `sides`, `accent`, `good`, `bad` or `text`
    paper: str  # index cards
    ink: str
    faint_ink: str
    edge: str = ""  # outlines panels, where fills alone would not part them


# What the access settings put in place of a look's own colours.
THEMES = {
    "day": {
        "background": "#ebe7f3", "panel": "#ffffff", "raised": "#ddd7ec", "edge": "#c9c2dd",
        "text": "#1c1830", "muted": "#554e70", "first": "#8f4500", "second": "#005f70", "accent": "#5b3fa8",
        "good": "#12622e", "bad": "#a81c33", "on_colour": "#ffffff", "card": "#fffbef", "ink": "#23202e",
    },
    "contrast": {
        "background": "#000000", "panel": "#000000", "raised": "#262626", "edge": "#ffffff",
        "text": "#ffffff", "muted": "#ffffff", "first": "#ffe14d", "second": "#66f0ff", "accent": "#ffffff",
        "good": "#8cff9e", "bad": "#ffb0b8", "card": "#ffffff", "ink": "#000000", "faint_ink": "#000000",
    },
}  # fmt: skip
_ROOM = 7.0  # a ground stands this far from black or white, so that coloured text has room on it
_FAINT = 0.3


def palette(given: Mapping[str, str], safe: Callable[[str], str]) -> Palette:
    """The background decides whether the look is dark or light, and the rest gives way to that."""
    pole = opposite(given["background"])

    def ground(name: str, ink: str) -> str:
        return safe(readable(given[name], [ink], opposite(ink), _ROOM))

    def written(colour: str, grounds: list[str], towards: str) -> str:
        return safe(readable(safe(colour), grounds, towards, READABLE + 0.1))

    background, panel, raised = grounds = [ground(name, pole) for name in ("background", "panel", "raised")]
    text, muted, first, second, accent, good, bad = (
        written(given[name], grounds, pole)
        for name in ("text", "muted", "first", "second", "accent", "good", "bad")
    )
    card_pole = opposite(given["card"])
    paper = ground("card", card_pole)
    ink = written(given["ink"], [paper], card_pole)
    faint_ink = written(given.get("faint_ink") or mixed(ink, paper, _FAINT), [paper], card_pole)
    on_colour = safe(given.get("on_colour", background))
    edge = safe(given["edge"]) if "edge" in given else ""
    return Palette(
        background, panel, raised, text, muted, (first, second), accent, good, bad, on_colour, paper, ink,
        faint_ink, edge,
    )  # fmt: skip
