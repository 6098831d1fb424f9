"""The open campaign: each step is saved here before anyone hears of it, and can be taken back."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Entry, Event, Kind, Withheld
from game.core.intents import GMS_SCREEN, PUBLIC, Actor, Intent, Query
from game.core.view import View
from game.kit.cast import AskOdds, ReadSheet
from game.kit.ruleset import Answer, Change, Context
from game.play import steps
from game.play.table import Standing, Table
from game.referee import corrections, events, secrecy
from game.referee import intents as do
from game.referee.reply import Reply
from game.store.campaign import Campaign, Step
from game.story.steps import step as play_step
from game.story.telling import unstruck

LOGGED = (Kind.NOTE, Kind.EDIT, Kind.CONTEST, Kind.REVEAL, Kind.VERDICT, Kind.STORY, Kind.JOT, Kind.NIGHT)
MOST_BRANCHES_LISTED = 9
# A crash loses at most this much of the hour that Diceless pays Luck by.
_KEEP_TIME_EVERY_S = 30
_NEWS_KEPT = 100


def only_asks(intent: Intent) -> bool:
    return isinstance(intent, Query | AskOdds | ReadSheet)


class Ledger:
    campaign: Campaign
    view: View
    open_s: float
    _kept_s: float

    def __init__(self, campaign: Campaign) -> None:
        self.revision = 0
        self._news: deque[Sequence[Entry]] = deque(maxlen=_NEWS_KEPT)
        self._take_up(campaign)

    @property
    def table(self) -> Table:
        return self.campaign.table

    def carry_out(self, actor: Actor, intent: Intent, context: Context, typed: str) -> Reply:
        campaign = self.campaign
        match intent:
            case do.Undo(count) if campaign.number:
                return self._move(max(0, campaign.number - count), events.Undone)
            case do.Undo():
                raise Refusal("There is nothing to undo.")
            case do.Redo(count) if campaign.can_redo:
                return self._move(min(campaign.last, campaign.number + count), events.Redone)
            case do.Redo():
                cure = (
                    " To bring back steps that were replaced, type: redo replaced"
                    if campaign.replaced(1)
                    else ""
                )
                raise Refusal(f"There is nothing to redo.{cure}")
            case do.RecoverSteps(number):
                return self._recover(actor, number)
            case do.Correct():
                return self._correct(intent, context)
        return self._play(actor, intent, context, typed)

    def pay_what_is_due(self, context: Context) -> Reply | None:
        """The clock waits while there are steps to redo, which a new step would replace."""
        change = None if self.campaign.can_redo else steps.due(self.table, context)
        return self._save([Step("", self._entries(change), change.state)]) if change else None

    def pass_time(self, seconds: float) -> None:
        self.open_s += seconds
        if self.open_s - self._kept_s > _KEEP_TIME_EVERY_S:
            self._kept_s = self.open_s
            self.campaign.keep_time(self.open_s)

    def stand(self, standing: Standing) -> None:
        self.campaign.prepare(replace(self.table, standing=standing))
        self.view, self.revision = self.table.view(self.view.odds), self.revision + 1

    def history(self, viewer: Actor, kinds: Collection[Kind] = LOGGED, game: str = "") -> Iterator[Entry]:
        """What the viewer may know of it, the newest first. Only as much is read as is taken."""
        told = (self.campaign.told(number)[1] for number in self.campaign.steps_with(kinds, game))
        wanted = (entry for entries in told for entry in entries[::-1] if entry.kind in kinds)
        return secrecy.heard_by(viewer, unstruck(wanted, self.table), self.table)

    def news(self, viewer: Actor) -> tuple[Entry, ...]:
        """The latest step, preparation or undo that the viewer heard anything of."""
        heard = (
            tuple(e for e in secrecy.heard_by(viewer, each, self.table) if e.text) for each in self._news
        )
        return next(filter(None, heard), ())

    def label(self, viewer: Actor, number: int, branch: int | None = None) -> str:
        """What a step did, in the viewer's first sentence of it. Its command may hold a secret."""
        heard = [*secrecy.heard_by(viewer, self.campaign.told(number, branch)[1], self.table)]
        throws = [each for each in heard if each.kind is Kind.REVEAL]
        lines = [each.text.partition("\n")[0] for each in throws or heard if each.text]
        more = f" That was one of {len(throws)} pairs." if len(throws) > 1 else ""
        return lines[0] + more if lines else "something of the GM's."

    def replaced(self, viewer: Actor) -> list[str]:
        """The runs of steps that can be recovered, the newest first."""
        return [
            f"{each.steps} {'step' if each.steps == 1 else 'steps'} after step {each.fork}, "
            f"ending with: {self.label(viewer, each.fork + each.steps, each.id)}"
            for each in self.campaign.replaced(MOST_BRANCHES_LISTED)
        ]

    def answer(self, text: str) -> Reply:
        return Reply(text, self.view)

    def announcement(self, event: Event) -> Reply:
        """Of something that is no step."""
        return self._reply(secrecy.entries([event], self.table, self.table), changed=False)

    def change_to(self, campaign: Campaign) -> Reply:
        if campaign is not self.campaign:
            self.close()
            campaign.notices[:0] = self.campaign.notices
            self._take_up(campaign)
        return self._moved(events.Opened(campaign.name))

    def close(self) -> None:
        with suppress(Refusal):  # every step is saved already; only some seconds of the clock are at stake
            self.campaign.keep_time(self.open_s)
        self.campaign.close()

    def _play(self, actor: Actor, intent: Intent, context: Context, typed: str) -> Reply:
        asking = only_asks(intent)
        # A step that was undone may have shown the computer's throw.
        seen = self.campaign.can_redo and not (asking or intent.is_preparation)
        start = steps.chosen_afresh(self.table, context) if seen else self.table
        # What the clock brings is a step, so it must not come in with a lock and replace the steps to redo.
        clock_waits = self.campaign.can_redo and intent.is_preparation
        overdue = (None if clock_waits else steps.due(start, context)) or Change(start)
        outcome = play_step(overdue.state.seen_by(actor) if asking else overdue.state, intent, context)
        if isinstance(outcome, Answer):
            self.view = self.table.view(outcome.odds) if outcome.odds and not actor.private else self.view
            return self.answer(outcome.text)
        said = [*self._entries(overdue), *self._entries(outcome)]
        if intent.is_preparation and all(each.kind is Kind.ASIDE for each in said):
            view = outcome.state.view()
            self.campaign.prepare(outcome.state, outcome.pictures)
            return self._changed(said, view)
        return self._save([Step(typed, said, outcome.state)], pictures=outcome.pictures)

    def _correct(self, wish: do.Correct, context: Context) -> Reply:
        throw = corrections.last_throw(self.campaign)
        if wish.name not in throw.thrown:
            raise Refusal(f"{wish.name} had no part in the last throw. Correct someone who had.")
        if throw.thrown[wish.name] is wish.gesture:
            return self.answer(f"{wish.name} was already read as {wish.gesture}.")
        again = corrections.corrected(self.campaign, throw, wish.name, wish.gesture, context)
        return self._save(again, replacing=len(again))

    def _entries(self, change: Change[Table]) -> list[Entry]:
        return secrecy.entries(change.events, self.table, change.state) if change.events else []

    def _save(self, made: Sequence[Step], *, replacing: int = 0, pictures: Sequence[bytes] = ()) -> Reply:
        view = made[-1].table.view()  # first, so that a table which cannot be shown is never saved
        self.campaign.append(made, self.open_s, replacing=replacing, pictures=pictures)
        return self._changed(made[0].entries, view)

    def _changed(self, said: Sequence[Entry], view: View) -> Reply:
        """A step that is all secret leaves the view as it was, with any odds still on show."""
        before, public = self.view, any(secrecy.heard_by(PUBLIC, said, self.table))
        self.view = view if public or view != replace(before, odds=None) else before
        self._note(said)
        return self._reply(said, view.prompt if view.prompt != before.prompt else "")

    def _reply(self, said: Sequence[Entry], question: str = "", *, changed: bool = True) -> Reply:
        heard = secrecy.heard_by(PUBLIC, said, self.table)
        public = [replace(each, subjects=()) for each in heard if each.kind is not Kind.RECORD]
        text = "\n".join(filter(None, (*(each.text for each in public), question)))
        return Reply(text, self.view, public, changed=changed)

    def _move(self, number: int, event: type[events.Undone | events.Redone]) -> Reply:
        count, later = abs(number - self.campaign.number), max(number, self.campaign.number)
        table = self.campaign.table_at(number)
        table.view()  # a step that cannot be shown is not moved to
        labels = [
            self.label(each, later) if count == 1 else f"{count} steps" for each in (GMS_SCREEN, PUBLIC)
        ]
        self.campaign.move_to(number, table)
        return self._moved(Withheld(event(labels[0]), event(labels[1])))

    def _recover(self, actor: Actor, number: int) -> Reply:
        runs, found = self.replaced(actor), self.campaign.replaced(MOST_BRANCHES_LISTED)
        if not runs:
            raise Refusal("No steps have been replaced, so there are none to bring back.")
        if not number:
            listing = (f"{place}: {each}" for place, each in enumerate(runs, 1))
            return self.answer("\n".join([*listing, "To bring one back, type redo replaced and its number."]))
        if number > len(runs):
            raise Refusal(f"The list ends at {len(runs)}. Type redo replaced to read it.")
        label = self.replaced(PUBLIC)[number - 1]
        self.campaign.recover(found[number - 1].id)
        return self._moved(events.Recovered(label))

    def _moved(self, event: Event) -> Reply:
        self.view = self.table.view()
        self._note(said := secrecy.entries([event], self.table, self.table))
        return self._reply(said)

    def _note(self, said: Sequence[Entry]) -> None:
        self._news.appendleft(said)
        self.revision += 1

    def _take_up(self, campaign: Campaign) -> None:
        self.campaign, self.view = campaign, campaign.table.view()
        self.open_s = self._kept_s = campaign.open_s
        self._news.clear()
        self._note(campaign.told(campaign.number)[1])
