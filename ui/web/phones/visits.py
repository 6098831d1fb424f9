"""The pages that are open. A visit outlasts its line, so a phone that comes back finds its place."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from game.core.events import Entry, Kind
from game.core.nodes import Node
from game.referee.events import LocksDropped
from game.referee.referee import Referee
from ui.web.phones.messages import NO_LINE, Line
from ui.web.phones.page_stack import PageStack

MOST_PAGES_A_KEY = 4
MOST_GUESTS = 24
KEPT_S = 60 * 60  # a phone that is away for longer comes back to its first page


@dataclass(frozen=True)
class Notice:
    text: str = ""
    bad: bool = False


@dataclass(frozen=True)
class TableNews:
    """What somebody did that concerns this page and would not show otherwise, such as an undo."""

    number: int = 0
    text: str = ""


class Visit:
    def __init__(self, referee: Referee, tab: str, line: Line, digest: str) -> None:
        self.tab, self.line = tab, line
        self.digest = digest  # of its key; a guest has none
        self.new_key = ""  # from when a guest is let in, until their page has shown that it has it
        self.resting = ""  # the digest that it had until its person left the table
        self.stack = PageStack(referee, self.tell)
        self.taps = 0
        self.notice = Notice()  # the answer to the last tap
        self.news = TableNews()
        self._heard: Sequence[Entry] = ()
        self.controls: dict[str, Node] = {}  # of the last screen made for it, by id
        self.resumed = False
        self._results = 0
        self._result_on_show: int | None = None
        self.seen_s = referee.now_s
        self._sent = b""

    def tell(self, text: str, *, bad: bool = False) -> None:
        self.notice = Notice(text, bad)

    def hear(self, entries: Sequence[Entry], about: Set[str], *, moved: bool) -> None:
        """`entries` are the latest that its viewer may know of. Two undos may read alike.

        `about` names the viewer's characters, unless this was the viewer's own doing.
        """
        if moved or entries != self._heard:
            self._heard = entries
            if told := [each.text for each in entries if _is_news(each, about)]:
                self.news = TableNews(self.news.number + 1, " ".join(told))

    def count_results(self, on_show: int | None) -> int:
        """How many of its own results it has been shown. `on_show` numbers the present one, if any."""
        if on_show not in (None, self._result_on_show):
            self._results += 1
        self._result_on_show = on_show
        return self._results

    def show(self, screen: bytes) -> None:
        """Nothing goes if nothing has changed, since even a message would tell of a secret step."""
        if screen != self._sent:
            self._sent = screen
            self.line.send(screen)

    def resume(self, line: Line) -> None:
        self.give_way()
        self.line, self.resumed, self._sent = line, True, b""

    def give_way(self) -> None:
        """Its page is told not to come back by itself, or two would take turns for ever."""
        self.line.send(b'{"replaced":true}')

    def look_for_another_key(self) -> None:
        """Its page connects again, and offers all the keys that it has."""
        self.line.send(b'{"again":true}')
        self.line = NO_LINE


def _is_news(entry: Entry, about: Set[str]) -> bool:
    done_to_them = entry.kind is Kind.ASIDE and any(entry.facts.get("name") == each for each in about)
    return done_to_them or entry.kind is Kind.MOVE or entry.what == LocksDropped.what()


class Visits:
    def __init__(self) -> None:
        self._by_tab: dict[str, Visit] = {}

    def __iter__(self) -> Iterator[Visit]:
        return iter(list(self._by_tab.values()))

    def __contains__(self, visit: Visit) -> bool:
        return self._by_tab.get(visit.tab) is visit

    def of_tab(self, tab: str) -> Visit | None:
        return self._by_tab.get(tab)

    def on(self, line: Line) -> Visit | None:
        return next((visit for visit in self if visit.line is line), None)

    def add(self, visit: Visit) -> None:
        """Past the limit, one that has gone makes room; or else the oldest."""
        if same_tab := self._by_tab.pop(visit.tab, None):
            same_tab.give_way()
        alike = sorted((each for each in self if each.digest == visit.digest), key=lambda v: v.line.is_open)
        for each in alike[: 1 - (MOST_PAGES_A_KEY if visit.digest else MOST_GUESTS)]:
            self._by_tab.pop(each.tab).give_way()
        self._by_tab[visit.tab] = visit

    def forget_the_gone(self, now_s: float) -> None:
        for visit in self:
            if visit.line.is_open:
                visit.seen_s = now_s
            elif now_s - visit.seen_s > KEPT_S:
                del self._by_tab[visit.tab]
