"""The words that follow a name in a contest: with Tall, Angry despite Moral luck 1."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, get_args

from game.core.errors import Refusal
from game.core.words import MAX_NAME_CHARS, Words, find, fold, unknown
from game.rulesets.diceless.grammar import parts
from game.rulesets.diceless.intents import Clause, Declared, Keyword
from game.rulesets.diceless.rules import action
from game.rulesets.diceless.rules.catalogue import MAX_LISTED, spellings
from game.rulesets.diceless.rules.sheet import MAX_NUMBER, Sheet
from game.rulesets.diceless.rules.totals import HANDICAPS
from game.rulesets.diceless.state import DicelessState

USAGE = "[with A, B] [plus C] [despite D] [without E] [using SKILL] [again] [total N] [shift N] [luck N]"
_VERSUS = ("vs", "vs.", "versus", "against")
_LINKS = (",", "and", *_VERSUS)
_KEYWORDS = (*get_args(Keyword), parts.OVERRULE)


class ContestLine:
    """A contest's line. `extras` are its own keywords, each with what reads that clause's value."""

    def __init__(self, words: Words, state: DicelessState, **extras: Callable[[], object]) -> None:
        self._state, self._words, self._extras = state, words, extras
        self.found: dict[str, Any] = {}  # by keyword

    def name(self) -> str:
        words, sheets = self._words, self._state.sheets
        if name := words.maybe(sheets):
            return name
        if not sheets or any(words.peek() in fold(name).split() for name in sheets):
            return parts.character(words, self._state)
        raise unknown(words.word("character"), (*sheets, *self._extras, *_KEYWORDS), "character or word")

    def bare_difficulty(self) -> None:
        """Straight after the names, a Difficulty needs no keyword."""
        if self._words.at_number() or find(self._words.peek(), action.DIFFICULTIES):
            self.found["difficulty"] = parts.difficulty(self._words)

    def declared(self, name: str) -> Declared:
        """Reads up to the next character's name, or the end."""
        words, clauses = self._words, list[Clause]()
        while words:
            word: Any = words.peek()
            if word == parts.OVERRULE or word in self._extras:
                words.take(word)
                self.found[word] = self._extras.get(word, lambda: True)()
            elif words.take(*_KEYWORDS):
                values = islice(self._values(word, self._state.sheets[name]), MAX_LISTED + 1)
                clauses += [Clause(word, value) for value in values]
                if len(clauses) > MAX_LISTED:
                    raise Refusal(f"One line counts {MAX_LISTED} things at most. Name each of them once.")
            elif not words.take(*_LINKS) or (word in _VERSUS and find(words.peek(), self._state.sheets)):
                break
        return Declared(name, tuple(clauses))

    def only(self, name: str) -> Declared:
        declared = self.declared(name)
        if self._words:
            raise self._words.misuse(f'"{self._words.word("word")[:20]}" does not belong on that line.')
        return declared

    def _values(self, keyword: Keyword, sheet: Sheet) -> Iterator[str | int | None]:
        words, book = self._words, self._state.book
        if keyword == "again" or (keyword == "total" and words.take("off")):
            yield None
        elif keyword in ("total", "shift"):
            yield words.number(keyword, -MAX_NUMBER, MAX_NUMBER)
        elif keyword == "luck":
            if not words.at_number():
                raise Refusal(f"Say how much Luck {sheet.name} spends, as in: luck 1")
            yield words.number("Luck", 0, MAX_NUMBER)
        elif keyword == "using":
            yield self._pick(sheet, spellings(book.traits, (n for n in sheet.traits if book.traits[n].skill)))
        else:
            unarmed = [name for name, gear in book.gear.items() if gear.kind == "unarmed"]
            names = book.gear_spellings((*sheet.gear, *unarmed)) | spellings(book.traits, sheet.traits)
            names |= {name: name for name in HANDICAPS}
            ends = (*_KEYWORDS, *_LINKS, *self._extras, *self._state.sheets)
            yield from (self._pick(sheet, names) for _ in parts.each_listed(words, names, ends))

    def _pick(self, sheet: Sheet, names: dict[str, str]) -> str:
        """The catalogue is tried too, or the first word of Good Aim would pass for Good Memory."""
        meant = Words(self._words.remainder[: 2 * MAX_NAME_CHARS]).maybe((*self._state.book.traits, *names))
        if meant and meant not in names:
            lack = "a Background or Ability" if meant in sheet.traits else f"on {sheet.name}'s sheet"
            raise Refusal(f"{meant} is not {lack}. Name another, or give a total.")
        cure = f"Type sheet {sheet.name} to see what they have."
        return names[self._words.pick(names, "Characteristic", cure)]
