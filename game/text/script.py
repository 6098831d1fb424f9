"""The lines of a console script, however it was saved, handed over as soon as each arrives."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain

from game.core.words import MAX_LINE_CHARS
from game.kit.decoding import FOR_COMMANDS, decoded
from game.kit.files import MAX_FILE_BYTES

_MOST_LINE_BYTES = 4 * MAX_LINE_CHARS + 1  # enough that a longer line is refused for its length


def lines_of(source: BufferedIOBase, say: Callable[[str], None]) -> Iterator[str]:
    """Each encoding but UTF-8 is said once."""
    arriving = iter(partial(source.read1, MAX_FILE_BYTES), b"")
    start = next(arriving, b"")
    if not start:
        return
    chunks: Iterable[bytes] = chain([start], arriving)
    opening, said = decoded(start, FOR_COMMANDS), {""}
    if opening.encoding.casefold().startswith(("utf-16", "utf-32")):  # its lines do not end at a byte
        chunks = (text.encode() for text in codecs.iterdecode(chunks, opening.encoding, "replace"))
        say(opening.remark("The script"))
    for data in _whole_lines(chunks):
        # One line is too little to tell code pages apart by, but a script that is pieced together may
        # have lines in UTF-8 among the rest.
        together = decoded(data, FOR_COMMANDS)
        code_pages = FOR_COMMANDS if together.is_utf8 else [together.encoding]
        for line in (decoded(each, code_pages) for each in data.splitlines()):
            if (remark := line.remark("The script")) not in said:
                said.add(remark)
                say(remark)
            yield line.text


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Of an endless line only the start is kept."""
    unfinished = b""
    for chunk in chunks:
        lines, end, rest = (unfinished + chunk).replace(b"\r", b"\n").rpartition(b"\n")
        unfinished = rest[:_MOST_LINE_BYTES]
        if end:
            yield lines + end
    if unfinished:
        yield unfinished + b"\n"
