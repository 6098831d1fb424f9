"""Lays the table out: cards at the sides, or on top at large text, with the stage and caption between."""

import math
from dataclasses import dataclass

from msgspec.structs import replace
from pygame import Rect, Surface

from game.gestures import Gesture
from game.round import Phase
from ui.window import art, canvas
from ui.window.canvas import CENTRE
from ui.window.cards import render_card
from ui.window.table.moment import Moment
from ui.window.table.reveal import render_reveal
from ui.window.table.stage import render_count, render_seats, render_throwers
from ui.window.theme import Type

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
    theme, (width, height) = moment.theme, size_wh
    if theme.large_text:
        card_width = (width - theme.margin) // 2
        columns = [_cards(moment, side, card_width, 0) for side in (0, 1)]
        tall = max(cards.get_height() for cards in columns)
        # Cards that would push the count or the throws out of sight go underneath, whole, to be scrolled to.
        on_top = moment.phase is None and 0 < tall <= height * _CARDS_ON_TOP_SHARE
        middle = Rect(0, (tall + theme.gap) * on_top, width, height - (tall + theme.gap) * on_top)
        if not on_top:
            columns = [] if moment.phase else [_cards(moment, side, card_width, math.inf) for side in (0, 1)]
    else:
        sheets = moment.idle and any(card.rows for card in moment.view.characters.values())
        card_width = round(width * (_IDLE_CARD_SHARE if sheets else _CARD_SHARE * theme.text_scale))
        columns = [_cards(moment, side, card_width, height) for side in (0, 1)]
        middle = Rect(0, 0, width, height).inflate(-2 * (card_width + theme.margin), 0)

    live = picture_wh is not None and not moment.revealing and bool(moment.seating.numbers)
    least = theme.px(_COUNT_HEIGHT if live and not theme.large_text else _CAPTION_HEIGHT)
    words = (live and render_count(moment, flat=True)) or _caption(moment, middle.width - 2 * theme.margin)
    room_wh = (middle.width, middle.height - max(least, words.get_height() + 2 * theme.gap) - theme.gap)
    stage, picture = (
        _live(moment, room_wh, picture_wh) if live and picture_wh else (_still(moment, room_wh), None)
    )
    left = least if theme.large_text else max(least, middle.height - stage.get_height() - theme.gap)
    caption = canvas.centred_on_plate(theme, words, (middle.width, left))
    ready = round((middle.width - 2 * theme.margin) * moment.readiness)
    caption.fill(theme.colours.good, (theme.margin, caption.get_height() - theme.px(10), ready, theme.px(6)))

    underneath = theme.large_text and middle.top == 0
    cards_top = (caption.get_height() + stage.get_height() + 2 * theme.gap) * underneath
    parts = [(cards, (side * (width - card_width), cards_top)) for side, cards in enumerate(columns)]
    if theme.large_text and not moment.revealing:  # what to do next comes before what may not fit
        parts.append((caption, middle.topleft))
        middle.top += caption.get_height() + theme.gap
    else:
        parts.append((caption, (middle.left, middle.top + stage.get_height() + theme.gap)))
    return Board(parts, (stage, middle.topleft), picture and picture.move(middle.topleft))


def _cards(moment: Moment, side: int, width: int, height: float) -> Surface:
    """As many whole cards as fit, those of the throwers first, and brief ones for the rest."""
    theme, view = moment.theme, moment.view
    cards = [view.characters[name] for name in view.sides[side] if name in view.characters]
    if not moment.revealing:
        cards = [
            replace(card, meters=tuple(replace(meter, lost=0) for meter in card.meters)) for card in cards
        ]
    pairs = [result.sides for result in view.reveal] if moment.revealing else moment.seating.pairings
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
    notice_colour = colours.bad if moment.problem else colours.muted
    caption_colour = colours.bad if moment.phase is Phase.UNREAD else colours.text
    notice = canvas.text(
        theme, "" if moment.idle else moment.notice, Type.SMALL, notice_colour, width, CENTRE
    )
    return canvas.stack(
        [notice, canvas.text(theme, moment.caption, kind, caption_colour, width, CENTRE)], theme.px(4), CENTRE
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
        verdict = canvas.text(
            theme, moment.view.verdict, Type.HEADING, colours.good * bool(moment.view.winner), width, CENTRE
        )
        news = canvas.text(theme, moment.notice, Type.BODY, colours.bad * moment.problem, width, CENTRE)
        parts = [
            None if theme.large_text and moment.notice else canvas.row(hands, theme.margin),
            verdict,
            news,
        ]
        room_wh = (room_wh[0], 0) if theme.large_text else room_wh  # the cards are next, and should show
    return canvas.centred_on_plate(theme, canvas.stack(parts, theme.px(24), CENTRE), room_wh)
