"""Measures the campaign file and the odds: python -m tools.bench_campaign [kills|history|odds]"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import typer

from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE
from game.referee.referee import Referee
from game.rulesets.rps.contests import chances, optimal
from game.rulesets.rps.contests.odds import SIMULATED_THROWS
from game.rulesets.rps.rules.scores import Scores
from game.store.campaign import Campaign, Step
from game.store.shelf import Shelf
from game.text import parser

_KILLS = 200
_KILLS_PER_FILE = 10  # so that most runs open what a killed one left
_SCRIPT_LINES = 20_000  # more than any run gets through
_REPEATS = 200
_OPENS = 20
_CAST = ("hero Ann 3/1/1", "hero Bob 1/2/2", "foe Goblin 1/1/1 x5", "foe Dragon 10/10/10")
_HORDES = ("foe Horde 99/99/99 x100", "foe Swarm 99/99/99 x100")

app = typer.Typer(add_completion=False)


class Kill(NamedTuple):
    acknowledged: int
    intact: bool
    mid_write: bool  # it left a journal for the next open to roll back


def _referee(path: Path | None) -> Referee:
    shelf = Shelf(path.parent if path else Path())
    return Referee(Campaign(path, shelf), shelf, Random(0))


def _script(random: Random) -> Iterator[str]:
    """Commands that are never refused: no conflict lasts long enough to end."""
    for number in count():
        yield "showdown"
        for _ in range(3):
            yield f"throw {random.choice(list(Gesture))} {random.choice(list(Gesture))}"
        yield from (f"say Line {number} of the story.", "undo 2", "redo")


def _steps_after(start: Step, lines: list[str]) -> list[Step]:
    """What an unharmed campaign holds before these lines, and after each."""
    with closing(_referee(None)) as model:
        model.campaign.append([start], 0)
        steps = [start]
        for line in lines:
            parser.run(model, AT_THE_TABLE, line)
            steps.append(model.campaign.read(model.campaign.number))
        return steps


def kill_once(path: Path, random: Random, after_s: float, *, from_first_reply: bool) -> Kill:
    """Kill a real console, then compare its file with the commands that it had answered."""
    start = _step_in(path)
    lines = [line for line, _ in zip(_script(random), range(_SCRIPT_LINES), strict=False)]
    command = [sys.executable, "-m", "ui", "console", "--json", "--campaign", str(path)]
    env = {**os.environ, "THROWDOWN_HOME": str(path.parent)}  # for its spare copies
    with tempfile.TemporaryFile() as typed:
        typed.write("\n".join(lines).encode())
        typed.seek(0)
        with subprocess.Popen(
            command, stdin=typed, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1], env=env
        ) as console:
            assert console.stdout
            first = console.stdout.readline() if from_first_reply else b""
            threading.Timer(after_s, console.kill).start()
            replies = [json.loads(line) for line in (first + console.stdout.read()).split(b"\n")[:-1]]
    journal = Path(f"{path}-journal")
    mid_write = journal.exists() and any(journal.read_bytes()[:8])
    # The step in hand at the kill may have been saved and not yet acknowledged.
    allowed = [*map(_but_for_ids, _steps_after(start, lines[: len(replies) + 1])[-2:])]
    return Kill(
        len(replies),
        all(reply["ok"] for reply in replies) and _but_for_ids(_step_in(path)) in allowed,
        mid_write,
    )


def _but_for_ids(step: Step) -> object:
    """Ids are random, so two runs of one script differ in them."""
    return step.label, [each.text for each in step.entries], step.table.states, step.table.view()


def _step_in(path: Path) -> Step:
    """From a copy, so that recovery is left to the next console."""
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("", "-journal"):
            with suppress(FileNotFoundError):
                Path(folder, f"copy{suffix}").write_bytes(Path(f"{path}{suffix}").read_bytes())
        with closing(Campaign(Path(folder, "copy"))) as campaign:
            return [campaign.read(number) for number in range(campaign.number + 1)][
                -1
            ]  # all must be readable


@app.command()
def kills() -> None:
    """Kill the console at random moments: a quarter while it starts, the rest while it plays."""
    random, outcomes = Random(0), []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(_KILLS):
            path = Path(folder, f"{number // _KILLS_PER_FILE}.throwdown")
            playing = random.random() > 0.25
            after_s = random.uniform(0, 0.15 if playing else 0.5)
            outcomes.append(kill_once(path, random, after_s, from_first_reply=playing))
    steps, intact, mid_write = map(sum, zip(*outcomes, strict=True))
    print(f"{_KILLS} kills, {mid_write} in mid-write; {steps} steps acknowledged; {intact} files intact")
    raise typer.Exit(intact != _KILLS)


def _time_ms(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return 1000 * (clock() - start)


def _open_and_close(path: Path) -> None:
    _referee(path).campaign.close()


@app.command()
def history() -> None:
    """Time an open, a step, an undo, the log and the recap as a campaign grows."""
    lines = {"step": "throw rock scissors", "undo": "undo", "log": "log 1", "recap": "recap"}
    with tempfile.TemporaryDirectory() as folder:
        path, script = Path(folder, "long.throwdown"), _script(Random(0))
        for steps in (1000, 10_000):
            with closing(_referee(path)) as referee:
                while referee.campaign.number < steps:
                    parser.run(referee, AT_THE_TABLE, next(script))
            size_kb = path.stat().st_size / 1000
            open_ms = median(_time_ms(partial(_open_and_close, path)) for _ in range(_OPENS))
            with closing(_referee(path)) as referee:
                parser.run(referee, AT_THE_TABLE, "showdown")
                rounds = [
                    [_time_ms(partial(parser.run, referee, AT_THE_TABLE, line)) for line in lines.values()]
                    for _ in range(_REPEATS)
                ]
            times = (f"{name} {median(ms):.2f} ms" for name, *ms in zip(lines, *rounds, strict=True))
            print(f"{steps} steps, {size_kb:.0f} kB: median open {open_ms:.1f} ms, {', '.join(times)}")


@app.command()
def odds() -> None:
    """Time what the window waits for, and compare estimates with exact answers."""
    timed = (
        "odds Ann vs Dragon",
        "odds party vs Dragon",
        "odds Veteran vs Dragon",
        "odds Horde vs Swarm",
        "conflict party vs Dragon",
        "conflict Veteran vs Dragon",
        "input Dragon computer optimal",
    )
    with closing(_referee(None)) as referee:
        for line in (*_CAST, *_HORDES, "hero Veteran 2/2/1", "set Veteran 6/6/6"):
            parser.run(referee, AT_THE_TABLE, line)
        for line in timed:
            spent_ms = _time_ms(partial(parser.run, referee, AT_THE_TABLE, line), time.process_time)
            print(f"{line}: {spent_ms:.0f} ms of processor time")
    errors = [_estimate_errors(*pair) for pair in _close_fights(Random(0), 20)]
    for name, points in zip(("optimal", "random"), zip(*errors, strict=True), strict=True):
        print(
            f"estimate of {name} play, {len(points)} fights: "
            f"median error {median(points):.1f} points, worst {max(points):.1f}"
        )


def _close_fights(random: Random, wanted: int) -> list[tuple[Scores, Scores]]:
    """Near the limit of exact work, and not foregone, since any estimate gets those right."""
    fights: list[tuple[Scores, Scores]] = []
    while len(fights) < wanted:
        first, second = (
            (random.randint(2, 14), random.randint(2, 14), random.randint(2, 14)) for _ in range(2)
        )
        if 50_000 < optimal.positions(first, second) < 200_000 and 0.1 < optimal.chance(first, second) < 0.9:
            fights.append((first, second))
    return fights


def _estimate_errors(first: Scores, second: Scores) -> tuple[float, float]:
    best, random = (
        chances.simulated([first], [second], policy, SIMULATED_THROWS).win
        for policy in (optimal.rough_mix, chances.at_random)
    )
    return 100 * abs(best - optimal.chance(first, second)), 100 * abs(
        random - chances.exact(first, second).win
    )


if __name__ == "__main__":
    app()
