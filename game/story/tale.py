"""What happened, as a story: scenes, how each contest came out, the lines that people added, the pictures.

It is made from contests' records and the events that the reader may know of. Mechanics stay in the log.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.adventure.progress import Bookmark
from game.core.contests import Close, Contest
from game.core.events import Entry, Kind
from game.core.prose import sentence
from game.play.stakes import upshot
from game.story.events import HandoutShown, Narrated, ReadAloud, SceneOpened, SceneReworded, StoryEnded

KINDS = (Kind.RECORD, Kind.CONTEST, Kind.VERDICT, Kind.STORY, Kind.NIGHT)
_MOST_ENTRIES_A_PASSAGE = 8  # that a recap reads through, however few of them it tells


class Passage(Struct, frozen=True):
    kind: Literal["scene", "setting", "read", "contest", "line", "handout", "close"]
    text: str
    speaker: str = ""  # of a line
    detail: str = ""  # how a contest ended, a scene's adventure, or an adventure's last words
    picture: str = ""

    @property
    def spoken(self) -> str:
        if self.kind == "close":
            return f"{self.detail} {self.text}".strip()
        if self.kind == "handout":
            return sentence(self.text)
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


class Chapter(Struct, frozen=True):
    """A scene, or with no title what came before any."""

    title: str
    picture: str
    passages: tuple[Passage, ...]
    adventure: str = ""


def previously(history: Iterable[Entry], open_contests: Iterable[Contest], most: int) -> list[Chapter]:
    """The latest few things, to be read aloud. `history` is the newest first, and only its start is read."""
    told = _of_the_night(islice(history, most * _MOST_ENTRIES_A_PASSAGE))
    latest = list(islice((each for each in told if each.kind != "read"), most))
    unfinished = (Passage("contest", _unfinished(each)) for each in open_contests if not each.conclusion)
    return _chapters([*latest[::-1], *unfinished])


def in_full(history: Iterable[Entry], *, every_night: bool) -> list[Chapter]:
    passages = filter(None, map(_passage, history)) if every_night else _of_the_night(history)
    return _chapters([*passages][::-1])


def as_reworded(history: Iterable[Entry], here: Bookmark | None) -> Iterator[Entry]:
    """With the words that each scene had when the table left it, or has now."""
    later = next(iter(SceneReworded.of(here)), None)
    for entry in history:
        if reworded := entry.read(SceneReworded):
            later = reworded
        elif later and entry.what == SceneOpened.what():
            if later.text:
                facts = asdict(ReadAloud(later.text, sets_the_scene=True))
                yield Entry(Kind.STORY, later.text, ReadAloud.what(), facts)
            yield replace(entry, facts=entry.facts | {"title": later.title, "picture": later.picture})
            later = None
        elif not (later and entry.facts.get("sets_the_scene")):
            yield entry


def _of_the_night(history: Iterable[Entry]) -> Iterator[Passage]:
    """Back to the start of the last night in which a contest was played."""
    played = False
    for entry in history:
        if entry.kind is Kind.NIGHT and played:
            return
        if passage := _passage(entry):
            played |= passage.kind == "contest"
            yield passage


def _passage(entry: Entry) -> Passage | None:
    if contest := entry.contest:
        return _outcome(contest)
    if scene := entry.read(SceneOpened):
        return Passage("scene", scene.title, detail=scene.adventure, picture=scene.picture)
    if handout := entry.read(HandoutShown):
        return Passage("handout", handout.title, picture=handout.picture)
    if line := entry.read(Narrated):
        return Passage("line", line.text, line.speaker)
    if read := entry.read(ReadAloud):
        return Passage("setting" if read.sets_the_scene else "read", read.text)
    if end := entry.read(StoryEnded):
        return Passage("close", f"So ends {sentence(end.title)}", detail=end.text)
    return _from_an_older_campaign(entry) if entry.unrecorded and entry.kind is not Kind.NIGHT else None


def _from_an_older_campaign(entry: Entry) -> Passage:
    """Its contests have no records, so their openings and verdicts are given as they were said."""
    if entry.what == "scene":
        return Passage("scene", entry.facts["title"])
    if entry.kind is Kind.STORY:
        return Passage("read" if entry.what == "read_out" else "line", entry.text)
    return Passage("contest", " ".join(entry.text.splitlines()))


def _outcome(contest: Contest) -> Passage | None:
    if not (end := contest.conclusion) or end.how is Close.CALLED_OFF:
        return None
    if end.how is Close.BROKEN_OFF:
        return Passage("contest", f"{contest.opening}{_at_stake(contest)} It was broken off.")
    if settled := upshot(contest):
        return Passage("contest", sentence(settled), detail=end.text)
    return Passage("contest", f"{contest.opening} {end.text}")


def _unfinished(contest: Contest) -> str:
    return f"{contest.opening}{_at_stake(contest)} It is not over yet."


def _at_stake(contest: Contest) -> str:
    return f" At stake: {sentence(contest.stakes)}" if contest.stakes else ""


def _chapters(passages: Iterable[Passage]) -> list[Chapter]:
    runs: list[tuple[Passage, list[Passage]]] = [(Passage("scene", ""), [])]
    for passage in passages:
        if passage.kind == "scene":
            runs.append((passage, []))
        elif (
            passage.kind != "handout" or passage not in runs[-1][1]
        ):  # a picture may be shown again and again
            runs[-1][1].append(passage)
    return [
        Chapter(head.text, head.picture, tuple(rest), head.detail) for head, rest in runs if head.text or rest
    ]
