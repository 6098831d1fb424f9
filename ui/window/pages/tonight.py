"""Who is here tonight: the camera's picture and the QR code, beside the people and the hands to be named."""

import math
from dataclasses import replace
from functools import partial

import pygame
from pygame import Event, Rect, Surface

from game.core.intents import AT_THE_TABLE
from game.core.nodes import Ask, Do, Node, Role, Then, button, menu
from game.core.observations import FreeHand
from game.core.view import GM, Person
from game.pages import tonight
from game.referee.round_intents import IgnoreHand, RoundIntent, SitDown
from ui.window.pages import lobby
from ui.window.pages.tonight_poster import draw_poster
from ui.window.screens.menu_screen import MenuScreen
from ui.window.screens.text_screens import AskScreen
from ui.window.shell.shell import Shell, doing
from vision.core.calls import RgbImage

_PICTURE_EVERY_S = 0.06
_LOOKING_S = 120.0  # after this screen was last in front, so that a visit to a person's page loses no hand


def tonight_button(app: Shell) -> Node:
    return doing(tonight.TITLE, lambda: app.open(TonightScreen(app)), "Seats, phones and who is away")


class _PicturePace:
    """Each new picture redraws the whole screen, while the search for hands wants the processor too."""

    def __init__(self, app: Shell) -> None:
        self._app, self._shown_s = app, -math.inf
        self._shown: RgbImage | None = None

    def is_due(self) -> bool:
        picture, now_s = self._app.camera.picture(), self._app.clock()
        if due := picture is not self._shown and now_s - self._shown_s >= _PICTURE_EVERY_S:
            self._shown, self._shown_s = picture, now_s
        return due


class TonightScreen(MenuScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app, self._page)
        self._naming = False  # one hand after another
        self._listed: object = None
        self._pictures = _PicturePace(app)
        self._hands: tuple[FreeHand, ...] = ()

    def ways_on(self) -> list[Node]:
        return [button("Back to the table", Do(then=Then.CLOSE))]

    def others(self) -> list[Node]:
        return [lobby.lobby_button(self.app)]

    def remarks(self) -> list[str]:
        return []

    def refresh(self) -> None:
        super().refresh()
        naming, self._naming = self._naming, False
        if naming and self.app.screen is self:
            self.focus = 0  # after the last hand, Enter goes on to play
            self._name_the_next()

    def update(self) -> bool:
        app, now = self.app, self.app.referee.round
        app.watch.usher.look(_LOOKING_S)
        listed = (now.room, now.own_cameras, app.phones.running and app.phones.running.door.state)
        changed = self._pictures.is_due() or listed != self._listed
        if listed != self._listed:
            self.refresh()
        if len(now.room.free_hands) > len(self._hands):
            app.say(f"{_counted(now.room.free_hands).capitalize()}. Press 1 to say whose.")
        self._listed, self._hands = listed, now.room.free_hands
        return changed

    def handle(self, event: Event) -> None:
        room, searching = self.app.referee.round.room, self.page.find(Role.FIELD)
        if event.type == pygame.TEXTINPUT and event.text == "1" and not (searching or room.free_hands):
            self.app.tell(
                f"No hand has a number yet. {tonight.HOLD_UP}" if room.live else "No camera is on yet."
            )
        else:
            super().handle(event)

    def leave(self) -> None:
        self.app.watch.usher.stop_looking()

    def draw(self, surface: Surface, area: Rect) -> None:
        super().draw(surface, draw_poster(self.app, surface, area))

    def _page(self, state: object) -> Node:
        app, room = self.app, self.app.referee.round.room
        first, *rest = self.ways_on()
        arriving = lobby.admitting(app)
        if room.free_hands:
            name = doing(
                f"Name {_counted(room.free_hands)}", self._name_the_next, "Each gets a hero", key="1"
            )
            arriving.insert(0, name)
        company = tonight.company(app.referee, self._is_connected)
        if len(app.referee.guests.people) > 1:
            choices = [company, Node(Role.GROUP, "Or", children=(*rest, *self.others()))]
        else:
            choices = [*rest, *company.children, *self.others()]
        advice = app.referee.round.notice if room.seeking else tonight.HOLD_UP if room.live else ""
        notes = (app.camera.message or advice, self._directions(), *self.remarks())
        return menu(tonight.TITLE, (first, *arriving, *choices), filter(None, notes))

    def _directions(self) -> str:
        phones = self.app.phones.running
        if not phones:
            return ""
        return phones.door.reach.shut_in or lobby.directions(phones.door).replace(" Or ", "\nOr ")

    def _is_connected(self, person: Person) -> bool:
        return bool(self.app.phones.running and self.app.phones.running.door.is_here(person.name))

    def _name_the_next(self) -> None:
        if hands := self.app.referee.round.room.free_hands:
            by_keys = self.app.devices.settings.switches == "off"
            self.app.open(_NamingScreen(self, hands[0]) if by_keys else _WhoseScreen(self.app, hands[0]))

    def answer(self, wish: RoundIntent) -> None:
        """The question about the next hand follows by itself."""
        self.app.referee.submit(AT_THE_TABLE, wish)
        self._naming = True


class _NamingScreen(AskScreen):
    def __init__(self, under: TonightScreen, hand: FreeHand) -> None:
        question = f"{tonight.question(hand)} Type their name."
        super().__init__(under.app, Ask(question, lambda name: self._answer(SitDown(name, hand.number))))
        self._under, self._hand = under, hand
        self._pictures = _PicturePace(self.app)

    def build(self) -> Node:
        page, number, seats = super().build(), self._hand.number, self.app.referee.round.room.seats
        unseated = (name for name in tonight.likeliest(self.app.referee) if name not in seats)
        wishes: dict[str, RoundIntent] = {"The GM" if n == GM else n: SitDown(n, number) for n in unseated}
        wishes["Nobody's"] = IgnoreHand(number)
        choices = (doing(label, partial(self._choose, wish)) for label, wish in wishes.items())
        *form, back = page.children
        return replace(page, children=(*form, *choices, back))

    def introduction(self) -> str:
        return f"{self.page.name} Then Enter. Tab goes to those who are known."

    def update(self) -> bool:
        self.app.watch.usher.look(_LOOKING_S)
        return self._pictures.is_due()

    def draw(self, surface: Surface, area: Rect) -> None:
        super().draw(surface, draw_poster(self.app, surface, area, self._hand.number))

    def _answer(self, wish: RoundIntent) -> Do:
        return Do(partial(self._under.answer, wish))

    def _choose(self, wish: RoundIntent) -> None:
        self.app.perform(self._answer(wish), answering=self)


class _WhoseScreen(MenuScreen):
    """The same question as a list: a switch's keyboard would cover the picture and the known names."""

    def __init__(self, app: Shell, hand: FreeHand) -> None:
        super().__init__(app, partial(tonight.whose, app.referee, hand))
        self._hand, self._pictures = hand, _PicturePace(app)

    def update(self) -> bool:
        self.app.watch.usher.look(_LOOKING_S)
        return self._pictures.is_due()

    def draw(self, surface: Surface, area: Rect) -> None:
        super().draw(surface, draw_poster(self.app, surface, area, self._hand.number))


def _counted(hands: tuple[FreeHand, ...]) -> str:
    return "1 raised hand" if len(hands) == 1 else f"{len(hands)} raised hands"
