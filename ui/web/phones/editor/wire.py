"""A page of the editor as the browser gets it. Actions stay here; a control is named by its key."""

from msgspec import Struct

from game.core.looks import PLAIN
from game.core.nodes import Node, Role
from game.core.view import View
from game.editor.controls import Blank, Leaf
from game.editor.writing import OpenLeaf
from ui.looks import faces
from ui.looks.look import look_for
from ui.looks.pages import PageLook, for_page


class EditorPart(Struct, omit_defaults=True):
    role: Role
    name: str
    value: str = ""
    key: str = ""
    ticked: bool | None = None
    current: bool = False
    blank: Blank | None = None
    leads_to: Leaf | None = None
    asks_first: str = ""
    children: tuple["EditorPart", ...] = ()


class EditorScreen(Struct):
    leaf: Leaf
    page: EditorPart
    preview: View | None
    look: PageLook
    faces: list[str]  # the drawn ones that a foe may have


def screen(now: OpenLeaf) -> EditorScreen:
    look = look_for(now.preview.look if now.preview else PLAIN)
    dressed = for_page(look, now.preview.characters if now.preview else {})
    return EditorScreen(now.leaf, _part(now.page), now.preview, dressed, faces.choices(look))


def _part(node: Node) -> EditorPart:
    made = EditorPart(node.role, node.name, node.value, node.key, node.ticked, node.focused)
    made.children = tuple(map(_part, node.children))
    match node.subject:
        case Blank():
            made.blank = node.subject
        case Leaf():
            made.leads_to = node.subject
        case str():
            made.asks_first = node.subject
    return made
