"""A long menu, with each of its groups folded into a page of its own. Typing still searches them all."""

from dataclasses import replace
from functools import partial

from game.core.nodes import Node, Open, Place, Role, button, menu, numbered
from ui.window.screens.menu_screen import MenuScreen
from ui.window.shell.shell import Shell

_MOST_NAMED = 3  # of a group's entries, beside its name


class FoldedMenu(MenuScreen):
    def __init__(self, app: Shell, place: Place) -> None:
        super().__init__(app, place)
        self._unfolded = self.page

    def load(self) -> Node:
        self._unfolded = super().load()
        groups = numbered(map(self._folded, self._unfolded.find(Role.GROUP)))
        loose = (each for each in self._unfolded.children if each.role is not Role.GROUP)
        return replace(self._unfolded, children=(*groups, *loose))

    def searchable(self) -> Node:
        return self._unfolded

    def _folded(self, node: Node) -> Node:
        names = [each.name.partition(":")[0] for each in node.controls]
        inside = ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")
        return button(node.name, Open(partial(self._group, node.name)), inside)

    def _group(self, name: str, state: object) -> Node:
        groups = {group.name: group for group in self._place(state).find(Role.GROUP)}
        return menu(name, numbered(groups[name].controls))
