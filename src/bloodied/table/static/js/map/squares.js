/** Squares by name and by place. On the map, one square is one unit. */

/** @param {Square} square @returns {[x: number, y: number]} */
export function placeOf(square) {
  const [, letters, row] = /** @type {string[]} */ (square.match(/^([a-z]+)(\d+)$/));
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return [column - 1, Number(row) - 1];
}

/** @param {number} x @returns {string} */
export function columnName(x) {
  return (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));
}

/** @param {number} x @param {number} y */
export const squareAt = (x, y) => `${columnName(x)}${y + 1}`;

/** Path data that fills some squares. @param {Square[]} squares */
export const filling = (squares) => squares.map((square) => `M${placeOf(square)}h1v1h-1z`).join("");

/** Path data for the edge of some squares. @param {Square[]} squares */
export function outlining(squares) {
  const places = squares.map(placeOf);
  const inside = new Set(places.map(String));
  /** @param {number} x @param {number} y @param {string} edge */
  const unless = (x, y, edge) => (inside.has(`${x},${y}`) ? "" : edge);
  return places
    .flatMap(([x, y]) => [
      unless(x, y - 1, `M${x},${y}h1`),
      unless(x, y + 1, `M${x},${y + 1}h1`),
      unless(x - 1, y, `M${x},${y}v1`),
      unless(x + 1, y, `M${x + 1},${y}v1`),
    ])
    .join("");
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
