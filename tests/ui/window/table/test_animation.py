"""The reveal as a show: its colours, its motion, its sounds, and what survives a chroma key."""

import io

import numpy as np
import pygame
import pytest

from game.core.intents import AT_THE_TABLE
from game.core.nodes import Role
from game.core.view import Colour, Tone
from game.kit import pictures
from game.play.intents import SetPortrait
from tests.ui.window.driving import Window
from tests.ui.window.table.scenes import BAND, DUEL, LOOKS, dress, staged
from ui.audio.sound import Cue
from ui.looks import keying
from ui.window.drawing import canvas
from ui.window.drawing.effects import OVER_S


def pixels_of(window, node):
    return pygame.surfarray.array3d(
        window.devices.window.get_surface().subsurface(window.app.table.places[node])
    )


def share(pixels, colour):
    return (pixels == pygame.Color(colour)[:3]).all(axis=2).mean()


def named(window, name):
    return next(node for node in window.app.table.page.walk() if node.name == name)


def give_portrait(window, name, colour):
    picture, file = pygame.Surface((64, 64)), io.BytesIO()
    picture.fill(colour)
    pygame.image.save(picture, file, "png")
    window.referee.submit(AT_THE_TABLE, SetPortrait(name, pictures.portrait(file.getvalue())))
    window.app.step()


@pytest.mark.parametrize(
    ("scene", "words", "tone"),
    [
        ("reveal", "Larry beats Joe.", Tone.GOOD),
        ("failure", "Ann fails.", Tone.BAD),
        ("melee", "An even round bruises Thug.", Tone.EVEN),
        ("defeat", "Defeat. Joe wins the conflict.", Tone.BAD),
        ("mortal", "Ann is mortally wounded. Troll wins the fight.", Tone.GRAVE),
    ],
)
def test_the_outcome_leads_from_the_first_frame_in_the_colour_of_what_it_means(scene, words, tone):
    with staged(scene) as window:
        places, banner = window.app.table.places, named(window, words)
        assert share(pixels_of(window, banner), window.app.theme.toned(tone)[0]) > 0.6
        assert places[banner].bottom <= places[window.app.table.page.find(Role.CARD)[0]].top


def test_the_hand_that_is_lit_won_the_throw_even_if_it_lost_the_sums():
    with staged("failure", motion=False) as window:
        (result,) = window.view.reveal
        assert (result.throw_winner, result.winner) == (0, 1)
        hands = pixels_of(window, window.app.table.page.find(Role.CARD)[0])[:, :100]
        ann, gm = (share(hands, window.app.theme.colour_of(side.colour)) for side in result.sides)
        assert ann > 0.02 and gm == 0


@pytest.mark.parametrize("scene", ["victory", "mortal", "mob", "together-reveal"])
def test_a_reveal_moves_and_comes_to_the_picture_that_reduced_motion_shows_at_once(scene):
    with staged(scene, motion=False) as window:
        at_rest = window.pixels()
        window.wait(1, step_s=0.5)
        assert window.pixels() == at_rest
    with staged(scene) as window:
        frames = set()
        for _ in range(4):
            window.wait(0.25)
            frames.add(hash(window.pixels()))
        window.wait(OVER_S, step_s=0.8)
        assert len(frames) == 4
        assert window.pixels() == at_rest  # though only what changed was painted


def test_any_key_skips_the_rest_of_a_reveal():
    with staged("victory", motion=False) as window:
        at_rest = window.pixels()
    with staged("victory") as window:
        window.wait(0.25)
        assert window.pixels() != at_rest
        window.press("f9")
        assert window.pixels() == at_rest


@pytest.mark.parametrize(
    ("scene", "cues"),
    [
        ("reveal", [Cue.REVEAL, Cue.BREAK]),
        ("victory", [Cue.REVEAL, Cue.BREAK, Cue.VICTORY]),
        ("defeat", [Cue.REVEAL, Cue.BREAK, Cue.DEFEAT]),
        ("mortal", [Cue.REVEAL, Cue.MORTAL, Cue.DEFEAT]),
        ("melee", [Cue.TIE]),
    ],
)
def test_each_moment_has_its_sound_with_or_without_motion(scene, cues):
    with staged(scene, motion=False) as window:
        window.wait(2, step_s=1)
        assert window.cues == cues


def test_a_reveal_that_undo_comes_back_to_is_not_performed_again():
    with Window(*DUEL, "throw rock scissors", "throw paper paper") as window:
        window.press("z")
        before = window.pixels()
        window.wait(1)
        assert window.view.reveal and window.pixels() == before and window.cues == []


def test_a_card_has_its_players_colour_and_picture():
    with Window(*DUEL, "player Sam plays Larry colour pink") as window:
        assert (
            share(pixels_of(window, named(window, "Larry")), window.app.theme.colour_of(Colour.PINK)) > 0.05
        )
        give_portrait(window, "Larry", "#0000ff")
        card = pixels_of(window, named(window, "Larry"))
        assert ((card[..., 2] > 240) & (card[..., 0] < 15)).mean() > 0.1


def test_the_contrast_theme_wins_over_a_look():
    with staged("reveal", theme="contrast", motion=False) as window:
        assert share(pygame.surfarray.array3d(window.devices.window.get_surface()), "black") > 0.6


def opacity_under_the_key(rgb):
    """OBS's Chroma Key filter at its defaults, pixel by pixel."""
    to_cb_cr = np.array([[-0.100644, -0.338572, 0.439216], [0.439216, -0.398942, -0.040274]]).T
    distance = np.linalg.norm(rgb / 255 @ to_cb_cr - np.array([0, 1, 0]) @ to_cb_cr, axis=-1)
    return np.clip((distance - keying.SIMILARITY) / keying.SMOOTHNESS, 0, 1) ** 1.5


@pytest.mark.parametrize("scene", ["victory", "names", "three-melees"])
def test_keying_the_window_takes_the_background_and_nothing_else(scene):
    with staged(scene, chroma=True, motion=False, size_wh=(960, 540)) as window:
        if scene == "names":
            give_portrait(window, "Flo", "#20c040")
        for look in LOOKS:
            dress(window, look)
            opacity = opacity_under_the_key(pygame.surfarray.array3d(window.devices.window.get_surface()))
            drawn = pygame.surfarray.array_alpha(window.app.table.board.box.image())
            assert opacity[drawn == 0].max() == 0
            assert opacity[drawn == 255].min() > 0.95, look
            assert 0.2 < (drawn == 255).mean() < 0.65


def test_a_table_that_wants_no_numbers_sees_both_steps_in_words(monkeypatch):
    drawn, render_line = [], canvas.render_line
    monkeypatch.setattr(
        canvas, "render_line", lambda words, *how: drawn.append(words) or render_line(words, *how)
    )
    with staged("no-numbers", size_wh=(1300, 731)) as window:  # a size that nothing is cached for
        drawn.clear()
        window.devices.change(theme="day")
        window.app.step()
        assert {"Rock blunts scissors: Ann wins the throw", "Even so, the Difficulty comes out ahead"} <= set(
            drawn
        )
        keys = {button.key for button in window.app.table.buttons}
        assert {words for words in drawn if any(map(str.isdigit, words))} - keys == {"Hour 1"}


def test_the_gms_ruling_on_an_action_is_no_victory():
    with Window(*BAND, "act Ann difficulty 1 with Tall", "throw rock rock") as window:
        window.click("Success")
        window.wait(2, step_s=1)
        assert window.view.verdict and Cue.VICTORY not in window.cues


def test_typing_a_command_does_not_cover_the_stream():
    with Window(*DUEL, chroma=True) as window:
        window.press("/")
        assert window.devices.window.get_surface().get_at((640, 50)) == pygame.Color(keying.KEYS["green"])
