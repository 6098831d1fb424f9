"""Playing an adventure: a scene or a step is several of the game's own commands, saved and undone as one."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace as changed
from pathlib import PurePath

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Entry, Event, Kind
from game.core.intents import Intent, Query
from game.core.phrasebook import Phrasebook
from game.core.words import Words, fold, quote, unknown
from game.kit import cast
from game.kit.files import NoFiles
from game.kit.ruleset import Answer, Change, Context, Rules
from game.play import adventure, steps
from game.play import intents as do
from game.play.adventure import HERO, Adventure, Story
from game.play.table import Table

RULES: Rules[Table] = Rules()
_HEROES = re.compile(r"HEROES([+-]\d\b)?")  # how many there are, so that a foe fits the party
_ONLY_ASKS = "That only asks a question. Give a command that does something."
say = Phrasebook({
    Kind.CONTEST: {"scene": "Scene {number}: {title}."},
    Kind.STORY: {"read_out": "{text}"},
    Kind.NOTE: {
        "story_began": "The adventure is {title}.",
        "story_ended": "So ends {title}.",
        "stepped": "{title}.",
    },
})  # fmt: skip


def step(table: Table, intent: Intent, context: Context) -> Change[Table] | Answer:
    """Any step of play."""
    return RULES.get(type(intent), steps.step)(table, intent, context)


class _Sitting:
    """Several steps, gathered into one."""

    def __init__(self, table: Table, context: Context) -> None:
        self.table, self.events = table, list[Event | Entry]()
        self._context = changed(context, files=NoFiles())

    def take(self, intent: Intent, *, aloud: bool = True) -> None:
        if isinstance(outcome := steps.step(self.table, intent, self._context), Answer):
            raise Refusal(_ONLY_ASKS)
        self.table = outcome.state
        self.events += outcome.events if aloud else ()

    def read(self, line: str, hero: str = "") -> Intent:
        verbs = {verb.name: verb for verb in self.table.ruleset.verbs}
        party = len(self.table.heroes())
        line = _HEROES.sub(lambda found: str(max(1, party + int(found[1] or 0))), line)
        head, _, rest = re.sub(rf"\b{HERO}\b", lambda _: quote(hero), line).partition(" ")
        if not (verb := verbs.get(fold(head))):
            raise unknown(head, verbs, "command", f"Use one of {self.table.ruleset.title}'s own.")
        words = Words(rest, verb.usage)
        intent = verb.read if isinstance(verb.read, Intent) else verb.read(words, self.table.state)
        words.end()
        if isinstance(intent, Query | cast.AskOdds):
            raise Refusal(_ONLY_ASKS)
        if "path" in intent.__struct_fields__:
            raise Refusal("An adventure cannot read or write files. Put the characters in it instead.")
        return intent

    def names(self) -> list[str]:
        return list(self.table.ruleset.is_hero(self.table.state))

    def bring(self, verb: str, line: str) -> list[str]:
        before = self.names()
        self.take(self.read(f"{verb} {line}"), aloud=False)
        return [name for name in self.names() if name not in before]

    def wind_up(self, keeping: Iterable[str] = ()) -> None:
        """The last scene's contest is put away, and its foes leave."""
        foes = (
            [name for names in self.table.story.foes.values() for name in names] if self.table.story else []
        )
        for intent in (
            *self.table.ruleset.wind_up,
            *(cast.Remove(name) for name in foes if name not in keeping),
        ):
            with suppress(Refusal):  # there was no such thing to put away
                self.take(intent, aloud=False)

    def open(self, found: Adventure, number: int) -> Change[Table]:
        """A foe whom this scene lists just as the last did stays as they are."""
        scene, last = found.scene[number - 1], self.table.story
        before = last.foes if last and last.adventure == found and last.number != number else {}
        kept = {line: names for line, names in before.items() if line in scene.foes}
        self.wind_up([name for names in kept.values() for name in names])
        self.events.append(say("scene", number=number, title=scene.name))
        for line in scene.do:
            with suppress(Refusal):  # as when the table has started the clock itself
                self.take(self.read(line))
        foes = dict(kept)
        for line in (line for line in scene.foes if line not in kept):
            with suppress(Refusal):  # the table has a character of that name, who stands in
                foes[line] = tuple(self.bring("foe", line))
        cards = self.table.view().characters
        for name in (name for names in foes.values() for name in names if name in cards):
            self.take(cast.Show(name), aloud=False)
        told = [say("read_out", text=scene.text)] if scene.text else []
        return Change(replace(self.table, story=Story(found, number, foes), reveal=()), [*self.events, *told])


@contextmanager
def _at(*place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{', '.join(place)}: {refusal}") from refusal


def _rehearse(found: Adventure, table: Table, file_name: str, context: Context) -> None:
    """Every line is tried now, so that a slip is not found in the middle of the evening."""
    sitting = _Sitting(Table(found.game), context)
    for line in found.heroes:
        with _at(file_name, f'hero "{line[:40]}"'):
            sitting.bring("hero", line)
    sitting = _Sitting(replace(table, story=None), context) if not found.heroes else sitting
    for number, scene in enumerate(found.scene, 1):
        place, start = f'scene {number} ("{scene.name}")', sitting.table
        for line in scene.foes:
            with _at(file_name, place, f'foe "{line[:40]}"'):
                sitting.bring("foe", line)
        for label, lines in (("do", scene.do), *((f'step "{each.name}"', each.do) for each in scene.step)):
            for line in lines:
                with _at(file_name, place, label):
                    intent = sitting.read(line, sitting.table.heroes()[0])
                with suppress(Refusal):  # what it needs may come only in play
                    sitting.take(intent)
        sitting.table = start


@RULES.add(do.BeginStory)
def _begin(table: Table, wish: do.BeginStory, context: Context) -> Change[Table]:
    name = PurePath(wish.source).name
    file = None if wish.source in adventure.SHIPPED else context.files.read_text(wish.source, wish.encoding)
    found = adventure.shipped(wish.source) if file is None else adventure.read(file, name)
    sitting = _Sitting(table, context)
    if sitting.table.under_way:
        sitting.wind_up()
    sitting.take(do.ChangeGame(found.game), aloud=found.game != table.game)
    sitting.table = replace(sitting.table, story=None)
    wanted = wish.players or len(sitting.table.heroes()) or len(found.heroes)
    for line in found.heroes:
        if len(sitting.table.heroes()) < wanted:
            with suppress(Refusal):  # the name is taken
                sitting.bring("hero", line)
    if not (found.heroes or sitting.table.heroes()):
        raise Refusal(
            f"{name} has no heroes, and nor has this table. Make them first, or list some in the file."
        )
    if file:
        _rehearse(found, sitting.table, name, context)
    sitting.events.append(say("story_began", title=found.name))
    return sitting.open(found, 1)


def _story(table: Table) -> Story:
    if not table.under_way:
        raise Refusal("No adventure is being played. Begin one with story.")
    return table.under_way


def notes(table: Table) -> str:
    return "\n".join(_story(table).scene.notes) or "This scene has no notes."


@RULES.add(do.OpenScene)
def _open_scene(table: Table, wish: do.OpenScene, context: Context) -> Change[Table]:
    story = _story(table)
    if not 1 <= (number := wish.number or story.number + 1) <= len(story.adventure.scene):
        raise Refusal(f"The last scene is {len(story.adventure.scene)}. To finish, type: story end")
    return _Sitting(table, context).open(story.adventure, number)


@RULES.add(do.TakeStep)
def _take_step(table: Table, wish: do.TakeStep, context: Context) -> Change[Table]:
    story, sitting = _story(table), _Sitting(table, context)
    if not 1 <= (number := wish.number or next(iter(story.next_steps), 0)) <= len(story.scene.step):
        raise Refusal("This scene has no such step. Go on with: scene next")
    chosen = story.scene.step[number - 1]
    for line in chosen.do:
        sitting.take(sitting.read(line, wish.hero or next(iter(table.heroes()), HERO)))
    told = [say("read_out", text=chosen.text)] if chosen.text else []
    events = [say("stepped", title=chosen.name), *told, *sitting.events]
    return Change(replace(sitting.table, story=replace(story, taken=number)), events)


@RULES.add(do.EndStory)
def _end(table: Table, wish: do.EndStory, context: Context) -> Change[Table]:
    story, sitting = _story(table), _Sitting(table, context)
    sitting.wind_up()
    return Change(replace(sitting.table, story=None), [say("story_ended", title=story.adventure.name)])


@RULES.add(do.WriteNotes)
def _write_notes(table: Table, wish: do.WriteNotes, context: Context) -> Answer:
    found = _story(table).adventure
    blocks = [found.name.upper(), found.about]
    for number, scene in enumerate(found.scene, 1):
        foes = [f"Foes: {'; '.join(scene.foes)}"] if scene.foes else []
        buttons = (
            f"* {'Or: ' if each.instead else ''}{each.name} ({'; '.join(each.do)})" for each in scene.step
        )
        blocks += [f"{number}. {scene.name.upper()}", scene.text, *scene.notes, *foes, "\n".join(buttons)]
    context.files.write(wish.path, "\n\n".join(filter(None, blocks)) + "\n")
    return Answer(f"The GM's notes are written to {PurePath(wish.path).name}.")
