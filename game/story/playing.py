"""Playing an adventure: a scene or a step is several of the game's own commands, saved and undone as one."""

import re
from contextlib import suppress
from functools import partial
from pathlib import PurePath

from msgspec.structs import replace

from game.adventure import archive, filing
from game.adventure.forms import forms_of
from game.adventure.model import HERO, MOST_SCENES, MOST_TITLE_CHARS, WrittenScene
from game.adventure.progress import Bookmark, Draft, Playthrough, new_key
from game.core.errors import Refusal
from game.core.story import Ending
from game.kit.ruleset import Answer, Change, Context, Rules
from game.play.intents import ChangeGame
from game.play.table import Table
from game.story import events as said
from game.story import intents as do
from game.story import rehearsal, staging, telling
from game.story.sitting import Sitting

RULES: Rules[Table] = Rules()


def place_in(table: Table) -> Bookmark:
    if not table.bookmark:
        raise Refusal("No adventure is being played. Begin one with story.")
    return table.bookmark


def notes(table: Table) -> str:
    return "\n".join(place_in(table).scene.notes) or "This scene has no notes."


@RULES.add(do.BeginStory)
def _begin(table: Table, wish: do.BeginStory, context: Context) -> Change[Table]:
    key, draft, file_name = new_key(), None, ""
    pictures: tuple[bytes, ...] = ()
    if wish.draft is not None:
        if not (draft := table.drafts.get(key := wish.draft)):
            raise Refusal("That adventure has been deleted. Choose another.")
    elif wish.source in filing.SHIPPED:
        bundle = filing.shipped(wish.source)
    else:
        file_name = PurePath(wish.source).name
        bundle = filing.read(
            context.files.read_bytes(wish.source, archive.MOST_BYTES), file_name, wish.encoding
        )
    if not draft:
        draft, pictures = Draft.of(bundle.adventure), tuple(bundle.pictures.values())
    adventure, sitting = draft.adventure, Sitting(table, context)
    if table.bookmark:
        sitting.wind_up()
    if not (table.bookmark and table.bookmark.adventure.name == adventure.name):
        sitting.brought = {}  # begun again, as after mending its file, it knows its own foes
    sitting.take(ChangeGame(adventure.game), aloud=adventure.game != table.game)
    staging.recruit(sitting, adventure, wish.players)
    if not (adventure.heroes or sitting.table.heroes()):
        raise Refusal(
            f"{file_name or adventure.name} has no heroes, and nor has this table. "
            "Make them first, or list some in the file."
        )
    if file_name:
        rehearsal.check(adventure, sitting.table, file_name)
    sitting.events.append(said.StoryBegan(adventure.name))
    staging.set_genre(sitting, adventure, partial(_slipped, sitting))
    for line in adventure.do:
        with suppress(Refusal):  # as when the table has started the clock itself
            sitting.do(line)
    sitting.table = replace(sitting.table, story=None)
    _start(sitting, Bookmark(draft, Playthrough(adventure, draft.marks[0], key=key)))
    return sitting.change(*pictures)


@RULES.add(do.OpenScene)
def _open_scene(table: Table, wish: do.OpenScene, context: Context) -> Change[Table]:
    return _opened(table, wish.number, context)


def _opened(table: Table, number: int, context: Context) -> Change[Table]:
    """Number 0 stands for the next."""
    here, sitting = place_in(table), Sitting(table, context)
    if not 1 <= (number := number or here.number + 1) <= len(here.draft.marks):
        raise Refusal(f"The last scene is {len(here.draft.marks)}. To finish, type: story end")
    _start(sitting, Bookmark(here.draft, replace(here.playthrough, mark=here.draft.marks[number - 1])))
    return sitting.change()


@RULES.add(do.ImproviseScene)
def _improvise(table: Table, wish: do.ImproviseScene, context: Context) -> Change[Table]:
    here = place_in(table)
    if len(here.draft.marks) >= MOST_SCENES:
        raise Refusal(f"An adventure has {MOST_SCENES} scenes at most. Delete one in the editor first.")
    if len(wish.name) > MOST_TITLE_CHARS:
        raise Refusal(f"That name is too long. Shorten it to {MOST_TITLE_CHARS} characters or fewer.")
    drafted = table.with_draft(
        here.playthrough.key, here.draft.with_scene(here.number, WrittenScene(wish.name))
    )
    return _opened(drafted, 0, context)


def _start(sitting: Sitting, there: Bookmark) -> None:
    """A foe whom this scene lists just as the last did stays as they are."""
    scene, last, playthrough = there.scene, sitting.table.bookmark, there.playthrough
    kept = (
        [line for line in last.scene.foes if line in scene.foes]
        if last and last.number != there.number
        else []
    )
    sitting.wind_up(kept)
    sitting.events += said.SceneReworded.of(last)
    sitting.events.append(said.SceneOpened(there.number, scene.name, scene.picture, there.adventure.name))
    sitting.events += [said.ReadAloud(scene.text, sets_the_scene=True)] if scene.text else []
    if there.adventure.genre != playthrough.adventure.genre:  # it has been edited since
        staging.set_genre(sitting, there.adventure, partial(_slipped, sitting))
        playthrough = replace(
            playthrough, adventure=replace(playthrough.adventure, genre=there.adventure.genre)
        )
    staging.set_scene(sitting, scene, partial(_slipped, sitting), kept)
    lore = replace(sitting.table.lore, night_is_over=False)
    sitting.table = replace(
        sitting.table, story=replace(playthrough, taken=0, opened_as=there.wording), lore=lore
    )


def _slipped(sitting: Sitting, kind: str, line: str, why: Refusal) -> None:
    sitting.events += [said.LineFailed(line, str(why)), said.PassedOver()]


@RULES.add(do.TakeStep)
def _take_step(table: Table, wish: do.TakeStep, context: Context) -> Change[Table]:
    here, sitting = place_in(table), Sitting(table, context)
    if not 1 <= (number := wish.number or next(iter(here.next_steps), 0)) <= len(here.scene.step):
        raise Refusal("This scene has no such step. Go on with: scene next")
    step, hero = here.scene.step[number - 1], wish.hero or next(iter(sitting.party()), "")
    if wish.hero and wish.hero not in sitting.party():
        raise Refusal(f"{wish.hero} is away or cannot act. Choose another hero.")
    if step.needs_a_hero and not hero:
        raise Refusal("No hero is here and able to act. Bring one back, or go on with: scene next")
    for line in here.scene.foes:
        with suppress(Refusal):  # which was said as the scene started
            sitting.recall(line)
    staging.give_faces(sitting, here.scene)
    stakes, lore = re.sub(rf"\b{HERO}\b", lambda _: hero, step.stakes), sitting.table.lore
    sitting.table = replace(sitting.table, lore=replace(lore.moved_on(), stakes=stakes or lore.stakes))
    sitting.events += [said.Stepped(step.name), *([said.ReadAloud(step.text)] if step.text else [])]
    for line in step.do:
        sitting.do(line, hero)
    if stakes and sitting.table.lore.stakes:  # no contest began, so they are for the one under way
        sitting.table = telling.staked(sitting.table, stakes)
    sitting.events += [said.StakesSet(stakes)] if stakes else []
    sitting.table = replace(sitting.table, story=replace(here.playthrough, taken=number))
    return sitting.change()


@RULES.add(do.EndStory)
def _end(table: Table, wish: do.EndStory, context: Context) -> Change[Table]:
    """An adventure that is stopped part of the way through has no ending."""
    here, sitting = place_in(table), Sitting(table, context)
    adventure = here.adventure
    sitting.wind_up()
    sitting.events += said.SceneReworded.of(here)
    ending = Ending(adventure.name, adventure.ending, here.scene.picture) if here.is_last else None
    sitting.table = replace(sitting.table, story=None, lore=replace(sitting.table.lore, ending=ending))
    sitting.events.append(said.StoryEnded(adventure.name, ending.text if ending else ""))
    return sitting.change()


@RULES.add(do.LeaveEnding)
def _leave_ending(table: Table, wish: do.LeaveEnding, context: Context) -> Change[Table]:
    sitting = Sitting(replace(table, lore=table.lore.moved_on()), context)
    if wish.closing is not None and (forms := forms_of(table.game)):
        sitting.take(sitting.read(forms.closing[wish.closing].line))
    sitting.events += [] if sitting.events else [said.CarriedOn()]
    return Change(sitting.table, sitting.events)


@RULES.add(do.WriteNotes)
def _write_notes(table: Table, wish: do.WriteNotes, context: Context) -> Answer:
    adventure = place_in(table).adventure
    blocks = [adventure.name.upper(), adventure.about]
    for number, scene in enumerate(adventure.scene, 1):
        foes = [f"Foes: {'; '.join(scene.foes)}"] if scene.foes else []
        buttons = (
            f"* {'Or: ' if each.instead else ''}{each.name} ({'; '.join(each.do)})" for each in scene.step
        )
        blocks += [f"{number}. {scene.name.upper()}", scene.text, *scene.notes, *foes, "\n".join(buttons)]
    context.files.write(wish.path, "\n\n".join(filter(None, blocks)) + "\n")
    return Answer(f"The GM's notes are written to {PurePath(wish.path).name}.")
