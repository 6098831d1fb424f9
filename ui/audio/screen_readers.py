"""Noticing the screen readers that the speech library does not: Orca, and Windows' Narrator."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

_BUS_PATIENCE_S = 1.0
_SYNCHRONIZE = 0x100000  # the least right that opens a mutex


def running() -> str:
    """Its name, or nothing."""
    if sys.platform == "win32":
        return "Narrator" if _mutex_exists("NarratorRunning") else ""
    if sys.platform == "linux":
        return "Orca" if _desktop_says_so() or _process_exists("orca") else ""
    return ""


def _mutex_exists(name: str) -> bool:
    """Narrator holds this mutex, and does not set the system's flag for screen readers."""
    kernel = getattr(ctypes, "windll").kernel32  # noqa: B009
    if handle := kernel.OpenMutexW(_SYNCHRONIZE, False, name):
        kernel.CloseHandle(handle)
    return bool(handle)


def _desktop_says_so() -> bool:
    """False where there is no session bus."""
    try:
        from jeepney import DBusAddress, MessageFlag, Properties
        from jeepney.io.blocking import open_dbus_connection

        question = Properties(DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Status")).get(
            "ScreenReaderEnabled"
        )
        question.header.flags |= MessageFlag.no_auto_start
        with open_dbus_connection(auth_timeout=_BUS_PATIENCE_S) as bus:
            return bool(bus.send_and_get_reply(question, timeout=_BUS_PATIENCE_S).body == (("b", True),))
    except (ImportError, KeyError, OSError, RuntimeError, ValueError):
        return False


def _process_exists(name: str) -> bool:
    """Orca started from a terminal leaves the desktop's setting off."""
    for path in Path("/proc").glob("[0-9]*/comm"):
        with suppress(OSError):  # it has ended
            if path.read_bytes().strip() == name.encode() and os.access(path.with_name("fd"), os.R_OK):
                return True
    return False
