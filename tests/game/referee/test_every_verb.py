"""Nothing sent to a player, the TV or the stream depends on a secret, whichever verb is used.

Two worlds differ only in their secrets. Lines are made up from the usage of every verb of every ruleset, and
each is run in both, by the GM, the keyboard and a player. All that outsiders get must then be the same.
"""

import re
from functools import cache, partial
from itertools import zip_longest
from random import Random

import msgspec
import pytest

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE, PUBLIC, Actor
from game.pages import own, shared
from game.referee import roles
from game.referee.intents import QuickStart
from game.rulesets.games import GAMES, ruleset_of
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from game.text.grammar import VERBS
from tests.game.playing import Clock, Playing, player, playing
from tests.game.usages import ITEMS, TRAITS, line_for

GM, ANN = Actor(gm=True, private=True, local=True), player("Ann")
# "Spy" finds the first hidden foe in either world. The other has a name that visible characters may want.
WORLDS = (
    {"hidden": "Spy Ambush", "other": "Daybreak 2", "n": 1, "shape": "rock", "trait": "Angry"},
    {"hidden": "Spy Zed", "other": "Moonlight", "n": 2, "shape": "paper", "trait": "Lazy"},
)
# Thug is a foe in plain sight, whose sheet is the GM's. Rat is one with nothing to hide.
CASTS = {
    "classic": "game classic; conflict Ann vs Bo; note {trait}; say Begin",
    "rps": """hero Ann 2/2/1; hero Bo 1/2/2; foe Rat 1/1/1; foe Thug {n}/3/3; foe {hidden} {n}/4/4 hidden
        foe "{other}" 1/1/{n} hidden; note {trait}; say Begin""",
    "diceless": """game diceless; hero Ann premade fighter; hero Bo premade fighter; foe Rat total 1
        foe Thug with {trait}, Tall, Stubborn; foe {hidden} total {n} hidden; note {trait}
        foe "{other}" with {trait} hidden
        give Ann bow, dagger; give Thug dagger; impose Bo Heal; impose Bo Call Lightning; adventure start
        set Ann luck 30; difficulty hidden; say Begin""",
}
SITUATIONS = {
    "classic": ("lock Bo {shape}", "throw r p; throw r r; undo"),
    "rps": (
        "say Rest",
        "conflict Ann, Bo vs Rat duels; end; conflict Bo, Ann vs Rat rotate; throw r r; lock Rat {shape}",
        "conflict Ann vs Rat; throw r r; throw r r; throw r r; throw r r; throw r r",
        "conflict Ann vs Rat; rule exhausted_throw forfeit; set Ann 1/0/1; throw p r",
        "conflict Ann vs Rat; set Ann 0/0/0",
        "conflict Ann vs Rat; set Rat 0/0/0; night won",
        "conflict Ann vs Rat; foe Imp 1/1/1; conflict Bo vs Imp; say Meanwhile; undo",
        "story rps",
    ),
    "diceless": (
        "hero Cy; harm Ann wounded",
        "act Bo difficulty {n}; bid {n}; lock Bo {shape}",
        "melee Ann vs Rat; say On; undo",
        "act Ann difficulty 1; throw r p",
        "difficulty shown; act Ann difficulty 0; throw r r",
        "set Rat dead on; adventure end",
        "story diceless",
    ),
}
# These need the phones' door, the camera's round or a console. They are still tried, and refused.
NEED_MORE_THAN_A_TABLE = {"invite", "uninvite", "lobby", "admit", "refuse", "tunnel", "saw", "accept", "quit"}
FILES = {
    "rps": '[[hero]]\nname = "Moonlight"\nscores = [2, 2, 1]',
    "diceless": '[[character]]\nname = "Moonlight"\nnpc = true',
}
TRIES = 60


@cache
def played(game, situation, world):
    referee = playing()
    referee.gm_screen = True
    for line in f"{CASTS[game]}; {situation}".format(**WORLDS[world]).replace("\n", ";").split(";"):
        referee.run(line, GM)
    return referee


def copy_of(referee, folder):
    campaign = Campaign(None)
    referee.campaign._db.backup(campaign._db)
    campaign._load()
    copy = Playing(campaign, Shelf(folder), Clock(), Random(0))
    copy.listeners.append((heard := []).append)
    return copy, heard


def answer(referee, actor, line):
    try:
        reply = referee.run(line, actor)
        return True, reply.text
    except Refusal as refusal:
        return False, str(refusal)


def for_outsiders(referee):
    views = [referee.view, referee.round, referee.view_for(ANN), referee.offers(AT_THE_TABLE)]
    news = [[entry.text for entry in referee.news(each)] + [referee.undoes(each)] for each in (PUBLIC, ANN)]
    asked = [answer(referee, each, line) for each in (AT_THE_TABLE, ANN) for line in ("log 99", "recap")]
    pages = [
        referee.page(ANN, partial(own.for_player, referee, ANN)),
        referee.page(AT_THE_TABLE, partial(shared.main, referee, QuickStart)),
    ]
    return [*views, *news, *asked, *([(e.name, e.value, e.ticked) for e in page.walk()] for page in pages)]


def tells_by_the_rules(before, referee):
    """A hidden foe was brought out, or Thug entered a contest, or a throw revealed its locks and bids."""
    view = referee.view
    scores_show = view.reveal or view.verdict or (view.pairings and view.game == "rps")
    in_contest = (*view.sides[0], *view.sides[1]) if scores_show else ()
    brought_out = {referee.table.id_of(name) for name in view.characters} & {
        before.table.id_of(name) for name in before.table.hidden
    }
    unveiled = before.view_for(GM).pairings != before.view.pairings != view.pairings and view.pairings
    return brought_out or "Thug" in in_contest or view.throws != before.view.throws or unveiled


def changes_only_his_sheet(before, referee):
    public, private = (
        [each.view_for(viewer).characters.get("Thug") for each in (before, referee)] for viewer in (ANN, GM)
    )
    return public[0] == public[1] and private[0] != private[1]


class Walk:
    def __init__(self, game, folder):
        self.game, self.folder, self.random, self.scratch = game, folder, Random(0), {}
        (folder / "cast.toml").write_text(FILES.get(game, ""), encoding="utf-8")

    def takes(self, verb, actor, subject):
        """Tries lines in each situation until the first world takes one. Compares that, and one refusal."""
        names = (*[subject] * 4, "Ann", "Bo", "Rat", "Cy", self.game, "Western")
        files = ("%FILE.json", "%FILE.md", "%FILE.html", "%FILE.toml", "none", str(self.folder / "cast.toml"))
        made_up = dict.fromkeys(line_for(verb.usage, self.random, names, files) for _ in range(TRIES))
        lines = [line for line in made_up if subject in line or subject == "Ann"]
        if lines and actor is not GM:
            self.compare(verb, self.random.choice(SITUATIONS[self.game]), actor, lines[0])
        thorough = actor is GM and subject != "Spy"
        for situation in SITUATIONS[self.game] if roles.may_ever(actor, verb.makes) else ():
            for line in lines if thorough else lines[:3]:
                if situation not in self.scratch:
                    self.scratch[situation] = copy_of(played(self.game, situation, 0), self.folder)[0]
                if answer(self.scratch[situation], actor, self.filled(line))[0]:
                    del self.scratch[situation]
                    self.compare(verb, situation, actor, line)
                    return True
        return False

    def filled(self, line):
        (self.folder / "none").unlink(missing_ok=True)
        self.path = self.folder / f"{self.random.getrandbits(64)}"
        return line.replace("%FILE", str(self.path))

    def compare(self, verb, situation, actor, line):
        seen, outcomes = [], set()
        for world in (0, 1):
            before = played(self.game, situation, world)
            referee, heard = copy_of(before, self.folder)
            taken, text = answer(referee, actor, self.filled(line))
            if tells_by_the_rules(before, referee):
                return
            files = self.folder.glob(f"{self.path.name}*") if verb.name == "export" else ()
            outcomes.add(taken)
            seen.append([
                "" if actor is GM else text.replace(self.path.name, ""),
                [(each.text, each.view, msgspec.to_builtins(each.events)) for each in heard],
                [each.read_text(encoding="utf-8") for each in files],
                *(for_outsiders(referee) if referee.revision > 1 else ()),
            ])  # fmt: skip
            # The line is the same in both worlds, and what it puts on Thug's sheet is a secret too.
            if actor is GM and line.split()[1:2] == ["Thug"] and "Thug" in before.view.characters:
                secrets = set(re.findall(r"\w+", line)) & {*TRAITS, *ITEMS}
                assert not [word for word in secrets for each in heard if word in each.text], line
                if changes_only_his_sheet(before, referee):
                    assert not [each.text for each in heard if "Thug" in each.text], line
        if len(outcomes) == 1 or actor is not GM:  # the GM's own order may be refused for a secret reason
            for first, second in zip_longest(*seen):
                assert first == second, f"{line}, in: {situation}"


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_outsiders_get_depends_on_a_secret(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some lines write a file called "none"
    walk, never_taken = Walk(game, tmp_path), set()
    speakers = (
        (GM, "Ann"),
        (GM, "Spy"),
        (GM, "Thug"),
        (AT_THE_TABLE, "Ann"),
        (ANN, "Ann"),
        (ANN, "Moonlight"),
    )
    for situation in SITUATIONS[game]:
        assert for_outsiders(played(game, situation, 0)) == for_outsiders(played(game, situation, 1)), (
            situation
        )
    for verb in (*ruleset_of(game).verbs, *VERBS):
        taken = [walk.takes(verb, actor, subject) for actor, subject in speakers]
        never_taken |= set() if any(taken) else {verb.name}
    of_adventures = set() if f"story {game}" in SITUATIONS[game] else {"scene", "step"}
    assert never_taken - NEED_MORE_THAN_A_TABLE - of_adventures == set()
