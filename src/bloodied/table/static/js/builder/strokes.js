/** The squares that a freehand drag covers. */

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
