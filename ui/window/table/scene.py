"""Between an adventure's contests: its picture and its words lead, and the cards step back."""

from collections.abc import Iterator

from ui.window.drawing import boxes, canvas
from ui.window.drawing.boxes import CENTRE, LEFT, Box
from ui.window.drawing.theme import Type
from ui.window.table import roster
from ui.window.table.moment import Moment

_LONGEST_LINE = 1000  # longer lines are hard to read aloud


def stage(moment: Moment, room_wh: tuple[int, int], most_lines: int) -> Box:
    return boxes.first_to_fit(_arrangements(moment, room_wh, most_lines), room_wh)


def _arrangements(moment: Moment, room_wh: tuple[int, int], most_lines: int) -> Iterator[Box]:
    theme, (width, height) = moment.theme, room_wh
    line_width = min(width, theme.px(_LONGEST_LINE * theme.text_scale))
    lesson = moment.tip.name and not theme.large_text  # which has the players read their cards
    for kind in (Type.PROSE, Type.BODY, Type.SMALL)[2 if theme.large_text else 1 if lesson else 0 :]:
        words = _words(moment, kind, width if lesson else line_width, most_lines)
        left_wh = (width, height - words.height - theme.gap)
        cards = roster.gallery(moment, left_wh) if lesson else roster.strip(moment, width)
        yield boxes.stack(
            [boxes.within(words, (width, height - cards.height - theme.gap)), cards], theme.gap, CENTRE
        )


def _words(moment: Moment, kind: Type, width: int, most_lines: int) -> Box:
    theme = moment.theme
    if not moment.story.name:
        return Box()
    words = canvas.text(theme, moment.story.name, kind, "", width - 2 * theme.margin, LEFT, most_lines)
    content = boxes.stack([words, canvas.read_on(theme, words)], 0, CENTRE)
    padding = (theme.margin, theme.px(4 if theme.large_text else 12))
    return canvas.plated(theme, content, theme.colours.panel, padding).showing(moment.story)
