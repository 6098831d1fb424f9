"""The pages for choosing an adventure, and for steering the one that is being played."""

from collections.abc import Callable
from functools import partial

from game.adventure import filing
from game.adventure.model import Adventure
from game.core.nodes import (
    Action,
    Ask,
    Node,
    Open,
    Role,
    Run,
    Then,
    asked,
    button,
    file_button,
    menu,
    numbered,
)
from game.core.prose import listed
from game.core.story import Transfer
from game.core.words import Words, printable
from game.play.table import Table
from game.referee.referee import Referee
from game.rulesets.games import ruleset_of
from game.story import intents as do
from game.story import offers

_MOST_PLAYERS = 6
EDITOR = Node(Role.NOTE, "Write an adventure", subject=Transfer("/editor/"), for_gm=True)
_IMPROVISE = asked(
    "Where are they now?", lambda words: do.ImproviseScene(words.rest("scene's name")), "", Then.CLOSE
)


def page(referee: Referee, state: object, secrets: bool = False) -> Node:
    """A public screen gets no word of a scene that is still to come."""
    table = referee.table
    if not (here := table.bookmark):
        return chooser(referee, state, secrets)
    scenes = numbered(
        button(
            f"Scene {n}: {each.name}" if secrets or n <= here.number else f"Scene {n}", Run(do.OpenScene(n))
        )
        for n, each in enumerate(here.adventure.scene, 1)
    )
    steps = (
        offers.step(table, n, each.name if offers.may_show_plans(table, secrets) else f"Step {n}")
        for n, each in enumerate(here.scene.step, 1)
    )
    printing = asked("Write to this file", lambda words: do.WriteNotes(words.path()), "~/notes.txt")
    saving = asked("Write to this file", lambda words: do.SaveAdventure(words.path()), "~/adventure.zip")
    items = (
        offers.onward(here),
        *steps,
        button("Go to a scene", Open(lambda state: menu("Which scene?", scenes))),
        button("A new scene, now", _IMPROVISE, "For when they wander off"),
        *([] if secrets else offers.peek(table)),
        file_button("Print the GM's notes", printing, "Every scene's, to a file", opens=(".txt",)),
        file_button("Save it for another GM", saving, "As one file, with its pictures", opens=(".zip",)),
        button("Stop this adventure", Run(do.EndStory()), "The heroes stay, and those they met"),
    )
    editing = [Node(Role.NOTE, "Edit this adventure", subject=EDITOR.subject)] if secrets else []
    return menu(
        f"{here.adventure.name}: {here.scene.name}", (*numbered(items), *editing), filter(None, [here.text])
    )


def chooser(referee: Referee, state: object, secrets: bool = False) -> Node:
    def choice(adventure: Adventure, begin: Callable[[int], do.BeginStory], about: str) -> Node:
        asking = Open(partial(_how_many, referee, adventure, begin, about))
        return button(adventure.name, asking, f"{ruleset_of(adventure.game).title}. {about}".strip())

    shipped = (
        choice(found, partial(do.BeginStory, game), found.about)
        for game in filing.SHIPPED
        for found in [filing.shipped(game).adventure]
    )
    own = (
        choice(draft.adventure, partial(_from_draft, key), draft.adventure.about if secrets else "Your own")
        for key, draft in referee.table.standing.drafts.items()
    )
    lesson = "The first two begin with a scene that teaches their game by play."
    return menu(
        "Adventures",
        (*numbered((*shipped, *own, _from_a_file(referee))), *([EDITOR] if secrets else [])),
        [lesson],
    )


def lesson(referee: Referee, game: str) -> list[Node]:
    """The way into a game's own adventure, if it has one."""
    if game not in filing.SHIPPED:
        return []
    found = filing.shipped(game).adventure
    asking = Open(partial(_how_many, referee, found, partial(do.BeginStory, game), found.about))
    return [button("Learn it by playing", asking, found.name)]


def _from_a_file(referee: Referee) -> Node:
    """A table with no heroes is asked how many play, or it would get every one that the file lists."""

    def answer(text: str) -> Action:
        path = Words(printable(text)).path()
        if referee.table.heroes():
            return Run(do.BeginStory(path))
        counts = numbered(
            button(_players(n), Run(do.BeginStory(path, n))) for n in range(1, _MOST_PLAYERS + 1)
        )
        return Open(lambda state: menu("How many play, besides the GM?", counts))

    asking = Ask("The adventure's .zip or .toml file", answer)
    return file_button("From a file", asking, "One that you typed, or were sent", opens=filing.SUFFIXES)


def _players(count: int) -> str:
    return "1 player" if count == 1 else f"{count} players"


def _from_draft(key: str, players: int) -> do.BeginStory:
    return do.BeginStory(draft=key, players=players)


def _how_many(
    referee: Referee, adventure: Adventure, begin: Callable[[int], do.BeginStory], about: str, state: object
) -> Node:
    own, items = Table(adventure.game, referee.table.states).heroes(), []
    for count in range(
        max(1, len(own)), max(min(_MOST_PLAYERS, len(own) + len(adventure.heroes)), len(own), 1) + 1
    ):
        more = count - len(own)
        detail = listed([*own, *([f"{more} ready-made"] if more else [])])
        items.append(button(_players(count), Run(begin(count)), detail, key=str(count) if count < 10 else ""))
    return menu(f"{adventure.name}: how many play, besides the GM?", items, filter(None, [about]))
