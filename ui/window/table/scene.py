"""Between an adventure's contests, and at its end: the picture and words lead, and the cards step back."""

from functools import partial

from ui.window.drawing import boxes, illustrated
from ui.window.drawing.boxes import CENTRE, Box
from ui.window.table import roster
from ui.window.table.moment import TableMoment

_LESSON_WORDS_HEIGHT = 72


def stage(moment: TableMoment, picture_id: str, room_wh: tuple[int, int], most_lines: int) -> Box:
    theme, (width, height) = moment.theme, room_wh
    cards = roster.lines(moment, width)
    if moment.tip.name and any(card.rows for bench in moment.benches for card in bench.cards):
        # A lesson has the players read from their cards.
        cards = roster.gallery(moment, (width, height - theme.text_px(_LESSON_WORDS_HEIGHT) - theme.gap))
    words = [
        partial(illustrated.prose, theme, [moment.story], kind, most_lines=most_lines)
        for kind in illustrated.prose_types(theme)
    ]
    left_wh = (width, height - (cards.height + theme.gap if cards.height else 0))
    return boxes.stack([illustrated.arranged(theme, picture_id, words, left_wh), cards], theme.gap, CENTRE)
