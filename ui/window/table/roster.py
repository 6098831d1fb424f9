"""Everyone's cards: down a side in a contest, across the table between contests, in lines at large text.

Cards get smaller until all of them fit, starting with those who are out.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.core.view import Card, Tone
from ui.window.drawing import boxes, canvas
from ui.window.drawing.boxes import CENTRE, Box
from ui.window.drawing.cards import Size, card_box
from ui.window.drawing.theme import Type
from ui.window.table.moment import Bench, TableMoment, card_node

# For those who are standing, and for those who are out.
_SIZES = (
    (Size.POSTER, Size.POSTER),
    (Size.WHOLE, Size.WHOLE),
    (Size.WHOLE, Size.LINE),
    (Size.TRAITS, Size.BRIEF),
    (Size.BRIEF, Size.BRIEF),
    (Size.BRIEF, Size.LINE),
    (Size.LINE, Size.LINE),
)
# The least and the most, between contests.
_WIDTHS, _POSTER_WIDTHS = (240, 300), (200, 268)
_SHEET_WIDTHS = {Size.POSTER: (290, 410), Size.WHOLE: (290, 410), Size.TRAITS: (240, 410)}
_MOST_IN_ONE_ROW = 4  # of heroes and foes together


def column(moment: TableMoment, bench: Bench, room_wh: tuple[int, int]) -> Box:
    def arrangements() -> Iterator[Box]:
        for sizes in _SIZES[len(bench.cards) > 1 :]:
            gap = moment.theme.px(4 if sizes[0] is Size.LINE else 7)
            yield boxes.stack(_cards(moment, bench, room_wh[0], sizes), gap)

    return boxes.first_to_fit(arrangements(), room_wh)


def gallery(moment: TableMoment, room_wh: tuple[int, int]) -> Box:
    """The heroes above the foes. The heroes' cards are the last to get smaller."""
    theme, benches = moment.theme, _heroes_first(moment)

    def arrangements() -> Iterator[Box]:
        for number, sizes in enumerate(_SIZES[:-2] if theme.large_text else _SIZES):
            for theirs in (*_SIZES[number:-1:2], _SIZES[-1]) if benches[1:] else [sizes]:
                parts = [
                    _grid(moment, each, room_wh[0], size)
                    for each, size in zip(benches, (sizes, theirs), strict=False)
                ]
                yield boxes.stack(parts, theme.margin, CENTRE)

    return boxes.first_to_fit(arrangements(), room_wh)


def lines(moment: TableMoment, width: int) -> Box:
    """The sides are kept apart, unless that would cost a line."""
    theme = moment.theme
    few = sum(len(bench.cards) for bench in moment.benches) <= _MOST_IN_ONE_ROW
    size = Size.LINE if few and theme.large_text else Size.FIGURES
    sides = [_cards(moment, bench, width, (size, size)) for bench in moment.benches]
    left, right = (boxes.flow(side, width, theme.px(6), CENTRE, theme.px(4)) for side in sides)
    if left.width + right.width + theme.margin <= width:
        return boxes.spread(left, right, width, theme.margin)
    apart = boxes.stack([left, right], theme.px(4), CENTRE, width)
    run_on = boxes.flow([*sides[0], *sides[1]], width, theme.px(6), CENTRE, theme.px(4))
    return min(apart, run_on, key=lambda box: box.height)


def _heroes_first(moment: TableMoment) -> list[Bench]:
    first, second = sorted(moment.benches, key=lambda bench: not any(card.hero for card in bench.cards))
    cards = first.cards + second.cards
    as_one = len(cards) <= _MOST_IN_ONE_ROW or all(card.hero for card in cards)
    return [Bench(cards, None)] if as_one and not (first.more or second.more) else [first, second]


def _grid(moment: TableMoment, bench: Bench, width: int, sizes: Sequence[Size]) -> Box:
    theme, count = moment.theme, len(bench.cards) + bool(bench.more)
    if not count:
        return Box()
    widths = _POSTER_WIDTHS if sizes[0] is Size.POSTER else _WIDTHS
    if any(card.rows for card in bench.cards):
        widths = _SHEET_WIDTHS.get(sizes[0], widths)
    narrowest, widest = (theme.px(each * theme.text_scale) for each in widths)
    rows = -(-count // max(1, (width + theme.gap) // (narrowest + theme.gap)))
    columns = -(-count // rows)
    each = min((width + theme.gap) // columns - theme.gap, widest)
    return boxes.grid(_cards(moment, bench, each, sizes), columns, theme.gap)


def _cards(moment: TableMoment, bench: Bench, width: int, sizes: Sequence[Size]) -> list[Box]:
    theme = moment.theme
    cards = [
        card_box(
            theme,
            card if moment.revealing else _at_rest(card),
            width,
            sizes[card.out and card.name not in moment.fell],
            lit=moment.idle or card.name in moment.throwing,
            fell=card.name in moment.fell,
            grave=any(card.name in each.fell and told.tone is Tone.GRAVE for each, told in moment.pairs),
        ).showing(card_node(card))
        for card in bench.cards
    ]
    if bench.more:
        words = canvas.text(theme, bench.more.name, Type.LABEL)
        words_wh = (0 if theme.large_text else width - 2 * theme.gap, 0)
        more = canvas.plated(
            theme, boxes.within(words, words_wh), theme.colours.raised, (theme.gap, theme.px(4))
        )
        cards.append(more.showing(bench.more))
    return cards


def _at_rest(card: Card) -> Card:
    """What the last throw cost is marked only while that throw is on show."""
    meters = tuple(replace(meter, lost=0) for meter in card.meters)
    return replace(card, meters=meters, crowd=card.crowd and replace(card.crowd, lost=0))
