"""Choosing a file to open, or a folder to save in, from a list. A path can be typed or dropped instead."""

import itertools
import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Event

from game.core.nodes import Action, Ask, Node, Role, menu
from game.core.words import quote
from ui.window.screens.menu_screen import MenuScreen
from ui.window.screens.text_screens import AskScreen
from ui.window.shell.shell import Shell, doing

_USUAL_FOLDERS = ("Desktop", "Documents", "Downloads", "Pictures")
_MOST_LISTED = 300  # of the files, and of the folders
_PATH = re.compile(r"""["']|[~.]*[/\\]|[A-Za-z]:|file:""")


class FileScreen(MenuScreen):
    takes_drops = holds_typing = True

    def __init__(self, app: Shell, ask: Ask) -> None:
        super().__init__(app, lambda state: self._listing)
        self._ask, self._name = ask, Path(ask.initial).name  # which it has only if it is to be written
        self._enter(app.last_folder)

    def handle(self, event: Event) -> None:
        if event.type == pygame.DROPFILE:
            self._answer(quote(event.file))
        else:
            super().handle(event)

    def found(self, words: str) -> list[Node]:
        if _PATH.match(words):
            return [doing("Use this path", partial(self._answer, words))]
        return super().found(words)

    def _enter(self, folder: Path) -> None:
        self.app.last_folder, self.focus = folder, 0
        try:
            (files, folders), remarks = _contents(folder, self._ask.files), []
        except OSError as error:
            files, folders, remarks = [], [], [f"This folder cannot be read: {error.strerror}."]
        if max(len(files), len(folders)) > _MOST_LISTED:
            remarks.append(f"Only {_MOST_LISTED} are listed. For another, type its path or drop it here.")
        usual = (
            each for name in ("", *_USUAL_FOLDERS) if (each := Path.home() / name) != folder and each.is_dir()
        )
        up = [self._to(folder.parent, "Up one folder")] if folder.parent != folder else []
        groups = {
            "Save": self._saving(folder),
            "Files, newest first": [] if self._name else [*map(self._file, files[:_MOST_LISTED])],
            "Folders": [*(self._to(each, each.name) for each in folders[:_MOST_LISTED]), *up],
            "Elsewhere": [
                *(
                    self._to(each, "Home" if each == Path.home() else each.name)
                    for each in usual
                    if each.parent != folder
                ),
                doing("Type a path", partial(self._type, str(folder / self._name) if self._name else "")),
            ],
        }
        parts = (Node(Role.GROUP, name, children=tuple(each)) for name, each in groups.items() if each)
        self._listing = menu(f"{self._ask.question}: {folder.name or folder}", parts, remarks)

    def _saving(self, folder: Path) -> list[Node]:
        if not self._name:
            return []
        path = unused(folder / self._name)
        return [
            doing(f"Save here as {path.name}", partial(self._answer, quote(str(path)))),
            doing("Save under another name", partial(self._rename, path)),
        ]

    def _file(self, path: Path) -> Node:
        return doing(path.name, partial(self._answer, quote(str(path))))

    def _to(self, folder: Path, label: str) -> Node:
        def go() -> None:
            self._enter(folder)
            self._whole = self.load()
            self.refresh()
            self.app.describe(self.page.name)

        return doing(label, go, "Folder")

    def _answer(self, text: str) -> None:
        self.app.perform(self._ask.answer(text), answering=self)

    def _type(self, initial: str) -> None:
        self._in_a_form(replace(self._ask, initial=initial))

    def _rename(self, path: Path) -> None:
        def answer(name: str) -> Action:
            return self._ask.answer(
                quote(str(path.parent / (name if Path(name).suffix else name + path.suffix)))
            )

        self._in_a_form(Ask("The file's name", answer, path.name))

    def _in_a_form(self, ask: Ask) -> None:
        self.app.close_screen(quietly=True)
        self.app.open(AskScreen(self.app, ask))


def unused(path: Path) -> Path:
    """That path, or one with a number if a file has it."""
    numbered = (path.with_stem(f"{path.stem} {number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))


def _contents(folder: Path, suffixes: tuple[str, ...]) -> tuple[list[Path], list[Path]]:
    with os.scandir(folder) as entries:
        visible = [each for each in entries if not each.name.startswith(".")]
    files = [each for each in visible if each.name.lower().endswith(suffixes) and each.is_file()]
    files.sort(key=lambda each: (-each.stat().st_mtime, each.name))
    folders = sorted((each for each in visible if each.is_dir()), key=lambda each: each.name.casefold())
    return [*map(Path, files)], [*map(Path, folders)]
