"""How a command is written, and the intent that its words make."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from game.core.intents import Intent
from game.core.words import Words

S = TypeVar("S")
MASK = "(hidden)"


@dataclass(frozen=True)
class Verb(Generic[S]):
    usage: str  # begins with the verb; capitals stand for what the user fills in
    summary: str
    read: Callable[[Words, S], Intent] | Intent  # just the intent, if it takes no words
    makes: type[Intent] = Intent  # given where that is not the GM's alone, so that a player may type it
    secret: bool = False  # its arguments are never shown, spoken or logged

    @property
    def name(self) -> str:
        return self.usage.split()[0]
