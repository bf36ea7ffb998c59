/** The squares that a drag covers. */

import { placeOf, squareAt } from "../map/squares.js";

/** Both ends, and every square between that a quick pointer skipped. @param {Square} from @param {Square} to */
export function line(from, to) {
  const [[x, y], [endX, endY]] = [placeOf(from), placeOf(to)];
  const steps = Math.max(Math.abs(endX - x), Math.abs(endY - y), 1);
  return Array.from({ length: steps + 1 }, (_, step) =>
    squareAt(
      Math.round(x + ((endX - x) * step) / steps),
      Math.round(y + ((endY - y) * step) / steps),
    ),
  );
}

/** @param {Square} corner @param {Square} opposite @param {boolean} isHollow */
export function rectangle(corner, opposite, isHollow) {
  const [one, other] = [placeOf(corner), placeOf(opposite)];
  const [left, top] = one.map((at, axis) => Math.min(at, other[axis]));
  const [right, bottom] = one.map((at, axis) => Math.max(at, other[axis]));
  const squares = [];
  for (let y = top; y <= bottom; y++)
    for (let x = left; x <= right; x++)
      if (!isHollow || x === left || x === right || y === top || y === bottom)
        squares.push(squareAt(x, y));
  return squares;
}
