"""What a surface asks of the editor: a page, an answer to one of its controls, or the adventure as a file."""

from typing import NamedTuple

from msgspec.structs import replace

from game.adventure import filing
from game.adventure.model import pictures_in
from game.adventure.progress import Draft, new_key
from game.core.errors import Forbidden, Refusal
from game.core.intents import Actor
from game.core.nodes import Ask, Node, Run
from game.core.view import View
from game.editor import pages
from game.editor.controls import Leaf
from game.kit.pictures import picture_id
from game.referee.referee import Referee
from game.story import rehearsal
from game.story.intents import SaveDraft


class OpenLeaf(NamedTuple):
    leaf: Leaf  # the one asked for, or the nearest that there is
    page: Node
    preview: View | None = None  # as the TV will show the scene when it starts


def opened(referee: Referee, actor: Actor, leaf: Leaf) -> OpenLeaf:
    _for_the_gm(actor)
    table = referee.table
    if leaf.draft is None or not (draft := table.drafts.get(leaf.draft)):
        return OpenLeaf(Leaf(), pages.shelf(table))
    mark = leaf.mark and min(draft.marks, key=lambda mark: abs(mark - leaf.mark))
    tried = rehearsal.of_scene(draft.adventure, draft.marks.index(mark) + 1 if mark else 0, table)
    referee.gallery.hang(use.picture for use in pictures_in(draft.adventure))
    return OpenLeaf(Leaf(leaf.draft, mark), pages.writing(table, leaf.draft, mark, tried), tried.view)


def answer(referee: Referee, actor: Actor, leaf: Leaf, control: str, text: str, picture: bytes = b"") -> Leaf:
    """Fill in or press the control with this key. Gives the leaf to turn to."""
    now = opened(referee, actor, leaf)
    action = next((each.action for each in now.page.controls if each.key == control), None)
    if isinstance(action, Ask):
        action = action.answer(picture_id(picture) if picture else text)
    if now.leaf != leaf or not isinstance(action, Run):
        raise Refusal("That part of the adventure has been changed on another page. Look again.")
    if not isinstance(wish := action.intent, SaveDraft):
        referee.submit(actor, wish)
        return leaf
    before = referee.table.drafts.get(wish.key)
    referee.submit(actor, replace(wish, pictures=(picture,)) if picture else wish)
    added = [mark for mark in wish.draft.marks if mark not in before.marks] if before and wish.draft else []
    return Leaf(wish.key, next(iter(added), leaf.mark))


def take_in(referee: Referee, actor: Actor, bundle: filing.Bundle) -> Leaf:
    """Keep an adventure from a file among the campaign's drafts."""
    _for_the_gm(actor)
    referee.submit(
        actor, SaveDraft(key := new_key(), Draft.of(bundle.adventure), tuple(bundle.pictures.values()))
    )
    return Leaf(key)


def as_file(referee: Referee, actor: Actor, key: str) -> tuple[str, bytes]:
    """Its title, and its archive."""
    _for_the_gm(actor)
    if not (draft := referee.table.drafts.get(key)):
        raise Refusal("That adventure has been deleted. Choose another.")
    return draft.adventure.name, filing.zipped(draft.adventure, referee.picture)


def _for_the_gm(actor: Actor) -> None:
    if not actor.sees_all:
        raise Forbidden("Adventures are written on the GM's page. Ask the GM.")
