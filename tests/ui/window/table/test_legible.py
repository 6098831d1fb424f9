"""No word on the table is clipped, covered, split or too small, with one to six a side."""

import pygame
import pytest
from msgspec.structs import replace

from tests.ui.window.driving import DUEL, Window
from tests.ui.window.table import legibility
from tests.ui.window.table.scenes import BRAWL, staged
from ui.window.drawing.effects import FALL_S

HEROES = ("Bartholomew", "Calamity Jane", "שרה כהן", "Anne-Marie", "Lady Minerva Elfhart", "Bo")
FOES = ("Mephistopheles", "Reed Goblins", "דוד", "Captain Featherstone", "Orc", "Harbourmaster")
SHAPES = ["r", "s", "p", "p", "s", "r", "r", "p", "s", "s", "p", "r"]


def quoted(names):
    return ", ".join(f'"{name}"' for name in names)


def rps(heroes, foes):
    for mode in ("duels", "together"):
        if mode == "duels" or (len(heroes) > 1 and len(foes) in (1, len(heroes))):
            yield [f"conflict {quoted(heroes)} vs {quoted(foes)} {mode}"]


def diceless(heroes, foes):
    pairs = zip(heroes, foes, strict=False)
    if len(foes) == len(heroes) or len(foes) in (1, 6):
        yield [f'melee {"also " if n else ""}"{hero}" vs "{foe}"' for n, (hero, foe) in enumerate(pairs)]
    if len(foes) == 1:
        yield ["act party difficulty 2"]


GAMES = {
    "rps": (rps, "genre western", 'hero "{}" 2/2/1', 'foe "{}" 2/1/2'),
    "diceless": (diceless, "game diceless", 'hero "{}" premade fighter', 'foe "{}" total 4'),
}


def faults_at(window, percent):
    """At ordinary size, that includes any word of the result that is left out."""
    window.devices.settings = replace(window.devices.settings, text_percent=percent)
    window.app.step()
    result, shown = window.view.result, legibility.shown(window)
    pairs = result.pairs if result and len(result.pairs) > 1 and percent == 100 else ()
    owed = (words for pair in pairs for words in (pair.outcome, pair.verb, *pair.costs))
    return [*legibility.faults(window), *(f"missing: {words}" for words in owed if words not in shown)]


@pytest.mark.parametrize("party", range(1, 7))
@pytest.mark.parametrize("game", GAMES)
def test_every_word_can_be_read_with_one_to_six_a_side(game, party):
    """Where the sides are even, or one is alone, at double text too."""
    contests, opening, hero, foe = GAMES[game]
    with Window(opening, *map(hero.format, HEROES[:party]), motion=False) as window:
        run, found = window.referee.run, []
        for count, name in enumerate(FOES, 1):
            run(foe.format(name))
            sizes = (100, 200) if count in (1, party) else (100,)
            found += faults_at(window, 100) if count == party else []
            for lines in contests(HEROES[:party], FOES[:count]):
                for line in lines:
                    run(line)
                found += [f"{line}, {size}%: {fault}" for size in sizes for fault in faults_at(window, size)]
                run(f"throw {' '.join(SHAPES[: len(window.referee.round.throwers)])}")
                found += [
                    f"{line}, thrown, {size}%: {fault}" for size in sizes for fault in faults_at(window, size)
                ]
                run(f"undo {len(lines) + 1}")
        assert found == []


def test_the_check_sees_a_word_that_is_covered_and_one_that_is_split():
    with Window(f"hero {'M' * 60} 2/2/1", "hero Bo 2/2/1") as window:
        image, at = next(each for each in legibility.letterings(window) if each[0].words == "Bo")
        window.devices.window.get_surface().fill("red", image.get_rect(topleft=at))
        assert set(legibility.faults(window)) == {f"split: {'M' * 60}", "covered: Bo"}


@pytest.mark.parametrize("percent", [100, 200])
def test_confetti_covers_no_word_of_the_result(percent):
    with staged("victory", text_percent=percent) as window:
        window.wait(FALL_S + 0.9, step_s=FALL_S + 0.9)
        in_flight = len(window.app.table.board.box.sprites(FALL_S + 0.9)) - len(
            window.app.table.board.box.sprites()
        )
        assert in_flight > 50
        assert [fault for fault in legibility.faults(window, FALL_S + 0.9) if "night" not in fault] == []


@pytest.mark.parametrize("percent", [100, 200])
def test_a_long_line_of_story_is_shown_whole(percent):
    line = " ".join(["The door swings shut, and every face in the saloon turns to the stranger."] * 6)
    with Window(*DUEL, "throw rock scissors", text_percent=percent, motion=False) as window:
        window.app.run_line(f"say {line}")
        window.app.step()
        assert line in legibility.shown(window) and legibility.faults(window) == []


def test_a_passage_too_long_for_any_screen_is_one_key_away():
    line = " ".join(f"word{number}" for number in range(480))
    with Window(*DUEL, motion=False) as window:
        window.app.run_line(f"say {line}")
        window.app.step()
        assert "Page Down reads the rest." in legibility.shown(window)
        window.press("page down")
        assert line in " ".join(each.value for each in window.app.screen.buttons)


@pytest.mark.parametrize("percent", [100, 200])
def test_a_refused_command_is_told_whole_under_the_bar(percent):
    with Window(*BRAWL, text_percent=percent) as window:
        window.command("throw rock")
        surface = window.devices.window.get_surface()
        alone = surface.copy()
        area = surface.get_rect().inflate(-32, -24)
        window.app.announcer.draw(window.app.theme, alone, area)
        assert window.app.announcer.problem and not window.app.at_table
        middle = (400, 0, 480, 720)  # the banner's smooth corners would darken if drawn twice
        assert pygame.image.tobytes(alone.subsurface(middle), "RGB") == pygame.image.tobytes(
            surface.subsurface(middle), "RGB"
        )
