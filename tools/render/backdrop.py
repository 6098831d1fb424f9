"""Everything that stands still: the room, the players' bodies, and the table."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tools.render.relief import Colour, Pixels, Relief, blur
from tools.render.scene import Body, Staging
from tools.render.skeleton import Floats

# Props are laid out on a canvas of this size, which is then scaled to the video.
WIDTH, HEIGHT = 1600, 900
TABLE_EDGE = 790
BOOKS: tuple[Colour, ...] = ((150, 62, 70), (58, 110, 128), (206, 164, 84), (84, 76, 140), (70, 120, 92))
SHOULDER_CM = (16.0, 13.0)  # from the middle of the body, and from the top of the picture


def backdrop(scene: Staging) -> Pixels:
    rng = np.random.default_rng(7)
    if scene.view == "table":
        picture = _table_from_above(rng)
    else:
        picture = _wall(rng)
        for body in scene.bodies:
            _add_body(picture, body, HEIGHT / scene.height_cm)
        _add_table_edge(picture, rng)
    shaded = np.asarray(picture, np.float32) * (1 - 0.3 * (1 - _glow(WIDTH / 2, HEIGHT / 2, 900)))
    return np.asarray(cv2.resize(shaded, scene.size_px, interpolation=cv2.INTER_AREA), np.uint8)


def _glow(x: float, y: float, radius: float) -> Floats:
    rows, columns = np.ogrid[:HEIGHT, :WIDTH]
    return np.asarray(np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / radius**2)[..., None], np.float32)


def _image(rgb: Floats) -> Image.Image:
    return Image.fromarray(np.clip(rgb, 0, 255).astype(np.uint8))


def _wall(rng: np.random.Generator) -> Image.Image:
    wall = _image(
        np.array([46, 44, 72], np.float32) + _glow(800, 230, 520) * np.array([104, 68, 30], np.float32)
    )
    draw = ImageDraw.Draw(wall)
    for shelf_y in (330, 560):
        x = 0
        while x < WIDTH:
            thick, tall = (int(n) for n in rng.integers((20, 105), (40, 165)))
            if rng.random() < 0.85 and not (shelf_y == 330 and 680 < x < 890):
                draw.rectangle((x, shelf_y - tall, x + thick, shelf_y), BOOKS[rng.integers(len(BOOKS))])
                draw.rectangle(
                    (x + 4, shelf_y - tall + 18, x + thick - 4, shelf_y - tall + 26), (214, 196, 150)
                )
            x += thick + 4
        draw.rectangle((0, shelf_y, WIDTH, shelf_y + 20), (84, 54, 40))
    draw.rectangle((793, 240, 807, 330), (60, 44, 36))
    draw.ellipse((768, 280, 832, 334), (52, 92, 104))
    draw.polygon([(760, 140), (840, 140), (872, 250), (728, 250)], (255, 232, 170))
    for x in range(30, WIDTH, 70):
        y = 22 + 46 * abs(np.sin(x / WIDTH * 3 * np.pi))
        draw.ellipse((x - 9, y - 9, x + 9, y + 9), (255, 226, 150))
    soft = np.asarray(wall.filter(ImageFilter.GaussianBlur(7)), np.float32)
    return _image(soft * (0.62 + 0.45 * _glow(800, 200, 380)))


def _add_body(picture: Image.Image, body: Body, px_per_cm: float) -> None:
    """A torso up to the chin: the camera is aimed at the hands."""
    relief = Relief((-26, -2, 26, 78), px_per_cm * body.size)
    shirt = np.array(body.look.shirt)
    shoulder_x, shoulder_y = SHOULDER_CM
    for side in (-1, 1):
        relief.sweep((side * 3, 9.5, 0), (side * shoulder_x, shoulder_y, 0), (5.5, 5.2), shirt)
    for x in np.linspace(-1, 1, 7):
        relief.sweep((x * 9, 17, 1 - x * x), (x * 7, 70, 1 - x * x), (7.5, 7.5), shirt)
    for side in body.hanging:
        relief.sweep((side * shoulder_x, shoulder_y, 0), (side * 18.5, 70, 2), (5.2, 3.8), shirt)
    relief.smooth(1.0)
    relief.add_check(relief.solid)
    relief.sweep((0, -2, 3), (0, 5.5, 3), (4.9, 5.0), np.array(body.look.skin) * 0.82)
    relief.sweep((0, 12, 7.6), (0, 70, 7.6), (1.2, 1.2), shirt * 0.9)
    for side in (-1, 1):
        for tip in np.linspace((0.9, 10.4), (5.2, 13.0), 24):
            relief.sweep((side * 5.6, 4.2, 6), (side * tip[0], tip[1], 8.6), (1.2, 0.6), shirt * 0.8 + 45)
    for y in range(15, 70, 8):
        relief.sweep((0, y, 8.7), (0, y, 8.7), (0.5, 0.5), (226, 218, 200))
    torso = Image.fromarray(relief.lit(gloss=0))
    corner = round(body.centre_x * WIDTH - torso.width / 2), round(-2 * relief.px_per_cm)
    picture.paste(torso, corner, torso)


def _wood(rng: np.random.Generator, colour: Colour) -> Floats:
    streaks = cv2.resize(
        rng.standard_normal((260, 9), np.float32), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC
    )
    grain = 1 + 0.05 * np.asarray(streaks, np.float32)
    grain[::180] = 0.2
    return np.asarray(blur(grain, 1.2)[..., None] * colour, np.float32)


def _add_sheet(draw: ImageDraw.ImageDraw, corners: list[tuple[int, int]]) -> None:
    """A character sheet; the corners go clockwise from the top left."""
    draw.polygon(corners, (226, 220, 204))
    a, b, c, d = np.array(corners)
    for down in np.linspace(0.2, 0.8, 5):
        left, right = a + (d - a) * down, b + (c - b) * down
        draw.line([*(left * 0.88 + right * 0.12), *(left * 0.2 + right * 0.8)], (150, 148, 156), 2)


def _add_table_edge(picture: Image.Image, rng: np.random.Generator) -> None:
    top = _image(_wood(rng, (104, 66, 44)) * (0.8 + 0.5 * _glow(800, 100, 600)))
    picture.paste(top.resize((WIDTH, 300)), (0, TABLE_EDGE))
    draw = ImageDraw.Draw(picture)
    draw.line((0, TABLE_EDGE, WIDTH, TABLE_EDGE), (150, 104, 70), 3)
    _add_sheet(draw, [(330, 815), (560, 810), (580, 884), (300, 892)])
    _add_sheet(draw, [(1050, 810), (1280, 816), (1310, 892), (1030, 884)])
    draw.line((620, 872, 716, 846), (232, 182, 60), 7)
    draw.ellipse((752, 838, 868, 866), (66, 40, 28))
    draw.ellipse((826, 772, 876, 830), outline=(196, 204, 214), width=10)
    draw.rounded_rectangle((758, 752, 844, 856), 16, (214, 220, 228))
    draw.ellipse((758, 744, 844, 768), (58, 36, 26), (236, 240, 244), 5)


def _table_from_above(rng: np.random.Generator) -> Image.Image:
    picture = _image(_wood(rng, (88, 58, 42)))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((50, 70, WIDTH - 50, HEIGHT - 70), 40, (38, 88, 76), (28, 62, 56), 8)
    _add_sheet(draw, [(742, 384), (850, 374), (862, 516), (754, 526)])
    draw.line((880, 500, 930, 400), (232, 182, 60), 6)
    return picture
