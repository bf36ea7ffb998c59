/** The brushes, and the shapes that they paint. */

import { button, field, input, select } from "../controls.js";
import { h, svg } from "../dom.js";
import { scenery } from "../map/scenery.js";
import { terrain } from "../map/terrain.js";
import { settingsSheet } from "./sheet.js";

/** @typedef {import("./bench.js").Bench} Bench */

const SHAPES = { free: "Freehand", rectangle: "Block", outline: "Plan" };
const GAP = "_";
const HEIGHTS = [..."123456789"];

/** @param {Bench} bench */
export function terrainPanel(bench) {
  const sheet = settingsSheet(bench, "terrain");
  const height = select(
    "height",
    HEIGHTS.map((squares) => [squares, `${squares} (${Number(squares) * 5} ft)`]),
  );
  /** @param {string} symbol */
  const held = (symbol) => (HEIGHTS.includes(symbol) ? height.value : symbol);

  /** @param {Brush} brush */
  function take({ symbol, label }) {
    bench.take({ kind: "paint", brush: held(symbol), label });
    bench.dispatchEvent(new Event("to the map"));
  }

  const { brushes } = bench.choices;
  const buttons = brushes.map((brush) =>
    button([swatch(brush), brush.label], () => take(brush), { class: "brush" }),
  );
  const shapes = Object.entries(SHAPES).map(([shape, label]) =>
    button(label, () => bench.paintBy(shape)),
  );
  height.addEventListener("change", () => {
    const ledge = brushes.find(({ symbol }) => HEIGHTS.includes(symbol));
    if (ledge) take(ledge);
  });
  const imported = h(
    "p.hint",
    {},
    "The map's thin walls stay as you paint. To open one, paint a gap in the square beside it.",
  );
  bench.watch(() => {
    const { tool, shape, view } = bench;
    const inHand = tool.kind === "paint" && tool.brush;
    brushes.forEach(({ symbol }, place) => {
      buttons[place].setAttribute("aria-pressed", String(held(symbol) === inHand));
      buttons[place].hidden = symbol === GAP && !view.imported;
    });
    Object.keys(SHAPES).forEach((name, place) => {
      shapes[place].setAttribute("aria-pressed", String(name === shape));
    });
    imported.hidden = !view.imported;
    sheet.show(view.values);
  });
  const depth = input("pit_depth", { placeholder: "2 (10 ft)" });
  return h(
    "div.stack",
    {},
    h("div.row.segments", { role: "group", "aria-label": "Shape" }, shapes),
    h("div.halves", {}, buttons),
    h("div.row", {}, field("Ledge height", height), sheet.field("Depth of pits", depth)),
    imported,
  );
}

/** One square, drawn as the map draws it. @param {Brush} brush */
function swatch({ board, scene }) {
  const box = svg("svg", { viewBox: "0 0 1 1" }, terrain(board), scenery(board, scene));
  for (const words of box.querySelectorAll(".coordinate, title")) words.remove();
  return h("span.map.swatch", { "aria-hidden": "true" }, box);
}
