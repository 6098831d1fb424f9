import numpy as np

from tools.shapes.__main__ import LABELS, SHARES, fit
from tools.shapes.photos import photos
from tools.shapes.posed import posed_hand
from tools.shapes.wear import misjudged, worn
from vision.inference.landmarker import shared_landmarker
from vision.inference.shapes import network_inputs, network_odds


def test_rendered_hands_alone_teach_the_network_to_read_others(monkeypatch):
    monkeypatch.setattr("tools.shapes.__main__.STEPS", 200)
    rng = np.random.default_rng(0)
    rows = []
    for number in range(70):
        label, bgr, region = posed_hand(np.full((8, 8, 3), 120, np.uint8), rng, end_on=False)
        if number % 4 == 0:
            bgr, region = worn(bgr, region, rng)
        skeleton = shared_landmarker().skeleton(bgr, misjudged(region, rng))
        rows.append(vars(skeleton) | {"label": label, "source": list(SHARES)[number % len(SHARES)]})
    seen, unseen = (
        {name: np.array([row[name] for row in part]) for name in rows[0]} for part in (rows[:50], rows[50:])
    )
    odds = network_odds(
        fit(seen), network_inputs(unseen["joints_px"], unseen["world_m"], unseen["embedding"])
    )
    assert (np.array(LABELS)[odds.argmax(1)] == unseen["label"]).mean() >= 0.6


def test_test_people_are_held_out_by_group(tmp_path):
    folder = tmp_path / "photos" / "digits"
    folder.mkdir(parents=True)
    rows = [f"d{digit}_{person}.jpg,other,,,,,person{person}" for person in range(30) for digit in (0, 1)]
    (folder / "labels.csv").write_text("\n".join(["file,label,x0,y0,x1,y1,group", *rows]), encoding="utf-8")
    held_out = [photo.held_out for photo in photos(tmp_path, "digits")]
    assert held_out[::2] == held_out[1::2]
    assert 5 <= sum(held_out[::2]) <= 15
