"""The overlay as the game's thread sees it. No call here waits for the network or for a viewer."""

from msgspec.structs import replace

from game.referee.referee import Referee
from game.referee.reply import Reply
from ui.host.home import home
from ui.web.inbox import Inbox
from ui.web.overlay import broadcast as broadcasts
from ui.web.overlay import folder
from ui.web.overlay.broadcast import Broadcast
from ui.web.overlay.server import Server
from ui.web.serving import listen
from vision.core.calls import RgbImage


class Overlay:
    def __init__(self, referee: Referee, port: int) -> None:
        """Start serving, or raise a Refusal. Port 0 takes any free port."""
        self.folder = home().absolute() / "overlay"
        listener = listen("127.0.0.1", port, "The overlay is off", "--port")
        self.port: int = listener.getsockname()[1]
        origin = f"http://127.0.0.1:{self.port}"
        self.address, self.setup_address = f"{origin}/overlay", f"{origin}/setup"
        try:
            token = folder.keep_token(self.folder)
            self.links_file = folder.write_links(self.folder, origin, token)
            self.local_page = folder.write_local_page(self.folder, origin)
        except BaseException:
            listener.close()
            raise
        self._referee = referee
        self._broadcast = replace(broadcasts.at_rest(referee), hidden=folder.was_hidden(self.folder))
        self._inbox = Inbox()
        self._server = Server(listener, token, self._broadcast, self._inbox, self.folder / "text", self.hide)
        referee.listeners.append(self._hear)

    def pump(self) -> None:
        """Carry out the commands that came over HTTP. Call it every frame."""
        self._inbox.carry_out(self._referee)

    @property
    def hidden(self) -> bool:
        return self._broadcast.hidden

    def hide(self, hidden: bool | None = None) -> str:
        """None turns it the other way. It is no step of the game, but it lasts through a restart."""
        self._publish(replace(self._broadcast, hidden=not self.hidden if hidden is None else hidden))
        folder.keep_hidden(self.folder, self.hidden)
        return "The overlay is hidden." if self.hidden else "The overlay is showing."

    @property
    def feed_on(self) -> bool:
        return self._broadcast.feed_on

    @feed_on.setter
    def feed_on(self, on: bool) -> None:
        self._publish(replace(self._broadcast, feed_on=on, hands=self._broadcast.hands if on else {}))

    @property
    def feed_watched(self) -> bool:
        """Whether a picture offered now would be seen, for callers to whom making one is costly."""
        return self.feed_on and self._server.feed.watched

    @property
    def full_feed_watched(self) -> bool:
        return self.feed_on and self._server.full_feed.watched

    def offer_picture(self, picture: RgbImage) -> None:
        if self.feed_watched:
            self._server.offer(self._server.feed, picture)

    def offer_jpeg(self, jpeg: bytes) -> None:
        """A frame at the camera's own size."""
        self._server.offer(self._server.full_feed, jpeg)

    def show_hands(self, hands: dict[str, RgbImage]) -> None:
        """The freeze-frames of the reveal on show. They are camera pictures, so they need the feed on."""
        if (wanted := hands if self.feed_on else {}) != self._broadcast.hands:
            self._publish(replace(self._broadcast, hands=wanted))

    def close(self) -> None:
        if self._hear in self._referee.listeners:
            self._referee.listeners.remove(self._hear)
        self._server.close()

    def _hear(self, reply: Reply) -> None:
        self._publish(broadcasts.after(self._broadcast, self._referee, reply))

    def _publish(self, broadcast: Broadcast) -> None:
        if broadcast != self._broadcast:
            self._server.publish(broadcast)
        self._broadcast = broadcast
