"""The manual's commands run, and its links lead somewhere."""

import re
import shlex

import pytest
import typer

from tests.conftest import ROOT
from tests.game.playing import playing
from tests.ui.cli.running import json_lines, throwdown
from ui.cli.main import command_line

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "sample_videos" / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]


def read(page):
    return page.read_text(encoding="utf-8")


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", read(ROOT / "docs" / page), re.DOTALL)[1].splitlines()


def test_the_console_example_plays():
    assert playing(*block("commands.md", "throwdown")).view.characters["Lucky Larry"].scores == (2, 2, 0)


def test_the_classic_example_plays():
    assert playing(*block("table.md", "throwdown")).view.title == "Best of 3"


@pytest.mark.parametrize("line", block("commands.md", "sh"))
def test_the_command_line_examples_run(line):
    (answer,) = json_lines(throwdown(*shlex.split(line)[1:], cwd=ROOT))
    assert answer.get("seats") or answer.get("hands")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_flag_named_exists(page):
    commands = typer.main.get_command(command_line()).commands
    for words in re.findall(r"(?:^|`|\$ )throwdown ([^`#\n]+)", read(page), re.MULTILINE):
        name = "play" if words.startswith("-") or not words.strip() else words.split()[0]
        flags = {
            flag
            for parameter in commands[name].params
            for flag in (*parameter.opts, *parameter.secondary_opts)
        }
        assert set(re.findall(r"--[a-z-]+", words)) <= {*flags, "--help"}, words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
