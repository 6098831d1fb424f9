"""Snapshots without pictures."""

from vision.core.seats import PictureBox
from vision.core.snapshot import SeenHand, Snapshot


def hand(x, y=0.5, gesture=None, features=()):
    box = PictureBox(x - 0.03, y - 0.1, x + 0.03, y)
    return SeenHand(box, (x, y), (x, y - 0.05), 50, 1.0, gesture, list(features), 150, 150, 0.5)


def snapshot(*hands, time_s=0.0):
    return Snapshot(time_s, (1280, 720), hands, [[150]])
