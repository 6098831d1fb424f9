"""One run of the vision process, seen from the parent. Only `stop` ever waits."""

import contextlib
import ctypes
import multiprocessing
import threading
import time
from collections import deque
from collections.abc import Iterator
from multiprocessing.connection import Connection
from queue import SimpleQueue

from vision.capture.source import Source
from vision.core.process_setup import settle_in
from vision.process.messages import PREVIEW_BYTES, Order, Progress, Report

JOIN_S = 0.8  # a killed process goes at once, unless a driver holds it


class CameraProcess:
    def __init__(self, source: Source | None, from_s: float, delay_s: float = 0.0) -> None:
        context = multiprocessing.get_context("spawn")
        self.preview = context.RawArray(ctypes.c_uint8, PREVIEW_BYTES)
        self.heartbeat_s = time.perf_counter() + delay_s
        self.gone = False
        self._pipe, self._far_end = context.Pipe()
        self._process = context.Process(
            target=_run, args=(self._far_end, self.preview, source, from_s), name="vision", daemon=True
        )
        self._orders: SimpleQueue[Order | None] = SimpleQueue()
        self._reports: deque[Report] = deque()
        self._stopping = threading.Event()
        self._keeper = threading.Thread(target=self._keep, args=(delay_s,), daemon=True)
        self._keeper.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid

    def send(self, order: Order) -> None:
        self._orders.put(order)

    def reports(self) -> Iterator[Report]:
        while self._reports:
            yield self._reports.popleft()

    def kill(self) -> None:
        """It holds nothing that needs saving, and a stalled driver would ignore a polite request."""
        self._stopping.set()
        if self._process.pid is not None:
            self._process.kill()

    def stop(self) -> None:
        self.kill()
        self._keeper.join(JOIN_S)

    def _keep(self, delay_s: float) -> None:
        sender = threading.Thread(target=self._send_orders, daemon=True)
        with contextlib.suppress(EOFError, OSError):
            if not self._stopping.wait(delay_s):
                with self._far_end:
                    self._process.start()
                sender.start()
            while not self._stopping.is_set():
                report = self._pipe.recv()
                if isinstance(report, Progress):
                    self.heartbeat_s = time.perf_counter()
                self._reports.append(report)
        self.kill()
        self.gone = True
        self._orders.put(None)
        if sender.ident is not None:
            self._process.join()
            sender.join()
        self._pipe.close()
        self._far_end.close()

    def _send_orders(self) -> None:
        with contextlib.suppress(OSError):
            while (order := self._orders.get()) is not None:
                self._pipe.send(order)


def _run(
    pipe: Connection,
    preview: "ctypes.Array[ctypes.c_uint8]",
    source: Source | None,
    from_s: float,
) -> None:
    settle_in()
    from vision.process.worker import CameraWorker

    CameraWorker(pipe, preview, source, from_s).run()
