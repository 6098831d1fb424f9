"""Whether the table should show what is wrong with the camera."""

from game.core.view import Input
from game.referee.round_phases import RoundView
from ui.host.camera import Camera


class CameraNotice:
    """Those who have seen it and then thrown some other way know, and are not told before every throw."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._shown = self._known = ""

    def text(self, now: RoundView, revealing: bool) -> str:
        camera = self._camera
        hands = [each for each in now.throwers if each.input is Input.HAND]
        playing = revealing or now.under_way or any(each.locked for each in hands)
        if camera.live:
            self._shown = self._known = ""
        elif playing:
            self._known = self._shown
        elif hands and not camera.starting and camera.message != self._known:
            self._shown = camera.message
            return camera.message
        return ""
