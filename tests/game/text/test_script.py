import io

import pytest

from game.text.script import lines_of


class Pipe(io.BytesIO):
    """Hands over a few bytes at a time."""

    def __init__(self, data, at_once):
        super().__init__(data)
        self._at_once = at_once

    def read1(self, size):
        return super().read1(min(size, self._at_once))


def read(data, at_once=65536):
    said = []
    return [line for line in lines_of(Pipe(data, at_once), said.append) if line], said


@pytest.mark.parametrize("at_once", [36, 65536])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_long_script_is_read_whole(encoding, line_end, at_once):
    lines = ["game classic", "hero Zoë 2/2/1", "hero 上 3/1/1", *["say " + "and on " * 50] * 60]
    got, said = read(line_end.join(lines).encode(encoding), at_once)
    assert got == lines
    assert len(said) == (not encoding.startswith("utf-8"))


@pytest.mark.parametrize(
    ("hero", "foe", "encoding", "called"),
    [
        ("Иван", "Баба Яга", "cp1251", "Windows-1251"),
        ("Łukasz", "Książę", "cp1250", "Windows-1250"),
        ("山田太郎", "鬼", "cp932", "CP932"),
        ("François", "Señor Núñez", "cp1252", "Windows-1252"),
    ],
)
def test_a_windows_code_page_is_read_and_said_once(hero, foe, encoding, called):
    lines = [f"hero {hero} 2/2/1", f"foe {foe} 1/1/1", f"conflict {hero} vs {foe}"]
    got, (said,) = read("\r\n".join(lines).encode(encoding))
    assert got == lines
    assert called in said


def test_a_stray_byte_spoils_no_other_line():
    got, _ = read("hero Zoë 2/2/1\n".encode() + b"# Bob\x92s turn\n" + "hero Иван 2/2/1\n".encode())
    assert got == ["hero Zoë 2/2/1", "# Bob’s turn", "hero Иван 2/2/1"]


def test_a_program_may_send_its_first_accent_late():
    got, (said,) = read("game classic   \nhero José 2/2/1\n".encode("cp1252"), at_once=16)
    assert (got[1], "Windows-1252" in said) == ("hero José 2/2/1", True)


def test_bytes_like_a_byte_order_mark_count_only_at_the_start():
    assert read(b"state\n\xff\xfeab\nstats\n")[0][::2] == ["state", "stats"]


def test_a_line_is_handed_over_before_the_next_is_read():
    source = Pipe(b"state\nstats\n", at_once=6)
    assert (next(lines_of(source, print)), source.tell()) == ("state", 6)
