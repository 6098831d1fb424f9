"""The whole game as text: a command a line in, and short plain lines or JSON lines out."""

import getpass
import queue
import sys
import threading
import time
from collections.abc import Iterator
from io import BufferedIOBase

from game.core.errors import Refusal
from game.core.events import Kind
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Run
from game.core.phrasing import as_typed
from game.core.prose import sentence
from game.core.view import View
from game.core.words import fold
from game.referee.countdown import Pace
from game.referee.events import Mishap
from game.referee.intents import Recap
from game.referee.reply import Reply
from game.referee.round_events import ShapesMissing
from game.text import parser
from game.text.completion import verb_of
from game.text.grammar import Typist
from game.text.script import lines_of
from ui.host.host import Host
from ui.host.json_lines import json_line, write_line

_IDLE_S = 0.01
_HOW_TO_THROW = (
    "Type throw and each side's shape, as in: throw rock paper\n"
    "To choose unseen, type lock alone for each side, then go."
)
_HOW_TO_ENTER = "Type saw left SHAPE or saw right SHAPE, accept for a guess, or count to throw again."


class Console:
    def __init__(self, host: Host, *, as_json: bool) -> None:
        self._host, self._referee, self._as_json = host, host.referee, as_json
        self._lines: queue.Queue[str | Refusal | None] = queue.Queue()
        self._wanted = threading.Semaphore(0)
        self._notices: list[str] = []  # for the next JSON line, since a program gets one a command
        self._owes_lesson = False  # a person is told how to throw once, when it is first needed
        # People also hear of steps made by the clock or a remote button. Scripts get a line a command.
        self._referee.pace = Pace(clock_makes_steps=not as_json)
        self._referee.listeners.append(self._note_mishap if as_json else self._show)

    def run(self, source: BufferedIOBase, encoding: str = "") -> None:
        """Until the input ends."""
        typed = source.isatty() and not self._as_json
        if typed:
            self._greet()
        threading.Thread(target=self._read, args=(lines_of(source, encoding), typed), daemon=True).start()
        while (line := self._next_line()) is not None:
            if isinstance(line, Refusal):
                self._report(line)
                continue
            if parser.is_quit(line):
                break
            command = self._with_secret(line) if typed else line
            if fold(command) and not command.lstrip().startswith("#"):
                self._carry_out(command)
        for notice in self._notices:
            print(notice, file=sys.stderr)

    def _greet(self) -> None:
        view, self._owes_lesson = self._referee.view, True
        print(f'Throwdown, campaign "{self._referee.info.name}". Type help, state or quit.')
        if not view.characters:
            print("Type go to start with ready-made characters.")
        recap = self._referee.submit(AT_THE_TABLE, Recap()).text if view.characters else ""
        print(recap, end="\n" if recap else "")
        self._guide(recap, ask=True)

    def _next_line(self) -> str | Refusal | None:
        while self._referee.round.busy:  # the next line of a script is meant for after the throw
            time.sleep(_IDLE_S)
            self._host.step()
        self._wanted.release()
        while True:
            self._host.step()
            try:
                return self._lines.get(timeout=_IDLE_S)
            except queue.Empty:
                continue

    def _read(self, lines: Iterator[str | Refusal], typed: bool) -> None:
        """Reads only when asked to, so that a hidden prompt can have the terminal in between."""
        while self._wanted.acquire():
            if typed:
                print("> ", end="", flush=True)
            self._lines.put(next(lines, None))

    def _with_secret(self, line: str) -> str:
        """A terminal shows what is typed, so `lock` or `bid` alone asks for the rest unseen."""
        verb = verb_of(Typist(self._referee, AT_THE_TABLE), f"{line} ")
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
        try:
            self._report(parser.run(self._referee, AT_THE_TABLE, line))
        except Refusal as refusal:
            self._report(refusal)

    def _report(self, outcome: Reply | Refusal) -> None:
        if self._as_json:
            write_line(json_line(outcome, " ".join(self._notices)))
            self._notices.clear()
        elif isinstance(outcome, Refusal):
            print(outcome, flush=True)
        elif not outcome.events:  # an answer, which listeners do not hear
            self._show(outcome)
            if outcome.link:
                print(outcome.link, flush=True)

    def _remark(self, text: str) -> None:
        if self._as_json:
            self._notices.append(text)
        else:
            print(text, flush=True)

    def _note_mishap(self, reply: Reply) -> None:
        if reply.told(Mishap):
            self._remark(reply.text)

    def _show(self, reply: Reply) -> None:
        if reply.text:
            cure = _HOW_TO_ENTER if self._referee.round.trouble else "Write it as: throw [SHAPE SHAPE]"
            print(f"{reply.text} {cure}" if reply.told(ShapesMissing) else reply.text, flush=True)
            if reply.has(Kind.REVEAL):
                self._sum_up(reply.view)
            self._guide(reply.text, ask=reply.has(Kind.MOVE))  # undo may land on a question

    def _sum_up(self, view: View) -> None:
        if view.result and len(view.result.pairs) > 1 and not view.verdict:
            print(sentence(view.result.headline), flush=True)
        if view.describer:
            print(view.describer.text, flush=True)

    def _guide(self, said: str, *, ask: bool) -> None:
        """The commands that answer a question, if it was just said or `ask` wants it said."""
        view, commands = self._referee.view, self._referee.commands
        if view.prompt and (ask or view.prompt in said):
            if view.prompt not in said:
                print(view.prompt, flush=True)
            for offer in self._referee.offers(AT_THE_TABLE):
                if isinstance(offer.action, Run):
                    print(f"{offer.name}: {as_typed(offer.action.intent, commands)}", flush=True)
        elif view.pairings and self._owes_lesson:
            self._owes_lesson = False
            print(_HOW_TO_THROW, flush=True)
