"""A character's card, in six sizes: scores as pips, or an index card in words."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache, partial

import pygame
from msgspec.structs import replace
from pygame import Surface

from game.core.view import Card, Row, Tone, Word
from ui.looks.faces import portrait
from ui.window.drawing import art, boxes, canvas, effects, motion, scores
from ui.window.drawing.boxes import CENTRE, Box, Part
from ui.window.drawing.theme import Theme, Type

_STAMP_TILT = 9  # degrees


class Size(Enum):
    POSTER = auto()  # the whole card, under a big portrait
    WHOLE = auto()
    TRAITS = auto()  # a brief card, and under it the sheet run together
    BRIEF = auto()  # no sheet, and the scores as figures
    LINE = auto()  # at large text, only as wide as it must be
    FIGURES = auto()  # always only as wide as it must be, with its scores written 2/2/1


def render_card(theme: Theme, card: Card, width: int) -> Surface:
    return card_box(theme, card, width, Size.WHOLE, lit=True).image()


def card_box(
    theme: Theme,
    card: Card,
    width: int,
    size: Size,
    *,
    lit: bool = False,
    fell: bool = False,
    grave: bool = False,
) -> Box:
    """A lit card is edged in its player's colour. One that `fell` is stamped out, in blood if `grave`."""
    on_paper = card.handicaps is not None or bool(card.rows)
    hashable = replace(card, handicaps=None)
    return _box(_Drawing(theme, hashable, lit, fell, grave, on_paper), width, size)


def face(theme: Theme, card: Card, size_px: int) -> Box:
    colour = theme.colours.muted if card.out else theme.colour_of(card.colour)
    name = portrait(card, theme.look)
    return boxes.later((size_px, size_px), lambda: art.face(theme, name, size_px, colour, card.out))


@lru_cache(maxsize=160)
def _box(drawing: "_Drawing", width: int, size: Size) -> Box:
    theme = drawing.theme
    padding = (
        (theme.px(8), theme.px(3))
        if size in (Size.LINE, Size.FIGURES)
        else (theme.px(10), theme.px(10 if size is Size.POSTER else 6))
    )
    drawers: dict[Size, Callable[[int], Box]] = {
        Size.POSTER: drawing.poster,
        Size.WHOLE: drawing.whole,
        Size.TRAITS: drawing.traits,
        Size.BRIEF: drawing.brief,
        Size.LINE: drawing.line,
        Size.FIGURES: partial(drawing.line, signs=False),
    }
    fill = theme.colours.paper if drawing.on_paper else theme.colours.panel
    edge = theme.toned(drawing.fate_tone)[0] if drawing.fell else drawing.colour if drawing.lit else ""
    box = canvas.plated(theme, drawers[size](width - 2 * padding[0]), fill, padding, edge)
    if drawing.fell:
        return motion.knocked(box, (effects.FALL_S + 0.15, effects.FALL_S + 0.6), theme.px(9))
    return box


@dataclass(frozen=True)
class _Drawing:
    theme: Theme
    card: Card
    lit: bool
    fell: bool
    grave: bool
    on_paper: bool

    @property
    def colour(self) -> str:
        return self.theme.colours.muted if self.card.out else self.theme.colour_of(self.card.colour)

    @property
    def fate_tone(self) -> Tone:
        """Losing a game of cards is no death."""
        return Tone.GRAVE if self.grave else Tone.BAD

    def poster(self, room: int) -> Box:
        theme = self.theme
        picture = face(theme, self.card, min(room * 3 // 4, theme.px(104 if self.card.rows else 180)))
        head: list[Part] = [
            boxes.over(picture, self._stamp(Type.HEADING, room)),
            self._name(room, CENTRE),
            self._role(room),
        ]
        return self._above_the_body(
            boxes.stack(head, 0, CENTRE, room), room, min(room // 6, theme.text_px(42))
        )

    def whole(self, room: int) -> Box:
        theme = self.theme
        picture = face(theme, self.card, theme.px(52))
        beside = room - picture.width - theme.gap
        words = boxes.stack(
            [self._name(beside, boxes.LEFT), self._stamp(Type.LABEL, beside) or self._role(beside)], 0
        )
        return self._above_the_body(boxes.row([picture, words], theme.gap), room, theme.text_px(30))

    def traits(self, room: int) -> Box:
        words = ", ".join(word.text for line in self.card.rows for word in line.words)
        sheet = canvas.text(self.theme, words, Type.SMALL, self.theme.colours.ink, room)
        return boxes.stack([self.brief(room), sheet], self.theme.px(4))

    def brief(self, room: int) -> Box:
        theme, card = self.theme, self.card
        picture = face(theme, card, theme.px(64))
        room -= picture.width + theme.gap
        coins = scores.luck(theme, card.luck, room, counted=True) if card.luck else Box()
        left = room - coins.width - theme.px(4)
        name = canvas.fitted(theme, card.name, (Type.NAME, Type.LABEL), self._ink, left)
        figures = scores.figures(theme, card.meters, Type.STRONG)
        crowd = scores.crowd(theme, card.crowd, room, self.colour) if card.crowd else None
        below = [figures, crowd, boxes.flow(self._tags(room), room, theme.px(4))]
        words = [
            boxes.spread(name, coins, room, 0),
            *([self._stamp(Type.LABEL, room)] if card.out else below),
        ]
        return boxes.row([picture, boxes.stack(words, theme.px(1), width=room)], theme.gap)

    def line(self, room: int, *, signs: bool = True) -> Box:
        theme, card = self.theme, self.card
        picture = Box() if theme.large_text else face(theme, card, theme.px(30))
        marks: list[Part] = [scores.figures(theme, card.meters, Type.LABEL, pictured=signs)]
        marks += [canvas.text(theme, f"×{card.crowd.value}", Type.LABEL, self.colour)] if card.crowd else []
        if self.on_paper and card.tags:
            marks.append(canvas.text(theme, _first_tag(card), Type.SMALL, theme.colours.ink, room * 2 // 3))
        marks += [scores.luck(theme, card.luck, room, counted=True)] if card.luck else []
        state = boxes.boxed(self._stamp(Type.LABEL, room * 2 // 3) or boxes.row(marks, theme.px(5)))
        beside = room - picture.width - theme.px(6)
        name = canvas.text(theme, card.name, Type.LABEL, self._ink, beside)
        if (theme.large_text or not signs) and name.get_width() + theme.px(18) + state.width <= beside:
            return boxes.row([boxes.row([picture, name], theme.px(6)), state], theme.text_px(9))
        if name.get_width() + state.width < beside:
            return boxes.row([picture, boxes.spread(name, state, beside, 0)], theme.px(6))
        return boxes.row([picture, boxes.stack([name, state], 0, width=beside)], theme.px(6))

    @property
    def _ink(self) -> str:
        return self.theme.colours.ink if self.on_paper else self.colour

    def _name(self, room: int, align: float) -> Surface:
        theme, name = self.theme, self.card.name
        kind = canvas.largest(theme, name, (Type.HEADING, Type.NAME), room)
        kind = canvas.largest(theme, name, (kind, Type.LABEL), room, most_lines=2)
        return canvas.text(theme, name, kind, self._ink, room, align)

    def _role(self, room: int) -> Surface:
        card, colours = self.card, self.theme.colours
        player = card.player if card.hero and card.player != card.name else ""
        words = " · ".join(filter(None, (player, card.role)))
        return canvas.text(
            self.theme, words, Type.SMALL, colours.faint_ink if self.on_paper else colours.muted, room
        )

    def _above_the_body(self, head: Box, room: int, meter_px: int) -> Box:
        theme, card = self.theme, self.card
        rule = art.blank(room, theme.px(3))
        rule.fill(self.colour)
        marks = [scores.luck(theme, card.luck, room) if card.luck else None, *self._tags(room)]
        body = [
            scores.crowd(theme, card.crowd, room, self.colour) if card.crowd else None,
            *(scores.meter_row(theme, meter, room, self.colour, meter_px) for meter in card.meters),
            *(_sheet_row(theme, line, room) for line in card.rows),
            boxes.flow(marks, room, theme.gap),
        ]
        below = boxes.stack(body, theme.px(2))
        return boxes.stack([head, rule if below.height else None, below], theme.px(4), width=room)

    def _tags(self, room: int) -> list[Part]:
        colours, card = self.theme.colours, self.card
        inks = (colours.ink, colours.paper) if self.on_paper else (colours.raised, colours.text)
        stamped = card.fate.casefold() if card.out else ""
        return [
            canvas.badge(self.theme, words, *inks, room) for words in card.tags if words.casefold() != stamped
        ]

    def _stamp(self, kind: Type, room: int) -> Box | None:
        """Why someone is out."""
        if not self.card.out:
            return None
        theme = self.theme
        fill, ink = theme.toned(self.fate_tone)
        words = canvas.fitted(theme, self.card.fate, (kind, Type.LABEL), ink, room - 2 * theme.gap)
        stamp = canvas.plated(theme, words, fill, (theme.gap, theme.px(1)))
        if kind is not Type.LABEL:
            stamp = boxes.boxed(pygame.transform.rotozoom(stamp.image(), _STAMP_TILT, 1))
        if not self.fell:
            return stamp
        struck = motion.zoomed(stamp, (effects.FALL_S, effects.FALL_S + 0.3), 3)
        return motion.during(struck, (effects.FALL_S, math.inf))


def _first_tag(card: Card) -> str:
    return card.tags[0] + (f" +{len(card.tags) - 1}" if card.tags[1:] else "")


def _sheet_row(theme: Theme, line: Row, width: int) -> Box:
    label = canvas.text(theme, line.label, Type.SMALL, theme.colours.faint_ink, width)
    words = [_word(theme, word, "" if word is line.words[-1] else ",", width) for word in line.words]
    return boxes.flow([label, *words], width, theme.text_px(6), line_gap=0)


def _word(theme: Theme, word: Word, comma: str, width: int) -> Surface:
    image: Surface = canvas.text(theme, word.text + comma, Type.LABEL, theme.colours.ink, width)
    if word.underlined:
        image, line_px = image.copy(), theme.px(2)
        image.fill(theme.colours.ink, (0, image.get_height() - line_px, image.get_width(), line_px))
    return image
