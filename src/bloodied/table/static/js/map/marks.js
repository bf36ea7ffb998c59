/** What is drawn while something is being chosen: reach, range, area, path and chances. */

import { svg } from "../dom.js";
import { filling, middleOf, outlining, placeOf } from "./squares.js";

/** Those under the tokens. @param {Marks} marks */
export function shading({ reach = [], range = [], area = [] }) {
  return Object.entries({ reach, range, blast: area }).map(([kind, squares]) =>
    svg(
      "g.mark",
      { class: kind },
      svg("path.tint", { d: filling(squares) }),
      svg("path.edge", { d: outlining(squares) }),
    ),
  );
}

/** Those over them. @param {Marks} marks @param {Token[]} tokens */
export function pointers({ way, width = 1, targets = [], chosen = [], picked }, tokens) {
  const [x, y] = picked ? placeOf(picked) : [];
  const sights = targets.map((target) => sightsOn(target, tokens, chosen.includes(target.name)));
  return [
    way && route(way, width, tokens),
    picked && svg("rect.picked", { x, y, width, height: width, rx: 0.1 }),
    sights.map(({ frame }) => frame),
    sights.map(({ label }) => label),
  ];
}

/** @param {Way} way @param {number} width @param {Token[]} tokens */
function route({ path, provokes }, width, tokens) {
  const threats = provokes.map(({ who, at }) => {
    const enemy = tokens.find((token) => token.name === who);
    if (!enemy?.at) return null;
    const from = middleOf(enemy.at, enemy.width);
    const to = at ? middleOf(at, width) : from;
    const corner = to.map(
      (place, axis) => place + (at ? 0.38 * Math.sign(from[axis] - place) : -0.3),
    );
    return [
      svg("path.threat", { d: `M${from}L${to}` }),
      svg(
        "g.provokes",
        { transform: `translate(${corner})` },
        svg("title", {}, `Provokes ${who}`),
        svg("path", { d: "M0,-.24L.24,.18H-.24z" }),
        svg("text", { y: 0.03 }, "!"),
      ),
    ];
  });
  const steps = path.map((square) => middleOf(square, width)).join("L");
  return [
    path.length > 1 && ["path.way-edge", "path.way"].map((part) => svg(part, { d: `M${steps}` })),
    threats,
  ];
}

/** @param {Prospect} target @param {Token[]} tokens @param {boolean} isChosen */
function sightsOn({ name, roll }, tokens, isChosen) {
  const token = tokens.find((other) => other.name === name);
  if (!token?.at) return {};
  const [[x, y], { width }] = [placeOf(token.at), token];
  return {
    frame: svg("rect.frame", { class: isChosen && "chosen", x, y, width, height: width, rx: 0.16 }),
    label:
      roll &&
      svg(
        "g.odds",
        { transform: `translate(${x + width / 2},${y + (width > 1 ? width - 0.55 : 0.9)})` },
        svg("rect", { x: -0.38, y: -0.15, width: 0.76, height: 0.3, rx: 0.15 }),
        svg("text", {}, `${roll.defense === null ? "~" : ""}${roll.chance}%`),
      ),
  };
}
