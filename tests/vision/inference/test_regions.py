import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.inference.regions import Light, Region


@given(st.floats(60, 500), st.floats(-7, 7), st.booleans())
def test_a_spot_in_the_cut_maps_back_to_its_place_in_the_picture(side, turn_rad, mirrored):
    bgr = np.zeros((300, 400, 3), np.uint8)
    bgr[136:144, 206:214] = 255
    region = Region(200, 150, side, turn_rad, mirrored)
    cut = region.cut(bgr, 224)[..., 0]
    centre = np.array([np.average(axis, weights=cut) for axis in np.indices(cut.shape)[::-1]])
    assert region.to_picture((centre + 0.5) / 224) == pytest.approx([210, 140], abs=0.5)


def test_a_dim_cut_is_brightened_and_comes_as_rgb():
    dim_blue = np.full((50, 50, 3), (50, 25, 10), np.uint8)
    assert Region(25, 25, 40).cut(dim_blue, 32)[16, 16] == pytest.approx([40, 100, 200], abs=1)


def test_a_dark_hand_before_a_bright_wall_is_lifted():
    backlit = np.full((60, 60, 3), 240, np.uint8)
    backlit[15:45, 15:45] = 40
    assert Region(30, 30, 60).cut(backlit, 60)[30, 30, 0] == 40
    assert Region(30, 30, 60, light=Light.LIFTED).cut(backlit, 60)[30, 30, 0] == pytest.approx(140, abs=2)


def test_tinting_turns_purple_light_warm():
    purple = np.full((50, 50, 3), (220, 70, 180), np.uint8)
    red, green, blue = Region(25, 25, 40, light=Light.TINTED).cut(purple, 32)[16, 16]
    assert red > green > blue


def test_a_silhouette_is_pale_in_the_negative():
    backlit = np.full((60, 60, 3), 240, np.uint8)
    backlit[15:45, 15:45] = 10
    cut = Region(30, 30, 60, light=Light.NEGATIVE).cut(backlit, 60)
    assert cut[30, 30, 0] > 200 > 60 > cut[2, 2, 0]
