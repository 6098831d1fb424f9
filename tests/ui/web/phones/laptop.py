"""The table's side of a test: a referee and the phones' server, on a thread that plays the window's loop."""

import queue
import threading
from concurrent.futures import Future
from contextlib import ExitStack, closing

from game.referee.countdown import NO_COUNT, Pace
from tests.game.playing import playing
from tests.ui.web.overlay.serving import PATIENCE_S, fetch
from ui.host.host import Host
from ui.web.phones.address import Where
from ui.web.phones.service import PhoneService

PARTY = ("genre western", "hero Ada 2/2/1", "hero Bo 1/2/2", "foe Ogre 1/1/2")
DUEL = (*PARTY, "conflict Ada vs Ogre")
ACTION = (
    "game diceless",
    "hero Garth premade fighter",
    "hero Mira premade fighter",
    "adventure start",
    "act Garth difficulty 3",
)


class Laptop:
    """Its clock stands still, unless `wait` moves it. A whole frame runs before each thing that it does."""

    FRAME_S = 0.01

    def __init__(self, *lines, path=None, port=0, public_url="", host="127.0.0.1", https=None):
        self.news = []
        self._work, self._opened = queue.Queue(), ExitStack()
        self._thread = threading.Thread(target=self._loop, daemon=True)
        self._step = lambda: None
        self._thread.start()
        try:
            self.do(lambda: self._open(lines, path, Where(host, port, public_url, https)))
        except BaseException:
            self.close()
            raise
        self.port, self.door = self.phones.port, self.phones.door

    def _open(self, lines, path, where):
        self.referee = self._opened.enter_context(closing(playing(*lines, path=path)))
        self.referee.pace = Pace(words=NO_COUNT)
        host = Host(self.referee, self.referee.clock)
        service = self._opened.enter_context(closing(PhoneService(host, self.news.append)))
        service.where = where
        self.phones, self._step = service.start(), host.step

    def _loop(self):
        with self._opened:
            while True:
                self._step()
                try:
                    work, future = self._work.get(timeout=self.FRAME_S)
                except queue.Empty:
                    continue
                if work is None:
                    return
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

    def do(self, work):
        self._work.put((work, future := Future()))
        return future.result(PATIENCE_S)

    def run(self, *lines):
        return [self.do(lambda line=line: self.referee.run(line)) for line in lines][-1]

    def wait(self, seconds):
        def move_the_clock():
            self.referee.clock.now_s += seconds

        self.do(move_the_clock)
        self.settle()

    def settle(self):
        """Every page has been offered its newest screen."""
        self.do(lambda: None)
        while self.do(lambda: self.phones.is_behind):
            pass

    def newest_screen(self, tab):
        """None while it has yet to be made."""

        def look():
            visit = self.door.visits.of_tab(tab)
            return visit._sent if visit and not self.phones.is_behind else None

        return self.do(look)

    def invite(self, name):
        return self.run(f"invite {name}").link.partition("#")[2]

    def ask(self, key, path, body=None, **headers):
        return fetch(self.port, path, {"Authorization": f"Bearer {key}", **headers}, body)

    def command(self, key, line):
        return self.ask(key, "/command", line.encode())

    @property
    def view(self):
        return self.do(lambda: self.referee.view)

    @property
    def round(self):
        return self.do(lambda: self.referee.round)

    @property
    def locks(self):
        return self.do(lambda: self.referee.table.locks)

    def close(self):
        self._work.put((None, None))
        self._thread.join(PATIENCE_S)
