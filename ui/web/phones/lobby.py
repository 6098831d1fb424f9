"""Guests: phones with no key. The table's code shows them the heroes' names, and only the GM lets them in."""

import hmac
import itertools
import secrets
from dataclasses import dataclass

from game.core.errors import Refusal
from game.play.people import GM_ID
from ui.web.phones.allowance import Allowance, Rate
from ui.web.phones.visits import Visit, Visits

_CODE_LETTERS = 4
# It is shown on the TV. With no vowel and no F, K, N or T it hints at no oath, and none looks like a digit.
_ALPHABET = "BCDGHJLMPQRSVWXZ"
WRONG_CODES = Rate(20, 1 / 3)  # for all guests together: trying every code would take two days


@dataclass(frozen=True)
class Knock:
    number: int  # shown on the phone too, so that the GM can ask whose it is
    name: str
    visit: Visit
    person: str  # the id of the one whom they say they are, or "" for someone new

    @property
    def asking(self) -> str:
        wish = (
            "be the GM"
            if self.person == GM_ID
            else f"play {self.name}"
            if self.person
            else f"make a new hero, {self.name}"
        )
        return f"Guest {self.number} asks to {wish}"


class Lobby:
    def __init__(self, visits: Visits) -> None:
        self._visits = visits
        self._numbers = itertools.count(1)
        self._wrong_codes = Allowance(WRONG_CODES)
        self._inside: dict[Visit, Knock | None] = {}  # those who gave the code
        self.code = ""
        self.change_code()

    @property
    def knocks(self) -> list[Knock]:
        self._inside = {visit: knock for visit, knock in self._inside.items() if visit in self._visits}
        return sorted(filter(None, self._inside.values()), key=lambda knock: knock.number)

    def change_code(self) -> None:
        old = self.code
        while self.code == old:
            self.code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LETTERS))

    def enter(self, visit: Visit, code: str, now_s: float) -> None:
        if self._wrong_codes.wait_s(now_s):
            raise Refusal("Too many wrong codes have been tried. Wait a few seconds, and try again.")
        if not hmac.compare_digest("".join(code.upper().split()).encode(), self.code.encode()):
            self._wrong_codes.spend(now_s)
            raise Refusal("That is not the code now. Type the four letters beside the table's QR code.")
        self._inside.setdefault(visit)

    def has(self, visit: Visit) -> bool:
        return visit in self._inside

    def knock_of(self, visit: Visit) -> Knock | None:
        return self._inside.get(visit)

    def knock(self, visit: Visit, name: str, person: str = "") -> Knock:
        self._inside[visit] = knock = Knock(next(self._numbers), name, visit, person)
        return knock

    def withdraw(self, visit: Visit) -> None:
        self._inside[visit] = None

    def numbered(self, number: int) -> Knock:
        if knock := next((each for each in self.knocks if each.number == number), None):
            return knock
        raise Refusal(f"Guest {number} is not waiting. Type lobby to see who is.")

    def leave(self, visit: Visit) -> None:
        self._inside.pop(visit, None)
