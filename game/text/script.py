"""The lines of a console script, however it was saved, handed over as soon as each arrives."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain

from game.core.words import MAX_LINE_CHARS
from game.kit.files import CODE_PAGES, MAX_FILE_BYTES, WESTERN, decoded

_MOST_LINE_BYTES = 4 * MAX_LINE_CHARS + 1  # enough that a longer line is refused for its length
# A program may send one line at a time, and in so little text "José" passes for Greek and "Dalí" for Arabic.
_CODE_PAGES = tuple(page for page in CODE_PAGES if page not in ("cp1253", "cp1256"))


def lines_of(source: BufferedIOBase, say: Callable[[str], None]) -> Iterator[str]:
    """Each line is UTF-8 or in the script's encoding, so a stray byte spoils no line but its own."""
    start = source.read1(MAX_FILE_BYTES)
    if not start:
        return
    script = decoded(start, _CODE_PAGES)
    chunks: Iterable[bytes] = chain([start], iter(partial(source.read1, MAX_FILE_BYTES), b""))
    remark = ""
    if script.codec.startswith(("utf-16", "utf-32")):  # its lines do not end at a byte
        chunks = (text.encode() for text in codecs.iterdecode(chunks, script.codec, "replace"))
        say(remark := script.remark("The script"))
    code_pages = (script.codec,) if script.codec in _CODE_PAGES else WESTERN
    for data in _split(chunks):
        line = decoded(data + b"\n", code_pages)
        if not remark and (remark := line.remark("The script")):
            say(remark)
        yield line.text.removesuffix("\n")


def _split(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Of an endless line only the start is kept."""
    unfinished = b""
    for chunk in chunks:
        *lines, unfinished = (line[:_MOST_LINE_BYTES] for line in re.split(rb"\r\n?|\n", unfinished + chunk))
        yield from lines
    if unfinished:
        yield unfinished
