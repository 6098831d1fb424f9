"""Where a campaign stands: what happened last, who is here, and how they are."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import convert
from msgspec.structs import replace

from game.core.events import Event, Kind
from game.core.prose import card_text, listed, sentence, summary
from game.core.view import Result, View
from game.play.steps import say
from game.play.table import Table
from game.rulesets.games import GAMES, ruleset_of

_MILESTONES = (Kind.CONTEST, Kind.VERDICT, Kind.STORY, Kind.NIGHT)
_MOST_TOLD = 6


def text(view: View, history: Sequence[Event]) -> str:
    """What happened comes first: the window has room for a few lines, and shows the cards anyway."""
    story = view.story
    scene = f"{story.title}, scene {story.number} of {story.scenes}: {story.scene}." if story else ""
    lines = (scene, sentence(view.title), *_what_happened(view, history), *_who_is_here(view), view.prompt)
    return "\n".join(filter(None, lines))


def _what_happened(view: View, history: Sequence[Event]) -> list[str]:
    happened = [e for e in _of_game(view.game, history) if e.kind is not Kind.ASIDE and e.what != "read_out"]
    happened = _with_outcomes(happened)
    told = [event for event in happened[:-1] if event.kind in _MILESTONES] or happened[:-1]
    latest = [" ".join(event.text.splitlines()) for event in (*told, *happened[-1:])[-_MOST_TOLD:]]
    if view.reveal and happened and happened[-1].kind is Kind.REVEAL:
        latest[-1] = f"The last throw: {sentence(view.outcome)}"
    return ["What happened last:", *latest] if latest else ["Nothing has happened yet."]


def _with_outcomes(events: Sequence[Event]) -> list[Event]:
    """A contest of one throw, such as an action, has no verdict, so its line says what came of it."""
    runs = [list(run) for _, run in groupby(events, key=lambda event: "result" in event.facts)]
    for before, reveals, after in zip(runs, runs[1:], runs[2:], strict=False):
        if before[-1].kind is Kind.CONTEST and after[0].kind is not Kind.VERDICT:
            results = [convert(each.facts["result"], Result) for each in reveals]
            if len({each.sides[0].name for each in results}) == len(results):
                before[-1] = replace(before[-1], text=f"{before[-1].text} {sentence(summary(results)[0])}")
    return [event for run in runs for event in run]


def _of_game(game: str, history: Sequence[Event]) -> Iterator[Event]:
    # By sentence, since the first release saved no facts with an event.
    chosen = {say("game", title=ruleset_of(each).title).text: each for each in GAMES}
    playing = Table().game
    for event in history:
        if event.kind is Kind.NOTE and event.text in chosen:
            playing = chosen[event.text]
        elif playing == game:
            yield event


def _who_is_here(view: View) -> Iterator[str]:
    staged = {name for side in view.on_stage for name in side}
    here = [card for name, card in view.characters.items() if card.hero or name in staged]
    yield "Who is here:" if here else "Nobody is here yet."
    for card in here:
        played = f" Played by {card.player}." if card.hero and card.player != card.name else ""
        yield card_text(card) + played
    if beaten := [n for n, card in view.characters.items() if card.out and not (card.hero or n in staged)]:
        yield f"Defeated: {listed(beaten)}."
