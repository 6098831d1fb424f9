"""Pieces of SVG in the manner of cut paper. Whatever is scattered is seeded, so a picture never changes."""

import math
from random import Random

WIDTH, HEIGHT = 1600, 900


def shape(path: str, fill: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{fill}" opacity="{opacity}"/>'


def stroke(path: str, colour: str, width: float, opacity: float = 1, dashes: str = "none") -> str:
    paint = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<path d="{path}" {paint} opacity="{opacity}"/>'


def oval(x: float, y: float, across: float, down: float, fill: str, opacity: float = 1) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" fill="{fill}" opacity="{opacity}"/>'


def placed(x: float, y: float, scale: float, *parts: str, turn: float = 0) -> str:
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{"".join(parts)}</g>'


def lettering(x: float, y: float, text: str, size: int, fill: str, font: str, anchor: str = "middle") -> str:
    style = f'font-family="{font}" font-size="{size}" fill="{fill}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style}>{text}</text>'


def wash(top: int, bottom: int, *colours: str) -> str:
    """A band across the picture, from one colour to the next."""
    name = "wash" + "".join(colours).replace("#", "")
    stops = "".join(
        f'<stop offset="{n / (len(colours) - 1)}" stop-color="{c}"/>' for n, c in enumerate(colours)
    )
    band = shape(f"M0 {top}H{WIDTH}V{bottom}H0Z", f"url(#{name})")
    return f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>{band}'


def glow(x: float, y: float, radius: float, colour: str, opacity: float = 0.7) -> str:
    stops = f'<stop stop-color="{colour}"/><stop offset="1" stop-color="{colour}" stop-opacity="0"/>'
    name = "glow" + colour[1:]
    return f'<radialGradient id="{name}">{stops}</radialGradient>' + oval(
        x, y, radius, radius, f"url(#{name})", opacity
    )


def orb(x: float, y: float, radius: float, colour: str) -> str:
    return glow(x, y, radius * 4.5, colour, 0.55) + oval(x, y, radius, radius, colour)


def stars(bottom: int) -> str:
    chance = Random(bottom)
    sizes = [chance.uniform(1, 2.6) for _ in range(110)]
    return "".join(
        oval(chance.randrange(WIDTH), chance.randrange(bottom), r, r, "#fff", r / 3.4) for r in sizes
    )


def cloud(x: float, y: float, scale: float, fill: str, opacity: float = 0.8) -> str:
    outline = "M-170 0q10-44 60-38q20-56 84-40q44-30 84 16q60-6 70 36q40 2 46 26Z"
    return placed(x, y, scale, shape(outline, fill, opacity))


def hills(level: int, height: int, fill: str) -> str:
    phase = Random(level).uniform(0, 9)
    ridge = (
        f"L{x} {level - height * (math.sin(x / 260 + phase) + 0.4 * math.sin(x / 97 + 2 * phase)):.0f}"
        for x in range(0, WIDTH + 1, 16)
    )
    return shape(f"M0 {HEIGHT}{''.join(ridge)}V{HEIGHT}Z", fill)


def waves(level: int, size: int, fill: str, foam: str) -> str:
    chance = Random(level)
    crests = f"M{-chance.randrange(2 * size)} {level}"
    for _ in range(WIDTH // size):
        span = size * chance.uniform(1.6, 2.8)
        crests += (
            f"q{span * 0.6:.0f} {size * chance.uniform(0.5, 1.1):.0f} {span:.0f} {chance.randint(-5, 5)}"
        )
    return shape(f"{crests}V{HEIGHT}H-200Z", fill) + stroke(crests, foam, size / 16 + 1, 0.7)


def ripples(x: int, spread: int, top: int, colour: str, count: int = 50) -> str:
    chance = Random(x + top)
    lines = (
        f"M{chance.gauss(x - 40, spread):.0f} {chance.randrange(top, HEIGHT)}h{chance.randint(20, 110)}"
        for _ in range(count)
    )
    return stroke("".join(lines), colour, 4, 0.45)


def reeds(left: int, right: int, height: int, fill: str, foot: int = HEIGHT) -> str:
    chance, parts = Random(left + height), []
    for x in range(left, right, 11):
        tall, lean = height * chance.uniform(0.45, 1), chance.uniform(-45, 55)
        parts.append(
            shape(f"M{x} {foot}q2 {-tall / 2} {lean} {-tall}q{8 - lean} {tall / 2} {9 - lean} {tall}Z", fill)
        )
        if chance.random() < 0.22:
            parts.append(placed(x + lean, foot - tall, 1, oval(0, 0, 6, 24, fill), turn=lean / 3))
    return "".join(parts)


def rain(colour: str) -> str:
    chance = Random(0)
    drops = (f"M{chance.randrange(WIDTH)} {chance.randrange(HEIGHT)}l-34 52" for _ in range(170))
    return stroke("".join(drops), colour, 2, 0.25)


def birds(x: int, y: int, colour: str, count: int = 6) -> str:
    chance, wings = Random(x), stroke("M-22 -4q12-12 22 4q10-16 22-4", colour, 4)
    return "".join(
        placed(x + chance.gauss(0, 130), y + chance.gauss(0, 45), chance.uniform(0.6, 1.3), wings)
        for _ in range(count)
    )


def houses(left: int, right: int, foot: int, walls: tuple[str, ...], roof: str, window: str) -> str:
    chance, parts, x = Random(left + foot), [], left
    while x < right:
        wide, tall = chance.randint(84, 124), chance.randint(80, 150)
        top = foot - tall
        parts += [
            shape(f"M{x} {foot}V{top}h{wide}V{foot}Z", chance.choice(walls)),
            shape(
                f"M{x - 9} {top}l{wide / 2 + 9} -58l{wide / 2 + 9} 58ZM{x + wide - 30} {top - 20}v-36h14v46Z",
                roof,
            ),
            *(shape(f"M{x + wide * part - 9} {top + 20}h18v26h-18Z", window) for part in (0.3, 0.7)),
        ]
        x += wide + chance.randint(2, 16)
    return "".join(parts)


def people(left: int, right: int, foot: int, scale: float, fill: str) -> str:
    chance, parts, x = Random(left), [], float(left)
    body = shape("M-20 0l5-62q15-16 30 0l5 62Z", fill) + oval(0, -86, 13, 14, fill)
    extras = ("", shape("M-24-94h48l-13-7l-11-17l-11 17Z", fill), stroke("M12-60l22-34", fill, 8))
    while x < right:
        parts.append(placed(x, foot, scale * chance.uniform(0.7, 1.1), body, chance.choice(extras)))
        x += scale * chance.randint(36, 85)
    return "".join(parts)


def bunting(left: int, right: int, level: int, sag: int, colours: tuple[str, ...]) -> str:
    count, parts = (right - left) // 58, []
    for flag in range(1, count):
        along = flag / count
        x, y = left + along * (right - left), level + 4 * sag * along * (1 - along)
        tilt = math.degrees(math.atan2(4 * sag * (1 - 2 * along), right - left))
        parts.append(placed(x, y, 1, shape("M-22 0h44l-22 52Z", colours[flag % len(colours)]), turn=tilt))
    return stroke(f"M{left} {level}q{(right - left) / 2} {2 * sag} {right - left} 0", "#3a2a22", 3) + "".join(
        parts
    )


def parchment(table: str) -> str:
    """A torn sheet that nearly fills the picture."""
    chance = Random(1)
    edge = [
        *((x, 46) for x in range(130, 1470, 40)),
        *((1470, y) for y in range(46, 854, 40)),
        *((x, 854) for x in range(1470, 130, -40)),
        *((130, y) for y in range(854, 46, -40)),
    ]
    outline = (
        "M" + "L".join(f"{x + chance.randint(-6, 6)} {y + chance.randint(-6, 6)}" for x, y in edge) + "Z"
    )
    sheet = placed(10, 12, 1, shape(outline, "#000", 0.4)) + shape(outline, "#e6d3a3")
    folds = stroke("M800 50V850M135 450H1465", "#8a6d3b", 2, 0.2)
    return wash(0, HEIGHT, table, "#17110d") + sheet + glow(800, 450, 400, "#f7ecc9") + folds
