"""Every named piece exists, and the window's own loader draws it."""

import io
import wave
from typing import get_args

import numpy as np
import pygame
import pytest

from game.core.looks import Backdrop, BuiltIn, Emblem, LookSpec, Typeface
from game.core.view import Card
from ui.looks import faces, files
from ui.looks.colour import contrast
from ui.looks.look import look_for
from ui.looks.sounds import Cue

LOOKS = get_args(BuiltIn)


def drawn(name, size_wh):
    return pygame.image.load_sized_svg(io.BytesIO(files.read(name).data), size_wh)


def cover(surface):
    return pygame.surfarray.array_alpha(surface).mean() / 255


@pytest.mark.parametrize("spec", [*map(LookSpec, LOOKS), LookSpec(backdrop="space")], ids=str)
@pytest.mark.parametrize("theme", ["night", "day"])
def test_text_is_readable_anywhere_on_a_backdrop(spec, theme):
    look = look_for(spec, theme)
    pixels = pygame.surfarray.array3d(drawn(look.backdrop, (160, 90))).reshape(-1, 3)
    grounds = [f"#{bytes(pixel).hex()}" for pixel in np.unique(pixels, axis=0)]
    assert len(grounds) > 20
    weakest = min(look.colours.inks, key=lambda ink: contrast(ink, look.colours.background))
    assert min(contrast(weakest, ground) for ground in grounds) >= 4.5


def test_every_choice_that_a_file_may_make_has_its_art():
    for backdrop in set(get_args(Backdrop)) - {"none"}:
        assert files.read(look_for(LookSpec(backdrop=backdrop)).backdrop)
    for font in get_args(Typeface):
        assert files.read(f"fonts/{look_for(LookSpec(font=font)).display_font}.ttf")
    for emblem in get_args(Emblem):
        assert 0.15 < cover(drawn(f"emblems/{emblem}.svg", (32, 32))) < 0.8, emblem


def test_no_two_looks_share_type_backdrop_or_sound():
    looks = [look_for(LookSpec(name)) for name in LOOKS]
    assert len({look.display_font for look in looks}) == len(looks)
    assert len({look.backdrop.partition("-")[0] for look in looks}) == len(looks)
    assert len({files.read(f"sounds/{look.sounds}-reveal.wav") for look in looks}) == len(looks)


@pytest.mark.parametrize("name", LOOKS)
def test_everyone_gets_a_face_and_a_numbered_gang_shares_one(name):
    look = look_for(LookSpec(name))
    for kind in ("hero", "foe"):
        drawings = {faces.drawn(name, kind, number) for number in range(1000)}
        assert len(drawings) >= 20
    first, second = (faces.portrait(Card(f"Thug {number}"), look) for number in (1, 2))
    assert first == second
    assert cover(drawn(first, (32, 32))) > 0.3


@pytest.mark.parametrize("name", LOOKS)
@pytest.mark.parametrize("cue", [Cue.BEAT, Cue.REVEAL, Cue.MORTAL, Cue.VICTORY])
def test_a_sound_is_short_heard_at_once_and_never_clips(name, cue):
    with wave.open(io.BytesIO(files.read(f"sounds/{name}-{cue}.wav").data)) as file:
        levels = np.abs(np.frombuffer(file.readframes(file.getnframes()), "<i2")) / 32768
        rate_hz = file.getframerate()
    assert len(levels) < 2.1 * rate_hz
    assert levels[: rate_hz // 20].max() > 0.03
    assert levels.max() < 0.5
    assert levels[-1] < 0.01


@pytest.mark.parametrize(
    "name",
    ["", "../looks/look.py", "emblems/../faces.toml", "fonts/Nothing.ttf", "faces/noir-hero-1.svg",
     "sounds/plain-boom.wav", "backdrops/castle.svg", "pictures/00.webp"],
)  # fmt: skip
def test_a_name_that_is_not_ours_gives_nothing(name):
    assert files.read(name) is None


@pytest.mark.parametrize(
    ("name", "creature"),
    [
        ("Reed Goblins", "goblin"),
        ("Wolves 2", "wolf"),
        ("Foxes", "wolf"),
        ("Heron Witch", "witch"),
        ("Rats of the Sea", "rat"),
        ("The Dragon's Butler", ""),
        ("Oxford Don", ""),
    ],
)
def test_a_foe_is_drawn_as_what_its_name_says(name, creature):
    found = faces.portrait(Card(name), look_for())
    assert found == f"creatures/{creature}.svg" if creature else found.startswith("faces/")
    assert faces.portrait(Card(name, hero=True), look_for()).startswith("faces/")


def test_every_creature_can_be_drawn():
    for creature in faces._book()["creatures"]:
        assert cover(drawn(f"creatures/{creature}.svg", (32, 32))) > 0.25, creature
