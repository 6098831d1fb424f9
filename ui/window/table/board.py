"""Lays the table out: cards at the sides, or on top at large text, with the stage and caption between."""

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
        # During a round the cards would push the count, or why a hand was not read, out of sight.
        columns = [] if moment.phase else [_cards(moment, side, card_width, 0) for side in (0, 1)]
        top = max((cards.get_height() + theme.gap for cards in columns if cards.get_height()), default=0)
        middle = Rect(0, top, width, height - top)
    else:
        card_width = round(width * _CARD_SHARE * theme.text_scale)
        columns = [_cards(moment, side, card_width, height) for side in (0, 1)]
        middle = Rect(0, 0, width, height).inflate(-2 * (card_width + theme.margin), 0)
    parts: list[Part] = [(cards, (side * (width - card_width), 0)) for side, cards in enumerate(columns)]

    live = picture_wh is not None and not moment.revealing and bool(moment.seating.numbers)
    least = theme.px(_COUNT_HEIGHT if live and not theme.large_text else _CAPTION_HEIGHT)
    words = (live and render_count(moment)) or _caption(moment, middle.width - 2 * theme.margin)
    room_wh = (middle.width, middle.height - max(least, words.get_height() + 2 * theme.gap) - theme.gap)
    stage, picture = (
        _live(moment, room_wh, picture_wh) if live and picture_wh else (_still(moment, room_wh), None)
    )
    left = max(least, middle.height - stage.get_height() - theme.gap)
    caption = canvas.centred_on_plate(theme, words, (middle.width, left))
    ready = round((middle.width - 2 * theme.margin) * moment.readiness)
    caption.fill(theme.colours.good, (theme.margin, caption.get_height() - theme.px(10), ready, theme.px(6)))

    if theme.large_text and not moment.revealing:  # what to do next comes before what may not fit
        parts.append((caption, middle.topleft))
        middle.top += caption.get_height() + theme.gap
    else:
        parts.append((caption, (middle.left, middle.top + stage.get_height() + theme.gap)))
    return Board(parts, (stage, middle.topleft), picture and picture.move(middle.topleft))


def _cards(moment: Moment, side: int, width: int, height: int) -> Surface:
    """Whole cards if they fit; else only for those throwing; else brief ones."""
    theme, view = moment.theme, moment.view
    cards = [view.characters[name] for name in view.sides[side] if name in view.characters]
    if not moment.revealing:
        cards = [
            replace(card, meters=tuple(replace(meter, lost=0) for meter in card.meters)) for card in cards
        ]
    shown = [each.name for result in view.reveal for each in result.sides] if moment.revealing else []
    throwing = set(shown or (thrower.name for thrower in moment.seating.throwers))
    for whole in (set(view.sides[side]), throwing, set()):
        images = [
            render_card(
                theme,
                card,
                width,
                theme.colours.sides[side] * (card.name in throwing),
                brief=card.name not in whole,
            )
            for card in cards
        ]
        column = canvas.stack(images, theme.gap)
        if column.get_height() <= height:
            break
    return column


def _caption(moment: Moment, width: int) -> Surface:
    theme, colours = moment.theme, moment.theme.colours
    kind = Type.LABEL if theme.large_text else Type.STRONG
    notice_colour = colours.bad if moment.problem else colours.muted
    caption_colour = colours.bad if moment.phase is Phase.UNREAD else colours.text
    notice = canvas.text(theme, moment.notice, Type.SMALL, notice_colour, width, CENTRE)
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
    parts = [render_count(moment), render_throwers(moment, width, roomy=True)]
    if not moment.seating.pairings:
        hands = [art.hand_on_disc(gesture, theme.px(120), theme.colours.raised) for gesture in Gesture]
        verdict = canvas.text(theme, moment.view.verdict, Type.HEADING, theme.colours.good, width, CENTRE)
        parts = [canvas.row(hands, theme.margin), verdict]
    return canvas.centred_on_plate(theme, canvas.stack(parts, theme.px(24), CENTRE), room_wh)
