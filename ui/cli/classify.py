"""`throwdown classify`: the hands in each picture, and their shapes."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from ui.cli.progress import with_progress
from vision.core.errors import VisionError

if TYPE_CHECKING:
    from vision.inference.hands import Hand


def classify(
    images: Annotated[list[str], typer.Argument(help="Picture files.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line per picture.")] = False,
) -> None:
    """Find the hands in pictures and name their throws."""
    from vision.capture.images import load_image
    from vision.inference.stills import find_hands

    problems = []
    for file in with_progress(images, len(images), "Looking", hidden=as_json):
        try:
            bgr = load_image(file)
        except VisionError as error:
            # One bad file among hundreds must not cost the rest, nor shift their lines.
            problems.append(str(error))
            if as_json and len(images) > 1:
                print(json.dumps({"file": file, "hands": [], "error": str(error)}), flush=True)
            continue
        hands = find_hands(bgr)
        print(_as_json(file, hands) if as_json else _as_text(file, hands), flush=True)
    if problems:
        raise VisionError("\n".join(problems))


def _as_json(file: str, hands: "list[Hand]") -> str:
    rows = [
        {
            "box": [round(edge, 4) for edge in hand.box],
            "gesture": hand.gesture,
            "confidence": round(hand.confidence, 3),
        }
        for hand in hands
    ]
    return json.dumps({"file": file, "hands": rows})


def _as_text(file: str, hands: "list[Hand]") -> str:
    shapes = (
        f"{hand.gesture} ({hand.confidence:.0%})" if hand.gesture else "no clear throw" for hand in hands
    )
    return f"{typer.format_filename(file)}: {', '.join(shapes) or 'no hand'}"
