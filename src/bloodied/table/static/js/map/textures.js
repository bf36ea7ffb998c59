/** The patterns that plain maps are paved with. Each is some paths, which the stylesheet colours. */

import { svg } from "../dom.js";

/** @typedef {{side: number, paths: Record<string, string>}} Texture `side` squares each way */

let seed = 11;

/** The same series on every page, so that every seat has the same floor.
 * @param {number} least @param {number} most */
function between(least, most) {
  seed = (seed * 48271) % 2147483647;
  return Number((least + ((most - least) * seed) / 2147483647).toFixed(3));
}

/** @param {number} side @param {(x: number, y: number) => Record<string, string>} square @returns {Texture} */
function paved(side, square) {
  /** @type {Record<string, string>} */
  const paths = {};
  for (let n = 0; n < side * side; n += 1)
    for (const [part, d] of Object.entries(square(n % side, Math.floor(n / side))))
      paths[part] = (paths[part] ?? "") + d;
  return { side, paths };
}

/** @param {number} count @param {() => string} make */
const several = (count, make) => Array.from({ length: count }, make).join("");

/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;

/** @param {number} x @param {number} y */
function flagstone(x, y) {
  const [a, b, c, d] = [0, 1, 2, 3].map(() => between(0.03, 0.1));
  const [left, top, right, bottom] = [x + 0.018, y + 0.018, x + 0.982, y + 0.982];
  const lit = `M${left},${bottom - d}V${top + a}L${left + a},${top}H${right - b}`;
  const shaded = `${right},${top + b}V${bottom - c}L${right - c},${bottom}H${left + d}`;
  const step = () => `l${between(-0.1, 0.1)},${between(0.05, 0.13)}`;
  return {
    [`slab-${Math.floor(between(0, 3.99))}`]: `${lit}L${shaded}z`,
    wear: disc(x + between(0.35, 0.65), y + between(0.35, 0.65), between(0, 0.3)),
    lit,
    grit: several(
      7,
      () => `M${x + between(0.1, 0.9)},${y + between(0.1, 0.9)}h${between(0, 0.03)}`,
    ),
    crack: between(0, 1) < 0.16 ? `M${x + between(0.3, 0.7)},${top}${several(4, step)}` : "",
  };
}

/** @param {number} x @param {number} y */
function masonry(x, y) {
  const courses = [0, 1, 2].map((course) => {
    const joint = (y * 3 + course) % 2 ? between(0.2, 0.3) : between(0.7, 0.8);
    return { top: y + course / 3, joint };
  });
  const pale = courses[Math.floor(between(0, 2.99))];
  return {
    "pale-stone": `M${x},${pale.top}h${pale.joint}v.333H${x}z`,
    mortar: courses.map(({ top, joint }) => `M${x},${top}h1M${x + joint},${top}v.333`).join(""),
  };
}

/** @param {number} x @param {number} y */
function rubble(x, y) {
  const spots = [0.27, 0.3, 0.72, 0.24, 0.5, 0.55, 0.24, 0.76, 0.75, 0.73];
  const stones = [0, 2, 4, 6, 8].map((n) => {
    const [across, down] = [x + spots[n], y + spots[n + 1]].map((at) => at + between(-0.06, 0.06));
    const [size, turn] = [between(0.06, 0.17), between(0, 1)];
    return [0, 1, 2, 3, 4, 5].map((corner) => {
      const [angle, r] = [turn + (corner * Math.PI) / 3, size * between(0.75, 1.1)];
      return [across + r * Math.cos(angle), down + r * Math.sin(angle)];
    });
  });
  /** @param {number} by */
  const shifted = (by) =>
    stones.map((stone) => `M${stone.map((at) => at.map((n) => (n + by).toFixed(3))).join("L")}z`);
  return { shadow: shifted(0.035).join(""), stone: shifted(0).join("") };
}

/** @param {number} x @param {number} y */
function ripples(x, y) {
  /** @param {number} down */
  const wave = (down) =>
    `M${x + between(0.05, 0.45)},${y + down + between(0, 0.15)}q.12,-.1 .24,0t.24,0`;
  return { ripple: wave(0.2) + wave(0.65) };
}

/** @param {number} count @returns {(x: number, y: number) => Record<string, string>} */
const vapour = (count) => (x, y) => {
  const puffs = () =>
    several(count, () => disc(x + between(0.3, 0.7), y + between(0.3, 0.7), between(0.14, 0.3)));
  const wisp = `M${x + between(0.1, 0.3)},${y + between(0.45, 0.8)}h.4a.09,.09 0 1 0-.09,-.09`;
  return { puff: puffs(), "puff.upper": puffs(), wisp };
};

/** One path in each square. @param {string} d @returns {Texture} */
export const marked = (d) => ({ side: 1, paths: { sign: d } });

export const TEXTURES = {
  floor: paved(7, flagstone),
  walls: paved(4, masonry),
  difficult: paved(3, rubble),
  water: paved(3, ripples),
  lightly_obscured: paved(3, vapour(2)),
  heavily_obscured: paved(3, vapour(5)),
};

let patterns = 0;

/** Some path data, filled with a texture. @param {string} d @param {Texture} texture */
export function textured(d, { side, paths }) {
  patterns += 1;
  const id = `texture-${patterns}`;
  const parts = Object.entries(paths).map(([part, path]) => svg(`path.${part}`, { d: path }));
  return [
    svg("pattern", { id, width: side, height: side, patternUnits: "userSpaceOnUse" }, parts),
    svg("path", { d, fill: `url(#${id})` }),
  ];
}
