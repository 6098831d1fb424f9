"""How the editor joins the phones' server."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from game.core.intents import Actor
from game.referee.referee import Referee
from ui.web.phones.allowance import Rate
from ui.web.phones.extension import Desk, Extension

if TYPE_CHECKING:
    from aiohttp import web


class Editor(Extension):
    name = "editor"
    folder = Path(__file__).with_name("page")
    rate = Rate(120, 30)

    def routes(self, desk: Desk) -> "Iterable[web.RouteDef]":
        from ui.web.phones.editor.routes import EditorRoutes  # aiohttp is slow to import

        return EditorRoutes(desk).all()

    def for_page(self, referee: Referee, viewer: Actor) -> object:
        """The GM's page takes a picture that is dropped on it."""
        return True if viewer.gm else None
