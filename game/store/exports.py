"""A campaign's events as a Markdown chronicle for people, or as JSON for programs."""

import re
from collections.abc import Sequence

import msgspec

from game.core.events import Entry, Kind
from game.core.prose import card_text
from game.play.table import Table

JSON_VERSION = 1
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]")
_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])")


def last_night(events: Sequence[Entry]) -> Sequence[Entry]:
    """The night under way, or the one just ended if no contest has begun since."""
    starts = [0, *(index + 1 for index, event in enumerate(events) if event.kind is Kind.NIGHT)]
    under_way = len(starts) == 1 or any(event.kind is Kind.CONTEST for event in events[starts[-1] :])
    return events[starts[-1 if under_way else -2] :]


def as_markdown(title: str, events: Sequence[Entry], table: Table) -> str:
    blocks = [f"# {_escaped(title)}"]
    for event in events:
        text = _escaped(" ".join(event.text.splitlines()))
        match event.kind:
            case Kind.CONTEST:
                blocks.append(f"## {text.removesuffix('.')}")
            case Kind.REVEAL:
                blocks.append(f"- {text}")
            case Kind.STORY:
                blocks.append(f"> {text}")
            case Kind.VERDICT | Kind.NIGHT:
                blocks.append(f"**{text}**")
            case Kind.EDIT:
                blocks.append(f"*{text}*")
            case Kind.NOTE:
                blocks.append(text)
    cards = [card_text(card) for card in table.view().characters.values()]
    tallies = [tally.describe(name) for name, tally in table.tallies.items()]
    for heading, lines in (("Characters", cards), ("Throws in the whole campaign", tallies)):
        if lines:
            blocks += [f"## {heading}", "\n".join(f"- {_escaped(line)}" for line in lines)]
    return "\n\n".join(blocks) + "\n"


def as_json(title: str, events: Sequence[Entry], table: Table) -> str:
    record = {
        "version": JSON_VERSION,
        "campaign": title,
        "events": [{"kind": each.kind, "text": each.text} for each in events if each.kind is not Kind.ASIDE],
        "state": table.view(),
        "stats": {name: {"thrown": each.thrown, "fared": each.fared} for name, each in table.tallies.items()},
    }
    return msgspec.json.format(msgspec.json.encode(record)).decode() + "\n"


def _escaped(text: str) -> str:
    return _NUMBERED_ITEM.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))
