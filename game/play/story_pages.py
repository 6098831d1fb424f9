"""The buttons and pages of an adventure. A public screen gets no word of a scene that is still to come."""

import re
from functools import partial

from game.core.nodes import Action, Do, Node, Open, Run, Then, asked, button, file_button, menu, numbered
from game.core.prose import listed
from game.play import adventure
from game.play import intents as do
from game.play.adventure import HERO, Story
from game.play.table import Table
from game.rulesets.games import ruleset_of

_MOST_PLAYERS = 6
_CLOSE = Do(then=Then.CLOSE)
_OWN_FILE = file_button(
    "Your own adventure",
    asked("Its TOML file", lambda words: do.BeginStory(words.path()), then=Then.CLOSE),
)


def offers(table: Table) -> list[Node]:
    """What comes next, whenever the table is free."""
    story = table.under_way
    if not story or table.ruleset.pairings(table.state) or table.ruleset.scene(table.state).prompt:
        return []
    steps = [_step(table, story, number) for number in story.next_steps]
    return [*steps, _onward(story)]


def peek(table: Table) -> list[Node]:
    """For a GM with no screen of their own. It takes a second press, since the table can see this one."""
    if not ((story := table.under_way) and story.scene.notes):
        return []
    notes = menu(f"The GM's notes: {story.scene.name}", [button("Put them away", _CLOSE)], story.scene.notes)
    choices = (button("Not now", _CLOSE), button("Show them", Open(lambda state: notes)))
    warning = "The notes give the story away, to anyone who can see or hear this screen or a capture of it."
    return [
        button("The GM's notes", Open(lambda state: menu("Players, look away", numbered(choices), [warning])))
    ]


def page(table: Table, *, secrets: bool) -> Node:
    if not (story := table.under_way):
        return adventures(table)
    scenes = numbered(
        button(
            f"Scene {n}: {each.name}" if secrets or n <= story.number else f"Scene {n}", Run(do.OpenScene(n))
        )
        for n, each in enumerate(story.adventure.scene, 1)
    )
    printing = asked("Write to this file", lambda words: do.WriteNotes(words.path()), "~/notes.txt")
    items = (
        _onward(story),
        *(_step(table, story, number) for number in range(1, len(story.scene.step) + 1)),
        button("Go to a scene", Open(lambda state: menu("Which scene?", scenes))),
        *([] if secrets else peek(table)),
        file_button("Print the GM's notes", printing, "Every scene's, to a file"),
        button("Stop this adventure", Run(do.EndStory()), "The heroes stay"),
    )
    return menu(f"{story.adventure.name}: {story.scene.name}", numbered(items), filter(None, [story.text]))


def adventures(table: Table) -> Node:
    shipped = (
        button(
            found.name,
            Open(partial(how_many, table, found.game)),
            f"{ruleset_of(found.game).title}. {found.about}",
        )
        for found in map(adventure.shipped, adventure.SHIPPED)
    )
    lesson = "Each begins with a scene that teaches its game by play."
    return menu("Adventures", numbered((*shipped, _OWN_FILE)), [lesson])


def how_many(table: Table, game: str, state: object) -> Node:
    found, own = adventure.shipped(game), Table(game, table.states).heroes()
    items = []
    for count in range(max(1, len(own)), max(_MOST_PLAYERS, len(own)) + 1):
        more = count - len(own)
        detail = listed([*own, *([f"{more} ready-made"] if more else [])])
        label = "1 player" if count == 1 else f"{count} players"
        items.append(
            button(label, Run(do.BeginStory(game, count)), detail, key=str(count) if count < 10 else "")
        )
    return menu(f"{found.name}: how many play, besides the GM?", items, [found.about])


def _step(table: Table, story: Story, number: int) -> Node:
    step, wish = story.scene.step[number - 1], do.TakeStep(number)
    action: Action = Run(wish)
    if len(heroes := table.heroes()) > 1 and any(re.search(rf"\b{HERO}\b", line) for line in step.do):
        items = numbered(button(name, Run(do.TakeStep(number, name))) for name in heroes)
        action = Open(lambda state: menu(f"{step.name}: who?", items), otherwise=wish)
    return button(step.name, action)


def _onward(story: Story) -> Node:
    if story.number == len(story.adventure.scene):
        return button("The end", Run(do.EndStory()))
    return button(
        "Skip the lesson" if story.scene.teaches and story.next_steps else "Next scene", Run(do.OpenScene())
    )
