"""Writing an adventure with the editor's controls."""

import pytest

from game.core.errors import Forbidden, Refusal
from game.core.intents import BY_TOKEN, GMS_SCREEN
from game.core.nodes import Role
from game.editor import writing
from game.editor.controls import Leaf
from game.kit import pictures
from tests.game.playing import player, playing
from tests.game.story.own_adventures import picture


class Author:
    def __init__(self, referee, *presses):
        self.referee, self.leaf = referee, Leaf()
        for label in presses:
            self.do(label)

    @property
    def now(self):
        return writing.opened(self.referee, GMS_SCREEN, self.leaf)

    @property
    def problems(self):
        return [each.name for each in self.now.page.find(Role.ALERT)]

    def do(self, label, text="", data=b""):
        """The last control whose label starts so."""
        node = [
            each
            for each in self.now.page.walk()
            if each.name.startswith(label) and (each.action or each.subject)
        ][-1]
        if isinstance(node.subject, Leaf):
            self.leaf = node.subject
        else:
            self.leaf = writing.answer(self.referee, GMS_SCREEN, self.now.leaf, node.key, text, data)


def test_an_adventure_in_a_genre_of_ones_own_is_written_and_played():
    author = Author(playing(), "A new one for RPS-RPG")
    author.do("Genre", "own")
    for label, text in (
        ("Its name", "Noir"),
        ("Rock stands", "Grit"),
        ("Look", "western"),
        ("1. Scene 1", ""),
    ):
        author.do(label, text)
    author.do("Picture", data=pictures.whole(picture()))
    for label, text in (
        ("Add a foe", ""),
        ("The party takes on", ""),
        ("Name", 'Big "Al", Jr'),
        ("Grit", "HEROES"),
    ):
        author.do(label, text)
    author.do("Face", "creatures/robot")
    author.do("At stake", "find the ledger")
    assert not author.problems and author.now.preview.story.picture
    author.do("Title and genre")
    author.do("With 3 players")
    assert author.referee.offers(GMS_SCREEN)[0].name == "Find the ledger"
    view = author.referee.run("step").view
    foe = view.characters['Big "Al", Jr']
    assert (view.title, view.look.like, view.stakes) == ("Noir, night 1", "western", "find the ledger")
    assert (foe.scores, foe.portrait, view.sides[1]) == ((3, 2, 2), "creatures/robot", (foe.name,))


@pytest.mark.parametrize("game", ["RPS-RPG", "Diceless"])
def test_every_button_and_choice_makes_a_scene_that_plays(game):
    author = Author(playing(), f"A new one for {game}", "1. Scene 1", "Add a foe")
    for label in [each.name for each in author.now.page.controls if ".step.add." in each.key]:
        author.do(label)
    for node in author.now.page.controls:
        for answer, _ in getattr(node.subject, "choices", ())[-2:] or (
            [("on", "")] if node.ticked is False else []
        ):
            writing.answer(author.referee, GMS_SCREEN, author.leaf, node.key, answer)
            assert not author.problems
    assert not [each for each in author.now.page.walk() if "typed" in each.name]


@pytest.mark.parametrize("title", ["The Bell", "The Lamp"])
def test_a_shipped_adventure_is_a_start_with_one_press(title):
    author = Author(playing(), f"Start from {title}")
    for number in range(1, 6):
        author.do(f"{number}. ")
        assert not author.problems and author.referee.picture(author.now.preview.story.picture)


def test_renaming_a_foe_letter_by_letter_keeps_each_contest_with_its_own():
    author = Author(playing(), "A new one for RPS-RPG", "1. Scene 1", "Add a foe")
    author.do("Name", "Troll")
    author.do("One hero takes on")
    author.do("Add a foe")
    author.do("The party takes on")
    for name in ("vs", "Trol", "Troll K", "Troll King"):
        author.do("Name", name)
    with pytest.raises(Refusal, match="another foe called"):
        author.do("Name", "troll")
    (draft,) = author.referee.table.drafts.values()
    assert [step.do[0] for step in draft.adventure.scene[0].step] == [
        'conflict HERO vs "Troll"',
        'conflict party vs "Troll", "Troll King" together',
    ]


def test_editing_during_play_keeps_the_tables_place_and_is_no_part_of_history(tmp_path):
    referee = playing(
        "story for 2 rps", "scene 2", "step", "throw r r s", "undo", path=tmp_path / "c.throwdown"
    )
    author, pairings = Author(referee, "The Bell", "2. The silent bell"), referee.view.pairings
    author.do("Name", "Aunt Thistle")
    author.do("Move it later")
    assert (referee.view.story.scene, referee.view.story.number, referee.view.pairings) == (
        "The silent bell",
        3,
        pairings,
    )
    with pytest.raises(Refusal, match="The table is in this scene"):
        author.do("Delete this scene")
    for line in ("redo", "undo 3"):
        referee.run(line)
    referee.close()
    referee = playing(path=tmp_path / "c.throwdown")
    assert referee.run("scene next").view.story.scene == "The drowned stair"
    assert "Aunt Thistle" in referee.run("scene next").view.characters
    referee.close()


def test_the_recap_has_a_scenes_words_as_the_table_last_saw_them():
    author = Author(referee := playing("story for 1 rps"), "The Bell", "1. The ferry fair")
    writing.answer(referee, GMS_SCREEN, author.leaf, "scene.text", "Mended.")
    assert referee.run("recap").text.splitlines()[1:3] == ["The ferry fair.", "Mended."]
    referee.run("scene next")
    writing.answer(referee, GMS_SCREEN, author.leaf, "scene.text", "For another table.")
    assert referee.run("recap").text.splitlines()[1:4] == ["The ferry fair.", "Mended.", "The silent bell."]


def test_a_foe_written_into_the_present_scene_comes_with_its_step():
    author = Author(
        playing("story for 1 rps", "scene 5"), "The Bell", "5. Morning", "Add a foe", "One hero takes on"
    )
    assert author.referee.run("step 3").view.sides[1] == ("New foe",)


def test_a_scene_is_added_when_the_players_wander_off():
    referee = playing("story rps", "scene new The bakery")
    assert (referee.view.story.scene, referee.view.story.number, referee.view.story.scenes) == (
        "The bakery",
        2,
        6,
    )
    assert referee.run("scene next").view.story.scene == "The silent bell"


def test_what_is_removed_can_be_put_back():
    author = Author(playing(), "Start from The Lamp", "3. The landing")
    before = author.referee.table.drafts
    author.do("Delete this scene")
    assert author.referee.table.drafts != before
    author.do("Put back")
    assert author.referee.table.drafts == before


def test_a_slip_is_pointed_out_and_a_text_too_long_is_not_stored():
    author = Author(
        playing(), "A new one for RPS-RPG", "1. Scene 1", "Add a foe", "One hero takes on", "Remove this foe"
    )
    assert 'no character called "New foe"' in author.problems[0]
    with pytest.raises(Refusal, match="Shorten it to 1000"):
        author.do("To read aloud", "x" * 1001)


@pytest.mark.parametrize("actor", [player("Ann"), BY_TOKEN])
def test_only_the_gms_own_page_opens_the_editor(actor):
    with pytest.raises(Forbidden):
        writing.opened(playing("story rps"), actor, Leaf())
