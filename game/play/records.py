"""Keeps the record of each contest, from the events and results of the steps that make it."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.contests import Close, Conclusion, Contest, Entrant, Exchange
from game.core.events import Audience, Closing, Event, Kind, Opening, Resuming, Who, Withheld
from game.core.phrasing import worded
from game.core.prose import listed, sentence
from game.core.view import GM, Result, Tone
from game.kit.ruleset import Ruling
from game.play.table import Table

_MOST_OPEN = 12


class Recorded(Event, frozen=True):
    kind = Kind.RECORD
    audience = Audience.TABLE
    contest: Contest
    names: tuple[Who, ...]


class Recorder:
    """Follows one step. `table` has the step's new state, and the records as they were before it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._open = [each for each in table.contests if not each.conclusion]
        self._ended = [each for each in table.contests if each.conclusion]
        self.finished: list[Recorded] = []
        self.stakes = table.lore.stakes  # until a contest begins, and takes them

    @property
    def contests(self) -> tuple[Contest, ...]:
        return (*self._open[-_MOST_OPEN:], *self._ended[-1:])

    def follow(self, events: Sequence[object], results: Sequence[Result], ruled: Ruling | None) -> None:
        """The throws belong to the contest that is present when the first one closes."""
        if ruled:
            self._rule(ruled)
        for event in (each.instead if isinstance(each, Withheld) else each for each in events):
            match event:
                case Opening():
                    self._begin(event.key, self._worded(event), event.sides)
                case Resuming() if contest := self._take(event.key):
                    self._open, self._ended = [*self._open, contest], []
                case Closing():
                    self._throw(results)
                    results = ()
                    self._close(event.key, event)
        self._throw(results)

    def _begin(self, key: str, opening: str, sides: Sequence[Sequence[str]]) -> None:
        self._close(key, Closing(how=Close.BROKEN_OFF))
        first, second = (tuple(map(self._entrant, side)) for side in sides)
        contest = Contest(self._table.game, key, opening, (first, second), self.stakes)
        self._open, self._ended, self.stakes = [*self._open, contest], [], ""

    def _throw(self, results: Sequence[Result]) -> None:
        if not (results := [each for each in results if not each.void]):
            return
        pairs = [(each.sides[0].name, each.sides[1].name) for each in results]
        sides = [list(dict.fromkeys(side)) for side in zip(*pairs, strict=True)]
        if not (contest := self._take(None)):  # it began before records were kept
            self._begin("", f"{listed(sides[0])} against {listed(sides[1])}.", sides)
            contest = self._open.pop()
        known = {each.id for each in contest.entrants}
        first, second = (
            (*were, *(each for each in map(self._entrant, names) if each.id and each.id not in known))
            for were, names in zip(contest.sides, sides, strict=True)
        )
        latest = {each.names[0]: each for each in contest.exchanges}
        for names, each in zip(pairs, results, strict=True):
            latest[names[0]] = Exchange(names, each.winner, each.outcome or each.headline, each.tone)
        contest = replace(
            contest, sides=(first, second), throws=contest.throws + 1, exchanges=(*latest.values(),)
        )
        self._open, self._ended = [*self._open, contest], []

    def _rule(self, ruled: Ruling) -> None:
        if contest := self._take(None):
            winner = {Tone.GOOD: 0, Tone.BAD: 1}.get(ruled.tone)
            amended = Exchange(ruled.names, winner, ruled.outcome, ruled.tone)
            exchanges = tuple(amended if each.names == ruled.names else each for each in contest.exchanges)
            self._open.append(replace(contest, exchanges=exchanges))

    def _close(self, key: str, event: Closing) -> None:
        # A contest that began before records were kept has no key.
        if not (contest := self._take(key) or (self._take("") if event.phrase else None)):
            return
        how = Close.CALLED_OFF if event.how is Close.BROKEN_OFF and not contest.throws else event.how
        conclusion = Conclusion(how, self._worded(event), event.tone, event.winners)
        if how is Close.DECIDED and not conclusion.text:
            conclusion = _by_its_throws(contest.exchanges)
        self._ended = [ended := replace(contest, conclusion=conclusion)]
        self.finished.append(Recorded(ended, tuple(self._table.name_of(each.id) for each in ended.entrants)))

    def _take(self, key: str | None) -> Contest | None:
        """Takes out this game's open contest with that key, or with no key its present one."""
        for contest in self._open[::-1]:
            if contest.game == self._table.game and key in (None, contest.key):
                self._open.remove(contest)
                return contest
        return None

    def _entrant(self, name: str) -> Entrant:
        table = self._table
        card = table.scene.characters.get(name) if name != GM else None
        return Entrant(name, table.id_of(name), card.hero, card.plural) if card else Entrant(name)

    def _worded(self, event: Event) -> str:
        return worded(event, [name for name, card in self._table.scene.characters.items() if card.plural])


def _by_its_throws(exchanges: Sequence[Exchange]) -> Conclusion:
    tones = [each.tone for each in exchanges]
    lead = tones.count(Tone.GOOD) - tones.count(Tone.BAD) - tones.count(Tone.GRAVE)
    return Conclusion(
        Close.DECIDED,
        " ".join(dict.fromkeys(sentence(each.outcome) for each in exchanges)),
        Tone.GOOD if lead > 0 else Tone.BAD if lead < 0 else Tone.EVEN,
        tuple(dict.fromkeys(each.names[each.winner] for each in exchanges if each.winner is not None)),
    )
