"""The stage before a reveal: who is to throw, who has locked, which key is which, and pumping fists."""

from collections.abc import Iterator

from game.core.gestures import Gesture
from game.core.view import Thrower, as_one, in_order
from ui.window.drawing import art, boxes, canvas, cards, motion
from ui.window.drawing.boxes import CENTRE, TOP, Box, Part
from ui.window.drawing.theme import Type
from ui.window.table import banners, line_up, sums
from ui.window.table.choosers import WAYS_TO_CHOOSE
from ui.window.table.moment import TableMoment

# The size of a fist, and whether the rest is roomy. The first with which everything fits is used.
_FISTS = ((220, True), (190, True), (160, True), (160, False), (120, False), (90, False))
_ROW_FISTS = (
    (136, True),
    (120, True),
    (92, True),
    (72, True),
    (72, False),
    (56, False),
    (44, False),
    (34, False),
)
_BANNER_HEIGHT, _LOW_BANNER_HEIGHT = 104, 68
_CHOICES_HEIGHT = 144  # kept even when they are gone, so that the fists stay where they are
_RANK = 3  # heroes side by side, of a party
_PUMP_SHARE = 0.16  # of a fist's size
_LONGEST_PUMP_S = 0.6


def arrangements(moment: TableMoment, room_wh: tuple[int, int]) -> Iterator[Box]:
    """From the fullest to the barest."""
    theme, pairings, (width, height) = moment.theme, moment.round.pairings, room_wh
    keys = strip(moment, width, names=False)
    for size, roomy in _FISTS if len(pairings) == 1 else _ROW_FISTS:
        if len(pairings) == 1:
            body = _face_off(moment, width, theme.px(size), roomy=roomy)
        else:
            several = _party if as_one(pairings) else _rows
            body = boxes.stack(
                [several(moment, width, theme.px(size)), keys], theme.margin if roomy else theme.gap
            )
        yield line_up.under(
            theme, banner(moment, width, low=not roomy), body.showing(moment.throwers), height
        )
    named = strip(moment, width, names=True)
    for body, low in ((named, False), (named, True), (keys, True)):
        yield line_up.under(theme, banner(moment, width, low=low), body, height).showing(moment.throwers)


def banner(moment: TableMoment, width: int, *, low: bool) -> Box:
    return banners.before(moment, width, moment.theme.px(_LOW_BANNER_HEIGHT if low else _BANNER_HEIGHT))


def strip(moment: TableMoment, width: int, *, names: bool, terms: bool = False) -> Box:
    """The keys of whoever is next at them and, with `names`, the state of everyone who has no seat."""
    theme, due = moment.theme, in_order(moment.round.pairings)
    half = (width - theme.gap) // 2
    plates: list[Part] = []
    placed = set(moment.seating.numbers)  # whose names stand elsewhere
    for side, last in enumerate(moment.round.pairings[-1]):
        each = moment.round.at_the_keys(side) or last
        room = half - 2 * theme.gap
        parts = [
            _choices(moment, each, side, room, big=False),
            sums.terms(theme, each, room) if terms else Box(),
        ]
        if any(part.height for part in parts):
            several = len(moment.round.pairings) > 1
            placed |= {each.name} if several and each.name not in moment.round.choosing else set()
            name = (
                canvas.text(theme, each.name, Type.LABEL, theme.colour_of(each.colour), room)
                if several
                else None
            )
            content = boxes.stack([name, *parts], theme.px(2), CENTRE, room)
            plates.append(canvas.plated(theme, content, theme.colours.panel, (theme.gap, theme.px(5))))
        else:
            plates.append(None)
    chips = [
        _chip(moment, each, half)
        for each in due
        if names and (each.name not in placed or each.total is not None)
    ]
    keys = boxes.spread(plates[0], plates[1], width, 0) if any(plates) else None
    return boxes.stack([boxes.flow(chips, width, theme.gap, CENTRE), keys], theme.px(6), CENTRE, width)


def _face_off(moment: TableMoment, width: int, fist_px: int, *, roomy: bool) -> Box:
    theme = moment.theme
    half = (width - theme.margin) // 2
    corners = []
    for side, thrower in enumerate(moment.round.pairings[0]):
        room = half - 2 * theme.margin
        label = canvas.text(theme, "" if thrower.total is None else "So far", Type.LABEL)
        summed = boxes.stack(
            [
                boxes.row([label, sums.total(theme, thrower, Type.HEADING)], theme.gap),
                sums.terms(theme, thrower, room),
            ],
            theme.px(2),
            CENTRE,
        )
        content = boxes.stack(
            [_choices(moment, thrower, side, room, big=roomy and not summed.height), summed],
            theme.gap,
            CENTRE,
        )
        plate = (
            canvas.plated(theme, content, theme.colours.panel, (theme.margin, theme.gap))
            if content.height
            else None
        )
        name = line_up.name_tag(theme, thrower, half, _state(moment, thrower))
        corner = boxes.stack([_fist(moment, thrower, side, fist_px), name], -theme.gap, CENTRE)
        corners.append(
            boxes.stack(
                [corner, boxes.within(plate, (0, theme.px(_CHOICES_HEIGHT) if roomy else 0), down=TOP)],
                theme.gap,
                CENTRE,
                half,
            )
        )
    return boxes.row(corners, theme.margin, TOP)


def _party(moment: TableMoment, width: int, fist_px: int) -> Box:
    """The heroes in ranks, facing their one rival."""
    theme, pairings = moment.theme, moment.round.pairings
    big, left = line_up.rival_share(theme, width)
    columns = len(pairings) if len(pairings) <= _RANK else min(_RANK, -(-len(pairings) // 2))
    longest = max(canvas.longest_word_px(theme, hero.name, Type.LABEL) for hero, _ in pairings)
    columns = max(1, min(columns, left // longest))

    def token(thrower: Thrower, side: int, size_px: int, room: int) -> Box:
        fist = boxes.over(
            _fist(moment, thrower, side, size_px), sums.total(theme, thrower, Type.STRONG), 1.1, 0
        )
        return boxes.stack([fist, line_up.name_tag(theme, thrower, room)], -theme.px(6), CENTRE, room)

    heroes = [token(hero, 0, fist_px, left // columns - theme.px(4)) for hero, _ in pairings]
    rival = token(pairings[0][1], 1, min(big, fist_px * 3 // 2), big)
    return line_up.against_one(theme, [boxes.grid(heroes, columns, theme.px(4))], [rival])


def _rows(moment: TableMoment, width: int, fist_px: int) -> Box:
    theme, pairings = moment.theme, moment.round.pairings

    def words(thrower: Thrower, room: int, align: float) -> Box:
        kind = Type.NAME if fist_px >= theme.px(56) else Type.LABEL
        marks = boxes.row([sums.total(theme, thrower, Type.STRONG), _state_tag(moment, thrower)], theme.px(4))
        name = canvas.fitted(
            theme,
            thrower.name,
            (kind, Type.LABEL),
            theme.colour_of(thrower.colour),
            room - marks.width - theme.gap,
        )
        return boxes.within(boxes.row([marks, name] if align else [name, marks], theme.gap), (room, 0), align)

    versus = canvas.text(theme, "vs", Type.SMALL, theme.colours.muted)
    room = (width - 2 * fist_px - versus.get_width() - 6 * theme.gap) // 2
    rows = [
        line_up.plate(
            theme,
            [
                _fist(moment, a, 0, fist_px),
                words(a, room, 0),
                versus,
                words(b, room, 1),
                _fist(moment, b, 1, fist_px),
            ],
        )
        for a, b in pairings
    ]
    return boxes.stack(rows, theme.px(6))


def _fist(moment: TableMoment, thrower: Thrower, side: int, size_px: int) -> Box:
    """Their face until they lock, then a seal; and during the count, a fist. None of it tells the shape."""
    theme, countdown = moment.theme, moment.round.countdown
    colour, size_wh = theme.colour_of(thrower.colour), (size_px, size_px)
    if countdown:
        fist = boxes.later(size_wh, lambda: art.hand_on_disc(Gesture.ROCK, size_px, colour, side == 1))
        pumping = 0 < moment.round.beats < len(countdown.words)
        span = (0, min(countdown.interval_s, _LONGEST_PUMP_S))
        return motion.pumped(fist, span, size_px * _PUMP_SHARE) if pumping else fist
    if thrower.name in moment.round.guesses:
        return guess(moment, thrower, side, size_px)
    if thrower.locked:
        kind = (
            Type.POSTER if size_px >= theme.px(120) else Type.BANNER if size_px >= theme.px(56) else Type.NAME
        )
        seal = boxes.later(size_wh, lambda: art.shared_disc(size_px, colour))
        return boxes.over(seal, canvas.text(theme, "?", kind, theme.colours.on_colour))
    card = moment.view.characters.get(thrower.name)
    if card and len(moment.round.pairings) > 1:
        return cards.face(theme, card, size_px)
    fist = boxes.later(
        size_wh, lambda: art.hand_on_disc(Gesture.ROCK, size_px, theme.colours.raised, side == 1)
    )
    return boxes.over(fist, boxes.later(size_wh, lambda: art.shared_disc(size_px, colour, theme.px(4))))


def guess(moment: TableMoment, thrower: Thrower, side: int, size_px: int) -> Box:
    """What an unread hand looked like, with a question mark."""
    theme, shape = moment.theme, moment.round.guesses[thrower.name]
    colours, kind = theme.colours, Type.HEADING if size_px >= theme.px(90) else Type.LABEL
    hand = art.hand_on_disc(shape, size_px, theme.colour_of(thrower.colour), side == 1)
    return boxes.over(
        hand,
        canvas.plated(
            theme, canvas.text(theme, "?", kind, colours.on_colour), colours.accent, (theme.gap, 0)
        ),
        boxes.RIGHT,
        TOP,
    )


def _state(moment: TableMoment, thrower: Thrower) -> str:
    if shape := moment.round.guesses.get(thrower.name):
        return f"{shape.title()}?"
    if thrower.locked:
        return "Locked"
    if thrower.name in moment.round.choosing:
        return "Choosing"
    return "Own camera" if thrower.name in moment.round.at_own_camera else ""


def _state_tag(moment: TableMoment, thrower: Thrower) -> Part:
    theme, state = moment.theme, _state(moment, thrower)
    return (
        canvas.badge(theme, state, theme.colour_of(thrower.colour), theme.colours.on_colour)
        if state
        else None
    )


def _chip(moment: TableMoment, thrower: Thrower, width: int) -> Box:
    theme = moment.theme
    marks = boxes.row([sums.total(theme, thrower, Type.LABEL), _state_tag(moment, thrower)], theme.px(4))
    room = width - marks.width - 3 * theme.gap
    name = canvas.text(theme, thrower.name, Type.LABEL, theme.colour_of(thrower.colour), room)
    return canvas.plated(
        theme, boxes.row([name, marks], theme.gap), theme.colours.panel, (theme.gap, theme.px(3))
    )


def _choices(moment: TableMoment, thrower: Thrower, side: int, width: int, *, big: bool) -> Box:
    theme, colours, now = moment.theme, moment.theme.colours, moment.round
    at_the_keys = thrower.input in WAYS_TO_CHOOSE or thrower is now.at_the_keys(side)
    watched = thrower.name in (*moment.seating.numbers, *now.at_own_camera)
    if thrower.locked or watched or now.under_way or not at_the_keys:
        return Box()
    choices = []
    keys = WAYS_TO_CHOOSE.get(thrower.input, moment.lock_keys[side])
    for gesture, key, label in zip(Gesture, keys, thrower.labels, strict=True):
        live = gesture in thrower.live
        cap = canvas.badge(theme, key, colours.raised, colours.text) if live else None
        icon = art.hand(gesture, theme.px(40), facing_left=side == 1) if big and live else None
        room = width - (cap.width if cap else 0) - theme.px(64 if big else 6)
        kind, ink = Type.STRONG if big and live else Type.SMALL, colours.text if live else colours.muted
        words = canvas.text(theme, label if live else f"No {label} left", kind, ink, room)
        choices.append(boxes.row([cap, icon, words], theme.px(12 if big else 5)))
    return boxes.stack(choices, theme.px(4)) if big else boxes.flow(choices, width, theme.px(10), CENTRE)
