"""Draw the shipped adventures' pictures again: python -m tools.art"""

import base64
import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tools.art import gannet_rock, sallow_ferry
from tools.art.brushes import HEIGHT, WIDTH

ROOT = Path(__file__).parents[2]
_FONTS = {"carved": "Cinzel-Black", "typed": "CourierPrime-Bold"}
_QUALITY = 80


def _page(drawing: str) -> str:
    faces = "".join(
        f"@font-face {{ font-family: {family}; src: url(data:font/ttf;base64,{data}); }}"
        for family, name in _FONTS.items()
        for data in [base64.b64encode((ROOT / f"ui/assets/fonts/{name}.ttf").read_bytes()).decode()]
    )
    rounded = 'stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg width="{WIDTH}" height="{HEIGHT}" {rounded}>{drawing}</svg>'
    return f"<style>{faces} body {{ margin: 0; overflow: hidden; }}</style>{svg}"


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        for game, pictures in (("rps", sallow_ferry.PICTURES), ("diceless", gannet_rock.PICTURES)):
            folder = ROOT / f"game/rulesets/{game}/data/pictures"
            folder.mkdir(exist_ok=True)
            for draw in pictures:
                page.set_content(_page(draw()))
                page.evaluate("document.fonts.ready")
                picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
                picture.save(folder / f"{draw.__name__.replace('_', '-')}.webp", quality=_QUALITY, method=6)


if __name__ == "__main__":
    main()
