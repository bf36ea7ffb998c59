/** The picture under a fight's map. In the fog it comes in tiles, each with only what has been seen. */

import { request } from "../api.js";
import { svg } from "../dom.js";

const TILE = 16; // squares each way, as in table/masking.py

/** @typedef {{path: string, seen: string, box: Record<string, number>}} Piece */

export class Backdrop {
  /** It cuts off what a tile has beyond the map. */
  element = svg("svg");
  /** @type {Map<string, {wanted: Piece, shown?: Piece, image?: Element, isBusy?: boolean}>} */
  #pieces = new Map();
  /** @type {unknown[]} */
  #drawn = [];

  /** @param {number} fight @param {Board} board @param {Fog | null} fog null for the whole picture */
  draw(fight, board, fog) {
    const now = [fight, board, fog];
    if (now.every((part, n) => part === this.#drawn[n])) return;
    const { width, height, picture } = board;
    const whole = { path: "picture", seen: "", box: { width, height } };
    const wanted = picture ? (fog ? tilesOf(fog) : [whole]) : [];
    for (const [path, { image }] of this.#pieces) {
      if (fight === this.#drawn[0] && wanted.some((piece) => piece.path === path)) continue;
      discard(image);
      this.#pieces.delete(path);
    }
    this.#drawn = now;
    this.element.setAttribute("width", String(width));
    this.element.setAttribute("height", String(height));
    for (const piece of wanted) {
      this.#pieces.set(
        piece.path,
        Object.assign(this.#pieces.get(piece.path) ?? {}, { wanted: piece }),
      );
      this.#fetch(piece.path).catch(console.warn); // the map is drawn without it
    }
  }

  /** What is shown stays until the next can be drawn in its place. @param {string} path */
  async #fetch(path) {
    const held = this.#pieces.get(path);
    if (!held || held.isBusy || held.shown?.seen === held.wanted.seen) return;
    const { wanted } = held;
    held.isBusy = true;
    try {
      const href = URL.createObjectURL(await (await request("GET", path)).blob());
      const image = svg("image", { href, ...wanted.box, preserveAspectRatio: "none" });
      await /** @type {any} */ (image).decode();
      if (this.#pieces.get(path) !== held) return discard(image);
      this.element.append(image);
      discard(held.image);
      Object.assign(held, { shown: wanted, image });
    } finally {
      held.isBusy = false;
    }
    await this.#fetch(path);
  }
}

/** @param {Element | undefined} image */
function discard(image) {
  image?.remove();
  URL.revokeObjectURL(image?.getAttribute("href") ?? "");
}

/** Those in which anything has been seen. @param {Fog} fog @returns {Piece[]} */
function tilesOf({ rows }) {
  const tiles = [];
  for (let y = 0; y < rows.length; y += TILE)
    for (let x = 0; x < rows[0].length; x += TILE) {
      const seen = rows
        .slice(y, y + TILE)
        .map((row) => row.slice(x, x + TILE).padEnd(TILE, "0"))
        .join("")
        .padEnd(TILE * TILE, "0")
        .replaceAll("2", "1");
      const box = { x, y, width: TILE, height: TILE };
      if (seen.includes("1")) tiles.push({ path: `picture/${x / TILE}/${y / TILE}`, seen, box });
    }
  return tiles;
}
