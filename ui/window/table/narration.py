"""The plate under the stage: the story to read out, a tip, the news, and what the table is waiting for."""

from game.core.nodes import Node, Role
from game.referee.round_phases import Phase
from ui.window.drawing import art, boxes, canvas
from ui.window.drawing.boxes import CENTRE, Box
from ui.window.drawing.theme import Type
from ui.window.table.moment import Moment


def plate(moment: Moment, width: int, most_lines: int) -> Box:
    """A story, a tip or news that is longer than `most_lines` is cut, and a click away. An error never is."""
    theme, colours = moment.theme, moment.theme.colours
    room, large = width - 2 * theme.margin, theme.large_text
    trouble, unread = moment.notice.role is Role.ALERT, moment.round.phase is Phase.UNREAD

    def told(node: Node, kind: Type, colour: str = "", *, whole: bool = False) -> Box:
        lines = 1 if node is moment.notice and moment.story.name and large else most_lines
        lines = len(node.name) if whole else lines
        return boxes.boxed(canvas.text(theme, node.name, kind, colour, room, CENTRE, lines)).showing(node)

    plain = Type.BODY if moment.idle and not large else Type.SMALL
    bold = Type.LABEL if large or (moment.revealing and not moment.view.prompt) else Type.STRONG
    news_ink = colours.bad if trouble else colours.muted if moment.story.name else ""
    parts = [
        told(moment.story, plain),
        told(moment.tip, Type.SMALL, colours.accent),
        told(moment.notice, Type.SMALL if moment.story.name else plain, news_ink, whole=trouble),
        told(moment.caption, bold, colours.bad if unread else "", whole=True),
    ]
    edge = colours.bad if trouble or unread else colours.accent if moment.view.prompt else ""
    content = boxes.stack(parts, theme.px(2 if large else 5), CENTRE, room)
    whole = canvas.plated(theme, content, colours.panel, (theme.margin, theme.px(4 if large else 8)), edge)
    # How near raised fists are to starting a count.
    ready = art.blank(room * moment.round.readiness, theme.px(6))
    ready.fill(colours.accent)
    return boxes.pinned(
        whole.size, [(whole, (0, 0)), (ready, (theme.margin, whole.height - ready.get_height()))]
    )
