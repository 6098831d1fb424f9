"""The phones as the window and the console have them: off until they are asked for."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ui.host.host import Host
from ui.web.phones.address import LOOPBACK, Where
from ui.web.phones.editor.editor import Editor
from ui.web.phones.extension import Extension
from ui.web.phones.invitations import with_phones_off

if TYPE_CHECKING:
    from ui.web.phones.phones import Phones


class PhoneService:
    def __init__(
        self, host: Host, announce: Callable[[str], None], theme: Callable[[], str] = lambda: "night"
    ) -> None:
        """`announce` tells the table that a guest is waiting."""
        self.where = Where(LOOPBACK)  # only a command that has the flags opens it to the network
        self.extensions: list[Extension] = [Editor()]  # add to it before starting
        self.running: Phones | None = None
        self._host, self._announce, self._theme = host, announce, theme
        host.referee.door = partial(with_phones_off, host.referee)

    def start(self) -> "Phones":
        from ui.web.phones.phones import Phones  # the server library is slow to import

        if self.running is None:
            self.running = Phones(
                self._host.referee, self.where, self._announce, self._theme, self.extensions
            )
            self._host.chores.append(self.running.pump)
        return self.running

    def close(self) -> None:
        if self.running:
            self._host.chores.remove(self.running.pump)
            self.running.close()
        self.running = None
