"""A look's colours, made readable whatever was asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ui.looks.colour import BLACK, WHITE, contrast, mixed, on_the_way, opposite
from ui.looks.keying import surviving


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

    @property
    def inks(self) -> tuple[str, ...]:
        """All that text may be written in, off an index card."""
        return (self.text, self.muted, *self.sides, self.accent, self.good, self.bad)


# In place of a look's own colours: the access settings' two, and two more that the overlay offers.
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
    "parchment": {
        "background": "#e8d9b5", "panel": "#f8efd8", "raised": "#e8d9b5", "edge": "#a88d5c",
        "text": "#2f2417", "muted": "#65533a", "first": "#9c3d10", "second": "#17606e", "accent": "#7a5216",
        "good": "#23652f", "bad": "#a81f2e", "on_colour": "#fff8e6", "card": "#fbf5e4", "ink": "#23202e",
    },
    "neon": {
        "background": "#05030f", "panel": "#100a26", "raised": "#21154d", "edge": "#7a4dff",
        "text": "#f6f3ff", "muted": "#bfaef5", "first": "#ff6bd0", "second": "#35f2d5", "accent": "#a98bff",
        "good": "#7be495", "bad": "#ffd84d", "card": "#fbf5e4", "ink": "#23202e",
    },
}  # fmt: skip
READABLE, ENHANCED = 4.5, 7.0  # WCAG's two levels of contrast for text
_FAINT = 0.3


@lru_cache(maxsize=512)
def readable(colour: str, grounds: tuple[str, ...], key: str, ratio: float = READABLE) -> str:
    """The colour, as little lighter or darker as lets it stand out from the grounds and survive the key."""
    pole = opposite(grounds[0])
    tries = (surviving(each, key) for each in on_the_way(colour, pole))
    return next((each for each in tries if all(contrast(each, on) >= ratio for on in grounds)), pole)


def recoloured(base: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    """The built-in looks are dark. Their other colours, forced to suit a light background, would be mud."""
    background = own.get("background", base["background"])
    if opposite(background) == WHITE:
        return base | own
    grounds = {"panel": mixed(background, WHITE, 0.6), "raised": mixed(background, BLACK, 0.06)}
    return base | {name: THEMES["day"][name] for name in base} | grounds | own


def palette(given: Mapping[str, str], key: str, ratio: float) -> Palette:
    """The background decides whether the look is dark or light, and the rest gives way to that."""
    pole = opposite(given["background"])
    if key == "green":  # a green that survived the key would be grey
        given = {**given, "good": "#a9d4ff"}
    # A ground leaves room for text that is coloured, and not only black or white.
    background, panel, raised = grounds = tuple(
        readable(given[name], (pole,), key, ENHANCED + 1) for name in ("background", "panel", "raised")
    )
    text, muted, first, second, accent, good, bad = (
        readable(given[name], grounds, key, ratio)
        for name in ("text", "muted", "first", "second", "accent", "good", "bad")
    )
    paper = readable(given["card"], (opposite(given["card"]),), key, ENHANCED + 1)
    ink = readable(given["ink"], (paper,), key, ratio)
    faint_ink = readable(given.get("faint_ink") or mixed(ink, paper, _FAINT), (paper,), key, ratio)
    on_colour = surviving(given.get("on_colour", background), key)
    edge = surviving(given["edge"], key) if "edge" in given else ""
    return Palette(
        background, panel, raised, text, muted, (first, second), accent, good, bad, on_colour, paper, ink,
        faint_ink, edge,
    )  # fmt: skip
