"""Characters as 3×5 index cards: one HTML page that needs no other file, to print and cut out."""

from collections.abc import Sequence
from html import escape

from game.core.view import Card, Row

_LUCK_CIRCLES = 12  # empty ones are filled in with a pencil
# What a card holds at full size, as measured in Chromium. A fuller one is set smaller.
_LINE_CHARS = 48
_LINES = 9
_STYLE = """
@page { margin: 0.4in; }
body { margin: 0; font-family: Georgia, "Times New Roman", serif; color: #1c2230; }
@media screen { body { padding: 0.3in; background: #e6e2d8; } }
article {
  box-sizing: border-box; width: 5in; min-height: 3in; margin: 0 0.15in 0.15in 0; padding: 0.14in 0.2in;
  display: inline-flex; flex-direction: column; vertical-align: top; break-inside: avoid;
  border: 1px dashed #888; background: white; overflow-wrap: anywhere; font-size: 10.5pt;
}
article.full { font-size: 8pt; }
header { display: flex; gap: 1em; align-items: baseline; justify-content: space-between;
  border-bottom: 1.5pt solid #c8453c; }
h1 { margin: 0; font-size: 1.6em; }
p { margin: 0; padding: 0.17em 0 0.17em 6.6em; text-indent: -6.6em; border-bottom: 0.5pt solid #a9c4e0; }
b { display: inline-block; width: 8.25em; text-indent: 0; font: 0.8em sans-serif; color: #566074; }
footer { margin-top: auto; }
footer p:last-child { border: 0; }
"""


def as_html(cards: Sequence[Card]) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Diceless index cards</title>\n'
        f"<style>{_STYLE}</style>\n{''.join(map(_card, cards))}</html>\n"
    )


def _card(card: Card) -> str:
    luck = card.luck or 0
    counters = "●" * luck + "○" * (_LUCK_CIRCLES - luck) if luck <= 2 * _LUCK_CIRCLES else str(luck)
    texts = [*(", ".join(word.text for word in row.words) for row in card.rows), ", ".join(card.tags)]
    lines = (
        sum(1 + len(text) // _LINE_CHARS for text in texts) + 2 * len(card.name + card.role) // _LINE_CHARS
    )
    size = "full" if lines > _LINES else ""
    return (
        f'<article class="{size}"><header><h1 dir="auto">{escape(card.name)}</h1>'
        f"<i>{escape(card.role)}</i></header>\n"
        f"{''.join(map(_row, card.rows))}<footer><p><b>Handicaps</b>{escape(', '.join(card.tags))}</p>"
        f"<p><b>Luck</b>{counters}</p></footer></article>\n"
    )


def _row(row: Row) -> str:
    words = (f"<u>{escape(word.text)}</u>" if word.underlined else escape(word.text) for word in row.words)
    return f"<p><b>{row.label}</b>{', '.join(words)}</p>\n"
