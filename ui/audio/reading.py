"""A screen's tree, as it is spoken."""

from game.core.nodes import Node, Role


def spoken(node: Node) -> str:
    if node.role in (Role.NOTE, Role.ALERT, Role.CARD):
        return node.value or node.name
    state = {None: "", True: "ticked", False: "not ticked"}[node.ticked]
    return ", ".join(filter(None, (node.name, state, node.value, node.key and f"key {node.key}")))


def introduction(page: Node) -> str:
    """Its title, its notes, and the control in focus."""
    told = (node for node in page.walk() if node.role in (Role.NOTE, Role.ALERT) or node.focused)
    return "\n".join(filter(None, (page.name, *map(spoken, told))))
