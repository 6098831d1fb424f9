"""Noticing the screen readers that the speech library does not: Orca, and Windows' Narrator."""

import ctypes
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
        flags = _desktop_flags()  # Orca started from a terminal sets only the second
        on = "ScreenReaderEnabled" in flags or ("IsEnabled" in flags and _process_exists("orca"))
        return "Orca" if on else ""
    return ""


def _mutex_exists(name: str) -> bool:
    """Narrator holds this mutex, and does not set the system's flag for screen readers."""
    kernel = getattr(ctypes, "windll").kernel32  # noqa: B009
    if handle := kernel.OpenMutexW(_SYNCHRONIZE, False, name):
        kernel.CloseHandle(handle)
    return bool(handle)


def _desktop_flags() -> set[str]:
    """Those of its accessibility settings that are on. None, where there is no session bus."""
    try:
        from jeepney import DBusAddress, MessageFlag, MessageType, Properties
        from jeepney.io.blocking import open_dbus_connection

        question = Properties(DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Status")).get_all()
        question.header.flags |= MessageFlag.no_auto_start
        with open_dbus_connection(auth_timeout=_BUS_PATIENCE_S) as bus:
            reply = bus.send_and_get_reply(question, timeout=_BUS_PATIENCE_S)
    except (ImportError, KeyError, OSError, RuntimeError, ValueError):
        return set()
    answered = reply.header.message_type is MessageType.method_return
    return {name for name, (_, value) in reply.body[0].items() if value} if answered else set()


def _process_exists(name: str) -> bool:
    for path in Path("/proc").glob("[0-9]*/comm"):
        with suppress(OSError):  # it has ended
            if path.read_bytes().strip() == name.encode():
                return True
    return False
