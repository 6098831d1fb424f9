"""The room's camera and seats, or their absence when playing by keyboard."""

from pathlib import Path

from calibration.profile import Profile, save_profile
from vision.capture.source import Source
from vision.core.calls import Reading, RgbImage
from vision.core.status import Condition
from vision.process.supervisor import CameraSupervisor


class Camera:
    def __init__(self, profile: Profile, profile_path: Path | None = None) -> None:
        self.profile = profile
        self.supervisor: CameraSupervisor | None = None
        self.readings: list[Reading] = []  # those that arrived in this frame
        self._profile_path = profile_path

    @property
    def live(self) -> bool:
        return self.supervisor is not None and self.supervisor.status.condition is Condition.LIVE

    @property
    def starting(self) -> bool:
        return self.supervisor is not None and self.supervisor.status.condition is Condition.STARTING

    @property
    def message(self) -> str:
        """What is wrong, and the cure."""
        return self.supervisor.status.message if self.supervisor else ""

    def picture(self) -> RgbImage | None:
        """None once the picture has stopped, since an old one would look live."""
        return self.supervisor.picture() if self.supervisor and (self.live or self.starting) else None

    def start(self, source: Source) -> None:
        self.close()
        self.supervisor = CameraSupervisor(source, self.profile.reader_seats())

    def poll(self) -> None:
        self.readings = self.supervisor.poll() if self.supervisor else []

    def keep(self, profile: Profile) -> None:
        """The profile holds even if saving it is refused."""
        self.profile = profile
        if self._profile_path:
            save_profile(self._profile_path, profile)

    def close(self) -> None:
        if self.supervisor:
            self.supervisor.close()
        self.supervisor = None
