import io

import pytest

from game.text.script import lines_of


class Pipe(io.BytesIO):
    """Hands over a few bytes at a time."""

    def __init__(self, data, at_once):
        super().__init__(data)
        self._at_once = at_once

    def readinto1(self, buffer):
        return self.readinto(memoryview(buffer)[: self._at_once])


def read(data, at_once=65536, encoding=""):
    return [line for line in lines_of(Pipe(data, at_once), encoding) if line]


@pytest.mark.parametrize("at_once", [36, 65536])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_long_script_is_read_whole(encoding, line_end, at_once):
    lines = ["game classic", "hero Zoë 2/2/1", "hero 上 3/1/1", *["say " + "and on " * 50] * 60]
    assert read(line_end.join(lines).encode(encoding), at_once) == lines


def test_a_code_page_is_read_only_when_it_is_named():
    data = "game rps\r\nhero Jiří 2/2/1\r\nstate".encode("cp1250")
    assert read(data, encoding="windows-1250") == ["game rps", "hero Jiří 2/2/1", "state"]
    first, refusal, last = read(data)
    assert (first, last) == ("game rps", "state")
    assert all(part in str(refusal) for part in ("line 2", "UTF-8", "--encoding"))


def test_a_stray_byte_in_a_comment_spoils_nothing():
    assert read(b"# Bob\x92s turn\n" + "hero Иван 2/2/1\n".encode())[1:] == ["hero Иван 2/2/1"]


def test_only_the_start_of_an_endless_line_is_kept():
    assert [len(line) for line in read(b"x" * 100_000 + b"\nstate")] == [4001, 5]


def test_bytes_like_a_byte_order_mark_count_only_at_the_start():
    assert read(b"state\n\xff\xfeab\nstats\n")[::2] == ["state", "stats"]


def test_a_line_is_handed_over_before_the_next_is_read():
    source = Pipe(b"state\nstats\n", at_once=6)
    assert (next(lines_of(source)), source.tell()) == ("state", 6)
