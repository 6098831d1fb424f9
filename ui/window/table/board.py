"""Lays the table out: cards at the sides, or on top at large text, with the stage and caption between."""

from dataclasses import dataclass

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
_LEAST_PICTURE_HEIGHT = 220


@dataclass(frozen=True)
class Board:
    """The live picture changes every frame, so it is left as a hole for the screen to fill."""

    parts: list[Part]
    picture: Rect | None


def lay_out(moment: Moment, size_wh: tuple[int, int], picture_wh: tuple[int, int] | None) -> Board:
    theme, (width, height) = moment.theme, size_wh
    if theme.large_text:
        card_width = (width - theme.margin) // 2
        columns = [_cards(moment, side, card_width, 0) for side in (0, 1)]
        # While counting, the count is what matters most, and the cards would push it out of sight.
        columns = [] if moment.phase in (Phase.COUNTING, Phase.READING) else columns
        top = max((cards.get_height() + theme.gap for cards in columns if cards.get_height()), default=0)
        middle = Rect(0, top, width, height - top)
    else:
        card_width = round(width * _CARD_SHARE * theme.text_scale)
        columns = [_cards(moment, side, card_width, height) for side in (0, 1)]
        middle = Rect(0, 0, width, height).inflate(-2 * (card_width + theme.margin), 0)
    parts: list[Part] = [(cards, (side * (width - card_width), 0)) for side, cards in enumerate(columns)]
    caption = _caption(moment, middle.width)
    room_wh = (middle.width, middle.height - caption.get_height() - theme.gap)
    stage, picture = _stage(moment, room_wh, picture_wh)
    if theme.large_text and not moment.revealing:  # what to do next comes before what may not fit
        parts.append((caption, middle.topleft))
        middle.top += caption.get_height() + theme.gap
    else:
        parts.append((caption, (middle.left, middle.top + stage.get_height() + theme.gap)))
    return Board([*parts, (stage, middle.topleft)], picture and picture.move(middle.topleft))


def _cards(moment: Moment, side: int, width: int, height: int) -> Surface:
    """Whole cards if they fit; else only for those throwing; else brief ones."""
    theme, view = moment.theme, moment.view
    throwing = {thrower.name for thrower in moment.seating.throwers} or set(view.sides[side])
    for whole in (set(view.sides[side]), throwing, set()):
        cards = [
            render_card(
                theme, card, width, theme.colours.sides[side] * (name in throwing), brief=name not in whole
            )
            for name in view.sides[side]
            if (card := view.characters.get(name))
        ]
        column = canvas.stack(cards, theme.gap)
        if column.get_height() <= height:
            break
    return column


def _caption(moment: Moment, width: int) -> Surface:
    theme, colours = moment.theme, moment.theme.colours
    room = width - 2 * theme.margin
    urgent = moment.phase is Phase.UNREAD
    kind = Type.LABEL if theme.large_text else Type.STRONG
    parts = [
        canvas.text(
            theme, moment.notice, Type.SMALL, colours.bad if moment.problem else colours.muted, room, CENTRE
        ),
        canvas.text(theme, moment.caption, kind, colours.bad if urgent else colours.text, room, CENTRE),
    ]
    content = canvas.stack(parts, theme.px(2), CENTRE)
    plate = canvas.centred_on_plate(theme, content, (width, theme.px(76)))
    bar = Rect(theme.margin, plate.get_height() - theme.gap, round(room * moment.readiness), theme.px(5))
    plate.fill(colours.good, bar)
    return plate


def _stage(
    moment: Moment, room_wh: tuple[int, int], picture_wh: tuple[int, int] | None
) -> tuple[Surface, Rect | None]:
    theme, (width, height) = moment.theme, room_wh
    if moment.revealing:
        return render_reveal(moment, room_wh), None
    inner = width - 2 * theme.margin
    if picture_wh is None:
        throwers = render_throwers(moment, inner, roomy=True)
        content = canvas.stack([render_count(moment), throwers], theme.margin, CENTRE)
        return canvas.centred_on_plate(
            theme, content if content.get_height() else _emblem(moment, inner), room_wh
        ), None
    throwers = render_throwers(moment, inner, roomy=False)
    strip = canvas.centred_on_plate(theme, throwers, (width, 0)) if throwers.get_height() else None
    left = max(theme.px(_LEAST_PICTURE_HEIGHT), height - (strip.get_height() + theme.gap if strip else 0))
    picture = Rect((0, 0), picture_wh).fit((0, 0, width, left))
    layer = canvas.blank(width, left)
    layer.blit(render_seats(moment, picture.size), picture)
    return canvas.stack([layer, strip], theme.gap), picture


def _emblem(moment: Moment, width: int) -> Surface:
    theme = moment.theme
    hands = [art.hand_on_disc(gesture, theme.px(120), theme.colours.raised) for gesture in Gesture]
    verdict = canvas.text(theme, moment.view.verdict, Type.HEADING, theme.colours.good, width, CENTRE)
    return canvas.stack([canvas.row(hands, theme.margin), verdict], theme.margin, CENTRE)
