"""A referee over a campaign in memory, with a clock that tests move by hand."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

from game.core.intents import AT_THE_TABLE, Actor
from game.referee.referee import Referee
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from game.text import parser

RULES_CASES = Path(__file__).with_name("rules-cases.json")


class Clock:
    def __init__(self):
        self.now_s = 0.0

    def __call__(self):
        return self.now_s


def player(*names):
    return Actor(characters=frozenset(names), private=True)


class Playing(Referee):
    """Takes typed lines, and reads its clock before each."""

    def __init__(self, campaign, shelf, clock, random):
        super().__init__(campaign, shelf, random)
        self.clock, self._began_s = clock, clock()

    def run(self, line, actor=AT_THE_TABLE):
        self._catch_up()
        return parser.run(self, actor, line)

    def close(self):
        self._catch_up()
        return super().close()

    def _catch_up(self):
        if self.clock() - self._began_s > self.rounds.now_s:
            pace, self.rounds.pace = self.rounds.pace, replace(self.rounds.pace, clock_makes_steps=False)
            self.tick()
            self.rounds.pace = pace

    def take(self, action):
        return self.submit(AT_THE_TABLE, action.intent)

    def tick(self, now_s=None):
        super().tick(self.clock() - self._began_s if now_s is None else now_s)

    def wait(self, seconds):
        self.clock.now_s += seconds
        self.tick()


def playing(*lines, path=None, clock=None, seed=0):
    shelf = Shelf(path.parent if path else Path("no shelf"))
    referee = Playing(Campaign(path), shelf, clock or Clock(), Random(seed))
    for line in lines:
        referee.run(line)
    return referee


def cases(prefix):
    return [
        case
        for case in json.loads(RULES_CASES.read_text(encoding="utf-8"))["cases"]
        if case["id"].startswith(prefix)
    ]
