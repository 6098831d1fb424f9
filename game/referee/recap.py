"""Where a campaign stands: who is here, how they are, and what happened last."""

from collections.abc import Sequence

from game.core.events import Event, Kind
from game.core.view import View
from game.core.wording import card_text, listed, sentence

_MILESTONES = (Kind.CONTEST, Kind.VERDICT, Kind.STORY, Kind.NIGHT)
_MOST_TOLD = 6


def text(view: View, history: Sequence[Event]) -> str:
    story, staged = view.story, {name for side in view.on_stage for name in side}
    lines = [f"{story.title}, scene {story.number} of {story.scenes}: {story.scene}."] if story else []
    lines.append(sentence(view.title))
    for name, card in view.characters.items():
        if card.hero or name in staged:
            played = f" Played by {card.player}." if card.hero and card.player != name else ""
            lines.append(card_text(card) + played)
    if not view.characters:
        lines.append("Nobody is here yet.")
    if beaten := [n for n, card in view.characters.items() if card.out and not (card.hero or n in staged)]:
        lines.append(f"Defeated: {listed(beaten)}.")
    happened = [event for event in history if event.kind is not Kind.ASIDE and event.what != "read_out"]
    told = [event for event in happened[:-1] if event.kind in _MILESTONES] or happened[:-1]
    latest = [" ".join(event.text.splitlines()) for event in (*told, *happened[-1:])[-_MOST_TOLD:]]
    if view.reveal and happened and happened[-1].kind is Kind.REVEAL:
        latest[-1] = f"The last throw: {sentence(view.outcome)}"
    lines += ["What happened last:", *latest] if latest else ["Nothing has happened yet."]
    return "\n".join(filter(None, (*lines, view.prompt)))
