"""The rendered duel, spoiled as rooms and video calls spoil a picture."""

import json
from collections import deque
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

from vision.capture.recording import Recording
from vision.core.frame import Frame
from vision.core.seats import grid
from vision.throws.reader import Reader

BARS_BGR = [colour for colour in product((255, 60), repeat=3) if 255 in colour]
ROUNDS = 3  # enough for every shape


def projected(bgr):
    height, width = bgr.shape[:2]
    light = cv2.resize(np.array([BARS_BGR], np.uint8), (width, height), interpolation=cv2.INTER_NEAREST)
    lines = (np.arange(height)[:, None] % 40 < 2) | (np.arange(width) % 40 < 2)
    light[lines] //= 3
    return cv2.multiply(bgr, light, scale=1 / 255)


def tiny(bgr):
    return cv2.resize(bgr, (178, 100), interpolation=cv2.INTER_AREA)


def hard_light(bgr):
    return cv2.LUT(bgr, ((np.arange(256) / 255) ** 2.2 * 380).clip(0, 255).astype(np.uint8))


def mood_light(bgr):
    return cv2.multiply(bgr, (1, 0.2, 0.35, 0))


def readings(samples, spoil=lambda bgr: bgr, *, delay_s=0.0, seats=None, counted=True):
    """`delay_s` holds back the right half, as a call window does."""
    throws = json.loads((samples / "duel.json").read_text(encoding="utf-8"))["throws"][:ROUNDS]
    reader, past = Reader(seats or grid(2, 1)), deque(maxlen=round(delay_s * 30) + 1)
    frames = Recording(samples / "duel.mp4").frames(None if delay_s else reader.wants)
    for throw in throws:
        reader.expect(throw["at"]) if counted else reader.listen(together=2)
        for frame in frames:
            past.append(frame.bgr)
            if reader.wants(frame.time_s):
                bgr = np.hstack([frame.bgr[:, :640], past[0][:, 640:]])
                if reading := reader.see(Frame(spoil(bgr), frame.time_s)):
                    break
        yield throw, reading


@pytest.mark.parametrize("spoil", [projected, tiny, hard_light, mood_light])
def test_a_spoiled_picture_is_read(samples, spoil):
    for throw, reading in readings(samples, spoil):
        assert [call.gesture for call in reading.calls.values()] == throw["seats"]


@pytest.mark.parametrize(("delay_s", "counted"), [(0.5, True), (0.8, True), (0.8, False)])
def test_a_guest_whose_picture_is_late_is_waited_for(samples, delay_s, counted):
    for throw, reading in readings(samples, delay_s=delay_s, counted=counted):
        assert [call.gesture for call in reading.calls.values()] == throw["seats"]
        assert reading.calls[1].late_by_s == pytest.approx(delay_s, abs=0.15)


def test_a_guest_whose_lag_is_known_is_not_remarked_on(samples):
    host, guest = grid(2, 1)
    for throw, reading in readings(samples, delay_s=1.0, seats=[host, replace(guest, lag_s=1.0)]):
        assert [(call.gesture, call.late_by_s) for call in reading.calls.values()] == [
            (shape, None) for shape in throw["seats"]
        ]


@pytest.mark.parametrize("grain", [0, 2])
def test_a_pumping_fist_in_a_picture_that_stalls_is_not_a_rock(samples, grain):
    reader, rng = Reader(grid(2, 1)), np.random.default_rng(0)
    reader.expect(3)
    for frame in Recording(samples / "duel.mp4").frames(reader.wants):
        if not 2.65 < frame.time_s < 3.35:
            shown = cv2.resize(frame.bgr, (640, 360), interpolation=cv2.INTER_AREA)
        noise = grain * rng.standard_normal((360, 640, 1), np.float32)
        if reading := reader.see(Frame((shown + noise).clip(0, 255).astype(np.uint8), frame.time_s)):
            break
    assert [call.gesture for call in reading.calls.values()] == ["paper", "scissors"]
