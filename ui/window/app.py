"""The window's one loop: input goes to the front screen, and what the referee says is shown and spoken."""

import gc
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from msgspec import structs
from pygame import Event, Rect, Surface

from game.core.errors import Overrulable
from game.core.events import Kind
from game.core.intents import AT_THE_TABLE, PUBLIC, Intent
from game.core.nodes import Action, Ask, Do, Open, Place, Run, Then, button, menu
from game.pages import memories
from game.referee.events import Mishap, Opened
from game.referee.intents import Recap
from game.referee.reply import Reply
from game.referee.round_events import Counting, RevealPutAway, RockRevised, ShapesMissing
from game.store.restoring import Restorable
from game.story.intents import ReadJournal
from game.text import parser
from ui.audio.sound import Cue
from ui.audio.speech import NO_VOICE
from ui.host.hand_watch import HandWatch
from ui.host.host import Host
from ui.window.assist.assist import Assist
from ui.window.drawing import art
from ui.window.pages import dropping, help_page, lobby, restore_page, speech_menu
from ui.window.screens.command_bar import CommandBar
from ui.window.screens.file_screen import FileScreen
from ui.window.screens.on_screen_keyboard import OnScreenKeyboard
from ui.window.screens.picture_book import screen_for
from ui.window.screens.text_screens import AskScreen, ReadingScreen
from ui.window.shell.devices import Devices
from ui.window.shell.shell import Leaving, Screen, Shell, doing
from ui.window.shell.stream import Stream
from ui.window.table.screen import TableScreen

FRAME_S = 1 / 60


class App(Shell):
    def __init__(self, devices: Devices, host: Host, watch: HandWatch, stream: Stream) -> None:
        super().__init__(devices, host, watch, stream)
        self.table = TableScreen(self)
        self.screens.append(self.table)
        self.assist = Assist(self, self._handle)
        self._front: Screen | None = None
        self._place = (self.referee.info.id, self.referee.view.game)
        self._long_answer: ReadingScreen | None = None
        self._invitation: Reply | None = None
        self._page_due: Place | None = None
        self._drawn_notice = ""
        self._stale = self._dirty = True
        self._from_elsewhere = False  # than this window's own controls
        self.referee.listeners.append(self._hear)

    def run(self, each_frame: Callable[[], None] = lambda: None) -> Leaving:
        gc.freeze()  # or each full collection walks everything that was imported, and drops a few frames
        due_s, self.leaving = time.perf_counter(), None
        while self.leaving is None:
            self.step()
            each_frame()
            due_s = max(due_s + FRAME_S, time.perf_counter() - FRAME_S)  # one late frame is made up for
            time.sleep(max(0.0, due_s - time.perf_counter()))
        return self.leaving

    def step(self) -> None:
        """One frame."""
        self.referee.pace = self.devices.settings.pace
        self._settle()
        for event in self.devices.events():
            if event.type != pygame.MOUSEMOTION:
                self._dirty = True
                self.announcer.next_utterance(cut_in=True)
                self.attempt(partial(self.assist.handle, event))
                self._settle()
        self.announcer.next_utterance()
        self._from_elsewhere = True
        self.watch.step(attentive=self.at_table, hands_free=self.devices.settings.hands_free)
        self._from_elsewhere = False
        self.stream.update(self.watch, self.devices.settings.camera_feed)
        self._watch_for_news()
        self._settle()
        changed = self.screen.update()
        changed = (
            self.assist.update() or changed or self._dirty or self.announcer.notice != self._drawn_notice
        )
        if changed:
            self._settle()
            self._draw(self.devices.window.get_surface())
        elif self.at_table and self.table.draw_changes(self.devices.window.get_surface()):
            self.assist.switches.draw_bar(self.devices.window.get_surface(), self._area)
            self.assist.switches.draw_ring(self.devices.window.get_surface())
            self.devices.window.flip()
        self.devices.bridge.update(
            self.assist.access_tree.whole, changed=changed or self.assist.access_tree.outdated
        )

    def repaint(self) -> None:
        """Something else has had the window."""
        self._front = None

    def open(self, screen: Screen, *, quietly: bool = False) -> None:
        super().open(screen, quietly=quietly)
        if screen.is_form and self.assist.keyless:
            super().open(OnScreenKeyboard(self, screen), quietly=quietly)

    def show(self, place: Place) -> None:
        self.open(screen_for(self, place))

    def run_line(self, line: str) -> bool:
        if parser.is_quit(line):
            self.leaving = Leaving.QUIT
        return bool(self.leaving) or self.attempt(
            lambda: self._submit(*parser.parse(self.referee, AT_THE_TABLE, line))
        )

    def perform(self, action: Action, answering: Screen | None = None) -> bool:
        done = self.attempt(partial(self._carry_out, action, answering))
        self._stale = True
        self._settle()
        return done

    def _carry_out(self, action: Action, answering: Screen | None) -> None:
        if isinstance(action, Run):
            try:
                self._submit(action.intent)
            except Overrulable as refusal:
                self._offer_overrule(action, answering, str(refusal))
                return
            except Restorable as damage:
                self.show(partial(restore_page.offer, self, damage))
                return
        elif isinstance(action, Do):
            action.effect()
        if answering is self.screen:
            self.close_screen()
        match action:
            case Open(place, instead=instead):
                if instead:
                    self.close_screen()
                self.show(place)
            case Ask():
                self.open(FileScreen(self, action) if action.files else AskScreen(self, action))
            case Run(then=Then.CLOSE) | Do(then=Then.CLOSE):
                self.to_table()
            case Run(then=Then.BACK) | Do(then=Then.BACK):
                self.close_screen()
            case Run(then=place) if not isinstance(place, Then):
                self.close_screen()
                self.show(place)

    def _offer_overrule(self, refused: Run, answering: Screen | None, why: str) -> None:
        def overrule() -> None:
            self.close_screen()
            self.perform(Run(structs.replace(refused.intent, overrule=True), refused.then), answering)

        choices = (button("Leave it", Do(then=Then.BACK)), doing("The GM overrules it", overrule))
        self.devices.play(Cue.PROBLEM)
        self.show(lambda state: menu("Refused", choices, [why]))

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.leaving = Leaving.QUIT
        elif event.type == pygame.DROPFILE and not (self.screen.is_form or self.screen.takes_drops):
            dropping.drop(self, event.file)
        elif event.type == pygame.KEYDOWN and event.key in _ANYWHERE:
            _ANYWHERE[event.key](self)
        else:
            screen = self.screen
            if event.type == pygame.KEYDOWN:
                self.drop_text = False
            screen.handle(event)
            prints = event.type == pygame.KEYDOWN and pygame.K_SPACE <= event.key < pygame.K_CAPSLOCK
            self.drop_text = prints and (self.drop_text or self.screen is not screen)

    def _submit(self, intent: Intent, *as_typed: str) -> None:
        """Show its answer, if it has one. Anything with events has been heard already."""
        if isinstance(intent, Recap | ReadJournal):  # their pages have pictures, and no secret
            recap, journal = (
                partial(memories.previously, self.referee),
                partial(memories.journal, self.referee, PUBLIC),
            )
            self._page_due = recap if isinstance(intent, Recap) else journal
            return
        reply = self.referee.submit(AT_THE_TABLE, intent, *as_typed)
        if reply.link:
            self._invitation = reply
        elif reply.text and not (reply.events or self.referee.round.busy):
            if self.announcer.fits(reply.text):
                self.tell(reply.text)
            else:
                self._long_answer = ReadingScreen(self, reply.text, type(intent))

    def _hear(self, reply: Reply) -> None:
        self._stale = True
        if self._place != (place := (self.referee.info.id, reply.view.game)):
            self._place = place
            self.to_table()  # the open pages are about the game that was left
        for_all_to_see = reply.has(Kind.CONTEST) or reply.has(Kind.REVEAL)
        typing = self.screen.holds_typing or isinstance(self.screen, CommandBar)
        if for_all_to_see and self._from_elsewhere and not typing:
            self.to_table()
        self.table.hear(reply)
        self.announcer.report(reply, self.referee.round)
        if reply.told(Mishap):  # a banner would be gone with the next step
            self._long_answer = ReadingScreen(self, reply.text)
        elif reply.told(Opened) and self.referee.info.steps:
            self._page_due = partial(memories.previously, self.referee)
        elif reply.told(Counting) and self.referee.round.pairings:
            if not (self.watch.scripted or self.screen.holds_typing):
                self.to_table()
            self._front = self.screen
        elif reply.has(Kind.REVEAL):
            self.say(reply.view.describer.text if reply.view.describer else "")
            self.say(self.table.way_on())
        elif reply.told(RockRevised):
            self.say(self.table.round_offer())
        elif reply.told(RevealPutAway):
            self.say(self.table.introduction())
        elif reply.changed and not self.at_table and all(event.kind is Kind.ASIDE for event in reply.events):
            self.announcer.clear()  # the page shows the tick itself
        elif reply.told(ShapesMissing) or (reply.changed and self.screen is self._front is self.table):
            self.say("" if self.referee.round.busy else self.table.introduction(offers_again=False))

    def _watch_for_news(self) -> None:
        speech = self.devices.speech
        if self.announcer.is_news("speech", fault := NO_VOICE if speech.missing else ""):
            if fault and speech.tree_is_read.is_set():  # a screen reader reads a page, but not a banner
                self.show(
                    lambda state: menu(
                        "Results cannot be spoken", [button("Go on", Do(then=Then.BACK))], [fault]
                    )
                )
            else:
                self.tell(fault, problem=speech.missing)
        tip = self.referee.view.story.tip if self.referee.view.story else ""
        if not self.referee.round.busy and self.announcer.is_news("tip", tip):
            self.say(tip)
        if self.announcer.is_news("camera", self.camera.message):
            self._stale = True  # the screens that use the camera show its state for as long as it lasts
            self.say(self.camera.message or "The camera is ready.")

    def _settle(self) -> None:
        """Bring the front screen up to date, and introduce it if it is new."""
        self.devices.look = self.referee.view.look
        if self.theme != (theme := replace(self.devices.theme, pictures=self.theme.pictures)):
            self.theme, self._stale = theme, True
        if self._invitation:
            lobby.show_invitation(self, self._invitation)
            self._invitation = None
        if page := self._page_due:
            self._page_due = None
            self.show(page)
        if self._long_answer:
            self.open(self._long_answer)
            self._long_answer = None
            self.announcer.clear()
        elif self.announcer.problem and self.announcer.overflows(theme, self._area):
            self.open(ReadingScreen(self, self.announcer.notice), quietly=True)  # it has been spoken
            self.announcer.clear()
        while self._stale or self._front is not self.screen:
            screen, self._stale, self._dirty = self.screen, False, True
            screen.refresh()
            if screen is self.screen and screen is not self._front:
                self._front = screen
                self.devices.take_text(screen.takes_text)
                self.announcer.clear(unless_new=True)  # an old notice is about the screen that was left
                introduce = self.say if screen.announces_itself else self.describe
                introduce("" if self.quiet else screen.introduction())
        self.quiet = False

    @property
    def _area(self) -> Rect:
        return (
            self.devices.window.get_surface()
            .get_rect()
            .inflate(-2 * self.theme.margin, -2 * self.theme.px(12))
        )

    def _draw(self, surface: Surface) -> None:
        theme, self._dirty, self._drawn_notice = self.theme, False, self.announcer.notice
        keyed = bool(theme.look.key) and isinstance(self.screen, TableScreen | CommandBar)
        surface.blit(art.backdrop(theme, surface.get_size(), keyed))
        area = self.assist.switches.draw_bar(surface, self._area)
        if not self.screen.shows_notice:
            area = self.announcer.draw(theme, surface, area)
        self.screen.places.clear()
        self.screen.draw(surface, area)
        self.assist.switches.draw_ring(surface)
        self.devices.window.flip()


_ANYWHERE: dict[int, Callable[[App], object]] = {
    pygame.K_F1: help_page.show_help,
    pygame.K_F2: lambda app: app.announcer.repeat(),
    pygame.K_F3: speech_menu.toggle_speech,
    pygame.K_F11: lambda app: app.devices.toggle_fullscreen(),
}
