"""What the players are told: the notice on the screen, the words spoken, and the sounds that go with them."""

from pygame import Rect, Surface

from game.core.events import Entry, Kind
from game.core.prose import sentence
from game.play.events import Locked
from game.play.stakes import StakesSettled
from game.referee import round_events as rounds
from game.referee.events import Refused
from game.referee.reply import Reply
from game.referee.round_phases import RoundView
from game.story import events as story
from ui.audio.sound import Cue
from ui.window.drawing import canvas
from ui.window.drawing.theme import Theme, Type
from ui.window.shell.devices import Devices
from ui.window.shell.text_field import TextField

_NOTICE_CHARS = 260  # of an answer, at ordinary text size
_SHOWN_TOO = (rounds.AwaitingCamera, rounds.Cancelled, rounds.SeatGiven, rounds.NoSeatFound, Refused)
_PLACED_KINDS = (Kind.CONTEST, Kind.REVEAL, Kind.VERDICT)
_PLACED = (
    story.StoryBegan,
    story.StoryEnded,
    story.SceneOpened,
    story.ReadAloud,
    story.Stepped,
    story.Narrated,
    story.StakesSet,
    StakesSettled,
    story.HandoutShown,
    story.HandoutPutAway,
)
_BANNER_SHARE = 0.35  # of the height at most


class Announcer:
    def __init__(self, devices: Devices) -> None:
        self.notice = ""
        self.problem = False
        self._devices = devices
        self._spoke = self._cut_in = False
        self._faults: dict[str, str] = {}

    def next_utterance(self, *, cut_in: bool = False) -> None:
        """A key cuts off what was being said. What happens elsewhere, such as on a phone, waits its turn."""
        self._spoke, self._cut_in = False, cut_in

    def say(self, text: str) -> None:
        """An announcement, which no screen reader would find for itself."""
        self._utter(text, in_tree=False)

    def describe(self, text: str) -> None:
        """The focus, a title or typing: left unsaid where a screen reader reads it from the tree."""
        self._utter(text, in_tree=True)

    def echo(self, field: TextField) -> None:
        self._utter(field.echo, in_tree=self._devices.speech.reader_reads_fields or not field.only_moved)

    def point_out(self, text: str, *, in_tree: bool) -> None:
        """What a switch's scan has come to."""
        self._devices.speech.mention(text, interrupt=self._cut_in, in_tree=in_tree)
        self._cut_in = False

    def _utter(self, text: str, *, in_tree: bool) -> None:
        if text.strip():
            self._devices.speech.say(text, interrupt=self._cut_in, follows=self._spoke, in_tree=in_tree)
            self._spoke, self._cut_in = True, False

    def repeat(self) -> None:
        self.say(self._devices.speech.last)

    def tell(self, text: str, *, problem: bool = False) -> None:
        """Show a line until the next thing happens, and say it."""
        self.notice, self.problem = text, problem
        self.say(text)
        if problem:
            self._devices.play(Cue.PROBLEM)

    def clear(self, *, unless_new: bool = False) -> None:
        if not (unless_new and self._spoke):
            self.notice, self.problem = "", False

    def fits(self, text: str) -> bool:
        return len(text) * (self._devices.settings.text_percent / 100) ** 2 <= _NOTICE_CHARS

    def report(self, reply: Reply, now: RoundView) -> None:
        """What has a place of its own on the table, such as the reveal, is kept out of the notice."""
        if reply.changed:
            if reply.told(Locked):
                self._devices.play(Cue.LOCK)
            result = reply.view.result if reply.has(Kind.REVEAL) else None
            if result and len(result.pairs) > 1:
                self.say(sentence(result.headline))
            self.tell(reply.text)
            self.notice = " ".join(each.text for each in reply.events if not _has_a_place(each))
        for entry in () if reply.changed else reply.events:
            self._announce(entry, now)

    def _announce(self, entry: Entry, now: RoundView) -> None:
        """Something that is no step."""
        if entry.read(rounds.Counting) or entry.read(rounds.RevealPutAway):
            self.clear()
        elif entry.read(rounds.ShapesMissing):
            self._devices.play(Cue.PROBLEM if now.trouble else Cue.LOCK)
        elif beat := entry.read(rounds.Beat):
            self._devices.play(Cue.SHOOT if beat.last else Cue.BEAT)
            self._cut_in = True  # a beat that waited would be off the beat
            if not (self._devices.settings.brief_speech and self._devices.settings.sound):
                self.say(entry.text)
        elif any(entry.what == each.what() for each in _SHOWN_TOO):
            self.tell(entry.text, problem=entry.kind is Kind.FAULT)
        else:
            self.say(entry.text)

    def is_news(self, subject: str, fault: str) -> bool:
        """Whether a fault or a tip has begun, changed or ended since it was last asked about."""
        before, self._faults[subject] = self._faults.get(subject, ""), fault
        return fault != before

    def overflows(self, theme: Theme, area: Rect) -> bool:
        """Whether the notice is too long for its banner."""
        return self._banner(theme, self.notice, area).get_height() > area.height * _BANNER_SHARE

    def draw(self, theme: Theme, surface: Surface, area: Rect) -> Rect:
        """The notice as a banner along the bottom. Returns the area above it."""
        if not self.notice:
            return area
        text = "Much has happened. The log has it all." if self.overflows(theme, area) else self.notice
        banner = self._banner(theme, text, area)
        surface.blit(banner, banner.get_rect(midbottom=area.midbottom))
        return Rect(area.topleft, (area.width, area.height - banner.get_height() - theme.gap))

    def _banner(self, theme: Theme, text: str, area: Rect) -> Surface:
        colours, room = theme.colours, area.width - 2 * theme.margin
        words = canvas.text(theme, text, Type.LABEL, colours.on_colour, room, canvas.CENTRE)
        fill = colours.bad if self.problem else colours.good
        return canvas.panel(theme, words, fill, (theme.margin, theme.px(4)))


def _has_a_place(entry: Entry) -> bool:
    return entry.kind in _PLACED_KINDS or any(entry.what == each.what() for each in _PLACED)
