"""A network camera on loopback (motion JPEG over HTTP) that can stall, freeze, go black and vanish."""

import contextlib
import itertools
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from vision.capture.recording import Recording

FPS = 20


def still(video, time_s):
    return cv2.resize(next(Recording(video).frames(lambda at_s: at_s >= time_s)).bgr, (640, 360))


class StreamServer:
    def __init__(self):
        self.port = 0
        self._jpegs = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/camera.mjpg"

    def show(self, bgr):
        """With a sensor's noise, so that no frame equals the one before."""
        noise = np.random.default_rng(0).integers(0, 6, (4, *bgr.shape), np.uint8)
        self._jpegs = [cv2.imencode(".jpg", cv2.add(bgr, grain))[1].tobytes() for grain in noise]

    def freeze(self):
        self._jpegs = self._jpegs[:1]

    def stall(self):
        self._jpegs = []

    def start(self):
        camera, cut = self, threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with contextlib.suppress(OSError):
                    for number in itertools.takewhile(lambda _: not cut.is_set(), itertools.count()):
                        if jpegs := camera._jpegs:
                            jpeg = jpegs[number % len(jpegs)]
                            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                            self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")
                        time.sleep(1 / FPS)

            def log_message(self, *_):
                pass

        self._cut, self._server = cut, ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def cut(self):
        self._cut.set()
        self._server.shutdown()
        self._server.server_close()
