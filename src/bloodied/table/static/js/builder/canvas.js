/** The map that is being built, and what each tool does to it. */

import { request } from "../api.js";
import { attempt, button } from "../controls.js";
import { h, put, region, svg } from "../dom.js";
import { scenery } from "../map/scenery.js";
import {
  carried,
  filling,
  outlining,
  placeOf,
  rectangle,
  squareAt,
  standingAt,
} from "../map/squares.js";
import { ledgeAt, squaresOf, TERRAIN, terrain } from "../map/terrain.js";
import { Tokens } from "../map/tokens.js";
import { sheet, Viewport } from "../map/viewport.js";
import { line } from "./strokes.js";

export const DRAGGED_CREATURE = "application/x-bloodied-creature";

/** @typedef {import("./bench.js").Bench} Bench */

/** @param {Bench} bench */
export function canvas(bench) {
  const [ground, scene, stroke, ring] = [svg("g"), svg("g"), svg("g.stroke"), svg("path.picked")];
  const [hint, mapless] = [h("p.doing", { role: "status" }), noMap(bench)];
  const [drawGround, drawScene, drawHint] = [ground, scene, hint].map(region);
  const tokens = new Tokens();
  const hands = { tap, grab, describe: (/** @type {Square} */ at) => describe(bench.view, at) };
  const viewport = new Viewport(hands, [sheet(ground, scene, stroke, tokens.element, ring)]);
  let picture = { digest: "", address: "" };
  let corner = ""; // of a rectangle that is being made with two taps
  let held = bench.tool;

  /** @param {Square[]} squares */
  function preview(squares) {
    put(
      stroke,
      svg("path.tint", { d: filling(squares) }),
      svg("path.edge", { d: outlining(squares) }),
    );
  }

  /** @param {Square[]} squares */
  function cover(squares) {
    const { tool } = bench;
    corner = "";
    preview(squares);
    if (tool.kind === "thing") bench.take();
    const edit =
      tool.kind === "paint"
        ? { do: "paint", brush: tool.brush }
        : tool.kind === "thing" && tool.edit;
    return bench.edit({ ...edit, squares }).finally(() => preview([]));
  }

  /** @param {Square} square */
  function tap(square) {
    const { tool, view } = bench;
    const who = standingAt(view.creatures, square);
    const thing = thingAt(bench, square);
    if (tool.kind === "paint" && bench.shape !== "free") return tapCorner(square);
    if (tool.kind === "paint" || tool.kind === "thing") return cover([square]);
    if (who) return bench.choose(who.name, { kind: "move", name: who.name });
    if (tool.kind === "place") return bench.edit({ do: "add", creature: tool.name, at: square });
    if (tool.kind === "move") return move(tool.name, square).then(() => bench.take());
    return bench.choose(thing?.name ?? "");
  }

  /** @param {Square} square */
  function tapCorner(square) {
    if (corner) return cover(rectangle(corner, square, bench.shape === "outline"));
    corner = square;
    preview([square]);
    return draw();
  }

  /** @param {string} who @param {Square} at */
  const move = (who, at) => bench.edit({ do: "change", who, values: { at } }).finally(draw);

  /** @param {Square} from @returns {import("../map/viewport.js").Drag | undefined} */
  function grab(from) {
    if (bench.tool.kind === "paint" || bench.tool.kind === "thing") return painting(from);
    const who = standingAt(bench.view.creatures, from);
    const thing = thingAt(bench, from);
    // A drag on a wide thing pans the map, unless that thing is chosen.
    const isHeld = thing && (thing.name === bench.chosen || thing.squares.length === 1);
    return who ? carrying(who, from) : isHeld ? sliding(thing, from) : undefined;
  }

  /** @param {PlacedThing} thing @param {Square} from */
  function sliding({ name, squares }, from) {
    /** @param {Square} to */
    const way = (to) => placeOf(to).map((at, axis) => at - placeOf(from)[axis]);
    /** @param {Square} to */
    function over(to) {
      const [across, down] = way(to);
      const places = squares.map(placeOf).map(([x, y]) => [x + across, y + down]);
      preview(places.filter(([x, y]) => x >= 0 && y >= 0).map(([x, y]) => squareAt(x, y)));
    }
    /** @param {Square} to */
    function drop(to) {
      const [across, down] = way(to);
      return bench.edit({ do: "move thing", who: name, across, down }).finally(() => preview([]));
    }
    return { over, drop, cancel: () => preview([]) };
  }

  /** @param {Square} from */
  function painting(from) {
    const shape = bench.tool.kind === "paint" ? bench.shape : "rectangle";
    let [squares, last] = [[from], from];
    /** @param {Square} to */
    function over(to) {
      if (shape === "free") squares = [...new Set([...squares, ...line(last, to)])];
      else squares = rectangle(from, to, shape === "outline");
      last = to;
      preview(squares);
    }
    return { over, drop: () => cover(squares), cancel: () => preview([]) };
  }

  /** @param {Enlisted} who @param {Square} from */
  function carrying(who, from) {
    const cornerAt = (/** @type {Square} */ to) => carried(who.at ?? from, from, to);
    return {
      over: (/** @type {Square} */ square) => tokens.place(who, cornerAt(square)),
      drop: (/** @type {Square} */ square) => move(who.name, cornerAt(square)),
      cancel: draw,
    };
  }

  /** A creature from the search. @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes(DRAGGED_CREATURE)) return;
    const at = bench.view.board ? viewport.squareUnder(event) : undefined;
    preview(at && /enter|over/.test(event.type) ? [at] : []);
    if (bench.view.board && !at) return;
    event.preventDefault();
    const creature = event.dataTransfer.getData(DRAGGED_CREATURE);
    if (event.type === "drop") attempt(() => bench.edit({ do: "add", creature, at }));
  }

  /** @param {string} digest */
  async function fetchPicture(digest) {
    URL.revokeObjectURL(picture.address);
    picture = { digest, address: "" };
    if (!digest) return;
    const image = await (await request("GET", `${bench.path}/picture`)).blob();
    if (picture.digest === digest) picture.address = URL.createObjectURL(image);
    draw();
  }

  function draw() {
    const { view, tool } = bench;
    const { board } = view;
    if (held !== tool && corner) preview([]);
    if (held !== tool) [held, corner] = [tool, ""];
    mapless.hidden = Boolean(board);
    viewport.element.hidden = hint.hidden = !board;
    if (!board) return;
    if (picture.digest !== view.picture) attempt(() => fetchPicture(view.picture));
    viewport.resize(board.width, board.height);
    viewport.surface.setAttribute("data-tool", tool.kind);
    drawGround([board, picture], () => [
      picture.address &&
        svg("image", {
          href: picture.address,
          width: board.width,
          height: board.height,
          preserveAspectRatio: "none",
        }),
      terrain(board),
    ]);
    drawScene([board, view.scenery], () => scenery(board, view.scenery));
    tokens.draw(view.creatures, view.party, { active: [bench.chosen] });
    ring.setAttribute("d", outlining(bench.thing?.squares ?? []));
    const words = doing(bench, corner);
    drawHint(words, () => [
      h("span", {}, words),
      tool.kind !== "choose" && button("Done", () => bench.take(), { class: "quiet" }),
    ]);
  }

  bench.watch(draw);
  bench.addEventListener("to the map", () => viewport.surface.focus({ preventScroll: true }));
  // A finger moves the focus only after its tap, too late for what was typed to be saved.
  viewport.surface.addEventListener("pointerdown", () => {
    /** @type {HTMLElement | null} */ (
      document.querySelector(":is(input, textarea):focus")
    )?.blur();
  });
  const dragging = { ondragenter: onDrag, ondragover: onDrag, ondrop: onDrag, ondragleave: onDrag };
  return h("section.canvas", dragging, hint, viewport.element, mapless);
}

/** The one that is chosen, or else the smallest. @param {Bench} bench @param {Square} square */
function thingAt({ view, chosen }, square) {
  const here = view.things.filter(({ squares }) => squares.includes(square));
  here.sort((one, other) => one.squares.length - other.squares.length);
  return here.find(({ name }) => name === chosen) ?? here.at(0);
}

/** @param {Bench} bench @param {Square} corner */
function doing({ tool, shape, view }, corner) {
  if (tool.kind === "place") return `Tap a square for each ${tool.name}.`;
  if (tool.kind === "move") return `Tap a square to move ${tool.name} there.`;
  if (tool.kind === "thing") return `Tap a square for ${tool.label}, or drag over several.`;
  if (tool.kind === "choose")
    return view.creatures.length
      ? "Drag a creature to move it, or tap it to change it."
      : "Add a party, and drag its enemies onto the map.";
  if (corner) return `${tool.label}: tap the opposite corner.`;
  return `${tool.label}: ${shape === "free" ? "tap or drag" : "drag from corner to corner, or tap both"}.`;
}

/** @param {DraftView} view @param {Square} square */
function describe({ board, creatures, things }, square) {
  if (!board) return square;
  const layers = [["walls", ["a wall"]], ["doors", ["a door"]], ...Object.entries(TERRAIN)];
  const ground = layers.filter(([layer]) => squaresOf(board, String(layer)).includes(square));
  const here = things.filter(({ squares }) => squares.includes(square)).map(({ name }) => name);
  return [
    square,
    standingAt(creatures, square)?.name,
    ...here,
    ledgeAt(board, square),
    ...ground.map(([, [words]]) => words),
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Bench} bench */
function noMap(bench) {
  return h(
    "div.notice",
    {},
    h("h2", {}, "No map"),
    h("p.hint", {}, "The referee will ask about positions as the fight goes. Odds need a map."),
    button("Add a map", () => bench.edit({ do: "resize" })),
  );
}
