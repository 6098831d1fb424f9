"""The clean camera picture as Motion JPEG. Each picture is encoded once, and only while someone watches."""

import asyncio
import io
from contextlib import suppress
from typing import TypeVar

from aiohttp import web
from PIL import Image

from ui.web.answers import Rejected
from vision.core.calls import RgbImage

T = TypeVar("T")

_JPEG_QUALITY = 85  # OBS compresses it again, and loopback has room to spare
_LOOK_FOR_LEAVERS_S = 1  # with no pictures to write, nothing else would notice that a viewer left
_BOUNDARY = b"--picture\r\n"


def as_jpeg(picture: RgbImage) -> bytes:
    jpeg = io.BytesIO()
    Image.frombytes("RGB", picture.size_wh, picture.rgb).save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return jpeg.getvalue()


def _as_part(picture: RgbImage | bytes) -> bytes:
    """Ends with the next boundary, since a browser shows a picture only once it has seen that."""
    jpeg = picture if isinstance(picture, bytes) else as_jpeg(picture)
    return b"Content-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n%b" % (len(jpeg), jpeg, _BOUNDARY)


class CameraFeed:
    def __init__(self) -> None:
        self._on = False
        self._offered: asyncio.Queue[RgbImage | bytes] = asyncio.Queue(1)
        self._viewers: set[asyncio.Queue[bytes]] = set()

    @property
    def watched(self) -> bool:
        return bool(self._viewers)

    def switch(self, on: bool) -> None:
        self._on = on
        if not on:
            for viewer in self._viewers:
                _replace(viewer, b"")

    def offer(self, picture: RgbImage | bytes) -> None:
        _replace(self._offered, picture)

    async def encode_forever(self) -> None:
        while True:
            part = await asyncio.to_thread(_as_part, await self._offered.get())
            if self._on:
                for viewer in self._viewers:
                    _replace(viewer, part)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if not self._on:
            raise Rejected(404, "The camera feed is off. Turn it on in Throwdown's window.")
        response = web.StreamResponse(headers={"Content-Type": "multipart/x-mixed-replace; boundary=picture"})
        viewer: asyncio.Queue[bytes] = asyncio.Queue(1)
        self._viewers.add(viewer)
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                await response.write(_BOUNDARY)
                while self._on and request.transport:
                    with suppress(TimeoutError):
                        await response.write(await asyncio.wait_for(viewer.get(), _LOOK_FOR_LEAVERS_S))
        finally:
            self._viewers.discard(viewer)
        return response


def _replace(slot: asyncio.Queue[T], newest: T) -> None:
    if slot.full():
        slot.get_nowait()
    slot.put_nowait(newest)
