/** Squares by name and by place. On the map, one square is one unit. */

/** A large map names thousands of squares in each drawing. @type {Map<Square, [number, number]>} */
const places = new Map();

/** @param {Square} square @returns {[x: number, y: number]} */
export function placeOf(square) {
  let place = places.get(square);
  if (!place) {
    const [, letters, row] = /** @type {string[]} */ (square.match(/^([a-z]+)(\d+)$/));
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
    place = [column - 1, Number(row) - 1];
    places.set(square, place);
  }
  return place;
}

/** The middle of a space, from its top left square. @param {Square} square */
export const middleOf = (square, width = 1) => placeOf(square).map((at) => at + width / 2);

/** @param {number} x @returns {string} */
export function columnName(x) {
  return (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));
}

/** @param {number} x @param {number} y */
export const squareAt = (x, y) => `${columnName(x)}${y + 1}`;

/** Path data that fills some squares. @param {Square[]} squares */
export const filling = (squares) => squares.map((square) => `M${placeOf(square)}h1v1h-1z`).join("");

/** Path data for the edge of some squares.
 * @param {Square[]} squares @param {string} sides any of north, south, west and east, by initial */
export function outlining(squares, sides = "nswe") {
  const key = (/** @type {number} */ x, /** @type {number} */ y) => y * 1024 + x;
  const inside = new Set(squares.map((square) => key(...placeOf(square))));
  const [north, south, west, east] = [..."nswe"].map((side) => sides.includes(side));
  let d = "";
  for (const [x, y] of squares.map(placeOf)) {
    if (north && !inside.has(key(x, y - 1))) d += `M${x},${y}h1`;
    if (south && !inside.has(key(x, y + 1))) d += `M${x},${y + 1}h1`;
    if (west && !inside.has(key(x - 1, y))) d += `M${x},${y}v1`;
    if (east && !inside.has(key(x + 1, y))) d += `M${x + 1},${y}v1`;
  }
  return d;
}

/** The squares from one corner to the other, or only those at its edge.
 * @param {Square} from @param {Square} to */
export function rectangle(from, to, isHollow = false) {
  const [columns, rows] = [0, 1].map((axis) => {
    const [one, other] = [placeOf(from)[axis], placeOf(to)[axis]];
    return Array.from({ length: Math.abs(one - other) + 1 }, (_, n) => Math.min(one, other) + n);
  });
  const isEnd = (/** @type {number} */ at, /** @type {number[]} */ all) =>
    at === all[0] || at === all.at(-1);
  return rows.flatMap((y) =>
    columns
      .filter((x) => !isHollow || isEnd(x, columns) || isEnd(y, rows))
      .map((x) => squareAt(x, y)),
  );
}

/** Where a square goes in a drag, staying on the map's top and left.
 * @param {Square} square @param {Square} from @param {Square} to */
export function carried(square, from, to) {
  const [start, end] = [placeOf(from), placeOf(to)];
  const [x, y] = placeOf(square).map((at, axis) => Math.max(at + end[axis] - start[axis], 0));
  return squareAt(x, y);
}

/** Whoever fills a square, one who is still up before one who has fallen.
 * @template {Token} T @param {T[]} tokens @param {Square} square */
export function standingAt(tokens, square) {
  const [x, y] = placeOf(square);
  const there = tokens.filter(({ at, width, present }) => {
    if (!at || !present) return false;
    const [left, top] = placeOf(at);
    return left <= x && x < left + width && top <= y && y < top + width;
  });
  return there.find((token) => token.status === "up") ?? there.at(0);
}
