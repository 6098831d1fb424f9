"""Runs commands against the open campaign: each step is saved, and only then do the outputs hear of it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.view import Result, View
from game.core.words import Words, unknown
from game.kit.commands import Command, Verb, Verbs
from game.kit.files import Files, NoFiles
from game.kit.ruleset import Answer, Change, Context, rulesets
from game.play import steps as play
from game.play.table import Table
from game.store import chronicle
from game.store.campaign import Campaign, Step
from game.store.shelf import Shelf

# A crash loses at most this much of the hour that Diceless pays Luck by.
_KEEP_TIME_EVERY_S = 30
_LOG_LINES = 12
_MOST_STEPS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Reply:
    text: str
    view: View
    events: Sequence[Event] = ()  # empty unless something new happened
    changed: bool = True
    remote: bool = False  # the command came over HTTP


# A verb that is about the campaign or an output, rather than about the game.
Errand = Callable[["Referee", Words, Context], Reply]
_VERBS: Verbs[Errand] = Verbs()


class Referee:
    campaign: Campaign
    view: View
    _kept_s: float

    def __init__(self, campaign: Campaign, shelf: Shelf, clock: Callable[[], float], random: Random) -> None:
        self.shelf = shelf
        self.errands = Verbs(_VERBS)  # the window and console add their own
        self.listeners: list[Callable[[Reply], None]] = []
        self._clock = clock
        self._random = random
        self._take_up(campaign)

    @property
    def table(self) -> Table:
        return self.campaign.step.table

    def run(self, line: str, *, remote: bool = False) -> Reply:
        """Carry out one command, or raise a Refusal and change nothing."""
        reply = self._carry_out(Command.parse(line), self._context(NoFiles() if remote else Files()))
        return self._tell(replace(reply, remote=True) if remote and not reply.remote else reply)

    def tick(self) -> None:
        """Let the clock act. It waits while there are steps to redo, which a new step would drop."""
        context = self._context(NoFiles())
        if not self.campaign.can_redo and (change := play.due(self.table, context)):
            self._tell(self.save(Step("the clock", change.events, change.state), context))
        elif context.now_s - self._kept_s > _KEEP_TIME_EVERY_S:
            self._kept_s = context.now_s
            self.campaign.keep_time(context.now_s)

    def verbs(self) -> list[Verb[Any]]:
        return [*self.table.ruleset.verbs, *play.VERBS, *self.errands]

    def answer(self, text: str) -> Reply:
        return Reply(text, self.view, changed=False)

    def save(self, step: Step, context: Context, *, replacing: int = 0) -> Reply:
        self.campaign.append(step, context.now_s, replacing=replacing)
        asked = self.view.prompt
        self.view = step.table.view()
        question = self.view.prompt if self.view.prompt != asked else ""
        text = "\n".join(filter(None, (*(event.text for event in step.events), question)))
        return Reply(text, self.view, step.events)

    def move_to(self, number: int, text: str) -> Reply:
        self.campaign.move_to(number)
        self.view = self.table.view()
        return Reply(text, self.view)

    def switch_to(self, path: Path) -> Reply:
        if path != self.campaign.path:
            campaign = Campaign(path)
            self.close()
            self._take_up(campaign)
        return Reply(f'The campaign is "{self.campaign.name}".', self.view)

    def close(self) -> None:
        with suppress(Refusal):  # every step is saved already; only some seconds of the clock are at stake
            self.campaign.keep_time(self._context(NoFiles()).now_s)
        self.campaign.close()

    def _carry_out(self, command: Command, context: Context) -> Reply:
        if errand := self.errands.get(command.verb):
            return errand.handler(self, errand.words(command), context)
        verb = play.find_verb(self.table, command.verb)
        if verb is None:
            raise self._unknown(command.verb)
        overdue = play.due(self.table, context) or Change(self.table)
        outcome = play.step(overdue.state, verb, command, context)
        if isinstance(outcome, Answer):
            self.view = self.table.view(outcome.odds or self.view.odds)
            return self.answer(outcome.text)
        label = _throw_label(outcome.results) if verb.name == "throw" else verb.public(command)
        return self.save(Step(label, (*overdue.events, *outcome.events), outcome.state), context)

    def _take_up(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.view = self.table.view()
        self._kept_s = campaign.open_s
        self._clock_offset_s = campaign.open_s - self._clock()

    def _context(self, files: Files) -> Context:
        return Context(self._clock() + self._clock_offset_s, self._random, files)

    def _tell(self, reply: Reply) -> Reply:
        for listener in self.listeners:
            listener(reply)
        return reply

    def _unknown(self, name: str) -> Refusal:
        if games := [game for game, ruleset in rulesets().items() if ruleset.verbs.get(name)]:
            return Refusal(f'"{name}" belongs to another game. Change to it first: game {games[-1]}')
        return unknown(name, (verb.name for verb in self.verbs()), "command", "Type help to list them.")


def _throw_label(results: Sequence[Result]) -> str:
    """With the shapes that were locked, which are public by now."""
    return " ".join(["throw", *(side.gesture for result in results for side in result.sides if side.gesture)])


def _steps(words: Words) -> int:
    count = words.number("number of steps", 1, _MOST_STEPS_AT_ONCE) if words else 1
    words.end()
    return count


@_VERBS.add("undo [STEPS]", "Take back the last step, or several.")
def _undo(referee: Referee, words: Words, context: Context) -> Reply:
    campaign = referee.campaign
    count = min(_steps(words), campaign.number)
    if not count:
        raise Refusal("There is nothing to undo.")
    what = campaign.step.label if count == 1 else f"{count} steps"
    return referee.move_to(campaign.number - count, f"Undone: {what}")


@_VERBS.add("redo [STEPS]", "Put back what was undone.")
def _redo(referee: Referee, words: Words, context: Context) -> Reply:
    campaign = referee.campaign
    count = min(_steps(words), campaign.last - campaign.number)
    if not count:
        raise Refusal("There is nothing to redo.")
    what = campaign.read(campaign.number + 1).label if count == 1 else f"{count} steps"
    return referee.move_to(campaign.number + count, f"Redone: {what}")


@_VERBS.add("correct NAME SHAPE", "Change one side of the throw just revealed, and resolve it again.")
def _correct(referee: Referee, words: Words, context: Context) -> Reply:
    campaign = referee.campaign
    number, story = campaign.number, list[Event]()
    while (events := campaign.read(number).events) and all(event.kind is Kind.STORY for event in events):
        number, story = number - 1, [*events, *story]
    story = [*(event for event in events if event.kind is Kind.STORY), *story]
    before = campaign.read(max(0, number - 1)).table
    thrown = {side.name: side.gesture for each in referee.table.reveal for side in each.sides if side.gesture}
    if not thrown or before.throws == referee.table.throws or not thrown.keys() <= before.throwers().keys():
        raise Refusal("The last step was not a throw. Undo back to the throw, then correct it.")
    name = words.pick(thrown, "thrower")
    was, thrown[name] = thrown[name], play.read_gesture(words, before.throwers()[name])
    words.end()
    if was is thrown[name]:
        return referee.answer(f"{name} was already read as {was}.")
    throws = [(thrown[a.name], thrown[b.name]) for a, b in before.pairings() if a.name in thrown]
    change = play.reveal(before, throws, context)
    edit = Event(Kind.EDIT, f"The GM corrects {name}'s throw from {was} to {thrown[name]}.")
    step = Step(_throw_label(change.results), (edit, *change.events, *story), change.state)
    return referee.save(step, context, replacing=campaign.number - number + 1)


@_VERBS.add("log [LINES]", "Read out the latest events.")
def _log(referee: Referee, words: Words, context: Context) -> Reply:
    count = _steps(words) if words else _LOG_LINES
    events = [event for event in referee.campaign.events() if event.kind is not Kind.ASIDE]
    return referee.answer("\n".join(event.text for event in events[-count:]) or "Nothing has happened yet.")


@_VERBS.add("export [all] FILE", "Write this night, or all of them, as Markdown; a .json name gives JSON.")
def _export(referee: Referee, words: Words, context: Context) -> Reply:
    events = referee.campaign.events()
    chosen = events if words.take("all") else chronicle.last_night(events)
    name = words.rest("file name")
    write = chronicle.as_json if name.casefold().endswith(".json") else chronicle.as_markdown
    context.files.write(name, write(referee.campaign.name, chosen, referee.table))
    return referee.answer(f"The chronicle is written to {Path(name).name}.")


@_VERBS.add("campaign [open|new NAME]", "List the campaigns, open one, or start one.")
def _campaign(referee: Referee, words: Words, context: Context) -> Reply:
    shelf = referee.shelf
    if not words:
        others = [name for name in shelf.names() if shelf.path(name) != referee.campaign.path]
        return referee.answer("\n".join([f"{referee.campaign.name} (open)", *others]))
    context.files.require()
    if words.pick(("open", "new"), "choice") == "new":
        path = shelf.new_path(words.new_name("campaign's name"))
    else:
        path = shelf.path(words.pick(shelf.names(), "campaign", "Type campaign to list them."))
    words.end()
    return referee.switch_to(path)


@_VERBS.add("help [COMMAND]", "List the commands, or explain one.")
def _help(referee: Referee, words: Words, context: Context) -> Reply:
    verbs = {verb.name: verb for verb in referee.verbs()}
    if words:
        verb = verbs[words.pick(verbs, "command", "Type help to list them.")]
        return referee.answer(f"{verb.usage}\n{verb.summary}")
    lines = [f"{verb.name}: {verb.summary}" for verb in verbs.values()]
    return referee.answer("\n".join([*lines, "Type help and a command to see how it is written."]))
