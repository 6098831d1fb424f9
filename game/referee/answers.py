"""What can be asked of the campaign, and changes nothing: the log, the recap, the journal and exports."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from game.adventure import filing
from game.core.errors import Forbidden, Refusal
from game.core.intents import Actor, Intent
from game.kit.files import Files
from game.referee import chronicle
from game.referee import intents as do
from game.referee.ledger import Ledger
from game.story.intents import ReadJournal, SaveAdventure
from game.story.playing import notes, place_in


def answer(
    ledger: Ledger, actor: Actor, intent: Intent, files: Files, look_css: chronicle.LookCss
) -> str | None:
    """None, if the intent is no such question."""
    table = ledger.table
    match intent:
        case do.Explain(text):
            return text
        case do.ReadLog(count):
            latest: Iterator[str] = islice((entry.text for entry in ledger.history(actor)), count)
            return "\n".join(reversed([*latest])) or "Nothing has happened yet."
        case do.Recap():
            return chronicle.recap(ledger, actor)
        case ReadJournal():
            return chronicle.journal_for(ledger, actor).text()
        case SaveAdventure(path):
            if not path.casefold().endswith(".zip"):
                raise Refusal("An adventure is saved as a zip file. End its name with .zip")
            files.write(path, filing.zipped(place_in(table).adventure, ledger.campaign.pictures.get))
            return f"The adventure is written to {Path(path).name}."
        case do.ReadNotes():
            if not (actor.local or actor.sees_all):
                raise Forbidden("The notes are secret. Read them at the laptop, or on the GM's page.")
            return notes(table)
        case do.Export(path, every_night):
            files.require()
            files.write(path, chronicle.exported(ledger, path, look_css, every_night=every_night))
            return f"The chronicle is written to {Path(path).name}."
    return None
