"""The sentences of a result, a verdict, a question and an edit."""

from game.kit.phrases import Phrase

TIES = "{attribute} ties with {attribute}"
LOCKS = "{attribute} locks with {attribute}"
FREE_TIE = "Nobody loses a point."
LOSES = Phrase("{name} loses 1 {attribute}: {left} left.", "{name} lose 1 {attribute}: {left} left.")
LOSES_THE_LAST = Phrase("{name} loses 1 {attribute}: exhausted.", "{name} lose 1 {attribute}: exhausted.")
LOSES_AND_FALLS = Phrase("{name} loses 1 {attribute}: defeated.", "{name} lose 1 {attribute}: defeated.")
THINNED = "The mob is down to {members}."
HAS_NONE = Phrase("{name} has no {attribute} left", "{name} have no {attribute} left")
FORFEITS = Phrase("{name} forfeits the round.", "{name} forfeit the round.")
VOID = "The throw is void. Throw again."
PAIR_VOID = "This pair is void, at no cost."

# What came of a pair's throw.
TIE = "A tie"
COSTLY_TIE = "A locked tie costs both sides"
BEATS = Phrase("{name} beats {rival}", "{name} beat {rival}")
DEFEATS = Phrase("{name} defeats {rival}", "{name} defeat {rival}")
IS_DEFEATED = Phrase("{name} is defeated", "{name} are defeated")
BOTH_DEFEATED = "Both are defeated"

# Verdicts.
WINS = Phrase("{name} wins the conflict.", "{name} win the conflict.")
DRAW = "A draw: neither side gets their way."
DUELS_OVER = "The duels are over. Still standing: {names}."
NO_WINNER = "The scene ends with no winner."

# Questions.
WHICH_FORFEIT = Phrase(
    "Which attribute does {name} forfeit a point from?", "Which attribute do {name} forfeit a point from?"
)
STALLED = {
    "locked": "{names} are locked. Continue, charge {whom} 1, or end the scene?",
    "stall": "{names} keep tying. Continue, charge {whom} 1, or end the scene?",
}
WHAT_FATE = "What becomes of {name}?"
POINT_TO_PLACE = Phrase("{name} has a point to place.", "{name} each have a point to place.")

# What the GM changed, by the field of an edit.
THE_NIGHT = "the night"
EDITED = {
    "left": Phrase("{whose} scores"),
    "members_left": Phrase("how many of {name} are left"),
    "members": Phrase("the number of {name}"),
    "advances": Phrase("{whose} points to place"),
    "penalty": Phrase("{whose} penalty"),
    "full": Phrase("{whose} full scores"),
    "each": Phrase("the full scores of each member of {name}"),
}

# Refusals that may be about a foe who is many.
IN_A_CONFLICT = Phrase(
    "{name} is in a conflict. End it first. Until then only their scores can change, with set.",
    "{name} are in a conflict. End it first. Until then only their scores can change, with set.",
)
IN_SIGHT = Phrase(
    "{name} is in the conflict, where everyone can see them. End it first.",
    "{name} are in the conflict, where everyone can see them. End it first.",
)
STILL_IN = Phrase(
    "{name} is still in the conflict. Finish it, or concede, first.",
    "{name} are still in the conflict. Finish it, or concede, first.",
)
IN_ALREADY = Phrase(
    "{name} is in the conflict already. Choose someone else.",
    "{name} are in the conflict already. Choose someone else.",
)
NOT_IN = Phrase(
    "{name} is not in the conflict. Choose someone who is.",
    "{name} are not in the conflict. Choose someone who is.",
)
WAS_DEFEATED = Phrase(
    "{name} was defeated in this conflict. To bring them back, edit their scores.",
    "{name} were defeated in this conflict. To bring them back, edit their scores.",
)
