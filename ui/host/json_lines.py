"""A reply as scripts get it, from the console and over HTTP alike."""

import sys

import msgspec

from game.core.errors import Refusal
from game.referee.reply import Reply


def json_line(outcome: Reply | Refusal, notice: str = "") -> str:
    """A notice is about something other than the command, such as its encoding or the campaign's file."""
    line: dict[str, object]
    if isinstance(outcome, Refusal):
        line = {"ok": False, "error": str(outcome)}
    else:
        line = {"ok": True, "text": outcome.text, "state": outcome.view}
        line |= {"link": outcome.link} if outcome.link else {}
    return msgspec.json.encode(line | {"notice": notice} if notice else line).decode()


def write_line(line: str) -> None:
    """JSON is UTF-8 whatever the terminal's encoding, and no separator in a name may split a line."""
    whole = line.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
    sys.stdout.buffer.write(whole.encode() + b"\n")
    sys.stdout.buffer.flush()
