import pytest

from tools.check_encodings import calls_lacking_encoding


@pytest.mark.parametrize(
    ("line", "faults"),
    [
        ("(home / name).read_text()", 1),
        ("path.write_text(other.read_text())", 2),
        ("path.open('w')", 1),
        ("subprocess.run(command, text=True)", 1),
        ("path.read_text('utf-8')", 0),
        ("path.write_text(text, encoding='utf-8')", 0),
        ("path.open('rb')", 0),
        ("app.open(screen)", 0),
        ("subprocess.run(command)", 0),
    ],
)
def test_only_text_with_no_encoding_is_a_fault(line, faults):
    assert len(list(calls_lacking_encoding(line))) == faults
