"""A referee over a campaign in memory, with a clock that tests move by hand."""

import json
from pathlib import Path
from random import Random

from game.referee.referee import Referee
from game.store.campaign import Campaign
from game.store.shelf import Shelf

RULES_CASES = Path(__file__).with_name("rules-cases.json")


class Clock:
    def __init__(self):
        self.now_s = 0.0

    def __call__(self):
        return self.now_s


def playing(*lines, path=None, clock=None, seed=0):
    shelf = Shelf(path.parent if path else Path("no shelf"))
    referee = Referee(Campaign(path), shelf, clock or Clock(), Random(seed))
    for line in lines:
        referee.run(line)
    return referee


def cases(prefix):
    return [case for case in json.loads(RULES_CASES.read_text())["cases"] if case["id"].startswith(prefix)]
