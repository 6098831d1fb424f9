"""The overlay's side of the server's thread."""

import socket
from pathlib import Path

from ui.web.inbox import Inbox
from ui.web.overlay.audience import Audience, Show
from ui.web.overlay.feed import Feed
from ui.web.overlay.guard import Guard
from ui.web.overlay.routes import application
from ui.web.overlay.text_files import TextFiles
from ui.web.serving import ServerThread
from vision.core.calls import Picture


class Server:
    def __init__(self, listener: socket.socket, token: str, show: Show, inbox: Inbox, texts: Path) -> None:
        self.feed = Feed()
        self._audience = Audience(show)
        self._text_files = TextFiles(texts, show.view)
        app = application(Guard(listener.getsockname()[1], token), self._audience, self.feed, inbox)
        chores = (self.feed.encode_forever, self._text_files.write_forever)
        self._thread = ServerThread(listener, app, chores, afterwards=self._text_files.write)

    def publish(self, show: Show) -> None:
        def tell_all() -> None:
            self._audience.publish(show)
            self._text_files.publish(show.view)
            self.feed.switch(show.feed_on)

        self._thread.hand_over(tell_all)

    def offer(self, picture: Picture) -> None:
        self._thread.hand_over(lambda: self.feed.offer(picture))

    def close(self) -> None:
        self._thread.close()
