"""The window on the system's accessibility interface, through AccessKit. Without that, it does nothing."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

REQUEST = pygame.event.custom_type()  # with `target`, a node's number, and `press`, false to only focus it


class Bridge:
    """Made while the window is still hidden, as Windows and macOS require."""

    def __init__(self, window: pygame.Window, is_read: threading.Event) -> None:
        self._window, self._is_read = window, is_read
        self._driver = pygame.display.get_driver()
        self._asked: deque[bool] = deque(maxlen=1)  # whether something wants the tree, if that has changed
        self._focused = False
        try:
            self._adapter = self._open_adapter()
        except ImportError:
            self._adapter = None

    def update(self, tree: Callable[[], object], *, changed: bool) -> None:
        """`tree` makes the whole of an AccessKit update, and is called only while something reads it."""
        if self._asked:
            (self._is_read.set if self._asked.pop() else self._is_read.clear)()
            changed, self._focused = True, False
        if not (self._adapter and self._is_read.is_set()):
            return
        if changed:
            _raise(self._adapter.update_if_active(tree))
            self._place()
        if self._focused != self._window.focused:
            self._focused = self._window.focused
            if self._driver == "cocoa":
                _raise(self._adapter.update_view_focus_state(self._focused))
            elif self._driver != "windows":
                self._adapter.update_window_focus_state(self._focused)

    def close(self) -> None:
        self._adapter = None

    def _open_adapter(self) -> Any:
        if self._driver not in ("windows", "cocoa", "x11", "wayland"):
            return None
        import accesskit

        def act(request: Any) -> None:
            if request.action in (accesskit.Action.CLICK, accesskit.Action.FOCUS):
                press = request.action == accesskit.Action.CLICK
                pygame.event.post(pygame.Event(REQUEST, target=request.target, press=press))

        # AccessKit calls these on its own thread with its lock held, and the adapter's methods wait for that
        # lock holding Python's. So they run no Python code, and the adapter is left alone until one has run.
        wanted, unwanted = partial(self._asked.append, True), partial(self._asked.append, False)
        if self._driver == "windows":
            return accesskit.windows.SubclassingAdapter(self._window.handle, wanted, act)
        if self._driver == "cocoa":
            accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
            return accesskit.macos.SubclassingAdapter.for_window(self._window.handle, wanted, act)
        return accesskit.unix.Adapter(wanted, act, unwanted)

    def _place(self) -> None:
        """Only on X11 must a program say where its window is."""
        if self._driver == "x11":
            import accesskit

            (left, top), (width, height) = self._window.position, self._window.size
            bounds = accesskit.Rect(left, top, left + width, top + height)
            self._adapter.set_root_window_bounds(bounds, bounds)


def _raise(events: Any) -> None:
    if events is not None:
        events.raise_events()
