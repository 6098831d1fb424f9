"""A Diceless sum, before the throw or after it. A view with no numbers has none to draw."""

from game.core.view import Result, Shown, Thrower
from ui.window.drawing import boxes, canvas
from ui.window.drawing.boxes import CENTRE, Box
from ui.window.drawing.theme import Theme, Type


def figure(value: int, sign: str = "") -> str:
    return f"{value:{sign}}".replace("-", "−")


def in_figures(result: Result) -> bool:
    return all(side.total is not None for side in result.sides)


def terms(theme: Theme, side: Thrower | Shown, width: int, align: float = CENTRE) -> Box:
    """What went into it."""
    colours = theme.colours
    items = (
        boxes.row(
            [
                canvas.text(theme, term.label, Type.SMALL, colours.muted, width - theme.text_px(40)),
                canvas.text(theme, figure(term.value, "+"), Type.LABEL),
            ],
            theme.px(4),
        )
        for term in side.terms
    )
    return boxes.flow(items, width, theme.text_px(12), align, line_gap=0)


def total(theme: Theme, side: Thrower | Shown, kind: Type, *, lit: bool = False) -> Box:
    if side.total is None:
        return Box()
    colours, colour = theme.colours, theme.colour_of(side.colour)
    number = canvas.text(theme, figure(side.total), kind, colours.on_colour if lit else colours.text)
    square = boxes.within(number, (number.get_height() - theme.gap, 0))
    return canvas.plated(theme, square, colour if lit else colours.raised, (theme.gap, 0))
