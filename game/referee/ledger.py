"""The open campaign: each step is saved here before anyone hears of it, and can be taken back."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.core.errors import Forbidden, Refusal
from game.core.events import Event, Kind
from game.core.intents import PUBLIC, Actor, Intent, Query
from game.core.phrasebook import as_typed
from game.core.view import Odds, Result, View, in_order
from game.core.words import quote
from game.kit import pictures
from game.kit.cast import AskOdds, ReadSheet
from game.kit.ruleset import Answer, Change, Context
from game.play import steps
from game.play.intents import SetPortrait, Throw
from game.play.story import notes
from game.play.story import step as play_step
from game.play.table import Table
from game.referee import intents as do
from game.referee import recap, secrecy
from game.referee.phrases import say
from game.referee.reply import Reply
from game.store import chronicle
from game.store.campaign import Campaign, Step
from game.store.restoring import open_campaign, restore
from game.store.shelf import Shelf

# A crash loses at most this much of the hour that Diceless pays Luck by.
_KEEP_TIME_EVERY_S = 30


class Ledger:
    campaign: Campaign
    view: View
    open_s: float
    _kept_s: float

    def __init__(self, campaign: Campaign, shelf: Shelf) -> None:
        self.shelf = shelf
        self.gm_screen = False
        self._take_up(campaign)

    @property
    def table(self) -> Table:
        return self.campaign.step.table

    def carry_out(self, actor: Actor, intent: Intent, context: Context, typed: str) -> Reply:
        campaign = self.campaign
        match intent:
            case do.Undo(count):
                return self._move(max(0, campaign.number - count), "undone", "There is nothing to undo.")
            case do.Redo(count):
                return self._move(
                    min(campaign.last, campaign.number + count), "redone", "There is nothing to redo."
                )
            case do.Correct():
                return self._correct(intent, context)
            case do.Explain(text):
                return self.answer(text)
            case do.ReadLog(count):
                lines = [event.text for event in self.history(actor) if event.kind is not Kind.ASIDE]
                return self.answer("\n".join(lines[-count:]) or "Nothing has happened yet.")
            case do.Recap():
                return self.answer(recap.text(self.view, self.history(actor)))
            case do.ReadNotes():
                if not (actor.local or actor.sees_all):
                    raise Forbidden("The notes are secret. Read them at the laptop, or on the GM's page.")
                return self.answer(notes(self.table))
            case do.Export(path, every_night):
                events = self.history(PUBLIC) if every_night else chronicle.last_night(self.history(PUBLIC))
                write = chronicle.as_json if path.casefold().endswith(".json") else chronicle.as_markdown
                context.files.write(path, write(campaign.name, events, self.table.seen_by(PUBLIC)))
                return self.answer(f"The chronicle is written to {Path(path).name}.")
            case do.LoadPortrait(name, path):
                data = context.files.read_bytes(path, pictures.MAX_PICTURE_BYTES)
                return self._play(actor, SetPortrait(name, pictures.portrait(data)), context, "")
            case do.ListCampaigns():
                others = [name for name, path in self.campaigns().items() if not campaign.is_at(path)]
                return self.answer("\n".join([f"{campaign.name} (open)", *others]))
            case do.OpenCampaign(name, new):
                context.files.require()
                return self._open(
                    self.shelf.new_path(name) if new else self.campaigns().get(name, self.shelf.path(name))
                )
            case do.RestoreCampaign(path):
                context.files.require()
                return self._change_to(restore(Path(path), self.shelf))
        return self._play(actor, intent, context, typed)

    def pay_what_is_due(self, context: Context) -> Reply | None:
        """The clock waits while there are steps to redo, which a new step would drop."""
        change = None if self.campaign.can_redo else steps.due(self.table, context)
        return self._save(Step("the clock", change.events, change.state)) if change else None

    def pass_time(self, seconds: float) -> None:
        self.open_s += seconds
        if self.open_s - self._kept_s > _KEEP_TIME_EVERY_S:
            self._kept_s = self.open_s
            self.campaign.keep_time(self.open_s)

    def last_throw(self) -> tuple[int, Table, list[Event]]:
        """The step of the throw on show, the table before it, and the story told since.

        Locks made since are passed over, so a correction drops them: they were chosen on the wrong scores.
        """
        number, story = self.campaign.number, list[Event]()
        while (events := self.campaign.read(number).events) and all(
            e.kind is Kind.STORY or e.what == "locked" for e in events
        ):
            number, story = number - 1, [*(e for e in events if e.kind is Kind.STORY), *story]
        before, thrown = self.campaign.read(max(0, number - 1)).table, self.table.thrown()
        if not thrown or before.throws == self.table.throws or not thrown.keys() <= before.throwers().keys():
            raise Refusal("The last step was not a throw. Undo back to the throw, then correct it.")
        return number, before, [*(event for event in events if event.kind is Kind.STORY), *story]

    def campaigns(self) -> dict[str, Path]:
        """Those on the shelf, and wherever the open one is, it and the histories that were kept beside it."""
        known = {name: self.shelf.path(name) for name in self.shelf.names()}
        near = Shelf(self.campaign.path.parent) if self.campaign.path else self.shelf
        stem = self.campaign.name.partition(" (")[0]
        return known | {
            n: near.path(n) for n in near.names() if n not in known and n.partition(" (")[0] == stem
        }

    def history(self, viewer: Actor) -> list[Event]:
        return secrecy.heard_by(viewer, self.campaign.events(), self.table)

    def public_view(self, odds: Odds | None = None) -> View:
        view = self.table.view(odds)
        return self.table.ruleset.without_npc_sheets(self.table.state, view) if self.gm_screen else view

    def answer(self, text: str) -> Reply:
        return Reply(text, self.view)

    def close(self) -> None:
        with suppress(Refusal):  # every step is saved already; only some seconds of the clock are at stake
            self.campaign.keep_time(self.open_s)
        self.campaign.close()

    def _play(self, actor: Actor, intent: Intent, context: Context, typed: str) -> Reply:
        # A step that was undone may have shown the computer's throw.
        seen = self.campaign.can_redo and not isinstance(intent, Query)
        start = steps.chosen_afresh(self.table, context) if seen else self.table
        overdue = steps.due(start, context) or Change(start)
        asking = isinstance(intent, Query | AskOdds | ReadSheet)
        if asking and actor.gm and not actor.private and secrecy.hidden_in(intent, start):
            raise Refusal(
                "That would show a hidden foe on a public screen. Ask on the GM's page, or show them."
            )
        table = overdue.state.seen_by(actor) if asking else overdue.state
        outcome = play_step(table, intent, context)
        if isinstance(outcome, Answer):
            self.view = self.public_view(outcome.odds) if outcome.odds and not actor.private else self.view
            return self.answer(outcome.text)
        label = typed or as_typed(intent, table.ruleset.commands) or outcome.events[0].text.partition("\n")[0]
        label = _throw_label(outcome.results) if isinstance(intent, Throw) else label
        picture = intent.picture if isinstance(intent, SetPortrait) else b""
        return self._save(Step(label, (*overdue.events, *outcome.events), outcome.state), picture=picture)

    def _correct(self, wish: do.Correct, context: Context) -> Reply:
        (number, before, story), thrown = self.last_throw(), self.table.thrown()
        if wish.name not in thrown:
            raise Refusal(f"{wish.name} had no part in the last throw. Correct someone who had.")
        was, thrown[wish.name] = thrown[wish.name], wish.gesture
        if was is wish.gesture:
            return self.answer(f"{wish.name} was already read as {was}.")
        throws = [(thrown[a.name], thrown[b.name]) for a, b in before.pairings if a.name in thrown]
        change = steps.reveal(steps.chosen_afresh(before, context), throws, context)
        edit = say("corrected", name=wish.name, was=was, gesture=wish.gesture)
        step = Step(_throw_label(change.results), (edit, *change.events, *story), change.state)
        return self._save(step, replacing=self.campaign.number - number + 1)

    def _save(self, step: Step, *, replacing: int = 0, picture: bytes = b"") -> Reply:
        events = [secrecy.screened(event, self.table, step.table, self.gm_screen) for event in step.events]
        public = secrecy.heard_by(PUBLIC, events, step.table)
        label = step.label
        if any(event.for_gm for event in events):
            label = public[0].text.partition("\n")[0] if public else "something of the GM's"
        self.campaign.append(
            Step(label, events, step.table), self.open_s, replacing=replacing, picture=picture
        )
        before, view = self.view, self.public_view()
        self.view = view if public or view != replace(before, odds=None) else before
        question = view.prompt if view.prompt != before.prompt else ""
        text = "\n".join(filter(None, (*(event.text for event in public), question)))
        return Reply(text, self.view, public, changed=True)

    def _move(self, number: int, what: str, otherwise: str) -> Reply:
        here = self.campaign.number
        if number == here:
            raise Refusal(otherwise)
        count = abs(number - here)
        label = self.campaign.read(max(number, here)).label if count == 1 else f"{count} steps"
        self.campaign.move_to(number)
        return self._moved(say(what, steps=count, label=label))

    def _open(self, path: Path) -> Reply:
        if self.campaign.is_at(path):
            return self._moved(say("opened", campaign=self.campaign.name))
        cure = f"To play on in it, type: campaign restore {quote(path.stem)}"
        return self._change_to(open_campaign(path, self.shelf, cure))

    def _change_to(self, campaign: Campaign) -> Reply:
        self.close()
        campaign.notices[:0] = self.campaign.notices
        self._take_up(campaign)
        return self._moved(say("opened", campaign=campaign.name))

    def _moved(self, event: Event) -> Reply:
        self.view = self.public_view()
        return Reply(event.text, self.view, [event], changed=True)

    def _take_up(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.view = self.public_view()
        self.open_s = self._kept_s = campaign.open_s


def _throw_label(results: Sequence[Result]) -> str:
    """With the shapes that were locked, which are public by now."""
    sides = in_order([result.sides for result in results])
    return " ".join(["throw", *(side.gesture for side in sides if side.gesture)])
