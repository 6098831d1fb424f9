"""A tree of nodes as a page gets it. Actions stay here, and each control has an id in place of its action.

An id is a hash of what the control says and does, and of the throw it was offered for. So a tap on an
outdated page finds no control, while taps that do not concern each other all find theirs.
"""

import hashlib
from collections import Counter
from functools import lru_cache
from typing import Any

import segno
from msgspec import Struct

from game.core.gestures import Gesture
from game.core.nodes import Ask, Node, Open, Role, Run, Spot
from game.core.story import Picture, Transfer
from game.core.view import Card, Person, Thrower
from game.referee.intents import Redo, Undo
from ui.web.phones.page_stack import Invitation


class Stamps(Struct, frozen=True):
    throw: str  # changes when the throw that is due is another one. It depends on no secret
    step: str  # changes at every step, so it goes only into the GM's undo and redo


class Part(Struct, omit_defaults=True):
    role: Role
    name: str
    value: str = ""
    id: str = ""
    ticked: bool | None = None
    leads_on: bool = False
    leading: bool = False  # the usual next step
    person: Person | None = None
    secret: bool = False
    gesture: Gesture | None = None
    thrower: Thrower | None = None
    card: Card | None = None
    spot: Spot = Spot.FLOW
    picture: str = ""
    transfer: Transfer | None = None
    link: str = ""
    qr: str = ""
    children: tuple["Part", ...] = ()


def parts(page: Node, moment: Stamps) -> tuple[Part, dict[str, Node]]:
    """The page, and its controls by id."""
    controls: dict[str, Node] = {}
    seen: Counter[str] = Counter()

    def part(node: Node, within: tuple[str, ...]) -> Part:
        made = Part(
            node.role,
            node.name,
            node.value,
            ticked=node.ticked,
            leading=node.focused,
            spot=node.spot,
            **_pictured(node),
        )
        if node.action:
            meaning = repr((within, node.name, _effect(node, moment)))
            seen[meaning] += 1
            made.id = hashlib.sha256(f"{meaning}{seen[meaning]}".encode()).hexdigest()[:16]
            controls[made.id] = node
        made.children = tuple(part(child, (*within, node.name)) for child in node.children)
        return made

    return part(page, ()), controls


def _effect(node: Node, moment: Stamps) -> object:
    match node.action:
        case Run(Undo() | Redo() as intent):
            return intent, moment.step
        case Run(intent):
            return intent, moment.throw
        case Ask(secret=True):
            return moment.throw
    return None


def _pictured(node: Node) -> dict[str, Any]:
    match node.subject, node.action:
        case Card() as card, _:
            return {"card": card}
        case Person() as person, _:
            return {"person": person}
        case Thrower() as thrower, None:
            return {"thrower": thrower}
        case Picture() as picture, _:
            return {"picture": picture.id}
        case Transfer() as transfer, _:
            return {"transfer": transfer}
        case Invitation(link), _:
            return {"link": link, "qr": _qr(link)}
        case _, Run(intent):
            return {"gesture": getattr(intent, "gesture", None)}
        case _, Ask(secret=secret) if node.role is Role.FIELD:
            return {"secret": secret}
    return {"leads_on": isinstance(node.action, Open | Ask)}


@lru_cache(maxsize=4)
def _qr(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
