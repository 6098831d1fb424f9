"""Every command, in the order that help lists them."""

from game.rulesets.diceless.grammar import belongings, characters, contests, upkeep

VERBS = (*characters.VERBS, *contests.VERBS, *upkeep.VERBS, *belongings.VERBS)
