"""`throwdown calibrate`: the guided set-up, or an unattended report on the seats and the light."""

import json
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Annotated

import typer

from calibration.advice import Problem, find_problems
from calibration.profile import FILE_NAME, load_profile
from calibration.seating import find_seats
from calibration.unattended import SNAPSHOTS, Inspection
from game.core.errors import Refusal
from ui.cli.progress import with_progress
from ui.host.home import home
from vision.capture.source import Source, SourceKind
from vision.core.seats import PictureBox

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
        _guide(source)
        return
    inspection = Inspection(chosen_source(source))
    snapshots = list(with_progress(inspection.snapshots(), SNAPSHOTS, "Looking for hands", hidden=as_json))
    seats = find_seats(snapshots, at_play=True)
    problems = find_problems(snapshots, seats, inspection.fps)
    print(_as_json(seats, problems) if as_json else _as_text(seats, problems), flush=True)


def _guide(name: str | None) -> None:
    from ui.host.host import Host
    from ui.host.opening import open_referee
    from ui.window import launch

    if name:
        Source(name).check()
    with ExitStack() as opened:
        devices = opened.enter_context(launch.open_devices())
        try:
            referee = opened.enter_context(closing(open_referee(None)))
        except Refusal:  # the last campaign only offers its names for the seats, so its trouble can wait
            referee = opened.enter_context(closing(open_referee(None, keep=False)))
        app = opened.enter_context(launch.open_app(devices, Host(referee), launch.room_camera(devices)))
        if name:
            is_file = Source(name).kind is SourceKind.FILE
            app.camera.start(
                Source(name, loop=True) if is_file else replace(app.camera.profile.source(), name=name)
            )
        launch.set_up(app)


def chosen_source(name: str | None) -> Source:
    """The saved camera unless another is named. The saved turn belongs to the saved camera only."""
    if name is None:
        return load_profile(home() / FILE_NAME).source()
    return Source(name)


def _as_json(seats: list[PictureBox], problems: list[Problem]) -> str:
    return json.dumps(
        {
            "seats": [{"box": box} for box in seats],
            "problems": [{"code": each.code, "advice": each.advice, "seat": each.seat} for each in problems],
        }
    )


def _as_text(seats: list[PictureBox], problems: list[Problem]) -> str:
    lines = [
        f"Seat {number}: {box.x0:.0%} to {box.x1:.0%} across, {box.y0:.0%} to {box.y1:.0%} down"
        for number, box in enumerate(seats, 1)
    ]
    lines += [
        each.advice if each.seat is None else f"Seat {each.seat + 1}: {each.advice}" for each in problems
    ]
    return "\n".join(lines if problems else [*lines, "The light and the distance are good."])
