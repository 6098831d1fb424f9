"""The whole game as text: a command a line in, and short plain lines or JSON lines out."""

import codecs
import getpass
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

import msgspec

from game.core.errors import Refusal
from game.core.words import MAX_LINE_CHARS, Words, fold
from game.kit.files import decode
from game.kit.menus import Run
from game.kit.ruleset import Context
from game.referee.referee import Referee, Reply
from game.text.completion import verb_of
from ui.console_count import ConsoleCount

_IDLE_S = 0.01
_MOST_BYTES = 4 * MAX_LINE_CHARS + 1  # enough that a longer line is refused for its length
_HOW_TO_THROW = (
    "Type throw and each side's shape, as in: throw rock paper\n"
    "To choose unseen, type lock alone for each side, then go."
)


def json_line(outcome: Reply | Refusal) -> str:
    if isinstance(outcome, Refusal):
        return msgspec.json.encode({"ok": False, "error": str(outcome)}).decode()
    return msgspec.json.encode({"ok": True, "text": outcome.text, "state": outcome.view}).decode()


class Console:
    def __init__(self, referee: Referee, *, as_json: bool) -> None:
        self._referee = referee
        self._as_json = as_json
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._wanted = threading.Semaphore(0)
        self._shown: Reply | None = None
        self._owes_lesson = False  # a person is told how to throw once, when it is first needed
        self.count = ConsoleCount(referee, time.monotonic, self._say)
        referee.errands.add("quit", "Leave. Every step is saved already.")(_quit_elsewhere)

    def run(self, source: BinaryIO, chores: Sequence[Callable[[], None]] = ()) -> None:
        """Until the input ends. `chores` are called often while it waits."""
        typed = source.isatty() and not self._as_json
        chores = (*chores, self.count.tick)
        if not self._as_json:
            # People also hear of steps made by the clock or a remote button. Scripts get a line a command.
            self._referee.listeners.append(self._show)
            chores = (*chores, self._tick)
        if typed:
            self._greet()
        threading.Thread(target=self._read, args=(source, typed), daemon=True).start()
        while (line := self._next_line(chores)) is not None and fold(line) not in ("quit", "exit"):
            command = self._with_secret(line) if typed else line
            if command.strip() and not command.lstrip().startswith("#"):
                self._carry_out(command)

    def _greet(self) -> None:
        view, self._owes_lesson = self._referee.view, True
        print(f'Throwdown, campaign "{self._referee.campaign.name}". Type help, state or quit.')
        if not view.characters:
            print("Type go to start with ready-made characters.")
        self._guide("", ask=True)

    def _next_line(self, chores: Sequence[Callable[[], None]]) -> str | None:
        while self.count.countdown:  # the next line of a script is meant for after the throw
            time.sleep(_IDLE_S)
            for chore in chores:
                chore()
        self._wanted.release()
        while True:
            for chore in chores:
                chore()
            try:
                return self._lines.get(timeout=_IDLE_S)
            except queue.Empty:
                continue

    def _read(self, source: BinaryIO, typed: bool) -> None:
        """Reads only when asked to, so that a hidden prompt can have the terminal in between."""
        lines = _lines_of(source)
        while self._wanted.acquire():
            if typed:
                print("> ", end="", flush=True)
            self._lines.put(next(lines, None))

    def _with_secret(self, line: str) -> str:
        """A terminal shows what is typed, so `lock` or `bid` alone asks for the rest unseen."""
        verb = verb_of(self._referee, f"{line} ")
        if not (verb and verb.secret and len(line.split()) == 1):
            return line
        try:
            secret = getpass.getpass(f"{verb.usage.removeprefix(verb.name).strip()} (unseen): ")
        except EOFError:  # Ctrl-D leaves the question, not the game
            secret = ""
            print()
        if secret.strip():
            return f"{verb.name} {secret}"
        print("Nothing is chosen.")
        return ""

    def _carry_out(self, line: str) -> None:
        outcome: Reply | Refusal
        try:
            outcome = self._referee.run(line)
        except Refusal as refusal:
            outcome = refusal
        if self._as_json:
            write_line(json_line(outcome))
        elif isinstance(outcome, Refusal):
            print(outcome, flush=True)

    def _tick(self) -> None:
        try:
            self._referee.tick()
        except Refusal:
            return  # the next command meets the same fault and reports it

    def _say(self, text: str) -> None:
        if not self._as_json:
            print(text, flush=True)

    def _show(self, reply: Reply) -> None:
        if reply is self._shown:  # `go` passes on the reply of the command it ran
            return
        self._shown = reply
        print(reply.text, flush=True)
        # Undo, redo and another campaign have no events, and may each land on a question.
        self._guide(reply.text, ask=reply.changed and not reply.events)

    def _guide(self, said: str, *, ask: bool) -> None:
        """The commands that answer a question, if it was just said or `ask` wants it said."""
        view, table = self._referee.view, self._referee.table
        if view.prompt and (ask or view.prompt in said):
            if view.prompt not in said:
                self._say(view.prompt)
            for item in table.ruleset.offers(table.state):
                if isinstance(item.action, Run):
                    self._say(f"{item.label}: {item.action.line}")
        elif view.pairings and self._owes_lesson:
            self._owes_lesson = False
            self._say(_HOW_TO_THROW)


def _lines_of(source: BinaryIO) -> Iterator[str]:
    """However a script was saved. Of an endless line only the start is kept, which is then refused."""
    while data := source.readline(_MOST_BYTES):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # its lines do not end at a byte
            data += source.read()
        else:
            tail = data
            while tail and not tail.endswith(b"\n"):
                tail = source.readline(_MOST_BYTES)
        yield from decode(data).removesuffix("\n").split("\n")


def _quit_elsewhere(referee: Referee, words: Words, context: Context) -> Reply:
    """The console's loop takes a plain `quit` first. The verb is there for help to list."""
    raise Refusal("To leave, type quit alone at the console itself.")


def write_line(line: str) -> None:
    """JSON is UTF-8 whatever the terminal's encoding, and no separator in a name may split a line."""
    whole = line.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
    sys.stdout.buffer.write(whole.encode() + b"\n")
    sys.stdout.buffer.flush()
