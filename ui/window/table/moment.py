"""Everything that the table draws, as one value, and the nodes that stand for it.

The table is laid out again only when the moment differs.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from game.core.nodes import Node, Role, note
from game.core.prose import card_text, result_text, sentence
from game.core.view import SIDES, Card, PairReport, Report, Result, View
from game.referee.round_phases import RoundView
from ui.host.seating import Seating
from ui.window.drawing.theme import Theme
from vision.core.calls import RgbImage

# On one side. These many one-line cards fit at 720p; past that, the last line counts the rest.
_MOST_CARDS, _MOST_FOES_AT_LARGE_TEXT = 12, 8
_MOST_LINES = 3  # of the story's
_LONGEST_NEVER_CUT = 60  # characters; about one line at the largest text


@dataclass(frozen=True)
class Bench:
    """One side's cards."""

    cards: tuple[Card, ...]
    more: Node | None  # for those that there is no room for


@dataclass(frozen=True)
class TableMoment:
    theme: Theme
    view: View
    round: RoundView
    seating: Seating
    revealing: bool
    seen: frozenset[str]  # whose hand is in their seat
    lock_keys: tuple[tuple[str, ...], ...]  # per side, the labels of its three keys
    evidence: dict[str, RgbImage]
    mirror: bool
    duel: int  # the one that the correction keys act on
    fresh_scene: bool  # nothing has been thrown since the story last moved on
    caption: Node
    notice: Node

    @property
    def idle(self) -> bool:
        return not (self.round.pairings or self.revealing)

    @property
    def scene_leads(self) -> bool:
        """Between an adventure's contests, once the last one's verdict is old news."""
        told = self.view.story and (self.fresh_scene or not self.view.verdict)
        return bool(self.idle and (told or self.view.ending))

    @property
    def handout(self) -> str:
        """It has the whole window, except during a count."""
        return "" if self.round.under_way else self.view.handout or ""

    @property
    def report(self) -> Report | None:
        """Of the reveal on show, or of a contest that ended without one."""
        return self.view.result if self.revealing or (self.idle and not self.scene_leads) else None

    @property
    def pairs(self) -> list[tuple[Result, PairReport]]:
        return list(zip(self.results, self.report.pairs if self.report else (), strict=False))

    @cached_property
    def fell(self) -> frozenset[str]:
        return frozenset(name for result in self.results for name in result.fell)

    @property
    def results(self) -> tuple[Result, ...]:
        return self.view.reveal if self.revealing else ()

    @cached_property
    def throwing(self) -> frozenset[str]:
        """Those in the throw on show, or else in the one that is due."""
        pairs = [result.sides for result in self.results] or self.round.pairings
        return frozenset(side.name for pair in pairs for side in pair)

    @cached_property
    def benches(self) -> tuple[Bench, ...]:
        no_room = self.scene_leads and self.theme.large_text
        return tuple(map(self._bench, ((), ()) if no_room else self.view.on_stage))

    def _bench(self, names: tuple[str, ...]) -> Bench:
        cards = [self.view.characters[name] for name in names if name in self.view.characters]
        foes = self.theme.large_text and not any(card.hero for card in cards)
        most = _MOST_FOES_AT_LARGE_TEXT if foes else _MOST_CARDS
        if len(cards) <= most:
            return Bench(tuple(cards), None)
        by_interest = sorted(cards, key=lambda card: (card.name not in self.throwing | self.fell, card.out))
        rest = by_interest[most - 1 :]
        more = Node(
            Role.BUTTON, f"{len(rest)} more", ", ".join(card.name for card in rest), subject=tuple(rest)
        )
        return Bench(tuple(card for card in cards if card not in rest), more)

    @property
    def headline(self) -> Node:
        """The biggest words on the screen."""
        now = self.round
        if self.scene_leads:
            return note(
                self.view.ending.title
                if self.view.ending
                else self.view.story.scene
                if self.view.story
                else ""
            )
        if self.revealing or self.idle:
            told = (self.report.headline, self.report.detail) if self.report else ()
            return note(" ".join(map(sentence, told)).strip())
        if now.countdown:
            return note(now.countdown.words[now.beats - 1] if now.beats else "Ready")
        first, second = now.pairings[0]
        if len(now.pairings) == 1:
            return note(f"{first.name} vs {second.name}")
        return note(f"All against {second.name}" if now.pairings[1][1] == second else "All at once")

    @property
    def throwers(self) -> Node:
        """Who is to throw, and who has locked."""
        due = [] if self.revealing else self.round.throwers
        states = (f"{each.name}{', locked' if each.locked else ''}" for each in dict.fromkeys(due))
        return note(f"To throw: {'; '.join(states)}." if due else "")

    @property
    def title(self) -> Node:
        if self.handout:
            return note(self.view.handout_title or "A picture")
        return note(self.view.title or "Throwdown")

    @property
    def story(self) -> Node:
        """What the GM reads out. It makes way for the throws."""
        story = self.view.ending or self.view.story
        due = self.scene_leads or (self.fresh_scene and not (self.revealing or self.round.under_way))
        return passage(" ".join(story.text.split()) if story and due else "")

    @property
    def tip(self) -> Node:
        return passage(self.view.story.tip if self.view.story and not self.round.under_way else "")

    @property
    def stakes(self) -> Node:
        return note(f"At stake: {self.view.stakes}" if self.view.stakes and not self.scene_leads else "")

    @property
    def lines(self) -> Node:
        """The newest that were added to the story."""
        newest = (
            () if self.round.under_way else self.view.lines[-(1 if self.theme.large_text else _MOST_LINES) :]
        )
        return passage(
            "\n".join(f"{each.speaker}: {each.text}" if each.speaker else each.text for each in newest)
        )

    @property
    def describer(self) -> Node:
        if not (self.revealing and self.report):
            return note("")
        return note(self.view.describer.text if self.view.describer else self.report.narration)

    def notes(self) -> list[Node]:
        if self.handout:
            return [self.title, *([self.notice] if self.notice.role is Role.ALERT else [])]
        above = (self.title, self.stakes, self.headline, self.throwers, self.story)
        told = (*above, self.lines, self.describer, self.tip, self.notice, self.caption)
        return [node for node in told if node.name]

    def card_nodes(self) -> list[Node]:
        """The throws on show, and each side's characters."""
        sides = (
            Node(
                Role.GROUP, side.title(), children=(*map(card_node, bench.cards), *filter(None, [bench.more]))
            )
            for side, bench in zip(SIDES, self.benches, strict=True)
            if bench.cards
        )
        return [] if self.handout else [*(result_node(*pair) for pair in self.pairs), *sides]


def passage(text: str, *, bad: bool = False) -> Node:
    """A note that may have to be cut short. A long one stands for its own text, which a click then opens."""
    return replace(note(text, bad=bad), subject=text if len(text) > _LONGEST_NEVER_CUT and not bad else None)


def card_node(card: Card) -> Node:
    return Node(Role.CARD, card.name, card_text(card), subject=card)


def result_node(result: Result, told: PairReport) -> Node:
    return Node(Role.CARD, told.outcome, result_text(result), subject=result)
