"""The numbers that tell a pause from a landing, and a pump from talk. `python -m tools.pumps` fits them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # A fist has landed once it is still for this factor of its own earlier pause there, plus this margin.
    pause_factor: float = 1.6
    pause_margin_s: float = 0.1
    # The margins where the last stroke did not go down the picture, so that it may have gone up.
    on_the_beat_margin_s: float = 0.2
    turned_margin_s: float = 0.35
    top_pause_s: float = 0.6  # instead, where it may be at the top, winding up
    raised_still_s: float = 0.25  # a shape that was only raised; a talking hand soon moves on
    open_still_s: float = 0.35  # the same for paper, which is the shape that talks
    narrow_palms: float = 0.35  # the shortest strokes that make a pump
    slowest_pump_s: float = 0.9
    rhythm_ratio: float = 1.7  # between the longest and the shortest pump of one throw, in time


FITTED = Tuning()
