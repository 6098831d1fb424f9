"""The pictures of The Bell of Sallow Ferry. None shows a foe who begins hidden."""

from random import Random

from tools.art import brushes as b
from tools.art.brushes import oval, placed, shape, stroke

_FLAGS = ("#d9503c", "#f5c242", "#4a68d8", "#fff4dc")
_BELL = "M-100 0q34-26 38-110q4-66 62-70q58 4 62 70q4 84 38 110Z"


def _tower(x: int, foot: int, scale: float, stone: str, opening: str) -> str:
    walls = shape("M-74 0l12-400h-12v-20h12v-110h-16l78-120l78 120h-16v110h12v20h-12l12 400Z", stone)
    arches = shape("M-34-424v-56a34 34 0 0 1 68 0v56ZM-9-250v-44a9 9 0 0 1 18 0v44Z", opening)
    bell = placed(0, -444, 0.25, shape(_BELL, stone), stroke("M0-170v-110", stone, 18))
    return placed(x, foot, scale, walls, arches, bell)


def _ferry(x: int, y: int, scale: float, wood: str, *aboard: str) -> str:
    rails = stroke("M-150 0v-48M-50 0v-48M50 0v-48M150 0v-48M-150-44H150", wood, 7)
    return placed(x, y, scale, *aboard, shape("M-200-6H200l-34 36H-166Z", wood), rails)


def _tent(x: int, foot: int, scale: float, stripe: str) -> str:
    cloth = shape("M-130 0l10-130l120-110l120 110l10 130Z", "#fff4dc")
    stripes = shape(
        "M-130 0l10-130L0-240l-72 110l-6 130ZM-26 0l2-130L0-240l24 110l2 130Z"
        "M130 0l-10-130L0-240l72 110l6 130Z",
        stripe,
    )
    door = shape("M-44 0q30-40 44-110q14 70 44 110Z", "#3a2a22")
    return placed(
        x,
        foot,
        scale,
        cloth,
        stripes,
        door,
        stroke("M0-240v-50", "#3a2a22", 5),
        shape("M2-292l52 14l-52 14Z", stripe),
    )


def the_fair() -> str:
    return "".join(
        (
            b.wash(0, 600, "#5fa8dc", "#cfe9f0", "#fdf0c8"),
            b.orb(1330, 250, 56, "#fff6cf"),
            b.cloud(420, 300, 1.3, "#fff"),
            b.cloud(1020, 340, 0.8, "#fff"),
            b.hills(500, 24, "#9cc3a6"),
            _tower(1180, 520, 0.3, "#74998f", "#dcebe2"),
            b.wash(520, 700, "#9fd0dc", "#4f9ab8"),
            b.ripples(1250, 170, 535, "#fff"),
            _ferry(1290, 600, 0.6, "#5b3d27", b.people(-110, 120, -4, 1, "#3a2a22")),
            b.houses(-20, 640, 640, ("#f0dcb4", "#e3c08c", "#f7ead0"), "#a8683a", "#5b3d27"),
            b.hills(668, 14, "#79ad55"),
            _tent(300, 790, 1.15, "#d9503c"),
            _tent(800, 740, 0.85, "#4a68d8"),
            b.hills(815, 12, "#528a42"),
            b.people(470, 1380, 880, 1.45, "#2c4429"),
            b.reeds(1400, 1620, 260, "#2c4429"),
            b.bunting(-40, 900, 30, 90, _FLAGS),
            b.bunting(860, 1660, 20, 60, _FLAGS),
        )
    )


def the_silent_bell() -> str:
    head = shape("M-16-62l-30-16l26-2q20-22 40 0l26 2l-30 16q-16 14-32 0ZM-17 0l5-56h24l5 56Z", "#3f7a45")
    eyes = oval(-7, -72, 3.5, 3.5, "#ffe873") + oval(7, -72, 3.5, 3.5, "#ffe873")
    spear = stroke("M28 0l10-130M28-126v-22M38-128v-26M48-126v-22M28-126h20", "#0d1226", 4)
    goblins = (
        placed(x, -4, 1 + x % 3 / 8, head, eyes, spear if x % 2 else "") for x in (-131, -64, 5, 72, 133)
    )
    return "".join(
        (
            b.wash(0, 580, "#141a45", "#4b3576", "#d9777a"),
            b.stars(360),
            b.orb(1220, 270, 84, "#fdf3d0"),
            b.hills(545, 14, "#2d2858"),
            _tower(1240, 570, 0.55, "#191a3c", "#fdf3d0"),
            b.wash(565, 900, "#5b4480", "#10152f"),
            b.houses(-30, 660, 640, ("#1c1d42", "#23234d"), "#12132e", "#ffc45e"),
            b.ripples(300, 190, 630, "#ffc45e", 36),
            b.ripples(1230, 70, 585, "#fdf3d0"),
            _ferry(930, 770, 1.35, "#0d1226", *goblins),
            b.reeds(-20, 260, 240, "#080b1a"),
            b.reeds(1370, 1620, 330, "#080b1a"),
        )
    )


def the_drowned_stair() -> str:
    chance = Random(3)
    stones = "".join(f"M{chance.randint(735, 835)} {y}h{chance.randint(16, 34)}" for y in range(300, 690, 24))
    rings = "".join(
        stroke(f"M{800 - r} 700a{r} {r / 6} 0 0 0 {2 * r} 0", "#8fd6c8", 3, 60 / r)
        for r in (110, 190, 290, 420)
    )
    trees = stroke(
        "M240 690q20-150-20-290M246 560q70-50 90-140M232 470q-70-20-110-90"
        "M1400 700q-24-140 16-250M1394 590q-70-30-100-110",
        "#0a1c22",
        16,
    )
    return "".join(
        (
            b.wash(0, 620, "#06121f", "#12384a", "#3f8583"),
            b.stars(330),
            b.orb(1010, 210, 100, "#e2f5e4"),
            b.cloud(1150, 290, 1.5, "#1b4a58"),
            b.hills(590, 10, "#1a4a50"),
            b.wash(610, 900, "#1c5257", "#030a10"),
            b.ripples(1040, 70, 625, "#e2f5e4"),
            trees,
            shape("M730 700h140l-14 200H744Z", "#02070b", 0.6),
            _tower(800, 702, 1.02, "#0b1b24", "#6fb0a6"),
            stroke(stones, "#24505a", 4),
            rings,
            b.glow(800, 790, 110, "#59d6a8", 0.35),
            shape("M770 850v-60a30 30 0 0 1 60 0v60Z", "#59d6a8", 0.25),
            oval(350, 640, 420, 22, "#bfe8df", 0.1),
            oval(1300, 668, 380, 16, "#bfe8df", 0.1),
            b.reeds(-20, 380, 340, "#02070b"),
            b.reeds(1250, 1620, 300, "#02070b"),
        )
    )


def the_belfry() -> str:
    chance = Random(4)

    def twigs(count: int, top: int, colour: str) -> str:
        starts = ((chance.randint(930, 1330), chance.randint(top, 820)) for _ in range(count))
        return stroke(
            "".join(f"M{x} {y}q70 {chance.randint(0, 44)} 150 {chance.randint(-34, 24)}" for x, y in starts),
            colour,
            6,
        )

    arches = "".join(f"M{x} 640V300a130 130 0 0 1 260 0V640Z" for x in (130, 670, 1210))
    wrapping = "".join(
        f"M{-66 - n * 3} {-126 + n * 15}q70 {chance.randint(10, 34)} {132 + n * 6} {chance.randint(-16, 16)}"
        for n in range(8)
    )
    feather = shape("M0 0q-24 50 0 110q24-60 0-110Z", "#cfd8e3") + stroke("M0-14v110", "#7d8aa0", 2)
    feathers = (
        placed(x, y, 0.9, feather, turn=turn)
        for x, y, turn in ((470, 470, 24), (610, 520, -8), (740, 480, -30), (820, 790, 80))
    )
    eggs = (
        placed(x, 690, 1, oval(0, 0, 46, 62, "#bfe3e0"), oval(-14, -22, 12, 20, "#fff", 0.6), turn=turn)
        for x, turn in ((1110, -16), (1300, 18), (1205, 0))
    )
    return "".join(
        (
            b.wash(0, 700, "#0c1638", "#35558a"),
            b.stars(600),
            b.orb(1370, 330, 60, "#eef3dc"),
            f'<path d="M0 0H1600V900H0Z{arches}" fill="#171626" fill-rule="evenodd"/>',
            b.wash(720, 900, "#2a2230", "#0e0b13"),
            shape("M1210 640h260l-190 260H760Z", "#cfe0ff", 0.1),
            stroke("M0 90H1600M60 90L260-20M1540 90L1340-20", "#35261f", 56),
            stroke("M600 100v90", "#0e0b13", 30),
            b.glow(600, 400, 400, "#c9963c", 0.25),
            placed(
                600,
                590,
                2.3,
                oval(0, 8, 16, 16, "#5e431b"),
                shape(_BELL, "#b8862f"),
                shape("M20-176q40 12 42 66q4 84 38 110H50q-14-90-30-176Z", "#8a6222"),
                stroke(wrapping, "#4f6b34", 5),
            ),
            *feathers,
            b.glow(1205, 690, 240, "#9fe8dc", 0.4),
            twigs(40, 680, "#3d2c1c"),
            *eggs,
            oval(1205, 785, 270, 62, "#3d2c1c"),
            twigs(50, 730, "#6d5230"),
            twigs(24, 730, "#9a7a45"),
        )
    )


def morning() -> str:
    return "".join(
        (
            b.wash(0, 580, "#6f8fcf", "#f3b7a2", "#ffe7a8"),
            b.orb(860, 520, 100, "#fffbe0"),
            b.cloud(380, 230, 1.5, "#ffe3d0"),
            b.cloud(1280, 170, 1.1, "#ffe3d0"),
            b.hills(555, 12, "#c99a94"),
            _tower(1250, 575, 0.5, "#8d6f86", "#ffe7a8"),
            b.birds(1020, 270, "#5e4868"),
            b.wash(570, 900, "#ffd9a0", "#6d7fb4"),
            b.ripples(860, 80, 580, "#fffbe0", 70),
            b.houses(-30, 520, 620, ("#7d6280", "#8d6f86"), "#54405f", "#ffe7a8"),
            b.reeds(-20, 340, 250, "#33294a"),
            b.reeds(1300, 1620, 300, "#33294a"),
        )
    )


def marsh_map() -> str:
    ink, chance = "#4a3319", Random(6)
    tufts = "".join(
        f"M{chance.randint(700, 1400)} {chance.randint(210, 720)}l-9-16m9 16v-22m0 22l9-16" for _ in range(60)
    )
    names = ((370, 500, "Sallow Ferry"), (1260, 480, "The tower"), (900, 775, "Burrows, all drowned"))
    river = "M640 60q-110 190-20 380t-90 400"
    burrows = "".join(f"M{x} 715a34 34 0 0 1 68 0Z" for x in (780, 866, 952))
    return "".join(
        (
            b.parchment("#3b2a1c"),
            stroke(river, "#7fa3a8", 54, 0.7),
            stroke(river, ink, 2, 0.5, "18 26"),
            stroke(tufts, "#5d7038", 3, 0.7),
            placed(200, 440, 0.7, b.houses(0, 400, 0, ("#cdb27a",), ink, ink)),
            _tower(1230, 420, 0.42, ink, "#e6d3a3"),
            _ferry(615, 450, 0.3, ink),
            shape(burrows, ink),
            stroke("M690 455q110 120 240 30t250-70", "#a3271c", 7, 1, "4 18"),
            b.lettering(900, 310, "the grey woman", 36, "#a3271c", "carved"),
            b.lettering(900, 350, "went this way", 36, "#a3271c", "carved"),
            *(b.lettering(x, y, name, 44, ink, "carved") for x, y, name in names),
            b.lettering(1040, 140, "The Sallow Marsh", 62, ink, "carved"),
            placed(
                290,
                720,
                1,
                shape("M0-80l14 66l66 14l-66 14l-14 66l-14-66l-66-14l66-14Z", ink),
                b.lettering(0, -92, "N", 36, ink, "carved"),
            ),
        )
    )


PICTURES = (the_fair, the_silent_bell, the_drowned_stair, the_belfry, morning, marsh_map)
