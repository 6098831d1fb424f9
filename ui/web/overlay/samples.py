"""Sample throws, for setting up a stream with nobody at the table. Each is played by a referee of its own."""

import asyncio
import time
from contextlib import closing
from pathlib import Path
from random import Random

from msgspec.structs import replace

from game.core.intents import BY_TOKEN
from game.core.looks import LookSpec
from game.referee.countdown import ON_SHOOT, Countdown
from game.referee.referee import Referee
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from game.text import parser
from ui.web.overlay import broadcast as broadcasts
from ui.web.overlay.broadcast import Broadcast
from ui.web.overlay.onlookers import Onlookers

_BEAT_S, _READY_S, _HOLD_S = 0.5, 0.8, 8.0
_GENRES = ("fantasy", "superhero", "western")
_DUEL = ("hero Rosa 2/2/1", "foe Snake 1/1/2", "conflict Rosa vs Snake")
_PARTY = ("hero Rosa 2/2/1", "hero Ezra 1/2/2", "hero Mei 3/1/1", "hero Tomás 1/1/3")
_DICELESS = ("game diceless", "hero Garth premade fighter", "hero Wisp premade burglar", "adventure start")
# The last line of each is the one that is shown happening.
SAMPLES = {
    "duel": (*_DUEL, "throw scissors paper"),
    "party": (*_PARTY, "foe Ogre 4/3/3", "conflict party vs Ogre together", "throw p r s p r"),
    "mob": (_PARTY[0], "foe Goblin 1/0/0 x6", "conflict Rosa vs Goblin", "throw paper rock"),
    "victory": (*_DUEL, "throw s p", "throw p r", "throw r s", "throw r s"),
    "defeat": (*_DUEL, "throw r p", "throw r p", "throw p s", "throw p s", "throw s r"),
    "narration": (*_DUEL, "say The door swings shut, and every face in the room turns towards Rosa."),
    "action": (*_DICELESS, "act Garth difficulty 2 with Tall, Angry", "throw rock scissors"),
    "wound": (*_DICELESS, "foe Troll total 5", "melee Wisp vs Troll", "throw scissors rock"),
    "classic": ("game classic", "conflict Ada vs Grace best of 5", "throw r s", "throw r p", "throw p r"),
}


def played(name: str, look: LookSpec) -> tuple[Broadcast, Broadcast]:
    """Before and after. A sample of RPS-RPG has the look that is given, and the other games their own."""
    *setting, last = (f"genre {look.like if look.like in _GENRES else 'plain'}", *SAMPLES[name])
    with closing(Referee(Campaign(None), Shelf(Path()), Random(0))) as referee:
        for line in setting:
            parser.run(referee, BY_TOKEN, line)
        before = broadcasts.at_rest(referee)
        after = broadcasts.after(before, referee, parser.run(referee, BY_TOKEN, last))
    look = look if after.view.game == "rps" else after.view.look
    before, after = (replace(each, view=replace(each.view, look=look)) for each in (before, after))
    return before, after


async def repeat(onlookers: Onlookers, before: Broadcast, after: Broadcast) -> None:
    count_s = _READY_S + _BEAT_S * (len(ON_SHOOT) - 1)
    while True:
        if after.reveals:
            onlookers.publish(
                replace(before, countdown=Countdown(time.perf_counter() + count_s, _BEAT_S, ON_SHOOT))
            )
        await asyncio.sleep(count_s + _BEAT_S if after.reveals else _READY_S)
        onlookers.publish(after)
        await asyncio.sleep(_HOLD_S)
        onlookers.publish(before)
