"""Names in any script, and of any length."""

import sys

import pygame
import pytest

from ui.looks.look import look_for
from ui.window.drawing import canvas, fonts
from ui.window.drawing.theme import Theme, Type

FACE = "AtkinsonHyperlegible-Bold"


@pytest.fixture
def theme():
    pygame.font.init()
    return Theme(look_for(), 1.0)


def ink(image):
    return pygame.image.tobytes(image, "RGBA")


@pytest.mark.parametrize(
    "name", ["Maximiliana Featherstonehaugh", "宮本むさし" * 6, "محمد بن علي " * 4, "🎲" * 30]
)
def test_a_long_name_is_cut_to_one_line(theme, name):
    image = canvas.line(theme, name, Type.LABEL, "white", 120)
    assert 80 < image.get_width() <= 120
    assert image.get_height() == canvas.text(theme, "x", Type.LABEL).get_height()


def test_a_cut_name_keeps_its_number(theme):
    first, second = (
        canvas.line(theme, f"Hobgoblin skirmisher {n}", Type.LABEL, "white", 120) for n in (1, 2)
    )
    assert ink(first) != ink(second)


def test_a_right_to_left_name_has_its_number_on_the_left(theme):
    number, name = (fonts.render_line(words, FACE, 30, "white") for words in ("2", "שרה 2"))
    assert ink(name.subsurface(number.get_rect()).copy()) == ink(number)


def test_an_emoji_is_in_colour_and_as_tall_as_the_line(theme):
    # Wine offers Linux's font, whose PNG glyphs the Windows wheel cannot read.
    wanted = "segoeuiemoji" if sys.platform == "win32" else "emoji"
    if not any(wanted in name for name in pygame.font.get_fonts()):
        pytest.skip("This system has no emoji font of its own.")
    image = fonts.render_line("🐉", FACE, 30, "white")
    red, green, _, _ = pygame.transform.average_color(image, consider_alpha=True)
    assert green > red + 20
    assert 25 <= image.get_bounding_rect().height <= fonts.line_height(30)
