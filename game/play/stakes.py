"""How a contest's stakes lead its result: "pick the lock" becomes "Wisp picks the lock".

Stakes are taken for something that the heroes try to do if they start with "to" or with a verb that is
listed here. Any others, such as "The ferry", are named as they are, and are won or lost.
"""

import re

from game.core.contests import Close, Contest, Entrant
from game.core.events import Audience, Event, Who
from game.core.prose import listed
from game.core.view import Tone

_MOST_NAMED = 2
_VERBS = re.findall(
    r"\w+",
    """ambush answer arrest ask avoid bar bargain beat befriend bind block bluff board break bribe bring
    build burn bury calm capture carry catch charm chase cheat clear climb close convince cook crack
    creep cross cure cut decode defeat defend defuse deliver destroy dig disarm discover distract dive
    dodge drag draw drive earn enter escape evade fend fetch fight find finish fix flee fly follow fool
    force forge free get grab guard hack haul heal hide hit hold hunt impress jump keep kill land lead
    leap learn leave lift light lose lure make mend open outrun outwit pass persuade pick pilot prove
    pull push put raise reach read recover repair rescue resist ride rob row run sail save scale scare
    search seize sell shake shoot shut sink slay slip smash smuggle sneak solve spot stay steal steer
    stop survive swim take talk tame tell throw track trap trick turn unhorse unlock unmask wake warn
    win wrestle""",
)
_IRREGULAR = {"be": "is", "have": "has"}


class StakesSettled(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{upshot}."
    upshot: str
    names: tuple[Who, ...]


def upshot(contest: Contest | None) -> str:
    """Empty unless it had stakes, and has been decided."""
    if not (contest and contest.stakes and (end := contest.conclusion) and end.how is Close.DECIDED):
        return ""
    heroes = [each for each in contest.sides[0] if each.hero] or [e for e in contest.sides[1] if e.hero]
    everyone = len(heroes)
    rivals = all(any(each.hero for each in side) for side in contest.sides)
    won, lost = end.tone is Tone.GOOD, end.tone in (Tone.BAD, Tone.GRAVE)
    if rivals or not heroes:  # whoever wins gets what was at stake
        heroes, everyone = [each for each in contest.entrants if each.name in end.winners], 0
        won, lost = bool(heroes), False
    stakes = contest.stakes.rstrip(".!?")
    goal = _goal(stakes, contest)
    if not (won or lost):
        return f"Still in doubt: {stakes}"
    who, many = _who(heroes, everyone)
    if not goal:
        return f"{stakes[:1].upper()}{stakes[1:]}: {'won' if won else 'lost'}{f' by {who}' if rivals else ''}"
    verb, _, rest = (goal if won else f"fail to {goal}").partition(" ")
    return f"{who} {verb if many else _of_one(verb)} {rest}".strip()


def _goal(stakes: str, contest: Contest) -> str:
    """As it would follow "they try to", or "" if the stakes are not written as a deed."""
    doers = "|".join(
        re.escape(name) for name in ("the party", "they", "we", *(e.name for e in contest.entrants if e.hero))
    )
    first, _, rest = re.sub(f"^({doers}) ", "", stakes, flags=re.IGNORECASE).partition(" ")
    if (first := first.casefold()) == "to":
        return rest
    verb = next((each for each in _VERBS if first in (each, _of_one(each))), "")
    is_a_noun = rest.startswith("of ")  # "Escape of the year"
    return f"{verb} {rest}".strip() if verb and not is_a_noun else ""


def _who(heroes: list[Entrant], everyone: int) -> tuple[str, bool]:
    """Their name, and whether it stands for many."""
    if everyone > _MOST_NAMED:
        return "The party", False
    return listed([each.name for each in heroes]), len(heroes) > 1 or heroes[0].plural


def _of_one(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if re.search("(s|x|z|ch|sh|o)$", verb) else f"{verb}s"
