"""Lays the whole table out: the title, the cards, the stage, the caption and the buttons.

Nothing scrolls, and nothing is left off the edge. Each part gives up detail until it fits, and if even that
is not enough the text is made smaller, since what cannot be seen is of no use at any size.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import chain, product

from pygame import Rect

from game.core.gestures import Gesture
from game.core.nodes import Node, Role
from game.core.view import Tone
from ui.window.drawing import art, boxes, canvas, effects, illustrated
from ui.window.drawing.boxes import CENTRE, RIGHT, Box, Part
from ui.window.drawing.canvas import WHOLE
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import chips
from ui.window.table import banners, live, narration, reveal, roster, scene, waiting
from ui.window.table.moment import TableMoment
from ui.window.table.narration import LineLimits

_CARD_WIDTH = 268
_UNCUT = (LineLimits(WHOLE, WHOLE, small=False), LineLimits(WHOLE, WHOLE))
_CUT = (
    LineLimits(WHOLE, 2),
    LineLimits(WHOLE, 1),
    LineLimits(10, 1),
    LineLimits(6, 1),
    LineLimits(3, 1),
    LineLimits(1, 1),
)
_STEPS_TO_SPARE_A_CUT = 2  # of text size, and never below 100%
_TEXT_STEP, _LEAST_TEXT_SCALE = 0.25, 0.5
_CHROMA_CLEAR_SHARE = 0.35  # of the height, left for the stream to show through


class Spacing(Enum):
    """How a contest is laid out."""

    BESIDE = auto()  # the cards at the sides of the stage
    ABOVE = auto()  # the cards as lines across the top, so that the stage has the whole width
    BARE = auto()  # the same, and a reveal may leave out its verbs and costs


@dataclass(frozen=True)
class Buttons:
    now: Sequence[Node]
    always: Sequence[Node]
    focus: Node | None


@dataclass(frozen=True)
class Board:
    box: Box  # as big as the window
    text_scale: float  # less than was asked for, if that is what it took


@dataclass(frozen=True)
class _Plan:
    moment: TableMoment
    buttons: Buttons
    monitor: live.Monitor
    limits: LineLimits
    spacing: Spacing

    def whole(self, room_wh: tuple[int, int]) -> Box:
        """Taller than the room, if it does not fit."""
        moment, theme, (width, height) = self.moment, self.moment.theme, room_wh
        if moment.handout:
            return self._handout(room_wh)
        if theme.look.key:  # a stream has no use for buttons, and their keys still work
            clear = 0 if theme.large_text else round(height * _CHROMA_CLEAR_SHARE)
            header, bar = Box(width, clear), Box()
        else:
            header, bar = (
                self._header(width),
                chips(theme, self.buttons.now, self.buttons.focus, width, CENTRE),
            )
        height -= sum(part.height + theme.gap for part in (header, bar) if part.height)
        middle = self._side_by_side if self.spacing is Spacing.BESIDE else self._stacked
        return boxes.stack(
            [header, boxes.within(middle((width, height)), (width, height)), bar], theme.gap, CENTRE
        )

    def _handout(self, room_wh: tuple[int, int]) -> Box:
        moment, theme, (width, height) = self.moment, self.moment.theme, room_wh
        keys = chips(theme, self.buttons.now, self.buttons.focus, width, RIGHT)
        inks = {Role.NOTE: "", Role.ALERT: theme.colours.bad}
        notes = (
            boxes.boxed(
                canvas.text(theme, each.name, Type.LABEL, inks[each.role], width - keys.width - theme.gap)
            ).showing(each)
            for each in moment.notes()
        )
        foot = boxes.spread(boxes.stack(notes, 0), keys, width, 0)
        left_wh = (width, height - foot.height - theme.gap)
        return boxes.stack(
            [boxes.within(illustrated.picture(theme, moment.handout, left_wh), left_wh), foot], theme.gap
        )

    def _header(self, width: int) -> Box:
        theme = self.moment.theme
        everyday = chips(theme, self.buttons.always, self.buttons.focus, width, RIGHT)
        node, room = self.moment.title, width - everyday.width - theme.margin
        kinds = (Type.LABEL,) if theme.large_text else (Type.HEADING, Type.NAME, Type.LABEL)
        title = canvas.fitted(theme, node.name, kinds, "", room)
        return boxes.spread(boxes.boxed(title).showing(node), everyday, width, 0)

    def _side_by_side(self, room_wh: tuple[int, int]) -> Box:
        moment, theme, (width, height) = self.moment, self.moment.theme, room_wh
        card_width = theme.px(_CARD_WIDTH * max(1, theme.text_scale))
        left, right = (
            boxes.within(
                roster.column(moment, bench, (card_width, height)), (card_width, height), down=boxes.TOP
            )
            for bench in moment.benches
        )
        between = width - 2 * (card_width + theme.margin)
        caption = narration.plate(moment, between, self.limits)
        if caption.height > height:
            return caption
        stage = self._stage((between, height - caption.height - theme.gap))
        whole = (width, max(left.height, right.height, stage.height + caption.height + theme.gap))
        centre = boxes.stack([stage, caption], theme.gap, CENTRE, between)
        return boxes.pinned(
            whole,
            [(left, (0, 0)), (right, (width - card_width, 0)), (centre, (card_width + theme.margin, 0))],
        )

    def _stacked(self, room_wh: tuple[int, int]) -> Box:
        moment, theme, (width, height) = self.moment, self.moment.theme, room_wh
        caption = narration.plate(moment, width if theme.large_text else theme.px(1000), self.limits)
        if caption.height > height:
            return caption
        height -= caption.height + theme.gap
        if moment.idle:
            top = banners.after(
                moment,
                min(width, theme.px(900 * theme.text_scale)),
                Type.NAME if theme.large_text else Type.BANNER,
            )
            top = boxes.stack([self._stakes(width), top], theme.px(4), CENTRE)
            height -= top.height + theme.gap if top.height else 0
            body = boxes.within(self._between_contests((width, height)), (width, height))
        else:
            top = roster.lines(moment, width)
            body = self._stage((width, height - (top.height + theme.gap if top.height else 0)))
        return boxes.stack([top, body, caption], theme.gap, CENTRE)

    def _between_contests(self, room_wh: tuple[int, int]) -> Box:
        moment, theme = self.moment, self.moment.theme
        if moment.scene_leads:
            told = moment.view.ending or moment.view.story
            return scene.stage(moment, told.picture if told else "", room_wh, self.limits.story)
        if not any(bench.cards for bench in moment.benches):
            fills = (theme.colours.sides[0], theme.colours.accent, theme.colours.sides[1])
            size_px = max(1, min(theme.px(200), room_wh[1]))
            return boxes.row(map(art.hand_on_disc, Gesture, [size_px] * 3, fills), theme.margin)
        gallery = roster.gallery(moment, room_wh)
        return gallery if gallery.fits(room_wh) or not theme.large_text else roster.lines(moment, room_wh[0])

    def _stakes(self, width: int) -> Box:
        theme, node = self.moment.theme, self.moment.stakes
        kinds = (Type.LABEL,) if theme.large_text else (Type.STRONG, Type.LABEL)
        words = canvas.fitted(theme, node.name, kinds, theme.colours.accent, width - 2 * theme.margin, CENTRE)
        plate = canvas.plated(theme, words, theme.colours.panel, (theme.margin, theme.px(2)))
        return plate.showing(node) if node.name else Box()

    def _stage(self, whole_wh: tuple[int, int]) -> Box:
        moment, picture, stakes = self.moment, self.monitor.picture, self._stakes(whole_wh[0])
        gap = moment.theme.px(4) if stakes.height else 0
        room_wh = (whole_wh[0], whole_wh[1] - stakes.height - gap)
        if moment.revealing:
            arrangements = reveal.arrangements(moment, room_wh, bare=self.spacing is Spacing.BARE)
        elif picture and moment.seating.numbers:
            arrangements = live.arrangements(moment, room_wh, self.monitor, picture.size_wh)
        else:
            arrangements = waiting.arrangements(moment, room_wh)
        return boxes.stack(
            [stakes, boxes.within(boxes.first_to_fit(arrangements, room_wh), room_wh)], gap, CENTRE
        )


def lay_out(
    moment: TableMoment, buttons: Buttons, monitor: live.Monitor, window_wh: tuple[int, int], area: Rect
) -> Board:
    plans = (
        _Plan(shown, buttons, monitor, limits, spacing)
        for shown, limits in _ever_tighter(moment)
        for spacing in _spacings(shown, limits)
    )
    for plan in plans:
        whole = plan.whole(area.size)
        if whole.fits(area.size):
            break
    box = boxes.pinned(window_wh, [(_celebration(moment, window_wh), (0, 0)), (whole, area.topleft)])
    return Board(box, plan.moment.theme.text_scale)


def _spacings(moment: TableMoment, limits: LineLimits) -> list[Spacing]:
    if moment.theme.large_text or moment.idle:
        return [Spacing.BARE]
    return list(Spacing) if limits.small else [Spacing.BESIDE]


def _ever_tighter(moment: TableMoment) -> Iterator[tuple[TableMoment, LineLimits]]:
    smaller = list(_ever_smaller(moment))
    legible = [each for each in smaller[: _STEPS_TO_SPARE_A_CUT + 1] if each.theme.text_scale >= 1]
    if not any(node.subject for node in moment.notes()):  # nothing is long enough to be cut
        return product(smaller, _UNCUT)
    return chain(product(legible, _UNCUT), product(smaller, _CUT))


def _ever_smaller(moment: TableMoment) -> Iterator[TableMoment]:
    yield moment
    while moment.theme.text_scale > _LEAST_TEXT_SCALE:
        step = _TEXT_STEP if moment.theme.text_scale > 1 else _TEXT_STEP / 2
        moment = replace(moment, theme=replace(moment.theme, text_scale=moment.theme.text_scale - step))
        yield moment


def _celebration(moment: TableMoment, window_wh: tuple[int, int]) -> Part:
    """Confetti or a throbbing edge. It is behind everything, so that it covers no word."""
    theme, report = moment.theme, moment.report
    if (moment.scene_leads and moment.view.ending) or (report and report.triumph):
        return effects.shower(
            theme, (*theme.colours.sides, theme.colours.accent, theme.colours.text), window_wh
        )
    grave = report and report.tone is Tone.GRAVE
    return effects.alarm(theme, theme.toned(Tone.GRAVE)[0], window_wh) if grave else None
