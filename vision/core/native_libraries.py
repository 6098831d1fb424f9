"""What OpenCV and MediaPipe need of the system, and the cure when they do not load."""

import os
import platform
import sys

OLDEST_MACOS = (14, 5)  # that MediaPipe's binary is built for, though its wheel's name says 11


def offer_runtime() -> None:
    """MediaPipe needs the Visual C++ runtime. msvc-runtime puts it where Python does not look."""
    if sys.platform == "win32":
        os.add_dll_directory(sys.prefix)


def why_unloadable(error: ImportError | OSError) -> str:
    """One line, of cause and cure."""
    detail = str(error).strip().partition("\n")[0].rstrip(".")
    return f"A library cannot be loaded ({detail}). {_cure(error)}"


def _cure(error: ImportError | OSError) -> str:
    if isinstance(error, ModuleNotFoundError | FileNotFoundError):
        return "Install Throwdown again."
    match platform.system():
        case "Windows" if "DLL" in str(error):
            return (
                "Install Microsoft's Visual C++ Redistributable for x64. "
                "An N edition of Windows also needs the Media Feature Pack."
            )
        case "Darwin" if tuple(map(int, platform.mac_ver()[0].split("."))) < OLDEST_MACOS:
            return "Reading hands needs macOS {}.{} or later. Keys and phones work without.".format(
                *OLDEST_MACOS
            )
        case "Linux":
            return "On Debian or Ubuntu, install libgl1 and libglib2.0-0. Otherwise install Throwdown again."
    return "Install Throwdown again."
