"""The pictures of The Lamp on Gannet Rock. None shows a foe who begins hidden."""

from tools.art import brushes as b
from tools.art.brushes import oval, placed, shape, stroke


def _rock(x: int, foot: int, scale: float, stone: str, paint: str, glass: str) -> str:
    crag = shape("M-330 0l70-70l50 6l60-90l70-16h170l50 60l60 10l40 56l80 44Z", stone)
    tower = shape("M-52-168l18-300h68l18 300Z", paint) + shape(
        "M-47-250l4-60h86l4 60ZM-40-370l3-50h74l3 50Z", stone, 0.6
    )
    lamp = shape("M-28-476v-54h56v54Z", glass) + shape("M-50-464v-14h100v14ZM-40-528l40-42l40 42Z", stone)
    return placed(x, foot, scale, crag, tower, lamp, stroke("M-28-476v-54M0-476v-54M28-476v-54", stone, 4))


def _ship(x: int, y: int, scale: float, hull: str, sail: str, turn: int = 0) -> str:
    sails = "M-60-50v-200q-90 90-96 200ZM-46-60q26-90 0-190h80q30 96 0 190ZM62-50v-170q70 80 130 160Z"
    masts = stroke("M-53-30v-250M55-30v-215M130-34l80-26", hull, 6)
    return placed(x, y, scale, shape(sails, sail), masts, shape("M-170-40H160l-44 52H-140Z", hull), turn=turn)


def _boat(x: int, y: int, scale: float, paint: str) -> str:
    return placed(
        x,
        y,
        scale,
        shape("M-130-44q130 26 260-8q-20 56-70 60H-90q-32-12-40-52Z", paint),
        stroke("M-122-30q124 24 242-8", "#fff", 5, 0.5),
    )


def the_quay() -> str:
    crane = stroke(
        "M980 720V330M900 720l80-150l80 150M980 520l270-300M980 330l270-110", "#4a3524", 18
    ) + stroke("M1250 220v230q-24 24 0 34", "#4a3524", 4)
    hat = placed(
        1252,
        206,
        1,
        shape("M-52 0q52 14 104 0l-22-12q-4-40-30-40t-30 40Z", "#1d2440"),
        stroke("M-28-14h56", "#f5c242", 6),
        turn=14,
    )
    stalls = (
        placed(
            x,
            720,
            1,
            stroke("M-70 0v-120M70 0v-120M-70-44H70", "#4a3524", 9),
            shape("M-92-106l22-50H70l22 50Z", c),
        )
        for x, c in ((170, "#d9503c"), (420, "#f5c242"), (670, "#3f8f7f"))
    )
    return "".join(
        (
            b.wash(0, 560, "#4f9fd8", "#d6eef4"),
            b.cloud(700, 190, 1.4, "#fff"),
            b.cloud(1430, 330, 0.8, "#fff"),
            _rock(1450, 552, 0.26, "#6f8ea3", "#fff", "#d6eef4"),
            b.wash(548, 900, "#56a9c4", "#1f6288"),
            b.ripples(1350, 160, 565, "#fff"),
            shape("M0 330q420-30 860 300V720H0Z", "#7fae6a"),
            placed(0, 470, 0.7, b.houses(0, 640, 0, ("#fff", "#f3e3c3"), "#6b7685", "#39506b")),
            b.houses(-20, 760, 660, ("#fff", "#f3d9b1", "#cfe3ea", "#f0c4b8"), "#525c6b", "#39506b"),
            shape("M0 655H860l270 65H0Z", "#c9bba0"),
            crane,
            hat,
            *stalls,
            shape("M0 718H1130V900H0Z", "#8b8173"),
            stroke("M0 780H1126M0 842H1126", "#6d6458", 4, 1, "110 16"),
            b.people(90, 900, 730, 1.05, "#2b3245"),
            _boat(1360, 790, 1.3, "#b8402f"),
            b.birds(1060, 130, "#fff", 7),
        )
    )


def the_dark_lamp() -> str:
    cottage = (
        shape("M70 640V470l130-96l130 96v190ZM260 430v-70h30v90Z", "#090d16")
        + b.glow(160, 540, 130, "#ffb84d", 0.5)
        + shape("M136 510h48v56h-48Z", "#ffc45e")
    )
    return "".join(
        (
            b.wash(0, 640, "#0a0f1e", "#26364f", "#5d7488"),
            b.glow(1080, 300, 420, "#a9bfd0", 0.45),
            b.cloud(560, 200, 2.8, "#141c30"),
            b.cloud(1420, 150, 2.4, "#141c30"),
            stroke("M700 190l-36 110l44-10l-50 150", "#e8f1ff", 5),
            _rock(1100, 620, 0.85, "#0d1320", "#46566b", "#1b2638"),
            b.waves(585, 30, "#22384d", "#9db8c8"),
            b.waves(650, 52, "#182b3e", "#b9d0dc"),
            b.waves(735, 80, "#0f1e2e", "#d9e8ee"),
            shape("M0 620l340 20l130 90l110 40l90 130H0Z", "#090d16"),
            cottage,
            stroke("M160 510v56M136 538h48", "#090d16", 5),
            _boat(450, 722, 0.7, "#3d2c24"),
            b.rain("#cfe0ee"),
        )
    )


def the_landing() -> str:
    lantern = (
        b.glow(1040, 330, 380, "#ffab40", 0.65)
        + stroke("M960 600l20-340l60 14v26", "#05070d", 10)
        + shape("M1020 304h40l6 56h-52Z", "#ffe9a8")
    )
    return "".join(
        (
            b.wash(0, 640, "#070b17", "#1c2b44", "#3e566e"),
            b.cloud(1250, 150, 2.6, "#0f1728"),
            _rock(250, 620, 1.0, "#0a0f1b", "#2e3b4f", "#121a2a"),
            b.waves(590, 32, "#1b3044", "#86a3b6"),
            shape("M1230 700l50-110l36 70l44-50l40 90ZM1440 720l46-120l60 120Z", "#05070d"),
            b.waves(680, 56, "#12232f", "#e0c9a0"),
            lantern,
            shape("M0 560l300 20l260 40l240-30l290 4l50 90l-30 80l110 136H0Z", "#05070d"),
            b.people(820, 1080, 598, 1.3, "#05070d"),
            stroke("M620 900q-60-120 60-190t-150-80T260 590", "#46546a", 12, 0.6, "26 22"),
            b.rain("#cfe0ee"),
        )
    )


def the_lamp_room() -> str:
    frame = stroke("".join(f"M{x} 60V660" for x in range(0, 1601, 320)) + "M0 350H1600", "#0b0d14", 22)
    crack = stroke(
        "M1130 200l-80-90M1130 200l110-60M1130 200l70 120M1130 200l-130 70M1130 200l-10-120",
        "#d9e8ee",
        3,
        0.8,
    )
    lens = shape("M690 600q-90-210 30-400h160q120 190 30 400Z", "#7fa6b5", 0.55) + stroke(
        "".join(
            f"M{800 - w} {y}q{w} 24 {2 * w} 0"
            for y, w in ((240, 98), (290, 120), (345, 134), (455, 138), (510, 132), (560, 122))
        ),
        "#d9f0f4",
        5,
        0.7,
    )
    brass = (
        shape("M706 204q94-110 188 0ZM670 596h260v36h-60l30 170H700l30-170h-60Z", "#8a6a2c")
        + oval(800, 405, 42, 42, "#1b2638")
        + stroke("M800 430v-34", "#05070d", 8)
    )
    cask = placed(
        1230,
        830,
        1,
        shape("M-80 0q-30-100 0-200H80q30 100 0 200Z", "#4a3220"),
        stroke("M-90-50H90M-90-150H90", "#1a130d", 10),
        b.lettering(0, -84, "OIL", 48, "#d9c39a", "typed"),
    )
    return "".join(
        (
            b.wash(0, 560, "#0a1226", "#3b5573"),
            b.cloud(350, 220, 2, "#16213a"),
            b.glow(450, 490, 90, "#ffc45e", 0.6),
            _ship(450, 526, 0.3, "#070b17", "#b9c6d2", -7),
            b.waves(520, 20, "#1b3044", "#86a3b6"),
            b.waves(580, 36, "#12232f", "#9db8c8"),
            b.rain("#cfe0ee"),
            crack,
            frame,
            shape("M0 0H1600V70H0Z", "#0b0d14"),
            b.wash(650, 900, "#1d1a20", "#0b0a0e"),
            b.glow(330, 780, 330, "#ffab40", 0.4),
            lens,
            brass,
            cask,
            shape("M314 750h32l6 56h-44Z", "#ffe9a8"),
            stroke("M312 750q18-40 36 0M304 808h52", "#05070d", 6),
        )
    )


def dawn() -> str:
    return "".join(
        (
            b.wash(0, 570, "#54689f", "#e9a9a0", "#ffe2a0"),
            b.orb(560, 540, 90, "#fff8dc"),
            b.cloud(300, 220, 1.7, "#8d7fa8", 0.6),
            b.cloud(900, 150, 1.2, "#ffd9c4"),
            b.wash(560, 900, "#f7cf9c", "#41598c"),
            b.ripples(560, 80, 570, "#fff8dc", 70),
            _rock(1180, 640, 0.9, "#43395c", "#fbe3cf", "#ffe2a0"),
            b.ripples(1180, 160, 645, "#43395c", 30),
            b.birds(900, 300, "#43395c", 8),
            b.waves(820, 50, "#34497a", "#ffe9cf"),
        )
    )


def wreckers_note() -> str:
    ink = "#2a2620"
    lines = (
        "Lamp out by ten.",
        "Our light goes over the reef.",
        "Keep the boy Davy on the path.",
        "The Merrow carries forty",
        "and one iron box. Only the box.",
        "Burn this.",
    )
    written = (
        b.lettering(230, 190 + 98 * n, line, 60, ink, "typed", "start") for n, line in enumerate(lines)
    )
    seal = oval(1270, 720, 78, 74, "#8f231b") + stroke(
        "M1270 676v84M1246 696h48M1230 734q40 56 80 0", "#5e130e", 9
    )
    return "".join(
        (
            b.parchment("#26303d"),
            oval(1240, 200, 130, 90, "#8a6d3b", 0.12),
            *written,
            b.lettering(1110, 750, "V.", 96, ink, "typed"),
            seal,
        )
    )


PICTURES = (the_quay, the_dark_lamp, the_landing, the_lamp_room, dawn, wreckers_note)
