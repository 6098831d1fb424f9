"""Tries an adventure at a table of its own, so that a slip is not found in the middle of the evening."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.adventure import filing
from game.adventure.model import Adventure, WrittenScene, WrittenStep
from game.adventure.progress import Playthrough
from game.core.errors import Refusal
from game.core.view import View
from game.kit.files import NoFiles
from game.kit.ruleset import Context
from game.play.table import Standing, Table
from game.story import staging
from game.story.sitting import Sitting, Trespass

_PLAYERS = 4  # in a preview
_QUOTED_CHARS = 40


class Rehearsal(NamedTuple):
    view: View  # the public one, as the scene starts
    problems: list[str]
    attributes: tuple[str, ...]  # what the genre calls the three shapes, in a game that has scores


def check(adventure: Adventure, table: Table, file_name: str) -> None:
    """Refuses the first slip. `table` has the heroes who will play, if the adventure lists none."""
    stage = _Stage(adventure, Table(adventure.game) if adventure.heroes else table, 0)
    places = (f'scene {number} ("{scene.name}"), ' for number, scene in enumerate(adventure.scene, 1))
    for place, scene in (("", None), *zip(places, adventure.scene, strict=True)):
        if scene:
            stage.enter(scene)
            stage.try_steps(scene)
        if stage.problems:
            raise Refusal(f"{file_name}, {place}{stage.problems[0]}")


def of_scene(adventure: Adventure, number: int, table: Table) -> Rehearsal:
    """Number 0 stands for what comes before the scenes, and is shown with the first."""
    if not adventure.heroes and adventure.game in filing.SHIPPED:
        adventure = replace(adventure, heroes=filing.shipped(adventure.game).adventure.heroes)
    scenes = tuple(map(_without_prose, adventure.scene[: max(1, number)]))
    bare = replace(adventure, name="Rehearsal", about="", ending="", scene=scenes)
    staged, of_the_cover, of_the_scene = _last_scene_tried(bare)
    shown = replace(
        staged, story=Playthrough(adventure, max(1, number)), standing=Standing(table.standing.gm_screen)
    )
    meters = next((card.meters for card in shown.scene.characters.values() if card.meters), ())
    problems = [each[0].upper() + each[1:] for each in (of_the_scene if number else of_the_cover)]
    return Rehearsal(shown.view(), problems, tuple(meter.label for meter in meters))


def _without_prose(scene: WrittenScene) -> WrittenScene:
    steps = tuple(WrittenStep(each.name, each.do) for each in scene.step)
    return WrittenScene("Scene", foes=scene.foes, do=scene.do, step=steps, face=scene.face)


@lru_cache(maxsize=16)  # the editor asks at every pause in typing, and most typing changes only prose
def _last_scene_tried(adventure: Adventure) -> tuple[Table, tuple[str, ...], tuple[str, ...]]:
    """The table as it starts; the slips before the first scene; and its own."""
    *earlier, scene = adventure.scene
    # Earlier scenes' foes are brought only if they are missed.
    for before in ([replace(each, foes=()) for each in earlier if each.do], earlier):
        stage = _Stage(adventure, Table(adventure.game), _PLAYERS)
        of_the_cover = tuple(stage.problems)
        for each in (*before, scene):
            stage.problems.clear()
            stage.enter(each)
        stage.try_steps(scene)
        if not (stage.problems and earlier):
            break
    return stage.sitting.table, of_the_cover, tuple(stage.problems)


class _Stage:
    def __init__(self, adventure: Adventure, table: Table, players: int) -> None:
        self.problems: list[str] = []
        self.sitting = sitting = Sitting(replace(table, story=None), Context(0, Random(0), NoFiles()))
        staging.set_genre(sitting, adventure, self._note)
        for line in adventure.heroes[: players or None]:
            try:
                sitting.recruit(line)
            except Refusal as refusal:
                self._note("hero", line, refusal)
        self._hero = next(iter(sitting.party()), "")
        self.enter(WrittenScene(adventure.name, do=adventure.do))

    def enter(self, scene: WrittenScene) -> None:
        failed: list[str] = []

        def slipped(kind: str, line: str, why: Refusal) -> None:
            if kind == "do" and not isinstance(why, Trespass):
                failed.append(line)  # what it needs may come only in play, so it need only be readable
            else:
                self._note(kind, line, why)

        self.sitting.wind_up()
        staging.set_scene(self.sitting, scene, slipped)
        self.problems += (f"do: {why}" for why in self._unreadable(failed, self.sitting.table))

    def try_steps(self, scene: WrittenScene) -> None:
        """One after another, and then the table is put back."""
        start, brought = self.sitting.table, dict(self.sitting.brought)
        for step in scene.step:
            self.problems += (f'step "{step.name}": {why}' for why in self._unreadable(step.do, start))
        self.sitting.table, self.sitting.brought = start, brought

    def _unreadable(self, lines: tuple[str, ...] | list[str], start: Table) -> Iterator[Refusal]:
        """A line must read after those before it, or else at the start: they may have felled every hero."""
        sitting = self.sitting
        for line in lines:
            for table in (sitting.table, start):
                sitting.table = table
                try:
                    intent = sitting.read(line, self._hero)
                except Refusal as refusal:
                    why = refusal
                    continue
                with suppress(Refusal):
                    sitting.carry_out(intent, line)
                break
            else:
                yield why

    def _note(self, kind: str, line: str, why: Refusal) -> None:
        self.problems.append(f'{kind} "{line.replace(chr(34), "")[:_QUOTED_CHARS]}": {why}')
