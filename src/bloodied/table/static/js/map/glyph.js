/** An icon as a part of a larger drawing. */

import { GAME_ICONS } from "../../vendor/game-icons.js";
import { svg } from "../dom.js";

/** @param {string} name @param {number} size @param {number[]} middle */
export function glyph(name, size, [x, y] = [0, 0]) {
  const transform = `translate(${x - size / 2},${y - size / 2}) scale(${size / 512})`;
  return svg("path.glyph", { d: GAME_ICONS[name], transform });
}
