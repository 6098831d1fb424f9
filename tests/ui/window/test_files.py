"""Wherever a file is asked for, there is a list."""

import os

import pygame
import pytest
from PIL import Image

from tests.ui.window.driving import DUEL, Window
from tests.ui.window.switching import SwitchUser


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Faces").mkdir()
    for age, name in enumerate(
        ("new.PNG", 'old "one".png' if os.name == "posix" else "old.png", ".hidden.png")
    ):
        Image.new("RGB", (8, 8), (age * 90, 0, 0)).save(tmp_path / "Faces" / name, "png")
        os.utime(tmp_path / "Faces" / name, (9e8 - age, 9e8 - age))
    (tmp_path / "Faces" / "notes.txt").touch()
    (tmp_path / "Faces" / "broken.jpg").write_text("no picture", encoding="utf-8")
    return tmp_path


def choosing(window, folder, *entries):
    window.app.last_folder = folder
    window.press("m")
    window.choose(*entries)


def test_a_picture_is_chosen_from_those_in_a_folder_newest_first(folder):
    with Window(*DUEL) as window:
        choosing(window, folder, "Portraits", "Larry", "Choose a file", "Faces")
        assert [label[:3] for label in window.labels[:4]] == ["bro", "new", "old", "Up "]
        window.press("return")
        assert window.app.announcer.problem and "new.PNG" in window.labels
        window.choose("old")
        assert window.view.characters["Larry"].portrait
        assert window.app.screen.page.name == "Larry's portrait"


def test_a_file_can_be_dropped_on_the_list(folder):
    with Window(*DUEL) as window:
        choosing(window, folder, "Portraits", "Joe", "Choose a file")
        window.post(pygame.DROPFILE, file=str(folder / "Faces" / "new.PNG"))
        assert window.view.characters["Joe"].portrait


def test_a_switch_reaches_a_file(folder):
    with Window(*DUEL, switches="step", size_wh=(640, 360)) as window:
        window.app.last_folder = folder
        SwitchUser(window).choose(
            "Menu", "Characters", "Portraits", "Joe", "Choose a file", "Faces", "new.PNG"
        )
        assert window.view.characters["Joe"].portrait


def test_saving_offers_a_name_that_no_file_has(folder):
    with Window(*DUEL) as window:
        for _ in range(2):
            choosing(window, folder, "Campaigns", "Export this night as Markdown", "Save here")
            window.app.to_table()
        choosing(window, folder, "Campaigns", "Export this night as Markdown", "Save under")
        window.type("tale")
        window.press("return")
        name = window.referee.info.name
        assert {path.name for path in folder.glob("*.md")} == {f"{name}.md", f"{name} 2.md", "tale.md"}


def test_a_folder_that_has_gone_says_so_and_leads_elsewhere(folder):
    with Window(*DUEL) as window:
        choosing(window, folder / "gone", "Portraits", "Larry", "Choose a file")
        assert "This folder cannot be read" in window.spoken[-1]
        window.choose("Up one")
        assert "Faces" in window.labels
