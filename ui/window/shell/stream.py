"""The overlay as the window uses it: started on demand, and harmless to call while it is off."""

from typing import TYPE_CHECKING

from game.referee.referee import Referee
from vision.core.calls import Picture

if TYPE_CHECKING:
    from ui.web.overlay.overlay import Overlay


class Stream:
    def __init__(self, referee: Referee, port: int) -> None:
        self.overlay: Overlay | None = None
        self._referee = referee
        self._port = port
        self._offered: Picture | None = None

    @property
    def address(self) -> str:
        return self.overlay.address if self.overlay else ""

    def start(self) -> None:
        from ui.web.overlay.overlay import Overlay  # the server library is slow to import

        self.overlay = self.overlay or Overlay(self._referee, self._port)

    def update(self, picture: Picture | None, feed_on: bool) -> None:
        if self.overlay:
            self.overlay.pump()
            if self.overlay.feed_on != (live := feed_on and picture is not None):
                self.overlay.feed_on = live
            if picture and picture is not self._offered:
                self._offered = picture
                self.overlay.offer_picture(picture)

    def close(self) -> None:
        if self.overlay:
            self.overlay.close()
        self.overlay = None
