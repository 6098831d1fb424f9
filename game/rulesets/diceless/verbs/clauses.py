"""The words that follow a name in a contest: with Tall, Angry despite Moral luck 1."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.core.words import Words, find, fold, unknown
from game.rulesets.diceless import action, creation, luck, totals
from game.rulesets.diceless.catalogue import Catalogue, Gear, spellings
from game.rulesets.diceless.creation import Breach
from game.rulesets.diceless.sheet import MAX_NUMBER, Handicap, Sheet
from game.rulesets.diceless.state import State
from game.rulesets.diceless.totals import HANDICAPS, HELPS, HINDERS, IGNORED, POWERS, WILLS, Side
from game.rulesets.diceless.verbs import reading

USAGE = "[with A, B] [plus C] [despite D] [without E] [using SKILL] [again] [total N] [shift N] [luck N]"
_SIGNS = {"with": HELPS, "plus": HELPS, "despite": HINDERS, "without": IGNORED}
_VERSUS = ("vs", "vs.", "versus", "against")
_LINKS = (",", "and", *_VERSUS)
_KEYWORDS = (*_SIGNS, "using", "again", "total", "shift", "luck", reading.OVERRULE)


class Clauses:
    """Reads a contest's line.

    `extras` are its own keywords, each with what reads the rest of that clause. `arms` lists the weapons
    that someone could fight it with: `with` chooses among those, and does not add one to the sum again.
    """

    def __init__(
        self,
        state: State,
        words: Words,
        extras: dict[str, Callable[[], object]],
        arms: Callable[[Sheet, Catalogue], list[Gear]] = lambda sheet, book: [],
    ) -> None:
        self._state, self._words, self._extras, self._arms = state, words, extras, arms
        self.weapons: dict[str, str] = {}  # by the character who chose it
        self._breaches: list[Breach] = []
        self._overruled = False
        self.willed = False  # a Willed Trait was named, which can only mean that the action matters

    def side(self, side: Side) -> Side:
        """Reads up to the next character's name, or the end."""
        words = self._words
        while words:
            keyword = words.peek()
            if keyword in self._extras:
                words.take(keyword)
                self._extras[keyword]()
            elif words.take(*_KEYWORDS):
                side = self._clause(keyword, side)
            elif not words.take(*_LINKS) or (keyword in _VERSUS and find(words.peek(), self._state.sheets)):
                break
        return side

    def name(self) -> str:
        sheets = self._state.sheets
        if name := self._words.maybe(sheets):
            return name
        if not sheets or any(self._words.peek() in fold(name).split() for name in sheets):
            return reading.character(self._state, self._words).name
        raise unknown(
            self._words.word("character"), (*sheets, *self._extras, *_KEYWORDS), "character or word"
        )

    def breach(self, rule: str, text: str) -> None:
        self._breaches.append(Breach(rule, text))

    def enforced(self) -> list[Event]:
        if self._words:
            raise self._words.misuse(f'"{self._words.word("word")[:20]}" does not belong on that line.')
        return reading.enforced(self._breaches, self._overruled)

    def _clause(self, keyword: str, side: Side) -> Side:
        words, sheet = self._words, self._state.sheets[side.name]
        match keyword:
            case "total":
                if words.take("off"):
                    return replace(side, total=None)
                kept = {name: sign for name, sign in side.ticks.items() if name in (*HANDICAPS, *POWERS)}
                return replace(side, ticks=kept, total=words.number("total", -MAX_NUMBER, MAX_NUMBER))
            case "shift":
                shift = words.number("shift", -MAX_NUMBER, MAX_NUMBER)
                if abs(shift) > totals.MOST_SHIFT:
                    self.breach("shift", f"The GM's shift is at most {totals.MOST_SHIFT} either way.")
                return replace(side, shift=shift)
            case "luck":
                return self._luck(sheet, side)
            case "again":
                return replace(side, ticks=side.ticks | action.remembered(sheet))
            case "using":
                book = self._state.book
                skills = spellings(book.traits, (name for name in sheet.traits if book.traits[name].skill))
                skill = skills[self._pick(sheet, skills)]
                return replace(side, ticks=side.ticks | action.suggested(sheet, skill, book))
            case reading.OVERRULE:
                self._overruled = True
                return side
        return replace(side, ticks=side.ticks | dict(self._ticks(sheet, keyword)))

    def _luck(self, sheet: Sheet, side: Side) -> Side:
        if not self._words.at_number():
            raise Refusal(f"Say how much Luck {sheet.name} spends, as in: luck 1")
        amount = self._words.number("Luck", 0, MAX_NUMBER)
        if sheet.npc and amount:
            raise Refusal(f"{sheet.name} is an NPC, and has only the GM's Luck. Spend that with bid.")
        if amount < side.paid:
            raise Refusal(f"{sheet.name} has already spent {side.paid} Luck on this. Undo to take it back.")
        elsewhere = luck.pledged(self._state, side.name) - (side.luck - side.paid)
        self._breaches += luck.over_cap(amount)
        self._breaches += luck.over_held(side.name, amount - side.paid, sheet.luck - elsewhere)
        return replace(side, luck=amount)

    def _ticks(self, sheet: Sheet, keyword: str) -> Iterator[tuple[str, int]]:
        book, sign = self._state.book, _SIGNS[keyword]
        arms = [weapon.name for weapon in self._arms(sheet, book)] if keyword == "with" else []
        unarmed = [name for name, gear in book.gear.items() if gear.kind == "unarmed"]
        names = book.gear_spellings((*sheet.gear, *unarmed)) | spellings(book.traits, sheet.traits)
        names |= {name: name for name in HANDICAPS}
        characters = [fold(name) for name in self._state.sheets]
        for _ in reading.each_listed(self._words, names, (*_KEYWORDS, *_LINKS, *self._extras, *characters)):
            name = names[self._pick(sheet, names)]
            if name in WILLS:
                self.willed = True
                continue
            if name in arms:
                self.weapons[sheet.name] = name
                continue
            if sign == HINDERS and name in sheet.traits and book.traits[name].skill:
                self.breach("skill_hinders", "A Background or Ability never hinders.")
            # A flaw can be turned round, and Bruises may win sympathy. No other Handicap ever helps.
            never_helps = name in HANDICAPS and name != Handicap.BRUISED
            flaw = name in HANDICAPS or creation.flaw(sheet.traits, name, book)
            yield name, -abs(sign) if never_helps or (flaw and keyword == "with") else sign

    def _pick(self, sheet: Sheet, names: dict[str, str]) -> str:
        """The catalogue is tried too, or the first word of Good Aim would pass for Good Memory."""
        meant = Words(self._words.remainder).maybe((*self._state.book.traits, *names))
        if meant and meant not in names:
            lack = "a Background or Ability" if meant in sheet.traits else f"on {sheet.name}'s sheet"
            raise Refusal(f"{meant} is not {lack}. Name another, or give a total.")
        return self._words.pick(names, "Characteristic", f"Type sheet {sheet.name} to see what they have.")
