"""The plate under the stage: the story to read out, a tip, the news, and what the table is waiting for."""

from typing import NamedTuple

from game.core.nodes import Role, note
from game.referee.round_phases import Phase
from ui.window.drawing import art, boxes, canvas
from ui.window.drawing.boxes import CENTRE, Box, Part
from ui.window.drawing.canvas import WHOLE
from ui.window.drawing.theme import Type
from ui.window.table.moment import TableMoment


class LineLimits(NamedTuple):
    """The most lines that each passage may take. What is cut short is a key or a click away."""

    story: int
    others: int
    small: bool = True  # in the smaller type


def plate(moment: TableMoment, width: int, limits: LineLimits) -> Box:
    """An error and the caption are never cut."""
    theme, colours, now = moment.theme, moment.theme.colours, moment.round
    room, large = width - 2 * theme.margin, theme.large_text
    refused = moment.notice.role is Role.ALERT
    plain = Type.BODY if moment.idle and not (large or limits.small) else Type.SMALL
    bold = Type.LABEL if large or (moment.revealing and not moment.view.prompt) else Type.STRONG
    news_ink = colours.bad if refused else colours.muted if moment.story.name else ""
    lines = Type.SMALL if large or limits.small else Type.BODY
    passages = (
        (note("") if moment.scene_leads else moment.story, plain, "", limits.story),
        (moment.lines, lines, "", limits.story),
        (moment.describer, Type.LABEL if large else Type.STRONG, colours.accent, WHOLE),
        (moment.tip, Type.SMALL, colours.accent, limits.others),
        (
            moment.notice,
            Type.SMALL if moment.story.name else plain,
            news_ink,
            WHOLE if refused else limits.others,
        ),
        (moment.caption, bold, colours.bad if now.trouble else "", WHOLE),
    )
    words = [
        canvas.text(theme, node.name, kind, ink, room, CENTRE, most) for node, kind, ink, most in passages
    ]
    parts: list[Part] = [
        boxes.boxed(each).showing(node) for each, (node, *_) in zip(words, passages, strict=True)
    ]
    parts.insert(-1, canvas.read_on(theme, *words))
    content = boxes.stack(parts, theme.px(2 if large else 5), CENTRE, room)
    if not content.height:
        return Box()
    asking = moment.view.prompt or now.phase is Phase.UNREAD or now.wind_ups
    edge = colours.bad if refused or now.trouble else colours.accent if asking else ""
    whole = canvas.plated(theme, content, colours.panel, (theme.margin, theme.px(4 if large else 8)), edge)
    # How near raised fists are to starting a count.
    ready = art.blank(room * moment.round.readiness, theme.px(6))
    ready.fill(colours.accent)
    return boxes.pinned(
        whole.size, [(whole, (0, 0)), (ready, (theme.margin, whole.height - ready.get_height()))]
    )
