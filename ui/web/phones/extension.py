"""How a feature with routes or a script of its own, such as a browser's camera, joins the phones' server."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from game.core.intents import Actor, Intent
from game.referee.referee import Referee
from ui.web.phones.allowance import Rate

if TYPE_CHECKING:  # slow to import, and a game without phones does without it
    from aiohttp import web

T = TypeVar("T")


class Caller(Protocol):
    """Whoever sent a request with a good key. Each call waits for the referee's thread."""

    async def actor(self) -> Actor: ...

    async def ask(self, question: Callable[[Referee, Actor], T]) -> T: ...

    async def run(self, intent: Intent) -> "web.Response":
        """Submit it as theirs, and answer as `POST /command` does."""


class Desk(Protocol):
    """What a route may use, on the server's thread. A Refusal that it lets out becomes the answer."""

    def caller(self, request: "web.Request") -> Caller:
        """Refuses a request whose key is not good."""

    async def body(self, request: "web.Request", most_bytes: int, too_long: str, wait_s: float) -> bytes: ...

    async def decode(self, work: Callable[[bytes], T], data: bytes) -> T:
        """Heavy work, off the server's thread and one piece at a time."""


class Extension:
    name: str  # it has every address under /NAME/
    # Its scripts and styles are served there with no key, and an index.html as /NAME/ itself. The phones'
    # page calls `start(slot)` in a main.js, which returns a function to be called with each screen.
    folder: Path | None = None
    rate = Rate(60, 10)  # for each key, apart from its taps

    @cached_property
    def has_script(self) -> bool:
        return bool(self.folder and (self.folder / "main.js").is_file())

    def routes(self, desk: Desk) -> "Iterable[web.RouteDef]":
        return ()

    def for_page(self, referee: Referee, viewer: Actor) -> object:
        """What this viewer's page gets as `screen.extras[name]`, or None for nothing."""
        return None

    def state(self) -> object:
        """Asked every frame. Screens are made again when it differs, as when the view or the round does."""
        return None
