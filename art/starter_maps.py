"""Paint the starter fights' pictures from their maps. Run it after changing one of those.

python art/starter_maps.py
"""

import shutil
from io import BytesIO

import brushes as b
from PIL import Image
from playwright.sync_api import sync_playwright
from ruamel.yaml import YAML

from bloodied import starter

PIXELS = 96  # to a square


class Plan:
    """A map's drawing, whose squares are (x, y) from the top left."""

    def __init__(self, drawing):
        self.rows = drawing.split()
        self.width, self.height = len(self.rows[0]), len(self.rows)

    def __call__(self, symbols="", across=range(200), down=range(200)):
        return [
            (x, y)
            for y, row in enumerate(self.rows)
            for x, symbol in enumerate(row)
            if (symbol in symbols or not symbols) and x in across and y in down
        ]

    def dusk(self, colour):
        size = self.width * 100, self.height * 100
        return b.rectangle(0, 0, *size, colour, style="mix-blend-mode:multiply")


def lock_gate(plan):
    stacks = plan("#", [7])
    return [
        b.grass(plan()),
        b.track("M-40,430C150,470 300,390 560,400", 120),
        b.courses(
            plan("", range(5, 12)) + plan("", range(12, 16), [4]), (38, 14, 52), 25, (24, 42), 10
        ),
        b.haze(plan(".", range(6, 12))[::4] + plan(".", [11]), "#55702f50", 2),
        b.boards(plan("", range(12, 16), range(4))),
        b.shallows(plan("~") + plan("", [5, 8, 9], [7])),
        b.through("low", b.boards(plan(".", [8, 9], [7]), (32, 24, 44))),
        b.lilies(plan("~")[::3]),
        b.reeds(plan("~")),
        b.footprints(*((40 + 62 * n, 420 - 2 * n + 20 * (n % 2)) for n in range(13))),
        b.bushes(plan(":")),
        b.crates(stacks),
        b.walls([square for square in plan("#") if square not in stacks]),
        b.lamp(1480, 130, 150),
    ]


def mill_floor(plan):
    stacks = plan("#", range(5, 19), range(2, 8))
    race = plan("", range(16, 19), range(1, 9))
    return [
        b.grass(plan("", range(5))),
        b.track("M-40,330C120,330 250,410 460,400M150,370C300,520 330,740 460,750", 95),
        b.boards(plan("", range(4, 20))),
        b.courses(plan("", range(11, 15), range(2, 6)), (40, 10, 52), 50, (50, 90), 4),
        b.disc(1300, 400, 92, "#0003", stroke="#2c261f", stroke_width=7),
        b.disc(1300, 400, 15, "#33343a", stroke="#111", stroke_width=4),
        b.shallows(plan("~", range(5))),
        b.reeds(plan("~", range(5))),
        b.within(race, b.shallows(plan("", range(15, 20)), (192, 36, 34))),
        b.line("M1600,100V800", "#33200f", 12),
        b.through("low", b.boards(plan(".", range(16, 19)), (32, 28, 46))),
        b.haze(plan(".", range(8, 15))[::5], "#fff8e824", 2),
        b.haze(plan(":"), "#fffaf070", 6),
        b.crates(stacks),
        b.walls([square for square in plan("#") if square not in stacks], (28, 9, 35)),
        b.lamp(850, 108),
        b.lamp(1250, 792),
    ]


def drowned_belfry(plan):
    columns = plan("#", range(4, 16), range(1, 9)) + plan("#", [3], range(2, 8))
    return [
        b.courses(plan(), (160, 6, 54), 50, (60, 110), 4, 3),
        b.haze(plan(".")[::3], "#3f6a3a66", 2),
        b.through("ragged", b.rectangle(-40, 430, 760, 140, "#6b2f33", opacity=0.7)),
        b.shallows(plan("~") + plan(".", [10, 11], [4, 5]), (176, 40, 30), "#2f4034"),
        b.lilies(plan("~")[::2]),
        b.through("low", b.courses(plan(".", [10, 11], [4, 5]), (48, 12, 58), 100, (100, 100), 4)),
        b.rose(1100, 500, 84, "#b99a4e"),
        b.rose(1550, 500, 88, "#b99a4e77"),
        b.pillars(columns, (160, 7, 54)),
        b.walls([square for square in plan("#") if square not in columns], (195, 9, 24)),
        plan.dusk("#b4c6d4"),
        *(b.lamp(x, y, 230) for x, y in ((350, 350), (350, 650), (1550, 350), (1550, 650))),
        *(b.lamp(x, y, 170) for x, y in ((750, 150), (1150, 150), (750, 850), (1150, 850))),
    ]


def lamp_house(plan):
    return [
        b.courses(plan("", range(7)), (215, 4, 56), 25, (26, 46), 10),
        b.haze(plan(".", range(6))[::4], "#27465a55", 2),
        b.boards(plan("", range(7, 14)), (28, 32, 44)),
        b.rose(1050, 300, 96, "#d2ac5699"),
        b.nets(plan("~")),
        b.pillars(plan("#", [10])),
        b.walls(plan("#", [6]), (30, 7, 35)),
        plan.dusk("#bcc4e4"),
        b.lamp(592, 285, 270),
        b.lamp(1050, 150, 240),
        b.lamp(1050, 450, 240),
    ]


PAINTERS = {
    "lock-gate": lock_gate,
    "mill-floor": mill_floor,
    "drowned-belfry": drowned_belfry,
    "lamp-house": lamp_house,
}


def main():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for path in starter.FIGHTS:
            keys = YAML(typ="safe").load(path)
            plan = Plan(keys["map"])
            b.chance.seed(path.stem)
            whole = 0, 0, plan.width * 100, plan.height * 100
            grain = b.rectangle(
                *whole, "#000", filter="url(#grain)", style="mix-blend-mode:soft-light"
            )
            size = {"width": plan.width * PIXELS, "height": plan.height * PIXELS}
            parts = b.DEFINITIONS, *PAINTERS[path.stem](plan), grain
            page.set_viewport_size(size)
            drawing = b.tag("svg", *parts, viewBox=" ".join(map(str, whole)), **size)
            page.set_content(f'<body style="margin:0;overflow:hidden">{drawing}')
            picture = Image.open(BytesIO(page.screenshot(timeout=0))).convert("RGB")
            picture.save(path.with_name(keys["picture"]), quality=78, method=6)


if __name__ == "__main__":
    main()
