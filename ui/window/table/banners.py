"""The ribbon across the top of the stage, which always holds the biggest words on the screen."""

from collections.abc import Sequence

from game.core.view import Tone
from ui.window.drawing import art, boxes, canvas, effects, motion, shapes
from ui.window.drawing.boxes import CENTRE, Box
from ui.window.drawing.theme import Theme, Type
from ui.window.table.moment import TableMoment

_SIZES = (Type.SHOUT, Type.TITLE, Type.BANNER, Type.HEADING, Type.NAME, Type.LABEL)
_SKULL = "emblems/skull.svg"
_POP_S = 0.14


def before(moment: TableMoment, width: int, height: int) -> Box:
    """Who is to throw, and then the count. Only a very long name makes it taller, so nothing jumps."""
    theme, now, node = moment.theme, moment.round, moment.headline
    colours, room = theme.colours, width - 4 * theme.margin
    kinds = [
        kind for kind in (Type.POSTER, *_SIZES) if theme.font(kind)[1] / theme.look.display_scale <= height
    ]
    if now.countdown:
        word = canvas.fitted(theme, node.name, kinds, colours.on_colour, room)
        inked = word.subsurface(word.get_bounding_rect())  # to be centred by its ink
        fill = colours.text if now.beats == len(now.countdown.words) else colours.accent
        beats = [
            art.disc(theme.px(16), colours.on_colour, 0 if number < now.beats else theme.px(2))
            for number in range(len(now.countdown.words))
        ]
        ribbon = boxes.over(_ribbon((width, height), fill), motion.zoomed(inked, (0, _POP_S), 1.4))
        return boxes.over(ribbon, boxes.row(beats, theme.px(6)), 0.94).showing(node)
    words = _fitted(theme, node.name, [each for each in kinds if each in _SIZES[1:]], colours.text, room)
    ribbon = _ribbon((width, max(height, words.get_height())), colours.raised)
    return boxes.over(ribbon, words).showing(node)


def after(moment: TableMoment, width: int, biggest: Type) -> Box:
    """What came of the throw, or of the whole contest, in the colour of what that means for the heroes."""
    theme, view, node, report = moment.theme, moment.view, moment.headline, moment.report
    if moment.scene_leads:
        story = view.story
        place = f"{story.title} · scene {story.number} of {story.scenes}" if story else ""
        big, small = ("The End", node.name) if view.ending else (node.name, "" if theme.large_text else place)
        return _scene(theme, big, small, width).showing(node)
    if not report:
        return Box()
    tone, big, small = report.tone, report.headline, report.detail
    fill, ink = theme.toned(tone)
    skull = art.emblem(_SKULL, theme.px(56), ink) if tone is Tone.GRAVE else None
    room = width - 3 * theme.margin - (2 * (skull.get_width() + theme.gap) if skull else 0)
    kinds = _SIZES[_SIZES.index(biggest) :]
    words = [
        _fitted(theme, big, kinds, ink, room),
        canvas.text(theme, small, Type.LABEL if theme.large_text else Type.STRONG, ink, room, CENTRE),
    ]
    content = boxes.row([skull, boxes.stack(words, -theme.px(3), CENTRE), skull], theme.gap)
    ribbon = _ribbon(
        (width, max(content.height, theme.text_px(biggest.value[1] * 1.15)) + theme.px(14)), fill
    )
    if moment.revealing:
        content = motion.knocked(content, (effects.IMPACT_S, effects.COST_S), theme.px(12 if skull else 4))
    return boxes.over(ribbon, content).showing(node)


def _scene(theme: Theme, title: str, place: str, width: int) -> Box:
    ink, room = theme.colours.on_colour, width - 3 * theme.margin
    name = _fitted(theme, title, _SIZES[4 if theme.large_text else 2 :], ink, room)
    words = boxes.stack([canvas.text(theme, place, Type.LABEL, ink, room), name], -theme.px(3), CENTRE)
    return boxes.over(_ribbon((width, words.height + theme.px(10)), theme.colours.accent), words)


def _fitted(theme: Theme, words: str, kinds: Sequence[Type], ink: str, width: int) -> canvas.Lettering:
    """On one line if that can be in big type, or else on two."""
    kind = canvas.largest(theme, words, kinds, width)
    if _SIZES.index(kind) > _SIZES.index(Type.BANNER):
        kind = canvas.largest(
            theme, words, [each for each in kinds if each not in _SIZES[:2]], width, most_lines=2
        )
    return canvas.text(theme, words, kind, ink, width, CENTRE)


def _ribbon(size_wh: tuple[int, int], fill: str) -> Box:
    return boxes.later(size_wh, lambda: shapes.ribbon(size_wh, fill))
