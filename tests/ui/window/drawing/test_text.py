"""Names in any script, and of any length."""

import sys

import pygame
import pytest

from ui.looks.look import look_for
from ui.window.drawing import canvas, fonts, wrapping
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
def test_a_long_name_takes_more_lines_and_is_never_cut(theme, name):
    image = canvas.text(theme, name, Type.LABEL, "white", 120)
    assert 60 < image.get_width() <= 120
    assert image.get_height() > canvas.text(theme, "x", Type.LABEL).get_height()
    assert not image.cut


@pytest.mark.parametrize(
    ("words", "width", "lines"),
    [
        ("Bartholomew", 90, ("Bartholomew",)),
        ("Calamity Jane", 90, ("Calamity", "Jane")),
        ("Lady Anne-Marie Vale", 110, ("Lady", "Anne-Marie", "Vale")),
        ("Smythe-Jones", 90, ("Smythe-", "Jones")),
    ],
)
def test_a_word_is_condensed_before_it_is_split(theme, words, width, lines):
    assert wrapping.lines(words, FACE, 18, width) == lines
    image = canvas.text(theme, words, Type.LABEL, "white", width)
    assert image.get_width() <= width and not image.split


def test_a_word_far_too_long_is_split_and_known_to_be(theme):
    image = canvas.text(theme, "m" * 60, Type.LABEL, "white", 120)
    assert image.get_width() <= 120 and image.split


@pytest.mark.parametrize("line", ["שרה vs דוד", "שרה beats דוד.", "\u2068שרה\u2069 vs \u2068דוד\u2069"])
def test_hebrew_names_stay_on_their_own_sides(theme, line):
    first, whole = (fonts.render_line(words, FACE, 30, "white") for words in ("שרה", line))
    assert ink(whole.subsurface(first.get_rect()).copy()) == ink(first)


def test_hebrew_names_keep_their_order_on_a_line_of_their_own(theme):
    _, second = wrapping.lines("Mephistopheles שרה, דוד", FACE, 30, 240)
    first, whole = (fonts.render_line(words, FACE, 30, "white") for words in ("שרה", second))
    assert ink(whole.subsurface(first.get_rect()).copy()) == ink(first)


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
