"""The steps that tell the story with or without an adventure: stakes, handouts, lines and the GM's notes."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.adventure.model import MOST_TITLE_CHARS
from game.core.errors import Refusal
from game.core.events import Entry
from game.core.story import Picture
from game.core.words import unknown
from game.kit import pictures
from game.kit.ruleset import Answer, Change, Context, Rules
from game.play.intents import Jot, Narrate
from game.play.table import Table
from game.story import events as said
from game.story import intents as do

RULES: Rules[Table] = Rules()
MOST_LINE_CHARS = 280  # of a player's, which has to fit on the TV beside a result


def staked(table: Table, text: str) -> Table:
    """They are the present contest's, or else the next one's."""
    if (contest := table.contest) and not contest.conclusion:
        contests = tuple(replace(each, stakes=text) if each is contest else each for each in table.contests)
        return _with(replace(table, contests=contests), stakes="")
    return _with(table, stakes=text)


def unstruck(entries: Iterable[Entry], table: Table) -> Iterator[Entry]:
    struck = frozenset(table.lore.struck)
    return (
        each
        for each in entries
        if not (struck and (line := each.read(said.Narrated)) and line.number in struck)
    )


def _with(table: Table, **changes: object) -> Table:
    return replace(table, lore=replace(table.lore, **changes))


@RULES.add(do.SetStakes)
def _stakes(table: Table, wish: do.SetStakes, context: Context) -> Change[Table]:
    if len(wish.text) > MOST_TITLE_CHARS:
        raise Refusal(f"Stakes are a few words. Shorten them to {MOST_TITLE_CHARS} characters or fewer.")
    return Change(staked(table, wish.text), [said.StakesSet(wish.text)])


@RULES.add(do.LoadHandout)
def _load_handout(table: Table, wish: do.LoadHandout, context: Context) -> Change[Table] | Answer:
    data = pictures.whole(context.files.read_bytes(wish.path, pictures.MAX_PICTURE_BYTES))
    return _handout(table, do.ShowHandout(data=data), context)


@RULES.add(do.ShowHandout)
def _handout(table: Table, wish: do.ShowHandout, context: Context) -> Change[Table] | Answer:
    """A new one is numbered, since the name of its file may give something away."""
    shown = {each.id: each for each in table.lore.shown}
    if wish.data:
        key = pictures.picture_id(wish.data)
        picture = shown.get(key) or Picture(key, f"Handout {len(shown) + 1}")
    elif wish.picture:
        picture = wish.picture
    elif table.lore.handout:
        return Change(_with(table, handout=None), [said.HandoutPutAway()])
    else:
        return Answer("No picture is on show.")
    after = _with(table, handout=picture, shown=tuple((shown | {picture.id: picture}).values()))
    return Change(
        after, [said.HandoutShown(picture.caption, picture.id)], pictures=[wish.data] if wish.data else []
    )


@RULES.add(Narrate)
def _narrate(table: Table, wish: Narrate, context: Context) -> Change[Table]:
    lore = table.lore.with_line(wish.text, "", "")
    return Change(replace(table, lore=lore), [said.Narrated(wish.text, lore.lines_said)])


@RULES.add(do.AddLine)
def _add_line(table: Table, wish: do.AddLine, context: Context) -> Change[Table]:
    if len(wish.text) > MOST_LINE_CHARS:
        raise Refusal(f"That has {len(wish.text)} characters. Shorten it to {MOST_LINE_CHARS} or fewer.")
    lore = table.lore.with_line(wish.text, wish.name, table.id_of(wish.name))
    return Change(replace(table, lore=lore), [said.Narrated(wish.text, lore.lines_said, wish.name)])


@RULES.add(do.StrikeLine)
def _strike(table: Table, wish: do.StrikeLine, context: Context) -> Change[Table]:
    lore = table.lore
    standing = (number for number in range(lore.lines_said, 0, -1) if number not in lore.struck)
    number = wish.number or next(standing, 0)
    if not 1 <= number <= lore.lines_said or number in lore.struck:
        raise Refusal("There is no such line to strike. Undo brings back one that was struck.")
    lines = tuple(each for each in lore.lines if each.number != number)
    return Change(_with(table, lines=lines, struck=(*lore.struck, number)), [said.LineStruck()])


@RULES.add(do.StreamLines)
def _stream_lines(table: Table, wish: do.StreamLines, context: Context) -> Change[Table]:
    standing = replace(table.standing, lines_on_stream=wish.on)
    return Change(replace(table, standing=standing), [said.LinesStreamed(wish.on)])


@RULES.add(Jot)
def _jot(table: Table, wish: Jot, context: Context) -> Change[Table]:
    return Change(table, [said.Jotted(wish.text)])


@RULES.add(do.NoteAbout)
def _note_about(table: Table, wish: do.NoteAbout, context: Context) -> Change[Table]:
    if not (key := table.id_of(wish.name)):
        raise unknown(wish.name, (), "character")
    about = {who: text for who, text in (table.lore.about | {key: wish.text}).items() if text}
    return Change(_with(table, about=about), [said.NotedAbout(wish.name, wish.text)])
