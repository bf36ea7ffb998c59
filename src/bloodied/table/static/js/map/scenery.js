/** What lies on the ground, and over the fog: doors, things, auras, zones and dropped items. */

import { svg } from "../dom.js";
import { glyph } from "./glyph.js";
import {
  filling,
  middleOf,
  outlining,
  placeOf,
  rectangle,
  squareAt,
  standingAt,
} from "./squares.js";
import { partitions } from "./terrain.js";
import { marked, textured } from "./textures.js";

/** By kind of thing. @type {Record<string, string>} */
const SIGNS = { object: "gi:wooden-crate", trap: "gi:wolf-trap", zone: "gi:sparkles" };
const MOST_SIGNS = 12; // a thing of more squares has only one
const LETTERS_ACROSS = 8; // of a name, in one square
const HATCHING = marked("M0,0L1,1M.5,0L1,.5M0,.5L.5,1");

/** @param {Board} board @param {Scenery} scene @param {(side: string) => string} classOf */
export function scenery(board, scene, classOf = () => "") {
  return [
    partitions(board),
    scene.things?.map(thing),
    scene.areas.map((one) => area(one, classOf(one.side))),
    board.doors.map((square) => door(board, square, scene.closed.includes(square))),
    scene.floor.map(({ at }) => {
      const [x, y] = placeOf(at);
      return svg("g.dropped", {}, glyph("gi:swap-bag", 0.38, [x + 0.24, y + 0.76]));
    }),
  ];
}

/** @param {Thing} thing */
function thing({ kind, squares, hidden }) {
  const signed = squares.length > MOST_SIGNS ? squares.slice(0, 1) : squares;
  return svg(
    "g.thing",
    { class: hidden ? `${kind} hidden` : kind },
    svg("path.tint", { d: filling(squares) }),
    svg("path.edge", { d: outlining(squares) }),
    signed.map((square) => glyph(SIGNS[kind], 0.62, middleOf(square))),
  );
}

/** @param {Scenery["areas"][0]} area @param {string} side */
function area({ kind, squares }, side) {
  const d = filling(squares);
  return svg(
    "g.area",
    { class: `${kind} ${side}` },
    svg("path.tint", { d }),
    kind !== "aura" && textured(d, HATCHING),
    svg("path.edge", { d: outlining(squares) }),
  );
}

/** Each begins in the first of its area's squares where no token or other name is in the way.
 * @param {Scenery} scene @param {(side: string) => string} classOf @param {Token[]} tokens */
export function areaNames({ areas }, classOf, tokens) {
  /** @type {Square[]} */
  const written = [];
  return areas.map(({ name, side, squares }) => {
    /** @param {Square} start */
    const under = (start) => {
      const [x, y] = placeOf(start);
      return rectangle(start, squareAt(x + Math.floor(name.length / LETTERS_ACROSS), y));
    };
    const isClear = (/** @type {Square} */ at) => !(written.includes(at) || standingAt(tokens, at));
    const start = squares.find((at) => under(at).every(isClear)) ?? squares[0];
    if (!start) return null;
    const [x, y] = placeOf(start);
    const lines = written.filter((at) => at === start).length;
    written.push(...under(start));
    const place = { x: x + 0.08, y: y + 0.2 + 0.26 * lines };
    return svg("text.area-name", { class: classOf(side), ...place }, name);
  });
}

/** One that fills a square lies in line with the wall beside it. An open one is swung back.
 * @param {Board} board @param {Square} square @param {boolean} isClosed */
function door(board, square, isClosed) {
  const [x, y] = placeOf(square);
  const [east, south] = [board.east_doors.includes(square), board.south_doors.includes(square)];
  const inLine = [y - 1, y + 1].some((row) => board.walls.includes(squareAt(x, row)));
  const middle = [x + (east ? 1 : 0.5), y + (south ? 1 : 0.5)];
  const turn = east || (!south && inLine) ? 90 : 0;
  return svg(
    "g.door",
    { class: !isClosed && "open", transform: `translate(${middle}) rotate(${turn})` },
    !isClosed && svg("path.swing", { d: "M.42,0A.84,.84 0 0 0-.27,-.82" }),
    svg(
      "g",
      { transform: !isClosed && "rotate(-80 -.42 0) scale(1 .6)" },
      svg("rect.leaf", { x: -0.44, y: -0.15, width: 0.88, height: 0.3, rx: 0.03 }),
      svg("path.planks", { d: "M-.42,-.05h.84M-.42,.05h.84" }),
      svg("path.iron", { d: "M-.24,-.15v.3M.24,-.15v.3" }),
      svg("circle.handle", { r: 0.06 }),
    ),
    svg("path.posts", { d: "M-.52,-.2h.13v.4h-.13zM.39,-.2h.13v.4h-.13z" }),
  );
}
