"""Words to be read aloud, beside a picture that is shown whole."""

from collections.abc import Callable, Iterator, Sequence

from game.core.nodes import Node
from ui.window.drawing import art, boxes, canvas
from ui.window.drawing.boxes import CENTRE, Box
from ui.window.drawing.theme import Theme, Type

_LONGEST_LINE = 1000  # longer lines are hard to read aloud
_PICTURE_SHARES = (0.6, 0.45, 0.3)  # of the width
_LEAST_PICTURE = 110


def picture(theme: Theme, picture_id: str, room_wh: tuple[int, int]) -> Box:
    size_wh = art.size_within(theme, picture_id, room_wh)
    return boxes.later(size_wh, lambda: art.whole_picture(theme, picture_id, size_wh))


def prose_types(theme: Theme) -> tuple[Type, ...]:
    return (Type.SMALL,) if theme.large_text else (Type.PROSE, Type.BODY, Type.SMALL)


def prose(theme: Theme, notes: Sequence[Node], kind: Type, width: int, most_lines: int = canvas.WHOLE) -> Box:
    """A paragraph for each, on one plate."""
    room = width - 2 * theme.margin
    words = {each: canvas.text(theme, each.name, kind, "", room, boxes.LEFT, most_lines) for each in notes}
    paragraphs = [boxes.boxed(words[each]).showing(each) for each in notes]
    content = boxes.stack([*paragraphs, canvas.read_on(theme, *words.values())], theme.gap)
    padding = (theme.margin, theme.px(4 if theme.large_text else 12))
    return canvas.plated(theme, content, theme.colours.panel, padding) if content.height else Box()


def arranged(
    theme: Theme, picture_id: str, words: Sequence[Callable[[int], Box]], room_wh: tuple[int, int]
) -> Box:
    """`words` are ways to set them to a width, the largest first. The picture gives way before they do."""
    width, height = room_wh

    def arrangements() -> Iterator[Box]:
        for share in _PICTURE_SHARES if picture_id and height >= theme.px(_LEAST_PICTURE) else ():
            image = picture(theme, picture_id, (round(width * share), height))
            beside = min(width - image.width - theme.margin, theme.px(_LONGEST_LINE * 0.6 * theme.text_scale))
            for each in words if share == _PICTURE_SHARES[-1] else words[:2]:
                text = each(beside)
                yield (
                    boxes.row([image, text], theme.margin)
                    if text.height
                    else picture(theme, picture_id, room_wh)
                )
        for each in words:
            yield each(min(width, theme.px(_LONGEST_LINE * theme.text_scale)))
        yield words[-1](width)

    return boxes.within(boxes.first_to_fit(arrangements(), room_wh), room_wh, CENTRE)
