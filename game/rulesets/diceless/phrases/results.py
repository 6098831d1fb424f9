"""The sentences of a result, a verdict, a title and a question."""

from game.kit.phrases import Phrase

THROW_TERMS = {1: "Throw won", 0: "Throw tied", -1: "Throw lost"}
NO_THROW = "No throw is made"
THROW_TIED = "Both throw {shape}: the throw is tied"
THROW_WON = Phrase(
    "{shape} {verb} {victim}: {name} wins the throw", "{shape} {verb} {victim}: {name} win the throw"
)
SUMS = "{first} {first_total}, {second} {second_total}"
AHEAD = Phrase("In all, {name} comes out ahead", "In all, {name} come out ahead")
AHEAD_EVEN_SO = Phrase("Even so, {name} comes out ahead", "Even so, {name} come out ahead")
LEVEL = "In all, it is dead even"
LEVEL_EVEN_SO = "Even so, it is dead even"
THE_DIFFICULTY = "the Difficulty"
SPENT = "{name} spent {luck} Luck."
BID = "The GM bid {luck} Luck."
BID_FOR = "The GM bid {luck} Luck for {name}."

SUCCEEDS = Phrase("{name} succeeds", "{name} succeed")
FAILS = Phrase("{name} fails", "{name} fail")
SUCCEEDS_AGAINST = Phrase("{name} succeeds against {rival}", "{name} succeed against {rival}")
FAILS_AGAINST = Phrase("{name} fails against {rival}", "{name} fail against {rival}")
DEAD_EVEN = "Dead even: the GM decides"
NEITHER = "Neither success nor failure"
NEITHER_FOR_ONE = "{name} neither succeeds nor fails"

WINS_ROUND = Phrase("{name} wins the round by {margin}", "{name} win the round by {margin}")
EVEN_ROUND = "The round is even"
WOUNDS = Phrase("{name} wounds {rival}", "{name} wound {rival}")
BRUISES = Phrase("{name} bruises {rival}", "{name} bruise {rival}")
BOTH_BRUISED = "An even round bruises both"
ONE_BRUISED = "An even round bruises {name}"
ARMOUR_HOLDS = Phrase("{whose} armour holds")
NOBODY_HURT = "Nobody is hurt."
HITS = Phrase("{name} hits {target}", "{name} hit {target}")
MISSES = Phrase("{name} misses {target}", "{name} miss {target}")
NEAR_THING = "A near thing: the GM tells how."

# Verdicts.
PAIR = "{first} against {second}"
WINS_FIGHT = Phrase("{name} wins the fight.", "{name} win the fight.")
DRAW = "Nobody is left standing: a draw."
BOTH_STAND = "The fight is over. {names} are still standing."

# The throw that is due.
THE_PARTY = "The party"
ACTS_AT = Phrase("{name} acts at {level}", "{name} act at {level}")
ACTS_AGAINST = Phrase("{name} acts against {rival}", "{name} act against {rival}")
USES = Phrase("{name} uses {power} on {target} at {level}", "{name} use {power} on {target} at {level}")
NEXT_MELEE = "Next: melee, round {round}"
NEXT_PAIR = "Next: melee, round {round}, {first} against {second}"
NEXT_SHOT = Phrase(
    "Next: {name} shoots at {target}, round {round}", "Next: {name} shoot at {target}, round {round}"
)
NEXT_SECOND_SHOT = Phrase(
    "Next: {name} shoots again at {target}, round {round}",
    "Next: {name} shoot again at {target}, round {round}",
)

# Questions.
SUCCESS_OR_NOT = Phrase("GM, does {name} succeed?", "GM, do {name} succeed?")
SUCCESS_AGAINST = Phrase("GM, does {name} succeed against {rival}?", "GM, do {name} succeed against {rival}?")
SKIP = "No throw can change these sums. Skip it?"
PAST_SAVING = Phrase(
    "{name} has lain too long without a hospital. GM, is this the end?",
    "{name} have lain too long without a hospital. GM, is this the end?",
)
MADDENED = Phrase(
    "{name} is drained to madness. GM, which one?", "{name} are drained to madness. GM, which one?"
)
FIGHTS_WHOM = Phrase("{name} fights whom?", "{name} fight whom?")
SHOOTS_WITH = Phrase("{name} shoots with what?", "{name} shoot with what?")
SHOOTS_WHOM = Phrase("{name} shoots at whom?", "{name} shoot at whom?")

# Refusals that may be about an NPC who is many.
OUT_OF_THE_FIGHT = Phrase(
    "{name} is {why}, and out of the fight. The GM can change that with set.",
    "{name} are {why}, and out of the fight. The GM can change that with set.",
)
IN_ALREADY = Phrase(
    "{name} is in the fight already. Choose someone else.",
    "{name} are in the fight already. Choose someone else.",
)
NOT_IN = Phrase(
    "{name} is not in a fight. Name someone who is.", "{name} are not in a fight. Name someone who is."
)
IN_SIGHT = Phrase(
    "{name} is in the action or the fight. End it first.",
    "{name} are in the action or the fight. End it first.",
)
UNARMED = Phrase(
    "{name} has nothing to shoot or throw. Hand it over: give {name} bow",
    "{name} have nothing to shoot or throw. Hand it over: give {name} bow",
)
