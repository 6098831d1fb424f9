"""The places that one page has open, and what a tap on one of their controls does."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from msgspec import structs

from game.core.errors import Overrulable, Refusal
from game.core.intents import Actor
from game.core.nodes import Action, Ask, Do, Node, Open, Place, Role, Run, Then, button, menu
from game.core.words import printable
from game.referee.intents import ReadLog
from game.referee.referee import Referee
from game.referee.reply import Reply

_MOST_OPEN = 30  # two pages may lead to each other for ever
_MOST_NOTICE_CHARS = 140  # a longer answer gets a page


@dataclass(frozen=True)
class Invitation:
    """The subject of a node that shows a link, and its QR code."""

    link: str


@dataclass(frozen=True)
class _OpenPage:
    place: Place
    question: bool = False  # it closes once it is answered
    for_this_throw: bool = False  # a bid left open must not land on the next


class PageStack:
    def __init__(self, referee: Referee, tell: Callable[[str], None]) -> None:
        self._referee, self._tell = referee, tell
        self._pages: list[_OpenPage] = []

    @property
    def depth(self) -> int:
        return len(self._pages)

    def page(self, viewer: Actor) -> Node | None:
        """The one in front, if any is open."""
        while self._pages:
            if (page := self._referee.page(viewer, partial(_if_still_there, self._pages[-1].place))) != _GONE:
                return page
            self.back()
        return None

    def back(self) -> None:
        del self._pages[-1:]

    def close(self) -> None:
        self._pages.clear()

    def throw_is_over(self) -> None:
        self._pages = [each for each in self._pages if not each.for_this_throw]

    def press(self, actor: Actor, control: Node, text: str) -> None:
        """Raises a Refusal, and then a question stays open."""
        if isinstance(control.action, Ask) and control.role is Role.FIELD:
            self._perform(actor, control.action.answer(printable(text).strip()))
        elif control.action:
            self._perform(actor, control.action)

    def _perform(self, actor: Actor, action: Action) -> None:
        reply = None
        if isinstance(action, Run):
            try:
                reply = self._referee.submit(actor, action.intent)
            except Overrulable as refusal:
                if not actor.gm or action.intent.overrule:
                    raise
                self._open(_OpenPage(partial(_overruling, action, str(refusal)), question=True))
                return
        elif isinstance(action, Do):
            action.effect()
        while self._pages and self._pages[-1].question and action is not _LEAVE_IT:
            self.back()
        self._go_on(action)
        if reply:
            self._show(reply, newest_last=isinstance(action, Run) and isinstance(action.intent, ReadLog))

    def _go_on(self, action: Action) -> None:
        match action:
            case Open(place):
                if action.instead:
                    self.back()
                self._open(_OpenPage(place))
            case Ask():
                self._open(_OpenPage(partial(_asking, action), question=True, for_this_throw=action.secret))
            case Run(then=Then.CLOSE) | Do(then=Then.CLOSE):
                self.close()
            case Run(then=Then.BACK) | Do(then=Then.BACK):
                self.back()
            case Run(then=place) if not isinstance(place, Then):
                self.back()
                self._open(_OpenPage(place))

    def _open(self, page: _OpenPage) -> None:
        self._pages = [*self._pages, page][-_MOST_OPEN:]

    def _show(self, reply: Reply, *, newest_last: bool) -> None:
        """What has events shows in the view, and on the table."""
        if reply.link:
            invitation = Node(Role.NOTE, reply.text, subject=Invitation(reply.link))
            self._open(_OpenPage(lambda state: Node(Role.PAGE, "Invitation", children=(invitation,))))
        elif not reply.events and ("\n" in reply.text or len(reply.text) > _MOST_NOTICE_CHARS):
            *earlier, last = (Node(Role.LINE, "", line) for line in reply.text.splitlines())
            lines = (*earlier, replace(last, focused=newest_last))
            self._open(_OpenPage(lambda state: Node(Role.PAGE, "", children=lines)))
        elif not reply.events:
            self._tell(reply.text)


_LEAVE_IT: Action = Do(then=Then.BACK)  # it goes back to the question that was refused
_GONE = Node(Role.ALERT, "")


def _if_still_there(place: Place, state: object) -> Node:
    try:
        return place(state)
    except (LookupError, Refusal):  # an undo can take away the character that a page is about
        return _GONE


def field(ask: Ask) -> Node:
    """A question that is answered where it stands."""
    return Node(Role.FIELD, ask.question, ask.initial, ask)


def _asking(ask: Ask, state: object) -> Node:
    return Node(Role.PAGE, "", children=(field(ask),))


def _overruling(refused: Run, why: str, state: object) -> Node:
    overrule = replace(refused, intent=structs.replace(refused.intent, overrule=True))
    return menu("Refused", (button("Leave it", _LEAVE_IT), button("The GM overrules it", overrule)), [why])
