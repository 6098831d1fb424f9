"""Keeps the GM's drafts of adventures. They stand outside history, so saving one disturbs no play."""

import msgspec
from msgspec.structs import replace

from game.adventure.filing import MOST_PICTURES
from game.adventure.model import Adventure, pictures_in
from game.core.errors import Refusal
from game.kit.ruleset import Change, Context, Rules
from game.play.table import Table
from game.story.intents import SaveDraft

RULES: Rules[Table] = Rules()
MOST_DRAFTS = 30


@RULES.add(SaveDraft)
def _save(table: Table, wish: SaveDraft, context: Context) -> Change[Table]:
    old, new = table.drafts.get(wish.key), wish.draft
    if (story := table.story) and story.key == wish.key and old:
        if not new:
            raise Refusal("This adventure is being played. Stop it first.")
        if story.mark in old.marks and story.mark not in new.marks:
            raise Refusal("The table is in this scene. Start another first.")
    if not new:
        return Change(table.with_draft(wish.key, None))
    if not old and len(table.drafts) >= MOST_DRAFTS:
        raise Refusal(f"A campaign holds {MOST_DRAFTS} adventures. Save an old one as a file, and delete it.")
    if len(pictures_in(new.adventure)) > MOST_PICTURES:
        raise Refusal(f"An adventure has {MOST_PICTURES} pictures at most. Take one away first.")
    try:  # what its limits would refuse must not be stored, or the campaign would not open
        msgspec.convert(msgspec.to_builtins(new.adventure), Adventure)
    except msgspec.ValidationError as error:
        raise Refusal("That makes a line or a list too long. Shorten it.") from error
    before = replace(old, before=None) if old and wish.removes else None
    return Change(table.with_draft(wish.key, replace(new, before=before)), pictures=wish.pictures)
