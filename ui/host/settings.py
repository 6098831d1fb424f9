"""What a player has chosen for this machine: the countdown, the look, speech and keys."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from calibration.storing import replace_file
from game.core.errors import Refusal
from game.kit.decoding import decode
from game.referee.countdown import NO_COUNT, ON_SHOOT, ON_THREE, Pace

VERSION = 1
FILE_NAME = "settings.json"
BEAT_RANGE_S = (0.25, 60.0)
_WORDS = {"shoot": ON_SHOOT, "three": ON_THREE, "none": NO_COUNT}


class Settings(Struct, frozen=True):
    version: int = VERSION
    throw_on: Literal["shoot", "three", "none"] = "shoot"
    beat_s: Annotated[float, Meta(ge=BEAT_RANGE_S[0], le=BEAT_RANGE_S[1])] = 0.5
    hands_free: bool = True
    own_count: bool = False
    count_once_locked: bool = False
    sound: bool = True
    speech: Literal["auto", "on", "off"] = "auto"  # auto speaks only through a running screen reader
    speech_rate: Annotated[int, Meta(ge=0, le=100)] | None = None  # None leaves the voice at its own
    voice: str = ""  # the system's own, if none has this name
    brief_speech: bool = False
    say_when_seen: bool = False
    theme: Literal["night", "day", "contrast"] = "night"
    text_percent: Annotated[int, Meta(ge=100, le=200)] = 100
    plain_type: bool = False  # headings in the legible typeface, whatever the look
    motion: bool = True
    fullscreen: bool = False
    chroma: bool = False
    camera_feed: bool = False
    my_input: Literal["hand", "keys", "mouse", "gamepad", "switch"] = "hand"  # these two set up a quick start
    against_computer: bool = False
    switch_pause_s: Annotated[float, Meta(ge=0, le=60)] = 1.5  # 0 waits for the go key
    switches: Literal["off", "scan", "step"] = "off"  # how switches move through the controls
    scan_s: Annotated[float, Meta(ge=0.3, le=60)] = 1.5
    repeat_guard_s: Annotated[float, Meta(ge=0, le=10)] = 0.0
    keys: dict[str, Annotated[int, Meta(ge=1, le=511)]] = field(default_factory=dict)  # changed scancodes

    @property
    def pace(self) -> Pace:
        # With one switch there is no go key to wait for.
        pause_s = self.switch_pause_s or (2 * self.scan_s if self.switches == "scan" else 0)
        return Pace(self.beat_s, _WORDS[self.throw_on], pause_s, self.count_once_locked, self.own_count)


def load_settings(path: Path) -> Settings:
    """The defaults if there is no file."""
    try:
        fields = msgspec.json.decode(decode(path.read_bytes(), path.name), type=dict[str, object])
        if msgspec.convert(fields.get("version", VERSION), int) > VERSION:
            raise Refusal(f"{path.name} is from a newer Throwdown. Upgrade, or move that file away.")
        return msgspec.convert(fields, Settings, strict=False)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}. Check its permissions.") from error
    except msgspec.DecodeError as error:
        raise Refusal(f"{path.name} is damaged ({error}). Mend it, or delete it for the defaults.") from error


def save_settings(path: Path, settings: Settings) -> None:
    load_settings(path)  # a file that cannot be read is never written over
    try:
        replace_file(path, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    except OSError as error:
        raise Refusal(f"Settings cannot be saved: {error.strerror}. They hold until you quit.") from error
