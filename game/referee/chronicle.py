"""What is made of a campaign's history for people to read: the recap, the journal and the exports."""

from collections.abc import Callable, Iterator
from pathlib import PurePath

from game.core.events import Entry, Kind
from game.core.intents import PUBLIC, Actor
from game.core.looks import LookSpec
from game.core.prose import listed, sentence
from game.core.view import Card, View
from game.referee.ledger import Ledger
from game.store import exports
from game.story import journal, keepsake, tale

_MOST_RECALLED = 20  # passages: about two minutes of reading aloud
LookCss = Callable[[LookSpec], str]


def so_far(ledger: Ledger, viewer: Actor) -> list[tale.Chapter]:
    table = ledger.table
    hidden = set(map(table.id_of, table.hidden))
    contests = (
        c for c in table.contests if c.game == table.game and not hidden & {each.id for each in c.entrants}
    )
    return tale.previously(_told(ledger, viewer), contests, _MOST_RECALLED)


def recap(ledger: Ledger, viewer: Actor) -> str:
    told = [
        line
        for chapter in so_far(ledger, viewer)
        for line in (sentence(chapter.title), *(each.spoken for each in chapter.passages))
        if line
    ]
    return "\n".join(("Previously…", *(told or ["Nothing has happened yet."]), *as_things_stand(ledger.view)))


def as_things_stand(view: View) -> Iterator[str]:
    if story := view.story:
        yield f"{story.title}, scene {story.number} of {story.scenes}: {sentence(story.scene)}"
    staged = {name for side in view.on_stage for name in side}
    here = [card for name, card in view.characters.items() if card.player and (card.hero or name in staged)]
    away, here = [card.name for card in here if card.away], [card for card in here if not card.away]
    yield f"Who is here: {listed([*map(_introduced, here)])}." if here else "Nobody is here yet."
    if away:
        yield f"Away: {listed(away)}."
    if view.prompt:
        yield view.prompt


def journal_for(ledger: Ledger, viewer: Actor) -> journal.Journal:
    """At the laptop the GM's notes are included, unless the GM has a page to read them on."""
    if viewer.sees_all or (viewer.gm and viewer.local and not ledger.table.standing.gm_screen):
        jotted = ledger.history(Actor(gm=True, private=True), (Kind.JOT,))
        return journal.for_the_gm(ledger.table, jotted, with_hidden=viewer.sees_all)
    return journal.for_everyone(ledger.table)


def exported(ledger: Ledger, path: str, look_css: LookCss, *, every_night: bool) -> str:
    """In the form that the file's name asks for. It has only what the public knows."""
    suffix = PurePath(path).suffix.casefold()
    if suffix in (".html", ".htm"):
        return as_page(ledger, look_css, every_night=every_night)
    entries = [*ledger.history(PUBLIC)][::-1]
    write = exports.as_json if suffix == ".json" else exports.as_markdown
    told = entries if every_night else exports.last_night(entries)
    return write(ledger.campaign.name, told, ledger.table.seen_by(PUBLIC))


def as_page(ledger: Ledger, look_css: LookCss, *, every_night: bool = False) -> str:
    history = _told(ledger, PUBLIC)
    chapters, campaign = tale.in_full(history, every_night=every_night), ledger.campaign
    return keepsake.page(
        campaign.name, chapters, ledger.view, campaign.pictures.get, look_css(ledger.view.look)
    )


def _told(ledger: Ledger, viewer: Actor) -> Iterator[Entry]:
    return tale.as_reworded(ledger.history(viewer, tale.KINDS, ledger.table.game), ledger.table.bookmark)


def _introduced(card: Card) -> str:
    played = [f"played by {card.player}"] if card.hero and card.player != card.name else []
    about = ", ".join(filter(None, (*played, "dead" if card.dead else "")))
    return f"{card.name} ({about})" if about else card.name
