"""Lays the table out: cards at the sides, or on top at large text, with the stage and caption between."""

import math
from dataclasses import dataclass

from msgspec.structs import replace
from pygame import Rect, Surface

from game.core.gestures import Gesture
from game.core.nodes import Role
from game.referee.round import Phase
from ui.window.drawing import art, canvas
from ui.window.drawing.canvas import CENTRE
from ui.window.drawing.cards import render_card
from ui.window.drawing.theme import Type
from ui.window.table.moment import Moment
from ui.window.table.reveal import render_reveal
from ui.window.table.stage import render_count, render_seats, render_throwers

Part = tuple[Surface, tuple[int, int]]
_CARD_SHARE = 0.215  # of the width
_IDLE_CARD_SHARE = 0.33  # between contests, index cards are what there is to look at
_CARDS_ON_TOP_SHARE = 0.33  # of the height, at large text
_LEAST_PICTURE_HEIGHT = 200
_CAPTION_HEIGHT = 76
_COUNT_HEIGHT = 172  # kept free under the picture, so that the count never covers a hand


@dataclass(frozen=True)
class Board:
    parts: list[Part]
    stage: Part  # drawn last, over the live picture
    picture: Rect | None  # it changes every frame, so the screen fills this hole itself


def lay_out(moment: Moment, size_wh: tuple[int, int], picture_wh: tuple[int, int] | None) -> Board:
    return (_stacked if moment.theme.large_text else _side_by_side)(moment, size_wh, picture_wh)


def _side_by_side(moment: Moment, size_wh: tuple[int, int], picture_wh: tuple[int, int] | None) -> Board:
    theme, (width, height) = moment.theme, size_wh
    sheets = moment.idle and any(card.rows for card in moment.view.characters.values())
    card_width = round(width * (_IDLE_CARD_SHARE if sheets else _CARD_SHARE * theme.text_scale))
    left = card_width + theme.margin
    stage, caption, picture = _middle(moment, (width - 2 * left, height), picture_wh)
    parts = [(_cards(moment, side, card_width, height), (side * (width - card_width), 0)) for side in (0, 1)]
    parts.append((caption, (left, stage.get_height() + theme.gap)))
    return Board(parts, (stage, (left, 0)), picture and picture.move(left, 0))


def _stacked(moment: Moment, size_wh: tuple[int, int], picture_wh: tuple[int, int] | None) -> Board:
    """Cards that would push the count or the throws out of sight go underneath, whole, to be scrolled to."""
    theme, (width, height) = moment.theme, size_wh
    card_width = (width - theme.margin) // 2
    columns = [] if moment.round.under_way else [_cards(moment, side, card_width, 0) for side in (0, 1)]
    tall = max((cards.get_height() for cards in columns), default=0)
    top = tall + theme.gap if 0 < tall <= height * _CARDS_ON_TOP_SHARE else 0
    stage, caption, picture = _middle(moment, (width, height - top), picture_wh)
    stage_top, caption_top, cards_top = top, top + stage.get_height() + theme.gap, 0
    if not moment.revealing:  # what to do next comes before what may not fit
        stage_top, caption_top = top + caption.get_height() + theme.gap, top
    if columns and not top:
        columns = [_cards(moment, side, card_width, math.inf) for side in (0, 1)]
        cards_top = caption.get_height() + stage.get_height() + 2 * theme.gap
    parts = [(cards, (side * (width - card_width), cards_top)) for side, cards in enumerate(columns)]
    parts.append((caption, (0, caption_top)))
    return Board(parts, (stage, (0, stage_top)), picture and picture.move(0, stage_top))


def _middle(
    moment: Moment, size_wh: tuple[int, int], picture_wh: tuple[int, int] | None
) -> tuple[Surface, Surface, Rect | None]:
    """The stage, the caption, and where on the stage the live picture goes."""
    theme, (width, height) = moment.theme, size_wh
    live_wh = picture_wh if moment.seating.numbers and not moment.revealing else None
    least = theme.px(_COUNT_HEIGHT if live_wh and not theme.large_text else _CAPTION_HEIGHT)
    count = render_count(moment, flat=True) if live_wh else None
    words = count or _caption(moment, width - 2 * theme.margin)
    room_wh = (width, height - max(least, words.get_height() + 2 * theme.gap) - theme.gap)
    stage, picture = _live(moment, room_wh, live_wh) if live_wh else (_still(moment, room_wh), None)
    left = least if theme.large_text else max(least, height - stage.get_height() - theme.gap)
    caption = canvas.centred_on_plate(theme, words, (width, left))
    ready = round((width - 2 * theme.margin) * moment.round.readiness)
    caption.fill(theme.colours.good, (theme.margin, caption.get_height() - theme.px(10), ready, theme.px(6)))
    return stage, caption, picture


def _cards(moment: Moment, side: int, width: int, height: float) -> Surface:
    """As many whole cards as fit, those of the throwers first, and brief ones for the rest."""
    theme, cards = moment.theme, moment.cards(side)
    if not moment.revealing:
        cards = [
            replace(card, meters=tuple(replace(meter, lost=0) for meter in card.meters)) for card in cards
        ]
    pairs = [result.sides for result in moment.results] or moment.round.pairings
    accents = {pair[place].name: theme.colours.sides[place] for pair in pairs for place in (0, 1)}
    images = {
        card.name: render_card(theme, card, width, accents.get(card.name, ""), brief=True) for card in cards
    }
    room = height - sum(image.get_height() + theme.gap for image in images.values()) + theme.gap
    for card in sorted(cards, key=lambda card: card.name not in accents):
        whole = render_card(theme, card, width, accents.get(card.name, ""))
        room -= whole.get_height() - images[card.name].get_height()
        if room < 0:
            break
        images[card.name] = whole
    return canvas.stack(images.values(), theme.gap)


def _caption(moment: Moment, width: int) -> Surface:
    theme, colours = moment.theme, moment.theme.colours
    kind = Type.LABEL if theme.large_text else Type.STRONG
    notice_colour = colours.bad if moment.notice.role is Role.ALERT else colours.muted
    caption_colour = colours.bad if moment.round.phase is Phase.UNREAD else colours.text
    notice = canvas.text(
        theme, "" if moment.idle else moment.notice.name, Type.SMALL, notice_colour, width, CENTRE
    )
    return canvas.stack(
        [notice, canvas.text(theme, moment.caption.name, kind, caption_colour, width, CENTRE)],
        theme.px(4),
        CENTRE,
    )


def _live(moment: Moment, room_wh: tuple[int, int], picture_wh: tuple[int, int]) -> tuple[Surface, Rect]:
    theme, (width, height) = moment.theme, room_wh
    throwers = render_throwers(moment, width - 2 * theme.margin, roomy=False)
    strip = canvas.centred_on_plate(theme, throwers, (width, 0)) if throwers.get_height() else None
    left = max(theme.px(_LEAST_PICTURE_HEIGHT), height - (strip.get_height() + theme.gap if strip else 0))
    picture = Rect((0, 0), picture_wh).fit((0, 0, width, left))
    picture.top = 0
    layer = canvas.blank(width, picture.height)
    layer.blit(render_seats(moment, picture.size), picture)
    return canvas.stack([layer, strip], theme.gap), picture


def _still(moment: Moment, room_wh: tuple[int, int]) -> Surface:
    """The stage when there is no hand to watch."""
    theme, width = moment.theme, room_wh[0] - 2 * moment.theme.margin
    if moment.revealing:
        return render_reveal(moment, room_wh)
    parts = [render_count(moment, flat=False), render_throwers(moment, width, roomy=True)]
    if moment.idle:
        colours = theme.colours
        hands = [art.hand_on_disc(gesture, theme.px(96), colours.raised) for gesture in Gesture]
        won, notice = colours.good if moment.view.winner else "", moment.notice
        verdict = canvas.text(theme, moment.view.verdict, Type.HEADING, won, width, CENTRE)
        news = canvas.text(
            theme, notice.name, Type.BODY, colours.bad if notice.role is Role.ALERT else "", width, CENTRE
        )
        parts = [None if theme.large_text and notice.name else canvas.row(hands, theme.margin), verdict, news]
        room_wh = (room_wh[0], 0) if theme.large_text else room_wh  # the cards are next, and should show
    return canvas.centred_on_plate(theme, canvas.stack(parts, theme.px(24), CENTRE), room_wh)
