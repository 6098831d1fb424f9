"""Runs the evening: intents, observations and the time come in; replies, views and pages go out.

It has no window, camera, socket or clock. One thread calls it, and its listeners hear of each step only once
that is saved.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from msgspec import structs

from game.core.errors import Refusal
from game.core.events import Entry, Event
from game.core.intents import AT_THE_TABLE, PUBLIC, Actor, Intent
from game.core.nodes import Node, Open, Place, Role, Run, note
from game.core.observations import Observation
from game.core.prose import card_text
from game.core.story import Picture
from game.core.view import Input, PrivateView, View
from game.kit import pictures
from game.kit.ruleset import MOST_OFFERS, Context
from game.play.intents import ChangeGame, Lock, SetInput, SetPortrait
from game.play.table import Table
from game.referee import answers, campaigns, chronicle, door, events, faults, roles
from game.referee import intents as do
from game.referee.countdown import Pace
from game.referee.gallery import Gallery
from game.referee.guests import GuestList
from game.referee.ledger import Ledger
from game.referee.reply import Reply
from game.referee.round_intents import RoundIntent
from game.referee.round_phases import RoundView
from game.referee.round_seats import Ushering
from game.referee.rounds import Rounds
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from game.story import offers as story_offers


class Referee:
    def __init__(self, campaign: Campaign, shelf: Shelf, random: Random) -> None:
        """Its time starts at 0."""
        self.listeners: list[Callable[[Reply], None]] = []
        self.ledger = Ledger(campaign)
        self.guests = GuestList(self.ledger)
        self.rounds = Rounds(self.ledger, partial(self.submit, AT_THE_TABLE), self._announce)
        self.door: door.Doorkeeper = door.shut
        self.gallery = Gallery(self.ledger)
        self.look_css: chronicle.LookCss = lambda look: ""  # dresses an exported page; `ui` has the looks
        self._shelf, self._random = shelf, random
        self._fault = ""

    @property
    def campaign(self) -> Campaign:
        return self.ledger.campaign

    @property
    def info(self) -> campaigns.CampaignInfo:
        each = self.campaign
        return campaigns.CampaignInfo(each.id, each.name, each.path, each.number, each.was_upgraded)

    @property
    def revision(self) -> int:
        """It grows whenever a view or page may have changed. It counts secret steps, so never send it."""
        return self.ledger.revision

    @property
    def table(self) -> Table:
        """Secrets and all: never for a surface to draw from."""
        return self.ledger.table

    @property
    def view(self) -> View:
        """The public one."""
        return self.ledger.view

    @property
    def round(self) -> RoundView:
        return self.rounds.view

    @property
    def now_s(self) -> float:
        """The time of the latest tick."""
        return self.rounds.now_s

    @property
    def pace(self) -> Pace:
        return self.rounds.pace

    @pace.setter
    def pace(self, pace: Pace) -> None:
        self.rounds.pace = pace

    @property
    def gm_screen(self) -> bool:
        """Whether the GM has a screen of their own, to which foes' sheets and warnings go. It is saved."""
        return self.table.standing.gm_screen

    @gm_screen.setter
    def gm_screen(self, on: bool) -> None:
        if on != self.gm_screen:
            self.ledger.stand(structs.replace(self.table.standing, gm_screen=on))
            self._tell(self.ledger.answer(""))

    def news(self, viewer: Actor) -> tuple[Entry, ...]:
        """The latest step, lock, tick or undo that the viewer may know of."""
        return self.ledger.news(viewer)

    def undoes(self, viewer: Actor) -> str:
        """What Undo would take back, or ""."""
        return self.ledger.label(viewer, self.campaign.number) if self.campaign.number else ""

    def redoes(self, viewer: Actor) -> str:
        return self.ledger.label(viewer, self.campaign.number + 1) if self.campaign.can_redo else ""

    @property
    def commands(self) -> Mapping[type[Intent], str]:
        """How to type the offers that answer a question."""
        return self.table.ruleset.commands

    def character_page(self, name: str) -> Place | None:
        """The page behind a card, in a game that has one."""
        page = self.table.ruleset.character
        return page and partial(page, name)

    def campaigns(self) -> dict[str, Path]:
        return campaigns.known(self.campaign, self._shelf)

    def submit(self, actor: Actor, intent: Intent, typed: str = "") -> Reply:
        """Check, apply, save and announce; or raise a Refusal and change nothing. `typed` is kept with it."""
        if no := roles.objection(actor, intent, self.view) or roles.too_late(
            actor, intent, self.view, self.round
        ):
            raise no
        match intent:
            case do.Count(beat_in_s):
                return self.rounds.count(beat_in_s)
            case do.LockAndCount(name, gesture):
                locked = self.submit(actor, Lock(name, gesture))
                return locked if self.round.waiting_for or self.round.busy else self.rounds.count()
            case do.Rehearse(names):
                return self.rounds.begin(names, duels=0)
            case do.Cancel():
                return self.rounds.cancel()
            case do.Press(name):
                return self.rounds.press(name)
            case do.Enter():
                return self.rounds.enter(intent)
            case RoundIntent():
                return self.rounds.carry_out(intent)
            case door.AtTheDoor():
                return self.door(actor, intent)
            case do.Go():
                return self._go(actor)
            case do.QuickStart():
                return self._quick_start(actor, intent)
        before = self.view
        with faults.contained():
            reply = self._carry_out(actor, intent, typed)
        if reply.changed and (reply.events or self.view is not before):
            self.rounds.follow(intent, before.pairings, reply)
            self._tell(reply)
        elif reply.changed or self.view is not before:  # a step that was all secret, or the odds are on show
            self._tell(self.ledger.answer(""))
        if reply.changed and actor.private and self.news(actor) != self.news(PUBLIC):
            reply = replace(reply, text="\n".join(each.text for each in self.news(actor)))
        elif reply.changed and actor.gm:
            done = "Done, out of sight." if self.view is before else "Done. The rest is for the GM's eyes."
            reply = replace(reply, text=reply.text or done)
        if isinstance(intent, Lock) and self.rounds.pace.count_once_locked:
            now = self.round
            if not (now.waiting_for or now.watched):
                self.rounds.count()
        return replace(reply, notice=self._tell_of_mishaps())

    def employ(self, usher: Ushering) -> None:
        """Seats are the host's to give. This is where wishes about them go."""
        self.rounds.seats.usher = usher

    def observe(self, observation: Observation) -> None:
        with self._unasked():
            self.rounds.observe(observation)

    def tick(self, now_s: float) -> None:
        passed_s, self.rounds.now_s = now_s - self.rounds.now_s, now_s
        with self._unasked():
            self.rounds.tick()
        try:
            self.ledger.pass_time(passed_s)
            # A step of the clock's would stop the count, so it waits, and goes into the throw's.
            free = self.rounds.pace.clock_makes_steps and not self.round.under_way
            with faults.contained():
                paid = free and self.ledger.pay_what_is_due(self._context(AT_THE_TABLE))
            if paid:
                self._tell(paid)
        except Refusal as refusal:
            if self._fault != str(refusal):  # it is met again at every tick
                self._fault = self._announce(events.Refused(str(refusal))).text
        self._tell_of_mishaps()

    def view_for(self, viewer: Actor) -> View:
        if not viewer.private:
            return self.view
        table = self.table.seen_by(viewer)
        due = (thrower for pairing in self.view.pairings for thrower in pairing)
        locks = {t.name: table.locks[t.name] for t in due if t.locked and roles.plays(viewer, t)}
        view = self.table.view(self.view.odds, viewer)
        self.gallery.hang(view.pictures)
        return PrivateView(**structs.asdict(view), locks=locks, bids=table.ruleset.bids(table.state))

    def page(self, viewer: Actor, place: Place) -> Node:
        """Made from what the viewer may see, and less the intents that they may not submit."""
        view = self.view_for(viewer)
        try:
            with faults.contained():
                page = place(self.table.seen_by(viewer).state)
        except Refusal as refusal:
            return Node(Role.PAGE, "This page cannot be shown", children=(note(str(refusal), bad=True),))

        def shown(node: Node) -> Iterator[Node]:
            if (node.for_gm and not viewer.gm) or (node.local and not viewer.local):
                return
            if node.children:
                if children := tuple(each for child in node.children for each in shown(child)):
                    yield replace(node, children=children)
            elif node.role is Role.CARD:
                if card := view.characters.get(node.name):
                    yield replace(node, value=card_text(card), subject=card)
            elif not (isinstance(node.action, Run) and roles.objection(viewer, node.action.intent, view)):
                yield node

        page = replace(page, children=tuple(each for child in page.children for each in shown(child)))
        self.gallery.hang(node.subject.id for node in page.walk() if isinstance(node.subject, Picture))
        return page

    def offers(self, viewer: Actor) -> list[Node]:
        """The game's buttons for this moment."""

        def offers(state: object) -> Node:
            story = story_offers.offers(self.table, secrets=viewer.sees_all)
            notes = story_offers.peek(self.table) if story and viewer.local else []
            at_the_end = story and self.view.ending
            found = (*story, *notes, *(() if at_the_end else self.table.ruleset.offers(state)))
            return Node(Role.GROUP, "", children=found[:MOST_OFFERS])

        return self.page(viewer, offers).controls

    def picture(self, picture_id: str) -> bytes | None:
        """Any thread may ask. A server gives one only if a browser `may_fetch` it."""
        return self.campaign.pictures.get(picture_id)

    def may_fetch(self, picture_id: str) -> bool:
        return picture_id in self.gallery

    def night_as_page(self) -> str:
        return chronicle.as_page(self.ledger, self.look_css)

    def close(self) -> list[str]:
        """Returns any mishap to the file that nobody has heard of yet."""
        self.ledger.close()
        return self.campaign.notices

    def _carry_out(self, actor: Actor, intent: Intent, typed: str) -> Reply:
        context = self._context(actor)
        if (text := answers.answer(self.ledger, actor, intent, context.files, self.look_css)) is not None:
            return self.ledger.answer(text)
        match intent:
            case do.ListCampaigns() | do.OpenCampaign() | do.RestoreCampaign():
                return campaigns.carry_out(self.ledger, self._shelf, intent, context.files)
            case do.LoadPortrait(name, path):
                data = context.files.read_bytes(path, pictures.MAX_PICTURE_BYTES)
                intent, typed = SetPortrait(name, pictures.portrait(data)), ""
        return self.ledger.carry_out(actor, intent, context, typed)

    def _go(self, actor: Actor) -> Reply:
        """Only a surface can open a page. Where the first offer is one, an empty table gets a quick start."""
        if locked := self.rounds.settle_switches(at_once=True):
            return locked[-1]
        if not self.view.pairings:
            offers = self.offers(actor)
            match offers[0].action if offers else None:
                case Run(intent) | Open(_, Intent() as intent):
                    return self.submit(actor, intent)
            if not self.view.characters:
                return self._ready_made(actor)
        return self.rounds.count()

    def _ready_made(self, actor: Actor) -> Reply:
        return [self.submit(actor, intent) for intent in self.table.ruleset.quick_start(self.table.state)][-1]

    def _quick_start(self, actor: Actor, wish: do.QuickStart) -> Reply:
        if wish.game != self.table.game:
            self.submit(actor, ChangeGame(wish.game))
        reply = self._ready_made(actor)
        me, rival = self.view.pairings[0]
        if me.input is not wish.mine:
            reply = self.submit(actor, SetInput(me.name, wish.mine))
        if wish.against_computer != (rival.input is Input.COMPUTER):
            reply = self.submit(
                actor, SetInput(rival.name, Input.COMPUTER if wish.against_computer else Input.HAND)
            )
        return reply

    def _context(self, actor: Actor) -> Context:
        return Context(self.ledger.open_s, self._random, roles.files_for(actor), actor)

    @contextmanager
    def _unasked(self) -> Iterator[None]:
        """With nobody to raise it to, a refusal is announced."""
        try:
            yield
        except Refusal as refusal:
            self._announce(events.Refused(str(refusal)))

    def _tell_of_mishaps(self) -> str:
        notices, self.campaign.notices[:] = tuple(self.campaign.notices), ()
        return self._announce(events.Mishap(notices)).text if notices else ""

    def _announce(self, event: Event) -> Reply:
        return self._tell(self.ledger.announcement(event))

    def _tell(self, reply: Reply) -> Reply:
        self._fault = "" if reply.changed else self._fault
        for listener in self.listeners:
            listener(reply)
        return reply
