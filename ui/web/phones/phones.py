"""The phones as the table's thread sees them. No call here waits for the network or for a phone."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

import msgspec

from game.core.errors import Refusal
from game.core.events import Kind
from game.core.intents import Actor, Intent
from game.referee.referee import Referee
from game.referee.reply import Reply
from game.text import parser
from ui.web.answers import Rejected
from ui.web.inbox import Inbox
from ui.web.phones.address import Where
from ui.web.phones.connections import Connections
from ui.web.phones.desk import BAD_KEY, FrontDesk
from ui.web.phones.door import Door
from ui.web.phones.extension import Extension
from ui.web.phones.guard import Guard
from ui.web.phones.keys import digest_of
from ui.web.phones.messages import Hello, Line, Message, Tap
from ui.web.phones.routes import application
from ui.web.phones.screen import lay_out, screen
from ui.web.phones.visits import Visit
from ui.web.phones.wire import Stamps
from ui.web.serving import ServerThread

OUTDATED = "The table had moved on, so that did nothing. Look again."
_BACK, _HOME = "back", "home"  # controls that every page has
_BUDGET_S = 0.004  # for making screens: a quarter of a frame. The rest wait for the next


class Phones:
    def __init__(
        self,
        referee: Referee,
        where: Where,
        announce: Callable[[str], None],
        theme: Callable[[], str],
        extensions: Sequence[Extension] = (),
    ) -> None:
        """Start serving, or raise a Refusal. `announce` tells the table of a guest."""
        with ExitStack() as unless_it_starts:
            connections = unless_it_starts.enter_context(closing(Connections(where)))
            self.door = Door(referee, connections.reach, announce)
            unless_it_starts.pop_all()
        self.port, self._extensions = connections.reach.port, tuple(extensions)
        self._referee, self._announce, self._theme = referee, announce, theme
        self._stale: dict[Visit, None] = {}  # in the order that they are to be served
        self._looked_at: object = None
        self._turning_points = 0
        self._tapping: Visit | None = None
        self._heard_up_to = referee.revision
        self._table_goes_first = False
        self._game = referee.view.game
        self._inbox = Inbox()
        guard = Guard(self.door.origins)
        app = application(FrontDesk(guard, connections, self._inbox, self), self._extensions)
        chores = [guard.sweep_forever, connections.sweep_forever]
        self._server = ServerThread(connections.listener, app, chores, accept=connections.accept)
        referee.listeners.append(self._hear)
        self._door_before, referee.door = referee.door, self.door.carry_out

    @property
    def is_behind(self) -> bool:
        """Some page has yet to be sent its newest screen."""
        return bool(self._stale)

    def pump(self) -> None:
        """Carry out what came from the phones, and bring them up to date. Call it every frame."""
        referee, door = self._referee, self.door
        self._inbox.carry_out(referee)
        door.watch_the_tunnel()
        door.visits.forget_the_gone(referee.now_s)
        self._mark_the_stale()
        if self._table_goes_first:  # the window draws a reveal before the next pump
            self._table_goes_first = False
            return
        until_s = time.perf_counter() + _BUDGET_S
        while self._stale:
            visit = next(iter(self._stale))
            del self._stale[visit]
            if visit.line.is_open and visit in door.visits:
                made = screen(door, visit, self._moment(), self._theme(), self._extensions)
                visit.show(msgspec.json.encode(made))
            if time.perf_counter() > until_s:
                return

    def close(self) -> None:
        if self._hear in self._referee.listeners:
            self._referee.listeners.remove(self._hear)
            self._referee.door = self._door_before
        self.door.tunnel.stop()
        self._server.close()

    # What the routes ask for, through the inbox.

    def viewer(self, digest: str) -> Actor:
        if not self.door.holder(digest):  # it was ended while the request waited
            raise Rejected(401, BAD_KEY)
        return self.door.actor(digest)

    def run(self, digest: str, wish: str | Intent) -> Reply:
        referee, actor = self._referee, self.viewer(digest)
        if isinstance(wish, str):
            self.door.note_use_of(digest)
        reply = parser.run(referee, actor, wish) if isinstance(wish, str) else referee.submit(actor, wish)
        return replace(reply, view=referee.view_for(actor), notice=reply.notice if actor.gm else "")

    def picture(self, picture_id: str) -> bytes | None:
        return self._referee.picture(picture_id) if self._referee.may_fetch(picture_id) else None

    def receive(self, line: Line, message: Message) -> None:
        visit = self._greet(line, message) if isinstance(message, Hello) else self.door.visits.on(line)
        if visit is None:
            raise Refusal("Another page has taken this one's place.")
        if isinstance(message, Tap) and message.number == visit.taps:  # or else it is a resend
            self._tap(visit, message)
        self._stale = {visit: None} | self._stale

    def _greet(self, line: Line, hello: Hello) -> Visit:
        door = self.door
        digest = next(filter(door.holder, map(digest_of, hello.keys)), "")
        door.note_use_of(digest)
        visit = door.visits.of_tab(hello.tab)
        if visit and (visit.digest == digest or (visit.new_key and not digest)):
            visit.resume(line)
            visit.new_key = "" if digest else visit.new_key
        else:
            door.visits.add(visit := Visit(self._referee, hello.tab, line, digest))
            visit.hear(self._referee.news(door.actor(digest)), frozenset(), moved=False)
        if hello.code and not (visit.digest or door.lobby.has(visit)):
            try:
                door.lobby.enter(visit, hello.code, self._referee.now_s)
            except Refusal as refusal:
                visit.tell(str(refusal), bad=True)
        return visit

    def _tap(self, visit: Visit, tap: Tap) -> None:
        self._mark_the_stale()
        if visit in self._stale:
            lay_out(self.door, visit, self._moment())  # for its controls as they are now
        visit.taps += 1
        visit.tell("")
        if tap.control == _BACK:
            visit.stack.back()
        elif tap.control == _HOME:
            visit.stack.close()
        elif control := visit.controls.get(tap.control):
            self._tapping = visit
            try:
                visit.stack.press(self.door.actor(visit.digest), control, tap.text)
            except Refusal as refusal:
                visit.tell(str(refusal), bad=True)
            finally:
                self._tapping = None
        else:
            visit.tell(OUTDATED, bad=True)

    def _mark_the_stale(self) -> None:
        referee, now = self._referee, self._referee.round
        of_the_round = replace(now, readiness=0)  # which changes at every frame, and is on no page
        looked_at = (of_the_round, referee.revision, referee.view, self.door.state, self._theme())
        if (looked_at, extras := [each.state() for each in self._extensions]) != self._looked_at:
            self._looked_at = looked_at, extras
            self._stale |= dict.fromkeys(self.door.visits)

    def _moment(self) -> Stamps:
        throw = f"{self._referee.view.throws}.{self._turning_points}"
        return Stamps(throw, f"{throw}.{self._referee.info.steps}")

    def _hear(self, reply: Reply) -> None:
        self._table_goes_first |= reply.has(Kind.REVEAL)
        if any(reply.has(kind) for kind in (Kind.REVEAL, Kind.CONTEST, Kind.VERDICT, Kind.MOVE)):
            self._turning_points += 1
            for visit in self.door.visits:
                visit.stack.throw_is_over()
        if reply.has(Kind.FAULT):  # it may name a file of the laptop's
            for visit in self.door.visits:
                if self.door.is_gm(visit.digest):
                    visit.tell(reply.text, bad=True)
                    self._stale[visit] = None
        if self._game != reply.view.game:
            self._game = reply.view.game
            self._turning_points += 1
            for visit in self.door.visits:
                visit.stack.close()
        if self._heard_up_to != self._referee.revision:
            self._heard_up_to = self._referee.revision
            self._follow(moved=reply.has(Kind.MOVE))

    def _follow(self, *, moved: bool) -> None:
        try:
            self.door.follow()
        except Refusal as refusal:
            self._announce(str(refusal))
        for visit in self.door.visits:
            if visit.digest:
                viewer = self.door.actor(visit.digest)
                about = frozenset() if visit is self._tapping else viewer.characters
                visit.hear(self._referee.news(viewer), about, moved=moved)
