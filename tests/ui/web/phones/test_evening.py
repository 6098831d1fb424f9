"""A GM and five players in real browsers, at the real window, with a hand on a rendered video."""

from contextlib import closing

import pygame
from msgspec import structs
from playwright.sync_api import expect

from calibration.profile import PlayerSeat, Profile
from game.core.intents import AT_THE_TABLE
from game.text import parser
from tests.ui.web.overlay.serving import until
from tests.ui.web.phones.browsing import TABLET, Phone, named_address
from tests.ui.web.phones.laptop import Laptop
from tests.ui.window.driving import VIDEO_PATIENCE_S
from ui.host.camera import Camera
from ui.host.host import Host
from ui.host.opening import open_referee
from ui.window.launch import open_app, open_devices
from ui.window.pages.lobby import show_lobby
from vision.capture.source import Source
from vision.core.seats import grid

HEROES = ("Ada", "Bo", "Cy", "Di", "Ed")
ROCK, PAPER, SCISSORS = range(3)
BEAT_S = 3.0  # when the left hand in duel.mp4 lands as paper


class WindowLaptop(Laptop):
    FRAME_S = 0.03

    def _open(self, lines, path, where):
        devices = self._opened.enter_context(open_devices())
        devices.settings = structs.replace(devices.settings, throw_on="none", motion=False, speech="off")
        self.referee = self._opened.enter_context(closing(open_referee(path)))
        seats = tuple(
            PlayerSeat(seat.box, name) for seat, name in zip(grid(2, 1), ("Ada", "Nobody"), strict=True)
        )
        self.app = self._opened.enter_context(
            open_app(devices, Host(self.referee), Camera(Profile(seats=seats)))
        )
        self.app.phones.where = where
        pygame.event.clear()
        show_lobby(self.app)
        self.phones, self._step = self.app.phones.running, self.app.step

    def run(self, line):
        return self.do(lambda: parser.run(self.referee, AT_THE_TABLE, line))

    def choose(self, label):
        def press():
            screen = self.app.screen
            if found := next((each for each in screen.buttons if each.name == label), None):
                screen.press(found)
            return found

        until(lambda: self.do(press))

    def film_adas_hand(self, video):
        def start():
            self.app.watch.script, self.app.watch.scripted = [BEAT_S], True
            self.app.camera.start(Source(str(video), speed=2))

        throws = self.view.throws
        self.do(start)
        until(lambda: self.view.throws > throws, patience_s=VIDEO_PATIENCE_S)
        self.do(self.app.camera.close)
        assert self.view.reveal[0].sides[0].gesture == "paper"
        assert self.round.by_hand == {"Ada"}


def throw(phone, shape):
    phone.press(phone.page.locator(".throw").nth(shape))


def play_a_round(laptop, gm, players, shape, foes_shape):
    throws = laptop.view.throws
    for name in [each.name for each in laptop.round.throwers if each.name in players]:
        players[name].shows("Your throw")
        throw(players[name], shape)
    if laptop.round.waiting_for:
        gm.shows("It starts the count")
        throw(gm, foes_shape)
    else:  # the foe has one throw left
        gm.tap("Count down")
    until(lambda: laptop.view.throws > throws)


def test_both_games_from_the_lobby_to_the_end_of_a_fight(browser, opened, tmp_path, samples, port):
    where = {"path": tmp_path / "night.throwdown", **named_address(port)}
    laptop = opened(WindowLaptop(**where))
    gm = opened(Phone(browser, laptop, laptop.door.lobby_link, TABLET))
    gm.tap("I am the GM")
    laptop.choose("Let in GM")
    laptop.choose("Yes, it is the GM")
    laptop.choose("Done")
    players = {name: opened(Phone(browser, laptop, laptop.door.lobby_link)) for name in HEROES}
    for name, phone in players.items():
        phone.tap("Make a new hero")
        phone.answer(name)
    gm.tap("Let in these 5")

    # RPS-RPG: everyone throws together, Ada by hand at first.
    for phone in players.values():
        phone.press(phone.page.locator(".play .choice", has_text="2").nth(1))
    gm.tap("New hidden foe")
    gm.answer("Ogre")
    gm.tap("Boss")
    players["Bo"].catch_up()
    assert "Ogre" not in players["Bo"].page.content()
    gm.tap("Type a command")
    gm.answer("conflict party vs Ogre together")
    for name in HEROES[1:]:
        players[name].shows("Your throw")
        throw(players[name], PAPER)
    throw(gm, ROCK)
    players["Bo"].page.reload()
    expect(players["Bo"].page.locator(".throw").nth(PAPER)).to_have_attribute("aria-pressed", "true")
    players["Cy"].context.set_offline(True)
    players["Cy"].shows("Offline")
    laptop.film_adas_hand(samples / "duel.mp4")
    players["Cy"].context.set_offline(False)
    for phone in players.values():
        expect(phone.page.locator(".result")).to_be_visible()

    laptop.close()
    players["Di"].shows("Offline")
    laptop = opened(WindowLaptop(**where))
    laptop.choose("Done")
    for phone in (gm, *players.values()):
        phone.laptop = laptop
    play_a_round(laptop, gm, players, SCISSORS, PAPER)
    play_a_round(laptop, gm, players, ROCK, SCISSORS)
    for phone in (gm, *players.values()):
        phone.shows(laptop.view.verdict)
    assert laptop.view.characters["Ogre"].out

    # Diceless: the same phones make new sheets, and Ada spends Luck on a throw by hand.
    gm.tap("Everything else", "Change game", "Diceless", "With your own")
    for phone in players.values():
        phone.tap("Fighter")
    gm.tap("New hidden NPC")
    gm.answer("Thug")
    gm.tap("Just a total")
    gm.answer("4")
    gm.tap("Start the adventure", "Melee", "Ada", "Thug", "Bring them on")
    players["Ada"].tap("1")
    gm.shows("Luck +1")
    throw(gm, ROCK)
    laptop.film_adas_hand(samples / "duel.mp4")
    while not (laptop.view.verdict or laptop.view.characters["Thug"].out):
        play_a_round(laptop, gm, players, PAPER, ROCK)
    for phone in (gm, *players.values()):
        expect(phone.page.locator(".result")).to_contain_text(laptop.view.verdict or laptop.view.outcome)
