"""Drawing the middle of the table before a reveal: the live picture, who is ready, and the count."""

import pygame
from pygame import Rect, Surface

from game.core.gestures import Gesture
from game.core.view import Thrower
from ui.window.drawing import art, canvas
from ui.window.drawing.canvas import CENTRE
from ui.window.drawing.theme import Type
from ui.window.table.choosers import WAYS_TO_CHOOSE, next_at_the_keys
from ui.window.table.moment import Moment
from ui.window.table.reveal import render_sum


def render_seats(moment: Moment, size_wh: tuple[int, int]) -> Surface:
    """What goes over the live picture. It never names a shape."""
    theme, seating = moment.theme, moment.seating
    layer = canvas.blank(*size_wh)
    for pairing in moment.round.pairings:
        for side, thrower in enumerate(pairing):
            if thrower.name not in seating.numbers:
                continue
            box = seating.seats[seating.numbers[thrower.name]].box
            x0, y0, x1, y1 = box.mirrored() if moment.mirror else box
            rect = Rect(x0 * size_wh[0], y0 * size_wh[1], (x1 - x0) * size_wh[0], (y1 - y0) * size_wh[1])
            rect.inflate_ip(-theme.gap, -theme.gap)
            seen, colour = thrower.name in moment.seen, theme.colours.sides[side]
            pygame.draw.rect(layer, colour, rect, theme.px(5 if seen else 2), theme.px(12))
            fill, ink = (
                (colour, theme.colours.on_colour) if seen else (theme.colours.panel, theme.colours.text)
            )
            # In a small seat the label is kept short and in the corner, clear of the hand.
            words = f"{thrower.name}: hand seen" if len(seating.pairings) == 1 else thrower.name
            words = words if seen else f"{thrower.name}: no hand"
            label = canvas.tag(theme, words, fill, ink, max(theme.px(90), rect.width - theme.gap))
            layer.blit(label, label.get_rect(bottomleft=rect.bottomleft))
    return layer


def render_count(moment: Moment, *, flat: bool) -> Surface | None:
    if not moment.round.countdown:
        return None
    theme, words, beats = moment.theme, moment.round.countdown.words, moment.round.beats
    colour = theme.colours.good if beats == len(words) else theme.colours.text
    word = canvas.text(theme, words[beats - 1] if beats else "Ready", Type.GIANT, colour)
    pips = [
        art.disc(theme.px(24), colour, 0 if index < beats else theme.px(2)) for index in range(len(words))
    ]
    if not flat:
        return canvas.stack([word, canvas.row(pips, theme.px(12))], 0, CENTRE)
    return canvas.row([canvas.stack([word], 0, CENTRE, theme.px(380)), *pips], theme.px(12))


def render_throwers(moment: Moment, width: int, *, roomy: bool) -> Surface:
    """A line per pairing. Beside a live picture, only for what the picture does not already say."""
    theme, half = moment.theme, (width - moment.theme.margin) // 2
    lines = []
    big = roomy and not theme.large_text and len(moment.round.pairings) == 1 and not moment.round.under_way
    for pairing in moment.round.pairings:
        if roomy or any(t.total is not None or t.name not in moment.seating.numbers for t in pairing):
            sides = [_thrower(moment, thrower, side, half, big) for side, thrower in enumerate(pairing)]
            lines.append(canvas.row(sides, theme.margin, canvas.LEFT))
    return canvas.stack(lines, theme.gap)


def _thrower(moment: Moment, thrower: Thrower, side: int, width: int, big: bool) -> Surface:
    theme = moment.theme
    colours, colour = theme.colours, theme.colours.sides[side]
    name = canvas.text(theme, thrower.name, Type.HEADING if big else Type.LABEL, colour, width, CENTRE)
    by_hand = thrower.name in moment.seating.numbers
    status = None
    if thrower.locked:
        status = canvas.tag(theme, "Locked", colour, colours.on_colour)
    elif thrower.name in moment.round.choosing:
        status = canvas.tag(theme, "Choosing", colours.raised, colours.text)
    parts = [canvas.flow([name, status], width, theme.gap, CENTRE)]
    if big and thrower.locked:
        seal = art.disc(theme.px(168), colour)
        mark = canvas.text(theme, "?", Type.GIANT, colours.on_colour)
        seal.blit(mark, mark.get_rect(center=seal.get_rect().center).move(0, -theme.px(4)))
        parts.append(seal)
    elif not (thrower.locked or by_hand or moment.round.under_way) and (
        thrower.input in WAYS_TO_CHOOSE or thrower is next_at_the_keys(moment.round, side)
    ):
        parts.append(_choices(moment, thrower, side, width, big))
    total = render_sum(theme, thrower.terms, thrower.total, width, colour)
    return canvas.stack([*parts, total], theme.px(14 if big else 4), CENTRE, width)


def _choices(moment: Moment, thrower: Thrower, side: int, width: int, big: bool) -> Surface:
    theme, colours = moment.theme, moment.theme.colours
    keys = WAYS_TO_CHOOSE.get(thrower.input, moment.lock_keys[side])
    choices = []
    for gesture, key, label in zip(Gesture, keys, thrower.labels, strict=True):
        live = gesture in thrower.live
        cap = canvas.tag(theme, key, colours.raised, colours.text) if live else None
        icon = art.hand(gesture, theme.px(48), facing_left=side == 1) if big else None
        room = width - (cap.get_width() if cap else 0) - theme.px(76 if big else 12)
        kind, ink = Type.STRONG if big and live else Type.SMALL, colours.text if live else colours.muted
        words = canvas.text(theme, label if live else f"{label} is exhausted", kind, ink, room)
        choices.append(canvas.row([cap, icon, words], theme.px(12 if big else 5)))
    return canvas.stack(choices, theme.px(12)) if big else canvas.flow(choices, width, theme.px(12), CENTRE)
