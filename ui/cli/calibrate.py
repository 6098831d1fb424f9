"""`throwdown calibrate`: the guided set-up, or an unattended report on the seats and the light."""

import json
from typing import Annotated

import typer

from calibration.advice import Problem, find_problems
from calibration.profile import FILE_NAME, load_profile
from calibration.seating import find_seats
from calibration.unattended import SNAPSHOTS, Inspection
from ui.cli.progress import with_progress
from ui.home import home
from vision.capture.source import Source
from vision.core.seats import Box

SourceName = Annotated[
    str | None,
    typer.Option(
        "--source",
        metavar="SOURCE",
        help="A camera's number or name, a video or a URL. Default: the saved one.",
    ),
]


def calibrate(
    source: SourceName = None,
    report: Annotated[bool, typer.Option("--report", help="Open no window: print seats and advice.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="The report as one JSON line.")] = False,
) -> None:
    """Set up the camera, the seats and each player's shapes."""
    if not (report or as_json):
        from ui.window.setup.launch import run_setup

        run_setup(source)
        return
    inspection = Inspection(chosen_source(source))
    snapshots = list(with_progress(inspection.snapshots(), SNAPSHOTS, "Looking for hands", hidden=as_json))
    seats = find_seats(snapshots, at_play=True)
    problems = find_problems(snapshots, seats, inspection.fps)
    print(_as_json(seats, problems) if as_json else _as_text(seats, problems), flush=True)


def chosen_source(name: str | None) -> Source:
    """The saved camera unless another is named. The saved turn belongs to the saved camera only."""
    if name is None:
        return load_profile(home() / FILE_NAME).source()
    return Source(name)


def _as_json(seats: list[Box], problems: list[Problem]) -> str:
    return json.dumps(
        {
            "seats": [{"box": box} for box in seats],
            "problems": [{"code": each.code, "advice": each.advice, "seat": each.seat} for each in problems],
        }
    )


def _as_text(seats: list[Box], problems: list[Problem]) -> str:
    lines = [
        f"Seat {number}: {box.x0:.0%} to {box.x1:.0%} across, {box.y0:.0%} to {box.y1:.0%} down"
        for number, box in enumerate(seats, 1)
    ]
    lines += [
        each.advice if each.seat is None else f"Seat {each.seat + 1}: {each.advice}" for each in problems
    ]
    return "\n".join(lines if problems else [*lines, "The light and the distance are good."])
