"""The real window plays a rendered test card as its camera, and OBS takes each of its outputs."""

import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tools.obs.studio import SCREEN_WH, Pixels, Studio, display, eventually, running, studio
from ui.looks.colour import channels
from ui.looks.keying import KEYS

BARS = ((200, 40, 40), (230, 200, 170), (40, 60, 200), (20, 20, 20))
GENRES = ("plain", "fantasy", "superhero", "western")
_CAST = ('hero "Zoë Larry" 2/2/1', "foe Bandit 1/1/2", "conflict Larry vs Bandit")
_DICELESS = ("game diceless", "hero Garth premade fighter", "foe Thug total 4", "melee Garth vs Thug")
_CLASSIC = ("game classic", "conflict Ada vs Grace best of 3", "throw r s")
_PAST_THE_START = "sleep 8 mousemove 9 9 key Return"
_VIDEO_FPS, _VIDEO_S = 2, 900
_EDGE_PX = 2  # an edge is part key and part picture, and is judged as neither
_ENOUGH = 0.995
_SETTLE_S = 4
Finding = tuple[str, bool]


@dataclass(frozen=True)
class RunningWindow:
    origin: str
    screen: str
    folder: Path  # the overlay's

    def type(self, *lines: str) -> None:
        token = json.loads((self.folder / "token.json").read_bytes())["token"]
        for line in lines:
            headers = {"Authorization": f"Bearer {token}"}
            urllib.request.urlopen(
                urllib.request.Request(f"{self.origin}/command", line.encode(), headers)
            ).close()


@contextmanager
def table(home: Path) -> Iterator[RunningWindow]:
    bars = np.repeat(np.array([BARS], np.uint8), SCREEN_WH[0] // len(BARS), axis=1).repeat(
        SCREEN_WH[1], axis=0
    )
    writer = cv2.VideoWriter(str(home / "card.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), _VIDEO_FPS, SCREEN_WH)
    frame = cv2.cvtColor(bars, cv2.COLOR_RGB2BGR)
    for _ in range(_VIDEO_FPS * _VIDEO_S):
        writer.write(frame)
    writer.release()
    settings = {"chroma": True, "camera_feed": True, "speech": "off", "sound": False}
    (home / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
    throwdown = (sys.executable, "-m", "ui")
    with display() as screen:
        env = os.environ | {"DISPLAY": screen, "THROWDOWN_HOME": str(home), "SDL_VIDEODRIVER": "x11"}
        subprocess.run(
            (*throwdown, "console"),
            input="\n".join(_CAST),
            encoding="utf-8",
            env=env,
            check=True,
            capture_output=True,
        )
        play = (*throwdown, "play", "--overlay", "--port", "0", "--source", str(home / "card.mp4"))
        with running(*play, env=env, stdout=subprocess.PIPE) as window:
            assert window.stdout
            address = next(line for line in window.stdout if line.startswith("Browser source"))
            subprocess.run(("xdotool", *_PAST_THE_START.split()), env=env, check=True)
            yield RunningWindow(address.split()[-1].removesuffix("/overlay"), screen, home / "overlay")


def text_files(obs: Studio, game: RunningWindow) -> Iterator[Finding]:
    """A source that reads the file must look just like one that is given the words."""

    def shows(source: str, words: str) -> bool:
        with obs.source("text_ft2_source_v2", text=words) as wanted:
            drawn = eventually(lambda: obs.picture(wanted).any())
            return drawn and eventually(lambda: np.array_equal(obs.picture(source), obs.picture(wanted)))

    path = game.folder / "text" / "scoreboard.txt"
    with obs.source("text_ft2_source_v2", from_file=True, text_file=str(path)) as board:
        yield "scoreboard.txt", shows(board, "Zoë Larry  2/2/1\nBandit  1/1/2")
        game.type("throw rock scissors")
        yield "scoreboard.txt after a throw", shows(board, "Zoë Larry  2/2/1\nBandit  1/1/1")


def feed(obs: Studio, game: RunningWindow, route: str, size_wh: tuple[int, int]) -> Finding:
    settings = {"is_local_file": False, "input": game.origin + route, "input_format": "mpjpeg"}
    with obs.source("ffmpeg_source", **settings) as source:
        eventually(lambda: obs.picture(source).any())
        picture = obs.picture(source)
    height, width, _ = picture.shape
    if (width, height) != size_wh:
        return f"{route} is {width}×{height}", False
    middles = picture[height // 2, width // len(BARS) // 2 :: width // len(BARS), :3]
    error = int(np.abs(middles - BARS).max())
    return f"{route} is {width}×{height}, with colours within {error} of 255", error < 24


def keyed(obs: Studio, source: str, colour: str, name: str, kept: Path) -> Finding:
    eventually(lambda: obs.picture(source).any())
    before = obs.picture(source)
    is_key = (np.abs(before[..., :3] - channels(KEYS[colour])) < 4).all(axis=2).astype(int)
    if not is_key.any():
        return f"{name} has no key colour in it", False
    obs.key(source, colour)
    eventually(lambda: (obs.picture(source)[..., 3] == 0).any())
    after = obs.picture(source)
    Image.fromarray(after.astype(np.uint8)).save(kept / f"{name}.png")
    ground, figure = (after[..., 3][_inside(mask)] for mask in (is_key, 1 - is_key))
    cleared, solid = (ground == 0).mean(), (figure >= 250).mean()
    return f"{name}: {cleared:.2%} of the key cleared, {solid:.2%} of the rest solid", min(
        cleared, solid
    ) >= _ENOUGH


def _inside(mask: Pixels) -> Pixels:
    inside: Pixels = cv2.erode(mask.astype(np.uint8), np.ones((2 * _EDGE_PX + 1,) * 2, np.uint8)).astype(bool)
    return inside


def keyed_looks(obs: Studio, game: RunningWindow, kept: Path) -> Iterator[Finding]:
    """Debian's OBS has no browser source, so it is given Chromium's picture of the page."""
    scenes = {genre: (f"genre {genre}",) for genre in GENRES} | {"diceless": _DICELESS, "classic": _CLASSIC}
    game.type("lock Bandit rock")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def overlay(name: str, colour: str, theme: str = "night") -> Finding:
            page.goto(f"{game.origin}/overlay?chroma={colour}&theme={theme}")
            page.wait_for_selector(".card")
            page.wait_for_load_state("networkidle")
            page.screenshot(path=(path := game.folder / f"{name} {colour}.png"))
            with obs.source("image_source", file=str(path)) as source:
                return keyed(obs, source, colour, f"overlay, {name}, on {colour}", kept)

        yield from (overlay("neon", colour, "neon") for colour in KEYS)
        for name, lines in scenes.items():
            game.type(*lines)
            yield overlay(name, "green")
            time.sleep(_SETTLE_S)
            with obs.source("xshm_input", advanced=True, server=game.screen, show_cursor=False) as source:
                yield keyed(obs, source, "green", f"window, {name}", kept)


def findings(home: Path, kept: Path) -> Iterator[Finding]:
    with table(home) as game, studio(home) as obs:
        print("OBS", obs.client.get_version().obs_version)
        yield from text_files(obs, game)
        yield feed(obs, game, "/feed", (960, 540))
        yield feed(obs, game, "/feed/full", SCREEN_WH)
        yield from keyed_looks(obs, game, kept)


def main() -> bool:
    logging.getLogger("obsws_python").setLevel(logging.CRITICAL)  # it logs each picture that is not ready
    passed = True
    with tempfile.TemporaryDirectory() as home:
        kept = Path(sys.argv[1] if sys.argv[1:] else home)
        kept.mkdir(parents=True, exist_ok=True)
        for words, good in findings(Path(home), kept):
            print("ok    " if good else "FAILED", words, flush=True)
            passed &= bool(good)
    return passed


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
