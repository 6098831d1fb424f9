"""Measures the reading of typed files: python -m tools.bench_files [load|pictures]"""

import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import typer

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE
from game.kit.files import MAX_FILE_BYTES
from game.kit.picture_reader import DECODER
from game.kit.pictures import whole
from game.text import parser
from tools.bench_campaign import _referee

app = typer.Typer(add_completion=False)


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
    for unit in ("'a ", "“a ", '\\"a”, ', " ", "a #", "a\nb = ", "\n'''", "\n“””"):
        for size in (10_000, 100_000, MAX_FILE_BYTES - 100):
            _time_load(
                "rps", f"{unit!r} repeated", f"[[hero]]\nname = a{unit * (size // len(unit.encode()))}z"
            )


@app.command()
def pictures(files: list[Path]) -> None:
    """Read each file as a handout, with the time and the most memory that it took. Not on Windows."""
    for file in files:
        with ProcessPoolExecutor(1) as fresh:  # a process's peak is never reset
            print(f"{file.name}: {fresh.submit(_time_picture, file).result()}")


def _time_picture(file: Path) -> str:
    import resource

    start_s, outcome = time.perf_counter(), "read"
    try:
        whole(file.read_bytes())
    except Refusal:
        outcome = "refused"
    spent_s = time.perf_counter() - start_s
    DECODER.stop()
    peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    return f"{outcome} in {spent_s:.1f} s and {peak_mb:.0f} MB"


def _time_load(game: str, what: str, text: str) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(_referee(None)) as referee:
        path, outcome = Path(folder, "cast.toml"), "loaded"
        path.write_bytes(text.encode())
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
