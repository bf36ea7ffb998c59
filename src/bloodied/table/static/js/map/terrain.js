/** The ground: each kind of terrain has its own pattern as well as its own colour. */

import { svg } from "../dom.js";
import { columnName, filling, outlining, placeOf } from "./squares.js";
import { marked, TEXTURES, textured } from "./textures.js";

/** By layer: its name in words, and its sign in each square, where no texture is drawn for it.
 * @type {Record<string, [string, string]>} */
export const TERRAIN = {
  difficult: ["difficult terrain", "M.68,.9l.11-.2l.11,.2z"],
  hazards: ["a hazard", "M0,.5L.5,0M0,1L1,0M.5,1L1,.5"],
  water: ["deep water", "M.1,.3q.1-.1 .2,0t.2,0M.5,.75q.1-.1 .2,0t.2,0"],
  pits: ["a pit", "M.16,.16h.68v.68h-.68zM.33,.33h.34v.34h-.34z"],
  lightly_obscured: ["lightly obscured", "M.1,.88h.14m.07,0h.05m.07,0h.14"],
  heavily_obscured: ["heavily obscured", "M.1,.25h.5M.3,.5h.6M.1,.75h.6"],
  darkness: ["darkness", "M.2,.1a.09,.09 0 1 0 .05,.15a.1,.1 0 0 1-.05-.15"],
};
const SHADOWS = [0.07, 0.14, 0.22]; // how far each of a wall's falls, to the south-east

/** @param {Board} board @param {string} layer @returns {Square[]} */
export const squaresOf = (board, layer) => /** @type {any} */ (board)[layer] ?? [];

/** A map that has a picture gets only signs, which leave that to be seen. @param {Board} board */
export function terrain(board) {
  const { width, height, picture } = board;
  const across = Array.from({ length: width }, (_, x) => x);
  const down = Array.from({ length: height }, (_, y) => y);
  const whole = `M0,0h${width}v${height}H0z`;
  return svg(
    "g",
    { class: picture ? "pictured" : "paved" },
    svg("rect.floor", { width, height }),
    picture
      ? [
          across.map((x) => svg("path.grid", { d: `M${x},0v${height}` })),
          down.map((y) => svg("path.grid", { d: `M0,${y}h${width}` })),
        ]
      : textured(whole, TEXTURES.floor),
    board.ledges.map((squares, below) => ledge(squares, below + 1)),
    Object.keys(TERRAIN).map((layer) => patch(board, layer)),
    svg("svg", { width, height }, walls(board)),
    board.lights
      .map(placeOf)
      .map(([x, y]) => svg("circle.light", { cx: x + 0.5, cy: y + 0.5, r: 0.07 })),
    across.map((x) => svg("text.coordinate", { x: x + 0.5, y: -0.26 }, columnName(x))),
    down.map((y) => svg("text.coordinate", { x: -0.3, y: y + 0.5 }, y + 1)),
  );
}

/** @param {Board} board @param {string} layer */
function patch(board, layer) {
  const squares = squaresOf(board, layer);
  const d = filling(squares);
  const texture = !board.picture && /** @type {any} */ (TEXTURES)[layer];
  return (
    d &&
    svg(
      "g.terrain",
      { class: layer },
      svg("path.tint", { d }),
      textured(d, texture || marked(TERRAIN[layer][1])),
      svg("path.edge", { d: outlining(squares) }),
    )
  );
}

/** Lit from the north-west. @param {Board} board */
function walls(board) {
  const [solid, thin] = [filling(board.walls), edges(board.east_walls, board.south_walls)];
  const shadows = SHADOWS.map((by) =>
    svg(
      "g.wall-shadow",
      { transform: `translate(${by * 0.7},${by})` },
      svg("path", { d: solid }),
      svg("path.thin", { d: thin }),
    ),
  );
  return [
    !board.picture && shadows,
    svg("path.walls", { d: solid }),
    !board.picture && [
      textured(solid, TEXTURES.walls),
      svg("path.wall-light", { d: outlining(board.walls, "nw"), transform: "translate(.04,.04)" }),
      svg("path.wall-dark", { d: outlining(board.walls, "se"), transform: "translate(-.04,-.04)" }),
    ],
    svg("path.wall-edge", { d: outlining(board.walls) }),
  ];
}

/** Walls and windows on the edges of squares, where the fog would cover them. @param {Board} board */
export function partitions(board) {
  const d = edges(board.east_walls, board.south_walls);
  return svg(
    "g",
    { class: board.picture && "pictured" },
    svg("path.thin-walls", { d }),
    svg("path.thin-walls.top", { d }),
    svg("path.windows", { d: edges(board.east_windows, board.south_windows) }),
  );
}

/** The higher it is, the deeper its colour. @param {Square[]} squares @param {number} height */
function ledge(squares, height) {
  return svg(
    "g.ledge",
    {},
    svg("path.cliff", { d: outlining(squares, "se"), transform: "translate(.07,.07)" }),
    svg("path.tint", { d: filling(squares), "--depth": 0.2 + 0.055 * height }),
    svg("path.edge", { d: outlining(squares) }),
    squares.map(placeOf).map(([x, y]) => svg("text", { x: x + 0.16, y: y + 0.18 }, height)),
  );
}

/** A ledge in words; empty if the square is not on one. @param {Board} board @param {Square} square */
export function ledgeAt(board, square) {
  const height = board.ledges.findIndex((squares) => squares.includes(square)) + 1;
  return height ? `a ledge ${height} high` : "";
}

/** @param {Thing} thing */
export const thingInWords = ({ name, kind, hidden }) =>
  `${name} (${hidden ? "hidden " : ""}${kind})`;

/** @param {Square[]} east @param {Square[]} south */
function edges(east, south) {
  return [
    ...east.map(placeOf).map(([x, y]) => `M${x + 1},${y}v1`),
    ...south.map(placeOf).map(([x, y]) => `M${x},${y + 1}h1`),
  ].join("");
}
