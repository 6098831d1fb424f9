"""The overlay as the window uses it: started on demand, and harmless to call while it is off."""

from typing import TYPE_CHECKING

from game.referee.referee import Referee
from ui.host.hand_watch import HandWatch
from vision.core.calls import RgbImage

if TYPE_CHECKING:
    from ui.web.overlay.overlay import Overlay


class Stream:
    def __init__(self, referee: Referee, port: int) -> None:
        self.overlay: Overlay | None = None
        self._referee = referee
        self._port = port
        self._offered: RgbImage | None = None
        self._offered_jpeg: bytes | None = None

    @property
    def address(self) -> str:
        return self.overlay.address if self.overlay else ""

    def start(self) -> None:
        from ui.web.overlay.overlay import Overlay  # the server library is slow to import

        self.overlay = self.overlay or Overlay(self._referee, self._port)

    def update(self, watch: HandWatch, feed_on: bool) -> None:
        overlay, picture, supervisor = self.overlay, watch.camera.picture(), watch.camera.supervisor
        if supervisor:
            supervisor.roll(bool(overlay and overlay.full_feed_watched))
        if not overlay:
            return
        overlay.pump()
        if overlay.feed_on != (live := feed_on and bool(picture or watch.evidence)):
            overlay.feed_on = live
        if picture and picture is not self._offered:
            self._offered = picture
            overlay.offer_picture(picture)
        if supervisor and supervisor.jpeg and supervisor.jpeg is not self._offered_jpeg:
            self._offered_jpeg = supervisor.jpeg
            overlay.offer_jpeg(supervisor.jpeg)
        shown = self._referee.round.by_hand if live and self._referee.view.reveal else ()
        overlay.show_hands({name: hand for name, hand in watch.evidence.items() if name in shown})

    def close(self) -> None:
        if self.overlay:
            self.overlay.close()
        self.overlay = None
