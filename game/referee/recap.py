"""Where a campaign stands: what happened last, who is here, and how they are."""

from collections.abc import Iterable, Iterator
from itertools import islice

from game.core.contests import Close
from game.core.events import Entry, Kind
from game.core.prose import card_text, listed, sentence
from game.core.view import View

MILESTONES = (Kind.RECORD, Kind.CONTEST, Kind.VERDICT, Kind.STORY, Kind.NIGHT)
_MOST_TOLD = 6


def text(view: View, history: Iterable[Entry]) -> str:
    """What happened comes first: the window has room for a few lines, and shows the cards anyway."""
    story = view.story
    scene = f"{story.title}, scene {story.number} of {story.scenes}: {story.scene}." if story else ""
    latest = list(islice(filter(None, map(_line, history)), _MOST_TOLD))[::-1]
    latest += [f"The last throw: {sentence(view.outcome)}"] if view.reveal and not view.verdict else []
    happened = ["What happened last:", *latest] if latest else ["Nothing has happened yet."]
    return "\n".join(filter(None, (scene, sentence(view.title), *happened, *_who_is_here(view), view.prompt)))


def _line(entry: Entry) -> str:
    if (contest := entry.contest) and (end := contest.conclusion):
        return "" if end.how is Close.CALLED_OFF else f"{contest.opening} {end.text}"
    return "" if "key" in entry.facts or entry.what == "read_out" else " ".join(entry.text.splitlines())


def _who_is_here(view: View) -> Iterator[str]:
    staged = {name for side in view.on_stage for name in side}
    here = [card for name, card in view.characters.items() if card.hero or name in staged]
    yield "Who is here:" if here else "Nobody is here yet."
    for card in here:
        played = f" Played by {card.player}." if card.hero and card.player != card.name else ""
        yield card_text(card) + played
    if beaten := [n for n, card in view.characters.items() if card.out and not (card.hero or n in staged)]:
        yield f"Defeated: {listed(beaten)}."
