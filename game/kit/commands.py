"""The command that every input becomes, and the tables of verbs that carry commands out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from game.core.errors import Refusal
from game.core.words import MAX_LINE_CHARS, Words, fold, printable

H = TypeVar("H")
MASK = "(hidden)"


@dataclass(frozen=True)
class Command:
    verb: str
    arguments: str = ""

    @classmethod
    def parse(cls, line: str) -> "Command":
        if len(line) > MAX_LINE_CHARS:
            raise Refusal(f"That line is too long. Keep a command under {MAX_LINE_CHARS} characters.")
        parts = printable(line.strip().lstrip("\ufeff/")).split(maxsplit=1)
        if not parts:
            raise Refusal("That line is empty. Type help for the commands.")
        return cls(fold(parts[0]), "".join(parts[1:]))

    def __str__(self) -> str:
        return f"{self.verb} {self.arguments}".strip()


@dataclass(frozen=True)
class Verb(Generic[H]):
    usage: str  # begins with the verb; capitals stand for what the user fills in
    summary: str
    handler: H
    secret: bool = False  # its arguments are never shown, spoken or logged

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def words(self, command: Command) -> Words:
        return Words(command.arguments, self.usage)

    def public(self, command: Command) -> str:
        return f"{self.name} {MASK}" if self.secret else str(command)


class Verbs(Generic[H]):
    """A table of verbs, filled by decorating their handlers. Several tables merge into one."""

    def __init__(self, *tables: "Verbs[H]") -> None:
        self._by_name: dict[str, Verb[H]] = {verb.name: verb for table in tables for verb in table}

    def add(self, usage: str, summary: str, *, secret: bool = False) -> Callable[[H], H]:
        def register(handler: H) -> H:
            verb = Verb(usage, summary, handler, secret)
            self._by_name[verb.name] = verb
            return handler

        return register

    def get(self, name: str) -> Verb[H] | None:
        return self._by_name.get(name)

    def __iter__(self) -> Iterator[Verb[H]]:
        return iter(self._by_name.values())
