"""`throwdown record`: film and label throws of your own, which the tests then play."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from calibration.profile import FILE_NAME, load_profile
from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.referee.countdown import ON_SHOOT, Countdown
from ui.cli.calibrate import SourceName, chosen_source
from ui.cli.progress import with_progress
from ui.cli.read import parse_beats, parse_seats
from ui.host.home import home
from vision.capture.source import SourceKind
from vision.core.process_setup import tune_drivers

THROW_EVERY_S = 6.0  # time to read which shape is next, count, and hold it
COUNT_EVERY_S = 0.5
HOLD_S = 1.5  # filmed after the last beat
_NO_THROW = ("-", "none", "nothing", "x")

Shapes = list[Gesture | None]


def record(
    video: Annotated[Path, typer.Argument(help="The video to make, such as sample_videos/kitchen.mp4.")],
    source: SourceName = None,
    seats: Annotated[str, typer.Option(help="Columns x rows over the unmirrored picture.")] = "2x1",
    throws: Annotated[int, typer.Option(min=1, max=100, help="How many throws to count down.")] = 3,
    at: Annotated[str, typer.Option(help="If the source is a video: its beats in seconds, 1.3,3.7")] = "",
) -> None:
    """Film throws and label them. This is the only command that stores pictures."""
    grid, chosen = parse_seats(seats), chosen_source(source)
    columns = len({seat.box.x0 for seat in grid})
    layout = f"{columns}x{len(grid) // columns}"
    from_file = chosen.kind is SourceKind.FILE
    if from_file != bool(at):
        raise Refusal("--at gives the beats of a video named by --source. Use both, or neither for a camera.")
    tune_drivers()
    from calibration.filming import film, write_labels

    if from_file:
        beats_s, plan = parse_beats(at), None
    else:
        lag_s = load_profile(home() / FILE_NAME).lag_s if source is None else 0.0
        beats_s = [THROW_EVERY_S * (number + 1) + lag_s for number in range(throws)]
        plan = [planned_shapes(number, len(grid)) for number in range(throws)]
    video = _new_video(video)
    with contextlib.closing(film(chosen, video, beats_s[-1] + HOLD_S)) as times_s:
        filmed_s = _direct(times_s, plan) if plan else _copy(times_s, beats_s[-1] + HOLD_S)
    kept_s = [beat_s for beat_s in beats_s if beat_s + (0 if from_file else HOLD_S / 2) <= filmed_s]
    if not kept_s or (from_file and kept_s != beats_s):
        video.unlink(missing_ok=True)
        raise Refusal(
            f"The picture ended after {filmed_s:.1f} s, before the throw at {beats_s[len(kept_s)]:g} s. "
            f"Nothing was kept. Check {'--at' if from_file else 'the camera'} and try again."
        )
    labels: list[Shapes] = plan[: len(kept_s)] if plan else []
    print("What did each seat throw? Type r, p or s for each, or - for no throw.")
    try:
        for number, beat_s in enumerate(kept_s):
            labels[number : number + 1] = [_ask(beat_s, len(grid), plan[number] if plan else None)]
    except (EOFError, KeyboardInterrupt):
        print()
    if not labels:
        video.unlink()
        raise Refusal("No throw was labelled, so nothing was kept.")
    write_labels(video, layout, list(zip(kept_s, labels, strict=False)))
    print(f"Saved {video} and {video.with_suffix('.json').name}. Throws labelled: {len(labels)}.")


def planned_shapes(throw: int, seats: int) -> Shapes:
    """Every seat makes each shape once in three throws, and two seats meet every way in nine."""
    shapes = list(Gesture)
    return [shapes[(throw + seat * (1 + throw // 3)) % 3] for seat in range(seats)]


def parse_shapes(text: str) -> Shapes | None:
    """From "rock paper", "R, P" or "rp". None if a word is no shape."""
    words = re.findall(r"[^\s,;/]+", text.casefold())
    if len(words) == 1 and set(words[0]) <= set("rps-x"):
        words = list(words[0])
    named = {word: next((shape for shape in Gesture if shape.startswith(word)), None) for word in words}
    understood = all(shape or word in _NO_THROW for word, shape in named.items())
    return [named[word] for word in words] if understood else None


def _new_video(name: Path) -> Path:
    video = name if name.suffix.lower() == ".mp4" else Path(f"{name}.mp4")
    for path in (video, video.with_suffix(".json")):
        if os.path.lexists(path):
            raise Refusal(f"{path} exists already. Choose another name.")
    if not os.access(video.parent, os.W_OK):
        raise Refusal(f"{video.parent} is not a folder that you can write to. Choose another.")
    return video


def _copy(times_s: Iterator[float], length_s: float) -> float:
    from calibration.filming import FPS

    return max(with_progress(times_s, round(length_s * FPS), "Copying", hidden=False), default=0.0)


def _direct(times_s: Iterator[float], plan: Sequence[Shapes]) -> float:
    """Calls the shapes and counts down, on the video's clock. Ctrl-C keeps the throws made so far."""
    from ui.audio.sound import Cue, Sounds

    sounds = Sounds()
    script: list[tuple[float, str, Cue | None]] = [
        (
            0.0,
            "Seats are numbered as the camera sees them: when you face it, seat 1 is on your right.\n",
            None,
        )
    ]
    for number, shapes in enumerate(plan):
        count = Countdown(THROW_EVERY_S * (number + 1), COUNT_EVERY_S, ON_SHOOT)
        asked = ", ".join(f"seat {seat} {shape}" for seat, shape in enumerate(shapes, 1))
        script.append((THROW_EVERY_S * number + 1, f"\nThrow {number + 1} of {len(plan)}: {asked}\n", None))
        for index, word in enumerate(count.words):
            cue = Cue.SHOOT if word == count.words[-1] else Cue.BEAT
            script.append((count.first_s + index * count.interval_s, f"  {word}", cue))
    time_s = 0.0
    with contextlib.suppress(KeyboardInterrupt):
        for time_s in times_s:
            while script and script[0][0] <= time_s:
                _, words, sound = script.pop(0)
                print(words, end="", flush=True)
                if sound:
                    sounds.play(sound)
    print("\n")
    return time_s


def _ask(beat_s: float, seats: int, planned: Shapes | None) -> Shapes:
    offer = f" [Enter for {' '.join(map(str, planned))}]" if planned else ""
    while True:
        typed = input(f"At {beat_s:g} s{offer}: ")
        shapes = parse_shapes(typed) if typed.strip() else planned
        if shapes and len(shapes) == seats:
            return shapes
        print(f"Give one of r, p, s or - for each seat, {seats} in all.")
