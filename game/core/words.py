"""Reading a typed line: quotes, names in any case, numbers, and a suggestion after a typo."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

from game.core.errors import Refusal, Unmatched

Option = TypeVar("Option", bound=str)
MAX_LINE_CHARS = 4000
MAX_NAME_CHARS = 60
# Out of 100. One slip in a four-letter word scores 75; unrelated names score under 50.
_SUGGEST_FROM = 60
_MOST_OPTIONS_LISTED = 8

# Characters with no shape of their own, which come along when a name is pasted from a page or a chat.
_UNSEEN = "\u00ad\u034f\u061c\u115f\u1160\u200b-\u200f\u2060-\u2064\u206a-\u206f\u3164\ufeff\uffa0"
_JOINING = "\u0600-\u0dff\u1000-\u109f\u1780-\u18af"  # Arabic to Sinhala, Myanmar, Khmer and Mongolian
_EMOJI = "\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
_TAGS = "\U000e0020-\U000e007f"  # they spell the flags of Scotland, Wales and England
_IN_EMOJI = f"(?<=[{_EMOJI}])\u200d(?=[{_EMOJI}])|\U0001f3f4[{_TAGS}]+"
_IN_SCRIPT = f"(?<=[{_JOINING}])(?:\u200d|\u200c(?=[{_JOINING}]))"
_STRAY = re.compile(f"({_IN_EMOJI}|{_IN_SCRIPT})|[{_UNSEEN}{_TAGS}]")
# Comparing also passes over Latin accents, a script's joiners and the selectors of a glyph's style.
_IGNORED = re.compile(
    f"({_IN_EMOJI})|[{_UNSEEN}{_TAGS}\u0300-\u036f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Letters that are drawn alike, as capitals at least. A slip between two keyboard layouts mixes them.
_LATIN_TWINS, _CYRILLIC_TWINS = "abcehikmoptxy", "авсенікмортху"
_MIXED_WORD = re.compile(r"\b(?=\w*[a-z])(?=\w*[а-яі])\w+")

# An apostrophe opens a quotation only at the start of a word, so O'Brien needs no quotes.
_TOKEN = re.compile(
    r"""["“„](?P<double>(?:[^"”“]|"")*)["”“]|['‘](?P<single>.+?)['’](?=[\s,]|$)"""
    rf"|(?P<bare>,|[^\s,{_UNSEEN}{_TAGS}][^\s,]*)"
)
# Control characters and direction overrides would take over a terminal; surrogates cannot be stored.
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ESCAPED = re.compile(r"\\(?=[^\w\\])")  # the backslash that a shell puts before a space or a sign
_SIGNS = "\"'“”‘«»()[]{}.,;:!?¡¿*"
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,18}")


def fold(text: str) -> str:
    """The form in which names are compared: no case, no Latin accents, nothing unseen, single spaces."""
    if not text.isascii():
        text = _IGNORED.sub(r"\1", unicodedata.normalize("NFKD", text.replace("’", "'")))
        text = _MIXED_WORD.sub(_in_one_alphabet, text.casefold())
    return " ".join(text.casefold().split())


def _in_one_alphabet(word: re.Match[str]) -> str:
    latin = word[0].translate(str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS))
    return latin if latin.isascii() else word[0].translate(str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS))


def quote(name: str) -> str:
    """A name or path as it is written inside a command."""
    return '"' + re.sub('["“”]', '""', name) + '"'


def printable(text: str) -> str:
    if _UNPRINTABLE.search(text):
        raise Refusal("That has a control character in it. Type it again as plain text.")
    return text


def checked_name(text: str) -> str:
    name = " ".join(re.sub("[“”]", '"', unicodedata.normalize("NFC", _STRAY.sub(r"\1", text))).split())
    if not fold(printable(name)):
        raise Refusal("A name cannot be empty. Type at least one letter.")
    if len(name) > MAX_NAME_CHARS:
        raise Refusal(f"That name has {len(name)} characters. Shorten it to {MAX_NAME_CHARS} or fewer.")
    return name


def find(typed: str, options: Iterable[Option]) -> Option | None:
    """The option that looks like what was typed. An older campaign may hold two, so the very same wins."""
    wanted = fold(typed)
    alike = [option for option in options if fold(option) == wanted]
    return min(alike, key=lambda option: option != typed, default=None)


def unknown(typed: str, options: Iterable[str], what: str, cure: str = "") -> Refusal:
    names = list(options)
    problem = f'There is no {what} called "{typed[:MAX_NAME_CHARS]}".'
    if near := _nearest(typed, names):
        return Unmatched(f"{problem} Did you mean {near}?")
    if not cure and 0 < len(names) <= _MOST_OPTIONS_LISTED:
        cure = f"Choose from: {', '.join(names)}."
    return Unmatched(f"{problem} {cure}".strip())


def _nearest(typed: str, names: list[str]) -> str | None:
    from rapidfuzz import fuzz, process  # slow to import

    def likeness(typed: str, option: str, **_: object) -> float:
        return max(fuzz.ratio(typed, part) for part in (option, *option.split()))

    near = process.extractOne(typed, names, scorer=likeness, processor=fold, score_cutoff=_SUGGEST_FROM)
    return near[0] if near else None


def _words_of(name: str) -> set[str]:
    """Each with and without the signs round it: "Osric" is a word of "Osric, the Bold"."""
    words = {*name.split(), *re.split(r"[\s,;:/–—]+", name)}
    return (words | {word.strip(_SIGNS) for word in words}) - {""}


def _spelling(name: str) -> str:
    return fold(name.replace(",", " , "))


class _Index(NamedTuple):
    """The places of some names, by their whole spelling and by each of their words."""

    whole: dict[str, list[int]]
    by_word: dict[str, list[int]]
    most_tokens: int


@lru_cache(maxsize=32)  # each item of a long list is looked up among the same names
def _index(names: tuple[str, ...]) -> _Index:
    whole: dict[str, list[int]] = {}
    by_word: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        whole.setdefault(_spelling(name), []).append(place)
    for place, *_ in whole.values():
        for word in _words_of(fold(names[place])):
            by_word.setdefault(word, []).append(place)
    return _Index(whole, by_word, max((len(spelling.split()) for spelling in whole), default=0))


class _Token(NamedTuple):
    text: str
    quoted: bool
    start: int


class Words:
    """A cursor over a command's arguments. Each method consumes what it reads, or raises a Refusal."""

    def __init__(self, text: str, usage: str = "") -> None:
        self._text = text
        self._usage = usage
        self._tokens = [
            _Token(match["bare"], False, match.start())
            if match["bare"]
            else _Token(match["single"] or match["double"].replace('""', '"'), True, match.start())
            for match in _TOKEN.finditer(text)
        ]

    def __bool__(self) -> bool:
        return bool(self._tokens)

    @property
    def remainder(self) -> str:
        """What has not been read yet, as typed."""
        return self._text[self._tokens[0].start :].strip() if self._tokens else ""

    def misuse(self, problem: str) -> Refusal:
        return Refusal(f"{problem} Write it as: {self._usage}" if self._usage else problem)

    def peek(self) -> str:
        """The next word, folded; empty at the end and before a quotation, which is never a keyword."""
        return fold(self._tokens[0].text) if self._tokens and not self._tokens[0].quoted else ""

    def take(self, *keywords: str) -> bool:
        """Consume the next word if it is one of these."""
        if self.peek() in keywords:
            del self._tokens[0]
            return True
        return False

    def take_last(self, keyword: str) -> bool:
        """Consume the last word if it is this one, and not the only one."""
        found = (
            len(self._tokens) > 1 and not self._tokens[-1].quoted and fold(self._tokens[-1].text) == keyword
        )
        if found:
            self._text = self._text[: self._tokens.pop().start]
        return found

    def word(self, what: str) -> str:
        if not self._tokens:
            raise self.misuse(f"The {what} is missing.")
        return self._tokens.pop(0).text

    def at_number(self) -> bool:
        return bool(_WHOLE_NUMBER.fullmatch(self.peek().replace("−", "-")))

    def number(self, what: str, low: int, high: int) -> int:
        """The refusal does not repeat what was typed, which may be a secret."""
        if not self.at_number() or not low <= (value := int(self.peek().replace("−", "-"))) <= high:
            raise self.misuse(f"The {what} must be a whole number from {low} to {high}.")
        del self._tokens[0]
        return value

    def new_name(self, what: str, ends: Callable[[str], object] = lambda word: False) -> str:
        """One quotation, or the words up to a comma or the first folded word that `ends` accepts."""
        if self._tokens and self._tokens[0].quoted:
            return checked_name(self.word(what))
        if self._tokens and self._tokens[0].text[0] in '"“„':
            raise self.misuse("A quotation mark is never closed.")
        parts = []
        while self.peek() not in ("", ",") and not ends(self.peek()):
            parts.append(self.word(what))
        if not parts:
            raise self.misuse(f"The {what} is missing.")
        return checked_name(" ".join(parts))

    def maybe(self, options: Iterable[Option]) -> Option | None:
        """The longest option that the next words spell, or the only one that has the next word in it."""
        names = tuple(options)
        index = _index(names)
        for count in range(min(index.most_tokens, len(self._tokens)), 0, -1):
            typed = " ".join(token.text for token in self._tokens[:count])
            if alike := index.whole.get(_spelling(typed)):
                del self._tokens[:count]
                return names[min(alike, key=lambda place: names[place] != typed)]
        word = fold(self._tokens[0].text) if self._tokens else ""
        sharing = [] if word.isdigit() else index.by_word.get(word, [])
        if len(sharing) != 1:
            return None
        del self._tokens[0]
        return names[sharing[0]]

    def pick(self, options: Iterable[Option], what: str, cure: str = "") -> Option:
        names = list(options)
        if found := self.maybe(names):
            return found
        typed = self.word(what)
        sharing = [name for name in names if fold(typed) in _words_of(fold(name))]
        if 1 < len(sharing) <= _MOST_OPTIONS_LISTED:
            raise Unmatched(f'"{typed}" could be {" or ".join(sharing)}. Give the whole name.')
        raise unknown(typed, names, what, cure)

    def rest(self, what: str) -> str:
        """The remainder as typed: a sentence or a path. Quotes round the whole of it are dropped."""
        if len(self._tokens) <= 1:
            return self.word(what)
        text = self.remainder
        self._tokens.clear()
        return text

    def path(self, what: str = "file name") -> str:
        """The remainder, which may be written as a terminal or a file manager gives a dropped file."""
        text = self.rest(what)
        if text.startswith("file:///"):
            return re.sub("^/(?=[A-Za-z]:)", "", unquote(text.removeprefix("file://")))
        return _ESCAPED.sub("", text) if text.startswith(("/", "~/")) or "\\ " in text else text

    def path_and_encoding(self) -> tuple[str, str]:
        """`FILE` or `FILE encoding NAME`. With no encoding named, the second is empty."""
        encoding = ""
        if len(self._tokens) > 2 and self._tokens[-2].text.casefold() == "encoding":
            encoding = self._tokens.pop().text
            self._text = self._text[: self._tokens.pop().start]
        return self.path(), encoding

    def end(self) -> None:
        if self._tokens:
            raise self.misuse("There is more on that line than the command takes.")
