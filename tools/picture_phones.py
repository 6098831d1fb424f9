"""Takes the manual's picture of the phones' pages, in Chromium. Run `python -m tools.picture_phones`."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from game.core.intents import AT_THE_TABLE
from game.text import parser
from tools.rig import rigged_window
from ui.window.shell.shell import Leaving

_PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "phones.png"
_PHONE_WH, _TABLET_WH, _GAP_PX = (360, 720), (820, 720), 16
_AT_REST = """async () => {
    await new Promise((resolve) => setTimeout(resolve, 1000));  // for the backdrop, which has no event
    await Promise.all([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
}"""
_WESTERN = (
    *(
        "genre western",
        'hero "Lucky Larry" 2/2/1',
        "hero Calamity 1/2/2",
        "hero Doc 1/3/1",
        "foe Bandit 2/1/2",
    ),
    *('conflict "Lucky Larry" vs Bandit', "throw paper rock", "lock Larry rock"),
)
_DICELESS = (
    *(
        "game diceless",
        "hero Garth premade fighter",
        "hero Wisp premade burglar",
        "foe Assassin total 4 hidden",
    ),
    *("adventure start", "act Garth difficulty 2 with Tall, Brave luck 1"),
)


def _photograph(link: str, size_wh: tuple[int, int]) -> Image.Image:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": size_wh[0], "height": size_wh[1]}, reduced_motion="reduce")
        page.goto(link)
        page.wait_for_selector("button")
        page.evaluate(_AT_REST)
        return Image.open(io.BytesIO(page.screenshot()))


def _pages(lines: tuple[str, ...], viewers: dict[str, tuple[int, int]]) -> list[Image.Image]:
    """A viewer with no name is a guest."""
    with rigged_window(lines) as app, ThreadPoolExecutor(1) as elsewhere:
        lobby = app.phones.start().door.lobby_link
        links = [
            parser.run(app.referee, AT_THE_TABLE, f"invite {name}").link if name else lobby
            for name in viewers
        ]
        pictures = elsewhere.submit(lambda: list(map(_photograph, links, viewers.values())))

        def leave_when_taken() -> None:
            app.leaving = Leaving.FINISHED if pictures.done() else None

        app.run(leave_when_taken)
        return pictures.result()


def main() -> None:
    pages = _pages(_WESTERN, {"": _PHONE_WH, "Larry": _PHONE_WH})
    pages += _pages(_DICELESS, {"Garth": _PHONE_WH, "gm": _TABLET_WH})
    sheet = Image.new("RGBA", (sum(page.width + _GAP_PX for page in pages) - _GAP_PX, _PHONE_WH[1]))
    left = 0
    for page in pages:
        sheet.paste(page, (left, 0))
        left += page.width + _GAP_PX
    sheet.save(_PICTURE, optimize=True)


if __name__ == "__main__":
    main()
