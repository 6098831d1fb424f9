"""`throwdown doctor`: what works on this machine, and a cure for what does not."""

import json
import os
import platform
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict, dataclass
from importlib import metadata

from calibration.advice import SLOW_FPS
from calibration.profile import FILE_NAME, load_profile
from calibration.unattended import settled_status
from game.core.errors import Refusal
from ui.audio.speech import NO_VOICE, open_voice
from ui.cli.calibrate import SourceName, chosen_source
from ui.cli.options import AsJson
from ui.host.home import home
from vision.capture.source import look_for_cameras
from vision.core.errors import VisionError
from vision.core.native_libraries import why_unloadable
from vision.core.process_setup import apart
from vision.core.seats import grid
from vision.core.status import Condition
from vision.process.supervisor import CameraSupervisor

LIBRARIES = ("throwdown", "mediapipe", "opencv-contrib-python", "pygame-ce", "numpy")
# Each of these installs files over those of the package that we need.
RIVALS = {
    "pygame": "pygame-ce",
    "opencv-python": "opencv-contrib-python",
    "opencv-python-headless": "opencv-contrib-python",
    "opencv-contrib-python-headless": "opencv-contrib-python",
}
# A voice can take seconds to start. A Mac's waits two minutes for an answer about Personal Voice.
VOICE_PATIENCE_S = 130 if sys.platform == "darwin" else 8
TIMED_LOOKS = 20
SLOW_LOOK_MS = 100  # at two seats: any slower, and a call rests on two frames or comes late


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str
    cure: str = ""  # empty if all is well


def doctor(source: SourceName = None, as_json: AsJson = False) -> None:
    """Check the install, cameras, sound, speech and reading speed."""
    checks: dict[str, Callable[[], Iterator[tuple[str, str]]]] = {
        "Versions": _versions,
        "Storage": _storage,
        "Cameras": lambda: _cameras(source),
        "Sound": _sound,
        "Speech": _speech,
        "Reading": _reading,
    }
    for topic, check in checks.items():
        try:
            for text, cure in check():
                _print(Finding(topic, text, cure), as_json)
        except (Refusal, VisionError) as error:
            _print(Finding(topic, "It cannot be used.", str(error)), as_json)
        except BrokenProcessPool:
            _print(Finding(topic, "Its driver crashed.", "Update the driver, or unplug the device."), as_json)
        except ImportError as error:
            _print(Finding(topic, "It cannot be used.", why_unloadable(error)), as_json)


def _print(finding: Finding, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"ok": not finding.cure, **asdict(finding)}), flush=True)
        return
    print(f"{'FIX' if finding.cure else 'ok':4}{finding.topic:10}{finding.text}", flush=True)
    if finding.cure:
        print(f"{'':14}{finding.cure}", flush=True)


def _version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _versions() -> Iterator[tuple[str, str]]:
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    yield f"Python {platform.python_version()} on {system}", ""
    versions = {name: _version(name) for name in LIBRARIES}
    cure = "" if all(versions.values()) else "Reinstall Throwdown."
    yield ", ".join(f"{name} {version or 'is missing'}" for name, version in versions.items()), cure
    for rival, ours in RIVALS.items():
        if _version(rival):
            yield f"{rival} is installed over {ours}.", f"Uninstall both, then install {ours} again."


def _storage() -> Iterator[tuple[str, str]]:
    try:
        home().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home()).close()
    except OSError as error:
        cure = "Mend its permissions, or set THROWDOWN_HOME to another folder."
        yield f"Nothing can be saved in {home()}: {error.strerror}.", cure
        return
    yield f"Campaigns and settings are in {home()}", ""
    if (home() / FILE_NAME).exists():
        profile = load_profile(home() / FILE_NAME)
        yield f"Seats set up: {len(profile.seats)}, with a lag of {profile.lag_s * 1000:.0f} ms", ""


def _cameras(name: str | None) -> Iterator[tuple[str, str]]:
    source = chosen_source(name)
    if names := look_for_cameras(source.backend).result():
        yield f"Connected: {', '.join(names)}", ""
    supervisor = CameraSupervisor(source, ())
    try:
        status = settled_status(supervisor)
    finally:
        supervisor.close()
    if status.condition is not Condition.LIVE or status.size_wh is None:
        yield "There is no picture.", status.message
        return
    slow = "Add light, try another USB port, or choose another camera in `throwdown calibrate`."
    size = "×".join(map(str, status.size_wh))
    yield (
        f"{status.name} gives {size} at {status.fps:.0f} frames a second",
        slow if status.fps < SLOW_FPS else "",
    )


def _sound() -> Iterator[tuple[str, str]]:
    if problem := apart(_sound_problem).result():
        yield f"There is no sound: {problem}", "Connect speakers and choose them in the system's settings."
    else:
        yield "A sound device is ready", ""


def _sound_problem() -> str:
    from ui.audio.sound import Sounds

    return Sounds().problem


def _speech() -> Iterator[tuple[str, str]]:
    if platform.system() == "Darwin":
        yield "macOS may now ask about Personal Voice. Either answer will do.", ""
    try:
        voice = apart(_voice_name).result()
    except BrokenProcessPool:  # a speech server that is stuck or crashes counts as none
        voice = ""
    yield (f"Announcements can use {voice}", "") if voice else ("Nothing can be spoken.", NO_VOICE)


def _voice_name() -> str:
    """On its process's main thread: on macOS, any other thread would wait for that one to do the work."""
    giving_up = threading.Timer(VOICE_PATIENCE_S, os._exit, [1])
    giving_up.start()
    try:
        voice = open_voice(system_voice=True)
    finally:
        giving_up.cancel()
    return voice.name if voice else ""


def _reading() -> Iterator[tuple[str, str]]:
    """Times the real reader on the demo, counting only the frames that it looks at during a throw."""
    from ui.window.launch import DEMO_BEATS_S, DEMO_VIDEO
    from vision.capture.recording import Recording
    from vision.throws.reader import Reader

    reader, looks_s, any_read = Reader(grid(2, 1)), [], False
    beats_s = iter(DEMO_BEATS_S)
    beat_s = next(beats_s)
    reader.expect(beat_s)
    for frame in Recording(DEMO_VIDEO).frames(reader.wants):
        started_s = time.perf_counter()
        reading = reader.see(frame)
        if frame.time_s >= beat_s:
            looks_s.append(time.perf_counter() - started_s)
        if reading:
            any_read |= any(call.gesture for call in reading.calls.values())
            if len(looks_s) >= TIMED_LOOKS or not (beat_s := next(beats_s, 0.0)):
                break
            reader.expect(beat_s)
    if not any_read:
        yield "No hand was read in the demo video.", "Reinstall Throwdown."
        return
    look_ms = 1000 * sum(looks_s) / len(looks_s)
    cure = "Close other programs, and plug a laptop in. Calls come late at this speed."
    yield f"{look_ms:.0f} ms a frame for two hands during a throw", cure if look_ms > SLOW_LOOK_MS else ""
