"""How a contest's stakes lead its result: "pick the lock" becomes "Wisp picks the lock".

Stakes are taken for something that the heroes try to do if they start with "to", with a verb that is listed
here, or with a word that has an object, as in "jimmy the door". Any others, such as "The ferry", are named
as they are, and are won or lost.
"""

import re

from game.core.contests import Close, Contest, Entrant
from game.core.events import Audience, Event, Who
from game.core.prose import listed
from game.core.view import Tone

_MOST_NAMED = 2
_VERBS = re.findall(
    r"\w+",
    """act ambush answer apologise appease arrest ask avoid balance banish bar bargain be beat befriend bind
    blend block bluff board breach break bribe bring build burn bury call calm capture carry catch charm
    chase cheat clear climb cling close coax come comfort confront contain convert convince cook crack
    crawl creep cross cure cut dance deceive decipher decode defeat defend defuse deliver destroy dig
    disable disarm discover disguise dispel distract dive dodge douse drag draw drink drive duck dupe
    earn eat eavesdrop endure enter entertain escape evade explain explore expose fend fetch fight find
    finish fix flatter flee fling fly follow fool force forge free gain gather get give go grab grapple
    guard hack haggle halt hang haul have heal help hide hit hold hunt identify impress infiltrate
    interrogate intimidate jam jump keep kick kill knock land last lead leap learn leave lie lift light
    listen locate look lose lure make mend move navigate negotiate notice obtain open outdraw outlast
    outrun outwit overpower paddle parley pass perform persuade pick pilot play plead protect prove pull
    push put question raise rally reach read reason recall recover remember remove repair rescue resist
    resolve retrieve return reveal revive ride rob row run sabotage sail save scale scare scout seal
    search secure see seize sell send set settle shake shield shoot shove shut silence sing sink slay
    slide slip smash smuggle snatch sneak solve soothe speak spot spy squeeze stall stand start stay
    steal steer stop storm strike subdue summon survive swim swing tail take talk tame tell throw tie
    topple track trap treat trick turn uncover understand unhorse unlock unmask untie vault wade wake
    walk warn watch win withstand woo work wrestle wriggle""",
)
_OBJECT = re.compile(r"(the|an?|his|her|their|its|him|them|it)\b(?!.*['’]s\b)")  # not "Osric the Bold's life"
_NO_PLAIN_VERB = re.compile(r"\w+(ing|[^s]s)|all|half|both|whether|if|can|will|who|what|for|in|at|on")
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
    if not verb and _OBJECT.match(rest) and not _NO_PLAIN_VERB.fullmatch(first):
        verb = first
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
