/** The fog of war: the squares that the party has not seen, and those that it only remembers. */

import { h, svg } from "../dom.js";
import { outlining, placeOf } from "./squares.js";

const [UNSEEN, REMEMBERED] = ["0", "1"];
const FINE = 8; // pixels to a square, which the browser stretches smoothly
const SOFT = 0.85; // how far into a better known square the fog fades
const COLOUR = [16, 17, 24];

/** How thick it is over a square of each digit. The GM's can be seen through. */
const DEPTHS = { players: [1, 0.5, 0], gm: [0.42, 0.2, 0] };

/** One square's rows of pixels. No part of it is thinner than its own digit says.
 * @param {number} around the nine digits about it, in base 3 @param {number[]} depths */
function shaded(around, depths) {
  const pixels = new Uint8ClampedArray(FINE * FINE * 4);
  for (let n = 0; n < FINE * FINE; n += 1) {
    const [x, y] = [n % FINE, Math.floor(n / FINE)].map((at) => at / (FINE - 1));
    let depth = 0;
    for (let other = 0; other < 9; other += 1) {
      const away = Math.hypot([x, 0, 1 - x][other % 3], [y, 0, 1 - y][Math.floor(other / 3)]);
      const near = Math.max(1 - away / SOFT, 0);
      depth = Math.max(
        depth,
        depths[Math.floor(around / 3 ** other) % 3] * near * near * (3 - 2 * near) * near,
      );
    }
    pixels.set([...COLOUR, 255 * depth], 4 * n);
  }
  return new ImageData(pixels, FINE);
}

/** A small bitmap, of which only the squares that change are painted again. */
export class Mist {
  element = /** @type {HTMLCanvasElement} */ (h("canvas"));
  #painted = new Int16Array();
  #depths = DEPTHS.players;
  /** @type {Map<number, ImageData>} */
  #shades = new Map();
  /** @type {Fog | null} */
  #fog = null;

  /** @param {Fog | null} fog @param {number} width @param {number} height */
  draw(fog, width, height) {
    const { element } = this;
    element.hidden = !fog;
    element.className = fog ? "fog" : "";
    const isResized = element.width !== width * FINE || element.height !== height * FINE;
    if (!fog || (fog === this.#fog && !isResized)) return;
    const depths = fog.unseen ? DEPTHS.gm : DEPTHS.players;
    if (isResized || depths !== this.#depths) {
      [element.width, element.height] = [width * FINE, height * FINE];
      this.#painted = new Int16Array(width * height).fill(-1);
      if (depths !== this.#depths) this.#shades.clear();
    }
    [this.#fog, this.#depths] = [fog, depths];
    this.#paint(fog.rows, width, height);
  }

  /** @param {string[]} rows @param {number} width @param {number} height */
  #paint(rows, width, height) {
    const context = this.element.getContext("2d", { willReadFrequently: true });
    const digits = new Uint8Array(width * height);
    rows.slice(0, height).forEach((row, y) => {
      for (let x = 0; x < Math.min(row.length, width); x += 1)
        digits[y * width + x] = Number(row[x]);
    });
    for (let y = 0; y < height; y += 1)
      for (let x = 0; x < width; x += 1) {
        let around = 0;
        for (let row = y + 1; row >= y - 1; row -= 1)
          for (let column = x + 1; column >= x - 1; column -= 1)
            around = around * 3 + digits[within(row, height) * width + within(column, width)];
        if (this.#painted[y * width + x] === around) continue;
        this.#painted[y * width + x] = around;
        const shade = this.#shades.get(around) ?? shaded(around, this.#depths);
        this.#shades.set(around, shade);
        context?.putImageData(shade, x * FINE, y * FINE);
      }
  }
}

/** @param {number} at @param {number} size */
const within = (at, size) => Math.min(Math.max(at, 0), size - 1);

/** The edges of what the GM has revealed or kept back. @param {Fog | null} fog */
export function ruledFog(fog) {
  return [
    svg("path.revealed", { d: outlining(fog?.revealed ?? []) }),
    svg("path.kept-back", { d: outlining(fog?.hidden ?? []) }),
  ];
}

/** @param {Fog | null} fog @param {Square} square */
export function fogAt(fog, square) {
  const [x, y] = placeOf(square);
  return { [UNSEEN]: "unexplored", [REMEMBERED]: "out of sight" }[fog?.rows[y]?.[x] ?? ""];
}

/** The top left corner of all that is known. @param {Fog | null} fog */
export function knownCorner(fog) {
  const starts = (fog?.rows ?? []).map((row) => row.search(/[^0]/));
  const top = starts.findIndex((start) => start >= 0);
  return top < 0 ? [0, 0] : [Math.min(...starts.filter((start) => start >= 0)), top];
}
