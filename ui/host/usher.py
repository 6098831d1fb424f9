"""Gives people seats where they hold up a hand to the room's camera, and tells the referee who sits where."""

import math
from contextlib import suppress
from dataclasses import replace

from calibration.profile import HALVES
from calibration.raised_hands import RaisedHand, RaisedHands
from calibration.seating import seated
from game.core.errors import Refusal
from game.core.observations import FreeHand, Room
from game.core.view import Input
from game.referee import round_intents as asks
from ui.host.camera import Camera
from ui.host.host import Host
from vision.core.snapshot import WHOLE_PICTURE, Snapshot

SEEKING_S = 15.0  # for one person's hand
LOOKING_S = 90.0  # for everyone's, when asked from a page. It costs a core, so it does not go on for ever


class Usher:
    def __init__(self, host: Host, camera: Camera) -> None:
        self._referee, self._clock, self._camera = host.referee, host.clock, camera
        self._raised = RaisedHands()
        self._looks_until_s = -math.inf
        self._looking = False
        self._seeking = ""
        self._snapshot: Snapshot | None = None
        self._followed: object = None
        self._referee.employ(self._carry_out)

    @property
    def party(self) -> list[str]:
        """Everyone in whose name a seat of this campaign may be claimed."""
        view = self._referee.view
        return [*(each.name for each in view.people), *view.characters]

    @property
    def free_hands(self) -> list[RaisedHand]:
        if not (self._raised.hands and self._camera.live):
            return []
        seats = self._camera.profile.among(self.party).seats
        return sorted(self._raised.free(seats), key=lambda hand: hand.number)

    def look(self, for_s: float) -> None:
        self._looks_until_s = max(self._looks_until_s, self._clock() + for_s)

    def stop_looking(self) -> None:
        """At once, since the set-up may want the camera's snapshots next."""
        self._looks_until_s = -math.inf
        self.step()

    def step(self) -> None:
        self._follow_renames()
        supervisor = self._camera.supervisor
        if self._referee.round.busy:
            self._looks_until_s = -math.inf
        looking = supervisor is not None and self._clock() < self._looks_until_s
        if supervisor and (looking or self._looking):
            supervisor.survey(WHOLE_PICTURE if looking else None)
        if (self._looking or self._seeking) and not looking:
            self._raised, self._seeking, self._looking = RaisedHands(), "", False
            self.report()
        self._looking = looking
        if looking and supervisor and supervisor.snapshot and supervisor.snapshot is not self._snapshot:
            self._snapshot = supervisor.snapshot
            self._raised.see(self._snapshot, mirrored=self._camera.profile.mirror)
            if self._seeking and (free := self.free_hands):
                self._end_the_search(max(free, key=lambda hand: hand.number))
            self.report()

    def report(self) -> None:
        profile, now, live = self._camera.profile, self._referee.round, self._camera.live
        seats = {
            person.name: profile.whereabouts(profile.seats[numbers[0]].spot)
            for person in self._referee.view.people
            if (numbers := [n for name in (person.name, *person.characters) for n in profile.seats_of(name)])
        }
        free = tuple(FreeHand(hand.number, profile.whereabouts(hand.seen.wrist)) for hand in self.free_hands)
        due = (
            t for t in now.throwers if t.input is Input.HAND and not t.locked and t.name not in now.watched
        )
        seatless = tuple(dict.fromkeys(each.person for each in due if live and each.person not in seats))
        self._referee.observe(Room(live, seats, free, seatless, self._seeking))

    def _carry_out(self, wish: asks.AtTheSeats) -> None:
        camera = self._camera
        match wish:
            case asks.FreeSeat(person):
                camera.keep(
                    camera.profile.without(person) if person else replace(camera.profile, seats=HALVES)
                )
            case _ if not camera.live:
                raise Refusal(camera.message or "No camera is on. Choose Set up the camera in the window.")
            case asks.GiveSeat(person, 0):
                with suppress(Refusal):
                    camera.keep(camera.profile.without(person))
                self._raised, self._seeking = RaisedHands(), person
                self._looks_until_s = self._clock() + SEEKING_S
            case asks.GiveSeat(person, number):
                self._give(person, self._numbered(number))
            case asks.IgnoreHand(number):
                self._numbered(number).ignored = True
            case asks.LookForHands():
                self.look(LOOKING_S)
        self.report()

    def _numbered(self, number: int) -> RaisedHand:
        if hand := next((each for each in self._raised.hands if each.number == number), None):
            return hand
        raise Refusal("That hand is no longer up. Hold it up again.")

    def _give(self, person: str, hand: RaisedHand) -> None:
        self._camera.keep(seated(self._camera.profile, person, hand.seen.wrist, self.party, hand.size_wh))

    def _end_the_search(self, hand: RaisedHand) -> None:
        with suppress(Refusal):  # a seat that cannot be saved holds for tonight
            self._give(self._seeking, hand)
        self._seeking, self._looks_until_s = "", -math.inf

    def _follow_renames(self) -> None:
        profile = self._camera.profile
        if (self._referee.revision, profile) == self._followed:
            return
        self._followed, people = (self._referee.revision, profile), self._referee.guests.people
        known = {key: e.name for key, e in people.items() if key in profile.names or profile.knows(e.name)}
        if (followed := profile.following(known)) != profile:
            with suppress(Refusal):
                self._camera.keep(followed)
