"""Lines made up from a verb's usage, so that a test can try every verb without knowing any."""

import re

TRAITS, ITEMS = ("Tall", "Angry", "Lazy", "Strong", "Stubborn"), ("dagger", "bow")
_WORDS = {
    "N NUMBER LEVELS COUNT MEMBERS ROUNDS WINS STEPS LINES PLAYERS": ("1", "2", "3"),
    "R/P/S": ("2/2/1", "1/1/3"),
    "SHAPE ATTRIBUTE": ("rock", "paper", "scissors"),
    "TRAIT A B C D E SKILL WORD": TRAITS,
    "ITEM WEAPON": ITEMS,
    "LABEL SAMPLE": ("fighter", "Larry"),
    "HANDICAP": ("wounded", "tired"),
    "HEALER CASTER": ("Bo",),
    "COLOUR": ("pink",),
    "TEXT NEW": ("Moonlight", "Daybreak"),
    "ROCK/PAPER/SCISSORS VERB/VERB/VERB": ("Wit/Grit/Grace",),
}
_FILLS = {slot: words for slots, words in _WORDS.items() for slot in slots.split()}
_SLOT = re.compile(r"[A-Z][A-Z/]*")


def line_for(usage, random, names, files):
    """Often not a valid one. A slot that is not listed above takes one of `names`; FILE, one of `files`."""
    verb, _, rest = usage.partition(" ")
    while "[" in rest:
        rest = re.sub(r"\[([^\[\]]*)\]", lambda part: _maybe(part[1], random), rest)
    rest = re.sub(r"([a-z]+ [A-Z]+)\|([a-z]+ [A-Z]+)", lambda either: either[random.choice((1, 2))], rest)
    words = [random.choice(word.split("|")) for word in random.choice(rest.split(" | ")).split()]
    fills = _FILLS | {"FILE": files}
    return " ".join(
        [verb, *(_SLOT.sub(lambda s: random.choice(fills.get(s[0], names)), word) for word in words)]
    )


def _maybe(part, random):
    return random.choice(part.split(" | ")) if random.random() < 0.25 else ""
