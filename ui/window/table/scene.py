"""Between an adventure's contests: its picture and its words lead, and the cards step back."""

from collections.abc import Iterator

from ui.window.drawing import boxes, canvas
from ui.window.drawing.boxes import CENTRE, LEFT, Box
from ui.window.drawing.theme import Type
from ui.window.table import roster
from ui.window.table.moment import Moment

_LONGEST_LINE = 1000  # longer lines are hard to read aloud
_LESSON_CARDS_SHARE = 0.6  # of the height, since a lesson has the players read their cards


def stage(moment: Moment, room_wh: tuple[int, int], most_lines: int) -> Box:
    return boxes.first_to_fit(_arrangements(moment, room_wh, most_lines), room_wh)


def _arrangements(moment: Moment, room_wh: tuple[int, int], most_lines: int) -> Iterator[Box]:
    theme, (width, height) = moment.theme, room_wh
    for cards in _cards(moment, room_wh):
        left = height - cards.height - theme.gap
        for kind in (Type.SMALL,) if theme.large_text else (Type.PROSE, Type.BODY, Type.SMALL):
            words = _words(moment, kind, min(width, theme.px(_LONGEST_LINE * theme.text_scale)), most_lines)
            yield boxes.stack([boxes.within(words, (width, left)), cards], theme.gap, CENTRE)


def _cards(moment: Moment, room_wh: tuple[int, int]) -> Iterator[Box]:
    if moment.tip.name and not moment.theme.large_text:
        yield roster.gallery(moment, (room_wh[0], round(room_wh[1] * _LESSON_CARDS_SHARE)))
    yield roster.strip(moment, room_wh[0])


def _words(moment: Moment, kind: Type, width: int, most_lines: int) -> Box:
    theme = moment.theme
    if not moment.story.name:
        return Box()
    words = canvas.text(theme, moment.story.name, kind, "", width - 2 * theme.margin, LEFT, most_lines)
    content = boxes.stack([words, canvas.read_on(theme, words)], 0, CENTRE)
    padding = (theme.margin, theme.px(4 if theme.large_text else 12))
    return canvas.plated(theme, content, theme.colours.panel, padding).showing(moment.story)
