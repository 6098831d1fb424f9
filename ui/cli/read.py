"""`throwdown read`: the call for every seat at each throw in a video."""

import json
import math
import re
from pathlib import Path
from typing import Annotated

import typer

from game.core.errors import Refusal
from game.core.observations import Reason
from ui.cli.progress import with_progress
from vision.core.calls import Call, Reading
from vision.core.seats import Seat, grid

MAX_SEATS = 16
WHY_NO_CALL = {
    Reason.NO_HAND: "no hand",
    Reason.NO_THROW: "not a throw",
    Reason.IDLE: "did not throw",
    Reason.UNCLEAR: "unclear",
    Reason.MOVING: "still moving",
    Reason.NO_PICTURE: "the video had ended",
}


def read(
    video: Annotated[Path, typer.Argument(help="A video file.")],
    at: Annotated[
        str | None,
        typer.Option(help="Each countdown's last beat, in seconds: 1.3,3.7. Left out, throws are found."),
    ] = None,
    seats: Annotated[str, typer.Option(help="Columns x rows over the unmirrored picture.")] = "2x1",
    realtime: Annotated[bool, typer.Option("--realtime", help="Play at camera speed.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line per throw.")] = False,
) -> None:
    """Read the throws in a video."""
    layout, beats_s = parse_seats(seats), None if at is None else parse_beats(at)

    import cv2

    from vision.capture.recording import Recording
    from vision.throws.playback import read_throws
    from vision.throws.reader import Reader

    cv2.setNumThreads(1)  # as in play; on such small pictures more threads only spin
    recording = Recording(video)
    readings = read_throws(recording, Reader(layout), beats_s, realtime=realtime)
    for reading in with_progress(readings, len(beats_s) if beats_s else None, "Reading", hidden=as_json):
        print(_as_json(reading) if as_json else _as_text(reading), flush=True)


def parse_seats(text: str) -> tuple[Seat, ...]:
    """ "3x2" is three columns of two rows, and "3" one row of three."""
    match = re.fullmatch(r"\s*(\d{1,3})\s*(?:[xX×*]\s*(\d{1,3})\s*)?", text)
    columns, rows = (int(match[1]), int(match[2] or 1)) if match else (0, 0)
    if not 1 <= columns * rows <= MAX_SEATS:
        raise Refusal(
            f'--seats takes columns x rows, such as 2x1 or 3x2, up to {MAX_SEATS} seats; not "{text}".'
        )
    return grid(columns, rows)


def parse_beats(text: str) -> list[float]:
    """Seconds with commas or spaces between them, put in order."""
    try:
        beats_s = sorted(float(word) for word in re.findall(r"[^,;\s]+", text))
    except ValueError:
        beats_s = []
    if not beats_s or not all(0 <= beat_s < math.inf for beat_s in beats_s):
        raise Refusal(f'--at takes seconds from the start of the video, such as 1.3,3.7; not "{text}".')
    return beats_s


def _as_json(reading: Reading) -> str:
    seats = [
        {
            "gesture": call.gesture,
            "guess": call.guess,
            "confidence": round(call.confidence, 3),
            "reason": call.reason,
            "landed_at": call.landed_s and round(call.landed_s, 3),
            "late_by": call.late_by_s and round(call.late_by_s, 3),
            "changed_from": call.changed_from,
            "act": call.act,
        }
        for call in reading.calls.values()
    ]
    at_s = reading.beat_s if reading.counted else round(reading.beat_s, 3)
    return json.dumps({"at": at_s, "decided_at": round(reading.decided_s, 4), "seats": seats})


def _as_text(reading: Reading) -> str:
    calls = (f"seat {number + 1}: {_describe(call)}" for number, call in reading.calls.items())
    return f"{reading.beat_s:6.2f} s  " + "; ".join(calls)


def _describe(call: Call) -> str:
    if call.gesture is None:
        return WHY_NO_CALL[call.reason] + (f" (looks like {call.guess})" if call.guess else "")
    facts = [f"{call.confidence:.0%}"]
    if call.late_by_s:
        facts.append(f"landed {call.late_by_s:.1f} s after the others")
    if call.changed_from:
        facts.append(f"showed {call.changed_from} first")
    return f"{call.gesture} ({', '.join(facts)})"
