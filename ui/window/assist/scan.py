"""A place among the rows of stops: on a row, or on one stop inside it."""

from game.core.nodes import Node
from ui.window.assist.stops import ScanRow


class Scan:
    def __init__(self) -> None:
        self.rows: list[ScanRow] = []
        self.rounds = 0  # past the last row, since the last press
        self._row = 0
        self._inside: int | None = None

    @property
    def row(self) -> ScanRow:
        return self.rows[self._row]

    @property
    def stop(self) -> Node | None:
        """None while it is on a whole row of several."""
        if self._inside is None:
            return self.row.stops[0] if len(self.row.stops) == 1 else None
        return self.row.stops[self._inside]

    @property
    def lit(self) -> tuple[Node, ...]:
        return (self.stop,) if self.stop else self.row.stops

    def start(self, at: Node | None, *, exactly: bool = False) -> None:
        """On the row that holds a control, or the first; `exactly` on that control."""
        places = ((r, n) for r, row in enumerate(self.rows) for n, stop in enumerate(row.stops) if stop is at)
        self._row, inside = next(places, (0, None))
        self._inside, self.rounds = inside if exactly and len(self.row.stops) > 1 else None, 0

    def advance(self) -> None:
        """Past a row's last stop it is on that row again, which is the way out of a wrong one."""
        if self._inside is not None:
            self._inside = self._inside + 1 if self._inside + 1 < len(self.row.stops) else None
        else:
            self._row = (self._row + 1) % len(self.rows)
            self.rounds += self._row == 0

    def enter(self) -> None:
        self._inside = 0
