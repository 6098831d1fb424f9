"""What can be asked of the campaign's history: the log, the recap, the notes and an export."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from game.core.errors import Forbidden
from game.core.intents import PUBLIC, Actor, Intent
from game.kit.files import Files
from game.play.story import notes
from game.referee import intents as do
from game.referee import recap
from game.referee.ledger import Ledger
from game.store import chronicle


def answer(ledger: Ledger, actor: Actor, intent: Intent, files: Files) -> str | None:
    """None, if the intent is no such question."""
    table = ledger.table
    match intent:
        case do.Explain(text):
            return text
        case do.ReadLog(count):
            latest: Iterator[str] = islice((entry.text for entry in ledger.history(actor)), count)
            return "\n".join(reversed([*latest])) or "Nothing has happened yet."
        case do.Recap():
            return recap.text(ledger.view, ledger.history(actor, recap.MILESTONES, table.game))
        case do.ReadNotes():
            if not (actor.local or actor.sees_all):
                raise Forbidden("The notes are secret. Read them at the laptop, or on the GM's page.")
            return notes(table)
        case do.Export(path, every_night):
            entries = [*ledger.history(PUBLIC)][::-1]
            write = chronicle.as_json if path.casefold().endswith(".json") else chronicle.as_markdown
            told = entries if every_night else chronicle.last_night(entries)
            files.write(path, write(ledger.campaign.name, told, table.seen_by(PUBLIC)))
            return f"The chronicle is written to {Path(path).name}."
    return None
