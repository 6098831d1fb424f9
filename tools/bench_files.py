"""Measures the reading of typed files: python -m tools.bench_files [load|encodings]"""

import io
import tempfile
import time
from contextlib import closing, suppress
from itertools import permutations
from pathlib import Path

import typer

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE
from game.kit.decoding import decoded
from game.kit.files import MAX_FILE_BYTES
from game.text import parser
from game.text.script import lines_of
from tools.bench_campaign import _referee

# None of these was used in choosing the weight that Western text is given.
_NAMES = {
    "cp1252": "Amélie, Günther, Begoña, Håkon, Conceição, Noël, Jörg Müller, Ramón, Mère Agnès, Sørine",
    "cp1250": "Stanisław, Bożena, Mikołaj, Grażyna, Święty Jędrzej, Błażej, Jiří, Růžena",
    "cp1251": "Добрыня, Василиса, Змей Горыныч, Пётр, Леший, Наташа",
    "cp932": "佐藤花子, たけし, ドラゴン, 宮本武蔵, 鬼, 忍者ハンゾウ",
}
_SHEET = '[[character]]\nname = "{}"\ntraits = ["Tall", "Angry"]\ngear = ["sword", "rope"]\nluck = 3\n\n'
_SCRIPT = "hero {0} 2/2/1\nfoe {1} 1/1/1\nconflict {0} vs {1}\nthrow rock paper\n"

app = typer.Typer(add_completion=False)


@app.command()
def encodings() -> None:
    """Count the files and scripts that are read rightly when only two names in them are not English."""
    for code_page, names in _NAMES.items():
        pairs = list(permutations(names.split(", "), 2))
        files = ["".join(map(_SHEET.format, pair)) for pair in pairs]
        scripts = [_SCRIPT.format(*pair) for pair in pairs]
        right_files = sum(decoded(text.encode(code_page)).text == text for text in files)
        right_scripts = sum(
            list(lines_of(io.BytesIO(text.encode(code_page)), lambda remark: None)) == text.splitlines()
            for text in scripts
        )
        print(f"{code_page}: {right_files} files and {right_scripts} scripts of {len(pairs)} each")


@app.command()
def load() -> None:
    """Time `load` on a usual file, on ten times that, and at the limits of entries and of bytes."""
    entries = {
        "rps": "[[foe]]\nname = “Zoë {0}”\nscores = 1/2/3\n",
        "diceless": "[[character]]\nname = “Zoë {0}”\ntraits = Tall, Angry\ngear = sword, rope, key {0}\n",
    }
    for game, entry in entries.items():
        for number in (20, 200, 500):
            _time_load(game, f"{number} characters", "".join(map(entry.format, range(number))))
    tale = "# Жили-были старик со старухой у самого синего моря.\n"
    _time_load(
        "rps",
        "Windows-1251",
        tale * (MAX_FILE_BYTES // len(tale) - 1) + "[[foe]]\nname = Яга\nscores = 1/1/1",
        "cp1251",
    )
    for unit in ("'a ", "“a ", '\\"a”, ', " ", "a #", "a\nb = "):
        for size in (10_000, 100_000, MAX_FILE_BYTES - 100):
            _time_load(
                "rps", f"{unit!r} repeated", f"[[hero]]\nname = a{unit * (size // len(unit.encode()))}z"
            )


def _time_load(game: str, what: str, text: str, encoding: str = "utf-8") -> None:
    with tempfile.TemporaryDirectory() as folder, closing(_referee(None)) as referee:
        path, outcome = Path(folder, "cast.toml"), "loaded"
        path.write_bytes(text.encode(encoding))
        with suppress(Refusal):
            parser.run(referee, AT_THE_TABLE, f"game {game}")
        start_s = time.process_time()
        try:
            parser.run(referee, AT_THE_TABLE, f"load {path}")
        except Refusal:
            outcome = "refused"
        spent_ms = 1000 * (time.process_time() - start_s)
        print(f"{game}, {what}, {path.stat().st_size / 1000:.0f} kB: {outcome} in {spent_ms:.0f} ms")


if __name__ == "__main__":
    app()
