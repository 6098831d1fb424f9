"""A screen's tree, as it is spoken."""

from collections.abc import Iterable

from game.core.nodes import Node, Role


def spoken(node: Node, *, brief: bool = False, keys: bool = True) -> str:
    if node.role in (Role.NOTE, Role.ALERT, Role.CARD):
        return node.value or node.name
    state = {None: "", True: "ticked", False: "not ticked"}[node.ticked]
    more = () if brief and node.name else (node.value, f"key {node.key}" if keys and node.key else "")
    return in_one_breath((node.name, state, *more))


def in_one_breath(parts: Iterable[str]) -> str:
    """Joined by commas, with no full stop before one, which a screen reader would pronounce."""
    *first, last = [part for part in parts if part] or [""]
    return ", ".join((*(part.removesuffix(".") for part in first), last))


def introduction(page: Node, *, brief: bool = False) -> str:
    """Its title, its notes, and the control in focus with the group that it is in."""

    def told(node: Node) -> bool:
        holds_focus = node.role is Role.GROUP and any(each.focused for each in node.walk())
        return node.role in (Role.NOTE, Role.ALERT) or node.focused or holds_focus

    return "\n".join(
        filter(None, (page.name, *(spoken(node, brief=brief) for node in page.walk() if told(node))))
    )
