"""A night as one web page to send to the group. It has its pictures inside, and no script or link."""

import base64
from collections.abc import Callable, Sequence
from html import escape
from importlib import resources

from game.core.prose import listed
from game.core.view import View
from game.story.tale import Chapter, Passage

_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
_Pictures = Callable[[str], bytes | None]


def page(campaign: str, chapters: Sequence[Chapter], view: View, picture: _Pictures, look_css: str) -> str:
    """`view` is the public one."""
    adventures = listed([*dict.fromkeys(each.adventure for each in chapters if each.adventure)])
    title = adventures or (view.story.title if view.story else campaign)
    sheet = (resources.files("game.story") / "keepsake.css").read_text(encoding="utf-8")
    backdrop = picture(view.look.picture)
    own_backdrop = f":root {{ --backdrop: url({_address(backdrop)}); --dim: 0.35; }}" if backdrop else ""
    told = "\n".join(_chapter(each, picture) for each in chapters) or "<p>Nothing has happened yet.</p>"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(title)}</title>
<style>
{sheet}{look_css}{own_backdrop}
</style>
<header><p>{_words(campaign if title != campaign else "")}</p><h1>{_words(title)}</h1></header>
<main>
{told}
</main>
{_cast(view, picture)}
</html>
"""


def _chapter(chapter: Chapter, picture: _Pictures) -> str:
    heading = f"<h2>{_words(chapter.title)}</h2>" if chapter.title else ""
    passages = "\n".join(_passage(each, picture) for each in chapter.passages)
    return f"<section>{_image(chapter.picture, '', picture)}{heading}\n{passages}</section>"


def _passage(passage: Passage, picture: _Pictures) -> str:
    text = _words(passage.text)
    if passage.kind == "handout":
        image = _image(passage.picture, passage.text, picture)
        return f"<figure>{image}<figcaption>{text}</figcaption></figure>"
    speaker = f"<b>{_words(passage.speaker)}</b> " if passage.speaker else ""
    detail = f" <small>{_words(passage.detail)}</small>" if passage.detail else ""
    return f'<p class="{passage.kind}">{speaker}{text}{detail}</p>'


def _cast(view: View, picture: _Pictures) -> str:
    def entry(name: str) -> str:
        card = view.characters[name]
        played = f"played by {card.player}" if card.player != name else ""
        about = _words(", ".join(filter(None, (card.concept, played))))
        face = _image(card.portrait, "", picture)
        return f"<li>{face}<span><b>{_words(name)}</b> <small>{about}</small></span></li>"

    heroes = [entry(name) for name, card in view.characters.items() if card.hero and card.player]
    return f"<footer><h2>The heroes</h2><ul>{''.join(heroes)}</ul></footer>" if heroes else ""


def _image(picture_id: str, description: str, picture: _Pictures) -> str:
    if not (data := picture(picture_id)):
        return ""
    return f'<img alt="{escape(description)}" src="{_address(data)}">'


def _address(webp: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(webp).decode()}"


def _words(text: str) -> str:
    """Isolated, so that right-to-left script cannot reorder what stands beside it."""
    return f"<bdi>{escape(text)}</bdi>"
