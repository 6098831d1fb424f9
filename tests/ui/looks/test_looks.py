import math
import random
from itertools import combinations
from typing import get_args

import pytest

from game.core.looks import BuiltIn, Colours, LookSpec
from game.core.view import Colour
from ui.looks import keying
from ui.looks.colour import channels, contrast, luminance, mixed
from ui.looks.look import look_for

LOOKS = get_args(BuiltIn)


def least_contrast(colours, players=()):
    grounds = (colours.background, colours.panel, colours.raised, colours.on_colour)
    pairs = [(ink, ground) for ink in (*colours.inks, *players) for ground in grounds]
    pairs += [(colours.ink, colours.paper), (colours.faint_ink, colours.paper)]
    return min(contrast(*pair) for pair in pairs)


def test_contrast_is_measured_as_wcag_does():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", LOOKS)
@pytest.mark.parametrize("key", ["", *keying.KEYS])
@pytest.mark.parametrize(
    ("theme", "least"), [("night", 4.5), ("day", 4.5), ("parchment", 4.5), ("neon", 4.5), ("contrast", 7)]
)
def test_text_is_readable_in_every_look(name, key, theme, least):
    look = look_for(LookSpec(name), theme, key=key)
    assert least_contrast(look.colours, [look.legible(colour.hex) for colour in Colour]) >= least


def test_text_is_readable_whatever_colours_a_genre_brings():
    chance = random.Random(1)
    for _ in range(60):
        colours = Colours(*(chance.randbytes(3).hex() for _ in Colours.__struct_fields__))
        assert least_contrast(look_for(LookSpec(colours=colours)).colours) >= 4.5, colours


@pytest.mark.parametrize("name", LOOKS)
def test_a_light_background_alone_makes_a_light_look(name):
    colours = look_for(LookSpec(name, Colours(background="#eee", first="#c00000"))).colours
    assert min(luminance(colours.panel), luminance(colours.raised)) > 0.7
    assert colours.sides[0] == "#c00000"
    assert least_contrast(colours) >= 4.5


@pytest.mark.parametrize("name", LOOKS)
def test_high_contrast_wins_over_any_look(name):
    look = look_for(LookSpec(name, Colours(background="#808080"), font="saloon"), "contrast")
    assert (look.colours.background, look.backdrop) == ("#000000", "")
    assert look.display_font == "AtkinsonHyperlegible-Bold"


@pytest.mark.parametrize("name", LOOKS)
def test_players_colours_are_readable_and_stay_apart(name):
    look = look_for(LookSpec(name))
    drawn = [look.legible(colour.hex) for colour in Colour]
    assert min(contrast(each, look.colours.raised) for each in drawn) >= 4.5
    assert min(math.dist(channels(a), channels(b)) for a, b in combinations(drawn, 2)) > 40


@pytest.mark.parametrize("name", LOOKS)
@pytest.mark.parametrize("theme", ["night", "day"])
def test_text_is_readable_over_any_picture_of_a_genres_own(name, theme):
    look = look_for(LookSpec(name, picture="ab12"), theme)
    opacity = int(look.veil[-2:], 16) / 255
    behind = [mixed(pole, look.veil[:-2], opacity) for pole in ("#000000", "#ffffff")]
    assert look.backdrop == "pictures/ab12.webp" and opacity < 1
    assert min(contrast(ink, ground) for ink in look.colours.inks for ground in behind) >= 4.5
    assert look_for(LookSpec(name, picture="ab12"), "contrast").backdrop == ""
