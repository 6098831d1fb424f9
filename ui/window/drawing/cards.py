"""A character's card: scores as pips, or an index card in words."""

from functools import lru_cache

from msgspec.structs import replace
from pygame import Surface

from game.core.view import Card, Meter, Row, Word
from ui.window.drawing import art, canvas
from ui.window.drawing.theme import Theme, Type

_MOST_PIPS = 10  # more than this are counted, not read at a glance
_BIG_PIPS = 3  # more than this are drawn smaller, to stay on one line
_GOLD, _GOLD_RIM, _RULE = "#f2b631", "#8a5a00", "#d9485f"


def render_card(theme: Theme, card: Card, width: int, accent: str = "", *, brief: bool = False) -> Surface:
    """An accent marks whoever is throwing. A brief card has no sheet, and its scores in a line."""
    return _card(theme, replace(card, handicaps=None), width, accent, brief)  # hashable, and drawn alike


@lru_cache(maxsize=32)
def _card(theme: Theme, card: Card, width: int, accent: str, brief: bool) -> Surface:
    colours, padding = theme.colours, theme.px(14)
    on_paper = card.luck is not None or bool(card.rows)
    ink, faint = (colours.ink, colours.faint_ink) if on_paper else (colours.text, colours.muted)
    room = width - 2 * padding
    name = canvas.text(theme, card.name, Type.HEADING, ink if on_paper else accent or ink, room)
    role = canvas.text(theme, card.role, Type.SMALL, faint, room)
    parts = [canvas.spread(name, role, room, theme.gap // 2) if brief else canvas.stack([name, role], 0)]
    if on_paper:
        parts.append(_rule(theme, room))
    if brief:
        parts.append(
            canvas.flow([_brief_meter(theme, meter, room) for meter in card.meters], room, theme.text_px(16))
        )
    else:
        parts += [_meter(theme, meter, room, accent or colours.muted) for meter in card.meters]
        parts += [_sheet_row(theme, line, room) for line in card.rows]
    marks = [_luck(theme, card.luck, room)] if card.luck else []
    harm = (colours.bad, colours.on_colour) if on_paper or card.out else (colours.raised, colours.text)
    marks += [canvas.tag(theme, words, *harm, room) for words in card.tags]
    parts.append(canvas.flow(marks, room, theme.gap))
    content = canvas.stack(parts, theme.px(3 if on_paper or brief else 8), width=room)
    return canvas.panel(
        theme, content, colours.paper if on_paper else colours.panel, (padding, theme.px(10)), accent
    )


def _rule(theme: Theme, width: int) -> Surface:
    line = canvas.blank(width, theme.px(2))
    line.fill(_RULE)
    return line


def _meter(theme: Theme, meter: Meter, width: int, accent: str) -> Surface:
    icon = art.hand(meter.gesture, theme.text_px(44)) if meter.gesture else None
    room = width - (icon.get_width() + theme.gap if icon else 0)
    colour = theme.colours.text if meter.value else theme.colours.muted
    label = canvas.text(theme, meter.label, Type.STRONG, colour, room)
    return canvas.row(
        [icon, canvas.spread(label, _pips(theme, meter, room, accent), room, theme.gap)], theme.gap
    )


def _brief_meter(theme: Theme, meter: Meter, width: int) -> Surface:
    if meter.gesture and not theme.large_text:
        value = canvas.text(theme, str(meter.value), Type.STRONG, theme.colours.bad if meter.lost else "")
        return canvas.row([art.hand(meter.gesture, theme.text_px(30)), value], theme.px(4))
    return canvas.text(theme, f"{meter.label} {meter.value}", Type.LABEL, width=width)


def _pips(theme: Theme, meter: Meter, width: int, accent: str) -> Surface:
    """Filled for a point held, crossed for one just lost, hollow for one gone."""
    colours, size = theme.colours, theme.text_px(26 if meter.full <= _BIG_PIPS else 15)
    if not 0 < max(meter.full, meter.value) <= _MOST_PIPS:
        lost = canvas.text(theme, f"−{meter.lost}" if meter.lost else "", Type.STRONG, colours.bad)
        return canvas.row(
            [lost, canvas.text(theme, f"{meter.value}/{meter.full}", Type.STRONG, accent)], theme.gap
        )
    pips = [art.disc(size, accent)] * meter.value + [art.crossed(size, colours.bad, theme.px(3))] * meter.lost
    pips += [art.disc(size, colours.muted, theme.px(2))] * (meter.full - len(pips))
    return canvas.flow(pips, width, theme.px(3))


def _sheet_row(theme: Theme, line: Row, width: int) -> Surface:
    label = canvas.text(theme, line.label, Type.SMALL, theme.colours.faint_ink, width)
    words = [_word(theme, word, "" if word is line.words[-1] else ",", width) for word in line.words]
    return canvas.flow([label, *words], width, theme.text_px(6))


def _word(theme: Theme, word: Word, comma: str, width: int) -> Surface:
    image = canvas.text(theme, word.text + comma, Type.LABEL, theme.colours.ink, width).copy()
    if word.underlined:
        line_px = theme.px(2)
        image.fill(theme.colours.ink, (0, image.get_height() - line_px, image.get_width(), line_px))
    return image


def _luck(theme: Theme, luck: int, width: int) -> Surface:
    counter = art.disc(theme.text_px(20 if luck <= 2 * _BIG_PIPS else 15), _GOLD)
    counter.blit(art.disc(counter.get_width(), _GOLD_RIM, theme.px(2)))
    words = "Luck" if luck <= _MOST_PIPS else f"Luck × {luck}"
    counters = [counter] * (luck if luck <= _MOST_PIPS else 1)
    return canvas.flow(
        [canvas.text(theme, words, Type.SMALL, theme.colours.faint_ink), *counters], width, theme.px(3)
    )
