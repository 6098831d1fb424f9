"""All that one page is sent. It is made from its viewer's own view, so it can hold nobody else's secret."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from game.core.intents import Actor
from game.core.looks import PLAIN
from game.core.nodes import Node
from game.core.prose import sentence
from game.core.view import View
from game.pages import own as own_pages
from game.referee.round_phases import Phase
from ui.looks.look import look_for
from ui.looks.pages import for_page
from ui.web.phones import pages
from ui.web.phones.door import Door
from ui.web.phones.extension import Extension
from ui.web.phones.turn import Turn, turn
from ui.web.phones.visits import Notice, TableNews, Visit
from ui.web.phones.wire import Part, Stamps, parts


class Me(Struct):
    name: str
    gm: bool
    characters: list[str]


class PhoneScreen(Struct, omit_defaults=True):
    taps: int
    resumed: bool
    notice: Notice
    page: Part
    depth: int
    css: dict[str, str]
    key: str = ""
    # A guest gets none of the rest.
    me: Me | None = None
    state: View | None = None
    portraits: dict[str, str] = {}
    news: TableNews | None = None
    turn: Turn | None = None
    throw: str = ""  # a turn is announced once for each of these
    chapter: str = ""  # when it changes, a first page goes back to its top
    result: str = ""  # the reveal, as it is announced
    sheets: dict[str, str] = {}  # for the GM, the control that opens each character's page
    latest: str = ""  # the last step in words, secrets and all, for the GM
    extras: dict[str, object] = {}  # by extension
    scripts: list[str] = []  # those of them that have a part in the page


def lay_out(door: Door, visit: Visit, moment: Stamps) -> tuple[Part, dict[str, str]]:
    """The page in front and, for the GM, the control behind each card. The visit keeps the controls."""
    referee, viewer = door.referee, door.actor(visit.digest)
    page, visit.controls = parts(visit.stack.page(viewer) or _home(door, visit, viewer), moment)
    if not viewer.gm:
        return page, {}
    sheets, controls = parts(referee.page(viewer, partial(own_pages.sheets, referee)), moment)
    visit.controls |= controls
    return page, {each.name: each.id for each in sheets.children}


def screen(
    door: Door, visit: Visit, moment: Stamps, theme: str, extensions: Sequence[Extension] = ()
) -> PhoneScreen:
    referee, viewer = door.referee, door.actor(visit.digest)
    page, sheets = lay_out(door, visit, moment)
    view = referee.view_for(viewer)
    knows_the_table = viewer.private or door.lobby.has(visit)
    dressed = for_page(look_for(view.look if knows_the_table else PLAIN, theme), view.characters)
    css = dressed.css | {f"--{colour}": shade for colour, shade in dressed.players.items()}
    made = PhoneScreen(visit.taps, visit.resumed, visit.notice, page, visit.stack.depth, css, visit.new_key)
    if not viewer.private:
        return made
    person = referee.guests.people[viewer.person]
    made.me = Me(person.name, viewer.gm, sorted(viewer.characters))
    made.css["--mine"] = made.css[f"--{person.colour}"]
    made.state, made.portraits, made.sheets = view, dressed.portraits, sheets
    made.turn = turn(viewer, view, referee.round, choosing=page.leading and not made.depth)
    made.throw, made.result, made.news = moment.throw, _result(viewer, view), visit.news
    if viewer.gm:
        made.latest = _latest("\n".join(each.text for each in referee.news(viewer)), view)
        missing = referee.round.phase is Phase.UNREAD
        made.chapter = f"{moment.throw} {view.story and view.story.number} {missing}"
    else:
        theirs = any(side.name in viewer.characters for each in view.reveal for side in each.sides)
        made.chapter = str(visit.count_results(view.throws if theirs else None))
    for each in extensions:
        if (extra := each.for_page(referee, viewer)) is not None:
            made.extras[each.name] = extra
            made.scripts += [each.name] if each.has_script else []
    return made


def _home(door: Door, visit: Visit, viewer: Actor) -> Node:
    referee = door.referee
    if viewer.gm:
        return pages.with_the_door(door, viewer, referee.page(viewer, partial(own_pages.for_gm, referee)))
    if viewer.private:
        return referee.page(viewer, partial(own_pages.for_player, referee, viewer))
    return pages.for_guest(door, visit)


def _latest(said: str, view: View) -> str:
    """The scene's text has a place of its own."""
    return said.replace(view.story.text if view.story else "", "").strip()


def _result(viewer: Actor, view: View) -> str:
    """As it is announced: of several contests, a player's own in full."""
    if not (report := view.result):
        return ""
    told = [report.headline, report.detail]
    for shown, pair in zip(view.reveal, report.pairs, strict=True):
        if len(view.reveal) == 1 or viewer.characters & {side.name for side in shown.sides}:
            hands = ", ".join(f"{side.name} throws {side.gesture}" for side in shown.sides if side.gesture)
            told += [hands, pair.outcome, pair.verb, *pair.costs]
    told.append(view.describer.text if view.describer else report.narration)
    return " ".join(map(sentence, dict.fromkeys(filter(None, told))))
