import pytest

from game.core.errors import Refusal
from game.kit.decoding import decode

NAMES = [
    ("Jiří", "windows-1250"),
    ("Çağrı", "windows-1254"),
    ("Jānis", "windows-1257"),
    ("太郎", "shift_jis"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_name(encoding):
    assert decode("name = Jiří\r\n太郎\r".encode(encoding)) == "name = Jiří\n太郎\n"


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_a_code_page_is_read_only_when_it_is_named(name, encoding):
    data = f"[[foe]]\r\nname = {name}".encode(encoding)
    assert decode(data, encoding=encoding) == f"[[foe]]\nname = {name}"
    with pytest.raises(Refusal, match=r"cast\.toml, line 2: .* Save it as UTF-8, or name it\."):
        decode(data, "cast.toml", other_cure="name it")


def test_a_stray_byte_is_found():
    with pytest.raises(Refusal, match="line 3"):
        decode("Zoë\nИван\n".encode("utf-8-sig") + b"Bob\x92s")


@pytest.mark.parametrize("encoding", ["klingon", "zlib", "undefined"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(Refusal, match="no encoding called"):
        decode(b"name", encoding=encoding)
