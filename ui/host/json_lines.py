"""A reply as scripts get it, from the console and over HTTP alike."""

import sys

import msgspec

from game.core.errors import Refusal
from game.referee.ledger import Reply


def json_line(outcome: Reply | Refusal) -> str:
    if isinstance(outcome, Refusal):
        return msgspec.json.encode({"ok": False, "error": str(outcome)}).decode()
    link = {"link": outcome.link} if outcome.link else {}
    return msgspec.json.encode({"ok": True, "text": outcome.text, "state": outcome.view, **link}).decode()


def write_line(line: str) -> None:
    """JSON is UTF-8 whatever the terminal's encoding, and no separator in a name may split a line."""
    whole = line.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
    sys.stdout.buffer.write(whole.encode() + b"\n")
    sys.stdout.buffer.flush()
