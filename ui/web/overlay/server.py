"""The overlay's side of the server's thread."""

import socket
from pathlib import Path

from ui.web.inbox import Inbox
from ui.web.overlay.broadcast import Broadcast
from ui.web.overlay.buttons import Hide
from ui.web.overlay.feed import CameraFeed
from ui.web.overlay.guard import LoopbackGuard
from ui.web.overlay.onlookers import Onlookers
from ui.web.overlay.routes import application
from ui.web.overlay.text_files import TextFiles
from ui.web.serving import ServerThread
from vision.core.calls import RgbImage


class Server:
    def __init__(
        self, listener: socket.socket, token: str, broadcast: Broadcast, inbox: Inbox, texts: Path, hide: Hide
    ) -> None:
        self.feed, self.full_feed = CameraFeed(), CameraFeed()
        self._onlookers = Onlookers(broadcast)
        self._text_files = TextFiles(texts, broadcast)
        guard = LoopbackGuard(listener.getsockname()[1], token)
        app = application(guard, self._onlookers, self.feed, self.full_feed, inbox, hide)
        chores = (self.feed.encode_forever, self.full_feed.encode_forever, self._text_files.write_forever)
        self._thread = ServerThread(listener, app, chores, afterwards=self._text_files.write)

    def publish(self, broadcast: Broadcast) -> None:
        def tell_all() -> None:
            self._onlookers.publish(broadcast)
            self._text_files.publish(broadcast)
            self.feed.switch(broadcast.feed_on)
            self.full_feed.switch(broadcast.feed_on)

        self._thread.hand_over(tell_all)

    def offer(self, feed: CameraFeed, picture: RgbImage | bytes) -> None:
        self._thread.hand_over(lambda: feed.offer(picture))

    def close(self) -> None:
        self._thread.close()
