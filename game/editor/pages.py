"""The editor's three kinds of page: the list of adventures, an adventure's cover, and a scene."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.adventure import filing
from game.adventure.forms import forms_of
from game.adventure.model import MOST_LISTED, MOST_SCENES, Adventure, WrittenHandout, WrittenScene
from game.adventure.progress import Draft, new_key
from game.core.nodes import Ask, Node, Role, Run, button, note
from game.editor import contests, controls, cover, foes
from game.editor.controls import Leaf, Lens, section
from game.play.table import Table
from game.rulesets.games import GAMES, ruleset_of
from game.story.intents import BeginStory, SaveDraft
from game.story.rehearsal import Rehearsal

_MOST_PLAYERS = 6


def shelf(table: Table) -> Node:
    mine = (
        Node(Role.BUTTON, draft.adventure.name, _about(table, key, draft), subject=Leaf(key))
        for key, draft in table.drafts.items()
    )
    blank = (
        controls.press(f"new.{game}", f"A new one for {ruleset_of(game).title}", partial(_blank, game))
        for game in reversed(GAMES)
        if forms_of(game)
    )
    copies = (
        controls.press(f"copy.{game}", f"Start from {found.name}", partial(_copy, game), found.about)
        for game in filing.SHIPPED
        for found in [filing.shipped(game).adventure]
    )
    parts = (section("part", "In this campaign", *mine), section("part", "Write one", *blank, *copies))
    return Node(Role.PAGE, "Adventures", children=(section("form", "", *(p for p in parts if p.children)),))


def writing(table: Table, key: str, mark: int, tried: Rehearsal) -> Node:
    """The cover, or the scene with this mark."""
    draft = table.drafts[key]
    whole = Lens("", draft, partial(SaveDraft, key))
    put_back = controls.press("put-back", "Put back what I removed", lambda: whole.save(draft.before))
    if mark:
        parts = _scene(whole, draft.marks.index(mark), tried)
    else:
        parts = iter(
            (*cover.parts(whole.field("adventure"), forms_of(draft.adventure.game)), *_last(table, key))
        )
    problems = section("part", "", *(note(each, bad=True) for each in tried.problems))
    outline = section(
        "outline", "", *_outline(table, key, whole, mark), *([put_back] if draft.before else [])
    )
    return Node(Role.PAGE, draft.adventure.name, children=(outline, section("form", "", problems, *parts)))


def _about(table: Table, key: str, draft: Draft) -> str:
    scenes = len(draft.adventure.scene)
    playing = " Being played." if table.story and table.story.key == key else ""
    return (
        f"{ruleset_of(draft.adventure.game).title}, {scenes} {'scene' if scenes == 1 else 'scenes'}.{playing}"
    )


def _blank(game: str) -> SaveDraft:
    """It has the game's ready-made heroes, so that a table with none can play it."""
    heroes = filing.shipped(game).adventure.heroes if game in filing.SHIPPED else ()
    opening = forms.opening if (forms := forms_of(game)) else ()
    adventure = Adventure(cover.UNTITLED, game, heroes=heroes, do=opening, scene=(WrittenScene("Scene 1"),))
    return SaveDraft(new_key(), Draft.of(adventure))


def _copy(game: str) -> SaveDraft:
    adventure, pictures = filing.shipped(game)
    return SaveDraft(new_key(), Draft.of(adventure), tuple(pictures.values()))


def _outline(table: Table, key: str, whole: Lens, mark: int) -> Iterator[Node]:
    draft: Draft = whole.value
    here = table.bookmark.number if table.bookmark and table.bookmark.playthrough.key == key else 0
    yield Node(Role.BUTTON, "Title and genre", subject=Leaf(key), focused=not mark)
    for number, (own, scene) in enumerate(zip(draft.marks, draft.adventure.scene, strict=True), 1):
        detail = "The table is here" if number == here else ""
        yield Node(
            Role.BUTTON, f"{number}. {scene.name}", detail, subject=Leaf(key, own), focused=own == mark
        )
    if len(draft.marks) < MOST_SCENES:
        place = draft.marks.index(mark) + 1 if mark else len(draft.marks)
        new = WrittenScene(f"Scene {len(draft.marks) + 1}")
        yield controls.press("add-scene", "Add a scene", lambda: whole.save(draft.with_scene(place, new)))


def _last(table: Table, key: str) -> Iterator[Node]:
    """What is done with an adventure once it is written."""
    if table.story and table.story.key == key:
        yield section(
            "part", "Being played", about="It is on the TV now. Run it from there, or from the GM's page."
        )
        return
    own = len(Table(table.drafts[key].adventure.game, table.states).heroes())
    counts = range(max(1, own), max(_MOST_PLAYERS, own) + 1)
    starts = (
        button(
            f"With {n} {'player' if n == 1 else 'players'}",
            Run(BeginStory(draft=key, players=n)),
            key=f"play.{n}",
        )
        for n in counts
    )
    yield section(
        "part", "Play it now", section("row", "", *starts), about="Ready-made heroes make up the number."
    )
    sure = Ask("Delete the whole adventure? That cannot be undone.", lambda text: Run(SaveDraft(key, None)))
    yield section(
        "part",
        "",
        Node(Role.BUTTON, "Delete this adventure", action=sure, key="delete", subject=sure.question),
    )


def _scene(whole: Lens, place: int, tried: Rehearsal) -> Iterator[Node]:
    draft: Draft = whole.value
    scene, forms = whole.field("adventure").field("scene").item(place), forms_of(draft.adventure.game)
    scene = Lens("scene", scene.value, scene.save)  # its controls keep their keys when it is moved
    yield section(
        "part",
        f"Scene {place + 1}",
        controls.line(scene.field("name"), "Name", f"Scene {place + 1}"),
        controls.prose(scene.field("text"), "To read aloud", "The TV shows this too."),
        controls.picture(scene.field("picture"), "Picture"),
        controls.lines(scene.field("notes"), "Secret notes", "Only you see these."),
        *([controls.lines(scene.field("do"), "Commands as it starts, as typed")] if scene.value.do else []),
    )
    if forms:
        yield foes.part(scene, forms, tried.attributes)
        yield contests.part(scene, forms)
    yield _handouts(scene.field("handout"))
    yield section("part", "", section("row", "", *_arranging(whole, place)))


def _handouts(handouts: Lens) -> Node:
    def entry(place: int, each: Lens) -> Node:
        remove = controls.removing(
            each.key, "Remove this handout", lambda: handouts.save(controls.without(handouts.value, place))
        )
        title = controls.line(each.field("name"), "Title", "A handout")
        return section("entry", "", title, controls.picture(each.field("picture"), "Its picture"), remove)

    def add(picture: str) -> SaveDraft:
        return handouts.save((*handouts.value, WrittenHandout("A handout", picture)))

    adding = controls.picture(Lens(f"{handouts.key}.add", "", add), "Add a handout")
    entries = (entry(place, each) for place, each in enumerate(handouts.items()))
    more = [adding] if len(handouts.value) < MOST_LISTED else []
    return section("part", "Handouts", *entries, *more, about="A map, a letter, a face: one tap shows it.")


def _arranging(whole: Lens, place: int) -> Iterator[Node]:
    draft: Draft = whole.value

    def saved(scenes: tuple[WrittenScene, ...], marks: tuple[int, ...]) -> SaveDraft:
        return whole.save(replace(draft, adventure=replace(draft.adventure, scene=scenes), marks=marks))

    def raised(lower: int) -> SaveDraft:
        return saved(controls.moved_up(draft.adventure.scene, lower), controls.moved_up(draft.marks, lower))

    def removed() -> SaveDraft:
        return saved(controls.without(draft.adventure.scene, place), controls.without(draft.marks, place))

    if place:
        yield controls.press("earlier", "Move this scene earlier", partial(raised, place))
    if place + 1 < len(draft.marks):
        yield controls.press("later", "Move it later", partial(raised, place + 1))
    if len(draft.marks) > 1:
        yield controls.removing("scene", "Delete this scene", removed)
