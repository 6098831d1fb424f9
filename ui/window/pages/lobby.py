"""The lobby: a QR code to scan, and the guests who are waiting to be let in."""

import webbrowser
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from game.core.nodes import Do, Node, Open, Place, Then, button, menu, numbered
from game.core.view import GM
from game.referee.reply import Reply
from ui.window.drawing import canvas
from ui.window.drawing.theme import Theme, Type
from ui.window.screens.menu_screen import MenuScreen
from ui.window.shell.shell import Shell, doing

if TYPE_CHECKING:
    from ui.web.phones.door import Door
    from ui.web.phones.phones import Phones

_QR_SIDE = 420  # small enough that a notice need not shrink it while someone is scanning


def lobby_button(app: Shell) -> Node:
    return doing("Phones", partial(show_lobby, app), "A page for each player, and one for the GM")


def editor_button(app: Shell) -> Node:
    return doing("Prepare an adventure", partial(_open_as_gm, app, "/editor/"), "In this computer's browser")


def show_lobby(app: Shell) -> None:
    app.attempt(lambda: app.open(LobbyScreen(app, app.phones.start())))


def show_invitation(app: Shell, reply: Reply) -> None:
    """The window is on the TV and perhaps on a stream, so the link is not shown until that is asked for."""

    def copy() -> None:
        pygame.scrap.put_text(reply.link)
        app.tell("Copied.")

    def show() -> None:
        page = menu("Scan this", [button("Done", Do(then=Then.BACK))], [reply.text])
        app.open(_QrScreen(app, lambda state: page, lambda: (reply.link, "", "")))

    choices = (
        doing("Copy the link", copy, "To send in a message"),
        doing("Show its QR code", show, "Anyone who sees this screen could use it"),
        doing(
            "Open it on this computer", lambda: _browse(app, app.phones.start().door.link_here(reply.link))
        ),
    )
    app.show(lambda state: menu("Invitation", choices, [reply.text]))


class _QrScreen(MenuScreen):
    """A menu beside a QR code. `poster` gives its link, and the address and code to print under it."""

    def __init__(self, app: Shell, place: Place, poster: Callable[[], tuple[str, str, str]]) -> None:
        super().__init__(app, place)
        self._poster = poster

    def draw(self, surface: Surface, area: Rect) -> None:
        theme, (link, address, code) = self.app.theme, self._poster()
        width = area.width * (1 if theme.large_text else 2) // (3 if theme.large_text else 5)
        typed = []
        if address and not theme.large_text:  # at large text, the page's own note is big enough
            typed = [
                canvas.text(theme, address.removeprefix("http://"), Type.STRONG, "", width, canvas.CENTRE),
                canvas.text(theme, code, Type.POSTER, theme.colours.sides[0]),
            ]
        words = canvas.stack(typed, 0, canvas.CENTRE)
        side = min(width, theme.px(_QR_SIDE), area.height - words.get_height() - 2 * theme.margin)
        poster = canvas.stack([_qr(link, side), words], theme.gap, canvas.CENTRE)
        surface.blit(poster, poster.get_rect(midtop=(area.left + width // 2, area.top + theme.margin)))
        rest = Rect(
            area.left + width + theme.margin, area.top, area.width - width - theme.margin, area.height
        )
        super().draw(surface, rest)


class LobbyScreen(_QrScreen):
    def __init__(self, app: Shell, phones: "Phones") -> None:
        door = self._door = phones.door
        super().__init__(
            app, partial(_page, app, phones), lambda: (door.lobby_link, door.typed_address, door.lobby.code)
        )
        self._drawn = door.state

    def update(self) -> bool:
        if changed := self._drawn != (state := self._door.state):
            self._drawn = state
            self.refresh()
        return changed


def _page(app: Shell, phones: "Phones", state: object) -> Node:
    from ui.web.phones import pages  # it comes with the server, which a game without phones does without

    door = phones.door
    here = [name for name in (*door.players, GM) if door.is_here(name)]
    choices = (
        *numbered(pages.admitting(door)),
        button(
            "Done", Do(then=Then.BACK), f"Connected: {', '.join(here)}" if here else "Nobody is connected yet"
        ),
        doing("Open the GM's page on this computer", partial(_open_as_gm, app, "/")),
        button(
            "Invitations", Open(lambda state: menu("Invitations", pages.invitations(door))), "Personal links"
        ),
        pages.far_away_button(door),
        pages.trouble_button(door),
        button("Stop the phones", Do(app.phones.close, Then.BACK)),
    )
    return menu("Join by phone", choices, filter(None, (directions(door), door.reach.shut_in)))


def directions(door: "Door") -> str:
    return f"Scan the QR code. Or open {door.typed_address} and type {' '.join(door.lobby.code)}."


def admitting(app: Shell) -> list[Node]:
    """Buttons for the guests at the door."""
    if not app.phones.running:
        return []
    from ui.web.phones import pages

    return pages.admitting(app.phones.running.door)


def joining(theme: Theme, door: "Door", room_wh: tuple[int, int]) -> Surface:
    """The QR code, beside what to type instead. At large text the page's own note has to say that."""
    code = _qr(door.lobby_link, min(*room_wh, theme.px(_QR_SIDE)))
    if theme.large_text:
        return code
    width = room_wh[0] - code.get_width() - theme.margin
    words = [
        canvas.text(theme, "Join by phone", Type.BODY, theme.colours.muted, width),
        canvas.text(theme, door.typed_address.removeprefix("http://"), Type.STRONG, "", width),
        canvas.text(theme, door.lobby.code, Type.BANNER, theme.colours.sides[0]),
    ]
    return canvas.row([code, canvas.stack(words, 0)], theme.margin)


def _open_as_gm(app: Shell, path: str) -> None:
    _browse(app, app.phones.start().door.gms_link_here(path))


def _browse(app: Shell, link: str) -> None:
    if webbrowser.open(link):
        app.tell("It is open in the browser.")
    else:
        app.tell("No browser would open. Make an invitation, and copy its link.", problem=True)


@lru_cache(maxsize=2)
def _qr(link: str, most_px: int) -> Surface:
    """Black on white in every look, with whole pixels to a module, as scanners like it."""
    import segno

    rows = [list(row) for row in segno.make_qr(link).matrix_iter()]
    pixels = bytes(0 if dark else 255 for row in rows for dark in row for _ in "RGB")
    modules = pygame.image.frombytes(pixels, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(modules, max(1, most_px // len(rows)))
