"""What the starter maps are painted with. Each gives SVG, in which a square is 100 units."""

import math
from random import Random

chance = Random(0)
between, pick = chance.uniform, chance.choice

DEFINITIONS = """
<filter id="ragged" filterUnits="userSpaceOnUse" x="-50" y="-50" width="2100" height="1100">
  <feTurbulence type="fractalNoise" baseFrequency=".018" numOctaves="4" seed="4"/>
  <feDisplacementMap in="SourceGraphic" scale="42" xChannelSelector="R" yChannelSelector="G"/>
  <feGaussianBlur stdDeviation="1.5"/>
</filter>
<filter id="hewn">
  <feTurbulence type="fractalNoise" baseFrequency=".05" numOctaves="2"/>
  <feDisplacementMap in="SourceGraphic" scale="5" xChannelSelector="R" yChannelSelector="G"/>
</filter>
<filter id="tall" x="-50%" y="-50%" width="200%" height="200%">
  <feDropShadow dx="0" dy="0" stdDeviation="9" flood-opacity=".6"/>
  <feDropShadow dx="12" dy="17" stdDeviation="9" flood-opacity=".5"/>
</filter>
<filter id="low" x="-50%" y="-50%" width="200%" height="200%">
  <feDropShadow dx="2" dy="4" stdDeviation="2.5" flood-opacity=".55"/>
</filter>
<filter id="haze" x="-50%" y="-50%" width="200%" height="200%">
  <feGaussianBlur stdDeviation="15"/>
</filter>
<filter id="grain" x="0" y="0" width="1" height="1">
  <feTurbulence type="fractalNoise" baseFrequency=".007" numOctaves="7" seed="9"/>
  <feDiffuseLighting surfaceScale="9" diffuseConstant=".42">
    <feDistantLight azimuth="235" elevation="45"/>
  </feDiffuseLighting>
</filter>
<radialGradient id="flame">
  <stop stop-color="#ffd37a" stop-opacity=".95"/>
  <stop offset="1" stop-color="#ff9d3c" stop-opacity="0"/>
</radialGradient>
<radialGradient id="dome" cx=".35" cy=".3" r=".8">
  <stop stop-color="#fff" stop-opacity=".3"/><stop offset="1" stop-opacity=".3"/>
</radialGradient>
"""


def tag(name, *inside, **attributes):
    written = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {written}>{''.join(inside)}</{name}>"


def shade(colour, spread=4):
    """A colour is its hue, saturation and lightness."""
    hue, saturation, lightness = colour
    return f"hsl({hue + between(-2, 2)} {saturation}% {lightness + between(-spread, spread)}%)"


def through(effect, *parts):
    return tag("g", *parts, filter=f"url(#{effect})")


def rectangle(x, y, width, height, fill, **more):
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def disc(x, y, r, fill, **more):
    return tag("circle", cx=x, cy=y, r=r, fill=fill, **more)


def line(d, colour, width, **more):
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=d, fill="none", stroke=colour, stroke_width=width, **ends, **more)


def outline(squares, margin=0):
    side = 100 + 2 * margin
    return "".join(
        f"M{x * 100 - margin},{y * 100 - margin}h{side}v{side}h-{side}z" for x, y in squares
    )


def within(squares, *parts):
    return tag("g", *parts, style=f"clip-path:path('{outline(squares)}') view-box")


def spots(squares, count, margin=0):
    """So many places in each square."""
    return [
        (x * 100 + between(margin, 100 - margin), y * 100 + between(margin, 100 - margin))
        for x, y in squares
        for _ in range(count)
    ]


def courses(squares, colour, height, lengths, round_by, gap=2):
    """Rows of stones or boards, of uneven lengths, that cover some squares."""
    right, bottom = (100 * max(axis) + 100 for axis in zip(*squares, strict=True))
    laid = [rectangle(0, 0, right, bottom, shade((*colour[:2], colour[2] * 0.5), 0))]
    for row in range(math.ceil(bottom / height)):
        x, y = -between(0, lengths[0]), row * height + gap / 2
        while x < right:
            length = between(*lengths)
            laid.append(rectangle(x, y, length - gap, height - gap, shade(colour), rx=round_by))
            laid.append(line(f"M{x + 5},{y + 2}h{length - 12}", "#ffffff1f", 2))
            x += length
    return within(squares, through("hewn", *laid))


def boards(squares, colour=(30, 36, 42)):
    grain = (f"M{x},{y}h{between(20, 70)}" for x, y in spots(squares, 9))
    return courses(squares, colour, 25, (180, 380), 1) + within(
        squares, line("".join(grain), "#2a150822", 1.3)
    )


def grass(squares):
    patches = [disc(x, y, between(25, 60), shade((88, 32, 38), 6)) for x, y in spots(squares, 2)]
    tufts = [
        line(f"M{x - 5},{y - 8}l5,8l1,-11M{x},{y}l6,-7", shade((82, 38, 42), 13), 1.8)
        for x, y in spots(squares, 16)
    ]
    flowers = [disc(x, y, 2.4, pick(["#f4edd0", "#ecd35e"])) for x, y in spots(squares[::3], 2)]
    ground = tag("path", d=outline(squares), fill=shade((88, 32, 36), 0))
    return ground + within(squares, through("haze", *patches), *tufts, *flowers)


def track(d, width):
    return through("ragged", line(d, "#7d7348", width + 26), line(d, "#a38b5e", width))


def shallows(squares, colour=(186, 34, 36), bank="#4d4630"):
    ripples = (f"M{x - 14},{y}q7,-5 14,0t14,0" for x, y in spots(squares, 3, 22))
    deeps = [disc(x, y, 26, "#06283255") for x, y in spots(squares, 1, 40)]
    return "".join(
        [
            through(
                "ragged",
                tag("path", d=outline(squares, 13), fill=bank),
                tag("path", d=outline(squares, 5), fill=shade((*colour[:2], colour[2] + 20), 0)),
                tag("path", d=outline(squares, 1), fill=shade(colour, 0)),
            ),
            through("haze", *deeps),
            line("".join(ripples), "#d8f3f060", 2),
        ]
    )


def reeds(squares):
    clumps = [
        line(f"M{x},{y}q{between(-6, 6)},-14 {between(-20, 20)},-{between(16, 32)}", colour, 2.4)
        for x, y in spots(squares, 2, 18)
        for colour in (shade((68, 42, 52), 12) for _ in range(8))
    ]
    return through("low", *clumps)


def lilies(squares):
    pads = [
        tag("path", d=f"M{x},{y}l9,-5a10,10 0 1 0 1,8z", fill=shade((110, 32, 42), 7))
        for x, y in spots(squares, 2, 20)
    ]
    return through("low", *pads)


def bushes(squares):
    leaves = [
        disc(x, y, between(*size), shade((108, 36, lightness)), stroke="#10240f55")
        for lightness, size, count in ((20, (16, 24), 14), (28, (9, 15), 22), (38, (4, 8), 26))
        for x, y in spots(squares, count, 10)
    ]
    return through("low", through("hewn", *leaves))


def haze(squares, colour, count=4):
    puffs = (disc(x, y, between(18, 40), colour) for x, y in spots(squares, count, 15))
    return through("haze", *puffs)


def walls(squares, colour=(30, 7, 35)):
    edge = tag("path", d=outline(squares, 3), fill="#1c1915")
    return through("tall", edge) + courses(squares, colour, 100 / 3, (42, 78), 5, 3)


def pillars(squares, colour=(40, 9, 56)):
    edge = {"stroke": "#1c1915", "stroke_width": 3}
    return "".join(
        through("tall", rectangle(x - 47, y - 47, 94, 94, shade(colour), rx=7, **edge))
        + through("low", disc(x, y, 38, shade(colour), **edge))
        + disc(x, y, 38, "url(#dome)")
        + disc(x, y, 26, "none", stroke="#0003", stroke_width=3)
        for x, y in ((x * 100 + 50, y * 100 + 50) for x, y in squares)
    )


def crates(squares):
    """Stacked high enough to bar the way."""

    def crate(x, y, half):
        inner, askew = half - 8, between(-1, 1) * (50 - half)
        slats = "".join(f"M{-inner},{n * inner / 2}h{2 * inner}" for n in (-1, 0, 1))
        edge = {"stroke": "#26160a", "stroke_width": 3}
        return tag(
            "g",
            rectangle(-half, -half, 2 * half, 2 * half, shade((33, 44, 50)), rx=3, **edge),
            rectangle(-inner, -inner, 2 * inner, 2 * inner, shade((30, 42, 40)), **edge),
            line(slats, "#26160a88", 1.5),
            line(f"M{-inner},{-inner}L{inner},{inner}", shade((33, 44, 52)), 8),
            transform=f"translate({x * 100 + 50},{y * 100 + 50}) rotate({askew})",
        )

    below, above = ([crate(x, y, half) for x, y in squares] for half in (47, 29))
    return through("tall", *below) + through("low", *above)


def nets(squares):
    """With coils of rope, and floats."""
    mesh = "".join(
        f"M{x * 100 + n},{y * 100 + 6}v88M{x * 100 + 6},{y * 100 + n}h88"
        for x, y in squares
        for n in range(8, 100, 12)
    )
    coils = [
        disc(x, y, r, "none", stroke=shade((38, 40, 58)), stroke_width=4)
        for x, y in spots(squares, 1, 28)
        for r in (6, 11, 16, 21)
    ]
    floats = [disc(x, y, 5, shade((18, 62, 52))) for x, y in spots(squares, 3, 12)]
    return through("low", through("ragged", line(mesh, "#d9cba4", 3)), *coils, *floats)


def footprints(*places):
    return "".join(
        line(f"M{x + 9},{y - 6}l-11,6l13,0m-13,0l11,6", "#22343a88", 3.5) for x, y in places
    )


def lamp(x, y, reach=190):
    glow = disc(x, y, reach, "url(#flame)", style="mix-blend-mode:overlay")
    return glow + disc(x, y, 8, "#fff3c4", stroke="#4a3212", stroke_width=3)


def rose(x, y, r, colour):
    """A star let into the floor."""
    corners = (
        (n * math.pi / 8, r * (0.3 if n % 2 else 0.62 if n % 4 else 0.92)) for n in range(16)
    )
    star = " ".join(
        f"{x + far * math.cos(turn)},{y + far * math.sin(turn)}" for turn, far in corners
    )
    ring = disc(x, y, r, "#0000001c", stroke=colour, stroke_width=6)
    return ring + tag("polygon", points=star, fill=colour)
