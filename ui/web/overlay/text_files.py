"""Names and scores as files for OBS's text sources. OBS reads them a second or two late, so no throws."""

import asyncio
from pathlib import Path

from game.core.view import SIDES, Card
from ui.web.overlay.broadcast import Broadcast
from ui.web.overlay.folder import write_whole

# The least time between writes, which spares the disk in a burst. A failed write is retried this often too:
# Windows refuses to replace a file while OBS is reading it.
_PAUSE_S = 0.2


def texts(broadcast: Broadcast) -> dict[str, str]:
    """By file name. Several characters on a side take a line each."""
    view = broadcast.view
    cards = [[view.characters.get(name, Card(name)) for name in names] for names in view.on_stage]
    shown = [*cards[0], *cards[1]] or [card for card in view.characters.values() if card.hero]
    files = {
        "title.txt": view.title,
        "narration.txt": broadcast.narration,
        "scoreboard.txt": "\n".join(f"{card.name}  {_score(card)}".strip() for card in shown),
    }
    for side, standing in zip(SIDES, cards, strict=True):
        files[f"{side}-name.txt"] = "\n".join(card.name for card in standing)
        files[f"{side}-score.txt"] = "\n".join(map(_score, standing))
    return files


def _score(card: Card) -> str:
    meters = "/".join(str(meter.value) for meter in card.meters)
    luck = "" if card.luck is None else f"Luck {card.luck}"
    return ", ".join(filter(None, (meters, luck, *card.tags)))


class TextFiles:
    def __init__(self, folder: Path, broadcast: Broadcast) -> None:
        self._folder = folder
        self._written: dict[str, str] = {}
        self._stale = asyncio.Event()
        self.publish(broadcast)

    def publish(self, broadcast: Broadcast) -> None:
        self._broadcast = broadcast
        self._stale.set()

    async def write_forever(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            if not await asyncio.to_thread(self.write):
                self._stale.set()
            await asyncio.sleep(_PAUSE_S)

    def write(self) -> bool:
        """Whether every file is now up to date."""
        wanted = texts(self._broadcast)
        for name, text in wanted.items():
            if self._written.get(name) != text:
                try:
                    write_whole(self._folder / name, text)
                except OSError:
                    continue
                self._written[name] = text
        return self._written == wanted
