"""Drawing a revealed throw: the hands, their freeze-frames, the sums, and what came of it."""

from collections.abc import Sequence

import pygame
from pygame import Surface

from game.core.view import Result, Term
from ui.window.drawing import art, canvas
from ui.window.drawing.canvas import CENTRE
from ui.window.drawing.theme import Theme, Type
from ui.window.table.moment import Moment
from vision.core.calls import Picture

_DISC_SIZES = (200, 160, 120, 84, 60, 46)  # the largest that lets the whole reveal fit is used
_LEAST_WORDS_HEIGHT = 36  # under each pair of hands; it saves trying sizes that cannot fit
_LOSER_SHARE = 0.8
_EVIDENCE_SHARE = 0.56


def render_reveal(moment: Moment, size_wh: tuple[int, int]) -> Surface:
    """At least that size, and taller if it must be."""
    theme, view = moment.theme, moment.view
    room = size_wh[0] - 2 * theme.margin
    verdict = canvas.text(
        theme,
        view.verdict,
        _big(theme, view.verdict),
        theme.colours.good if view.winner else "",
        room,
        CENTRE,
    )
    share_px = size_wh[1] / len(view.reveal) - theme.text_px(_LEAST_WORDS_HEIGHT)
    for size in [size for size in _DISC_SIZES if theme.px(size) <= share_px] or _DISC_SIZES[-1:]:
        results = [_result(moment, number, room, theme.px(size)) for number in range(len(view.reveal))]
        content = canvas.stack([verdict, *results], theme.px(6), CENTRE)
        if content.get_height() + 2 * theme.gap <= size_wh[1]:
            break
    return canvas.centred_on_plate(theme, content, size_wh)


def render_sum(
    theme: Theme, terms: Sequence[Term], total: int | None, width: int, colour: str
) -> Surface | None:
    if total is None:
        return None
    items = [
        canvas.text(theme, f"{term.label} {term.value:+}".replace(" -", " −"), Type.SMALL, width=width)
        for term in terms
    ]
    whole = canvas.text(theme, f"Total {total}".replace("-", "−"), Type.STRONG, colour)
    return canvas.stack([canvas.flow(items, width, theme.text_px(14), CENTRE), whole], 0, CENTRE)


def _big(theme: Theme, words: str) -> Type:
    """The largest type in which about that many letters stay on one line."""
    if theme.large_text or len(words) > 34:
        return Type.HEADING
    return Type.TITLE if len(words) <= 26 else Type.BANNER


def _result(moment: Moment, number: int, width: int, disc_px: int) -> Surface:
    theme, view = moment.theme, moment.view
    result, several = view.reveal[number], len(view.reveal) > 1
    half = (width - theme.gap) // 2
    sides = canvas.row(
        [_side(moment, result, side, half, disc_px) for side in (0, 1)], theme.gap, canvas.LEFT
    )
    kind = Type.LABEL if several else Type.HEADING if view.verdict else _big(theme, result.headline)
    headline = canvas.text(
        theme, result.headline, kind, theme.colours.bad if result.void else "", width, CENTRE
    )
    small = several or theme.large_text or len(result.lines) > 3
    lines = canvas.text(theme, " ".join(result.lines), Type.SMALL if small else Type.BODY, "", width, CENTRE)
    if not several:
        return canvas.stack([sides, headline, lines], theme.px(4), CENTRE)
    whole = canvas.stack([sides, canvas.flow([headline, lines], width, theme.gap, CENTRE)], 0, CENTRE)
    if number == moment.duel and result.sides[0].gesture:  # the duel that the correction keys act on
        whole.fill(theme.colours.muted, (0, 0, theme.px(4), whole.get_height()))
    return whole


def _side(moment: Moment, result: Result, side: int, width: int, disc_px: int) -> Surface:
    theme, shown = moment.theme, result.sides[side]
    colours, colour = theme.colours, theme.colours.sides[side]
    picture = moment.evidence.get(shown.name)
    evidence = (
        _framed(moment, picture, max(round(disc_px * _EVIDENCE_SHARE), min(disc_px, theme.px(60))))
        if picture
        else None
    )
    room = width - (evidence.get_width() + theme.gap if evidence else 0)
    hand = None
    if shown.gesture:
        lost = result.winner == 1 - side
        size, fill = (round(disc_px * _LOSER_SHARE), colours.raised) if lost else (disc_px, colour)
        disc = art.hand_on_disc(shown.gesture, size, fill, facing_left=side == 1)
        hand = canvas.stack([canvas.row([canvas.blank(0, disc_px), disc], 0)], 0, CENTRE, disc_px)
    won = "Wins" if shown.total is None else "Higher"  # a higher total can have lost the throw itself
    wins = canvas.tag(theme, won, colour, colours.on_colour) if result.winner == side else None
    if theme.large_text or len(moment.view.reveal) > 1:  # height is scarce, so the words go beside the hand
        room -= disc_px + theme.gap
        words = canvas.flow(
            [canvas.text(theme, shown.name, Type.LABEL, colour, room), wins], room, theme.gap, CENTRE
        )
        parts = [evidence, words, hand]
    else:
        name_image = canvas.text(theme, shown.name, Type.STRONG, colour, room, CENTRE)
        label = canvas.text(theme, shown.label, Type.HEADING, "", room, CENTRE)
        words = canvas.flow([name_image, wins], room, theme.gap, CENTRE)
        parts = [evidence, canvas.stack([words, hand, label], theme.px(4), CENTRE)]
    total = render_sum(theme, shown.terms, shown.total, width, colour)
    align = 1.0 - side if len(moment.view.reveal) > 1 else CENTRE  # several duels line up down the middle
    return canvas.stack(
        [canvas.row(parts[::-1] if side else parts, theme.gap), total], theme.px(4), align, width
    )


def _framed(moment: Moment, picture: Picture, size_px: int) -> Surface:
    """A freeze-frame with rounded corners."""
    frame = canvas.plate(moment.theme, (size_px, size_px), "white")
    photo = pygame.transform.scale(art.photo(picture, frame.get_size(), moment.mirror), frame.get_size())
    frame.blit(photo.convert(frame), special_flags=pygame.BLEND_RGB_MIN)
    return frame
