/** The tools in the map's corner: the ruler, pings, selecting, the fog and the television's view. */

import { button, tick } from "../controls.js";
import { h, put, region, svg } from "../dom.js";
import { creatureNamed, isGM, play, say, view } from "../table.js";
import { counted } from "../words.js";
import { placed } from "./motion.js";
import { filling, middleOf, outlining, rectangle, standingAt } from "./squares.js";
import { tool } from "./viewport.js";

const HINTS = {
  ruler: "Drag from one square to another.",
  ping: "Tap a square, and everyone sees it.",
  select: "Tap tokens, or drag over them.",
  reveal: "Drag over what the players are to see.",
  hide: "Drag over what is to be kept from the players.",
  forget: "Drag over what is to be unexplored again.",
};
const OF_THE_FOG = /** @type {const} */ ({ reveal: "Reveal", hide: "Hide", forget: "Forget" });

/** @typedef {keyof typeof HINTS} Tool @typedef {import("./viewport.js").Drag} Drag */

/** @param {Square} at */
export const ping = (at) => say("ping", { at });

export const mayPing = () => isGM() || view.seat?.role === "player";

export class Tools {
  element = h("div.map-tools");
  /** What is being dragged over, to lie on the map; and the ruler's reading, to lie over that. */
  layer = svg("g.dragged");
  reading = h("div.reading", { role: "status", hidden: true });
  /** @type {Tool | null} */
  held = null;
  /** @type {Set<string>} */
  #selected = new Set();
  #draw = region(this.element);
  #isFogOpen = false;
  #measures = 0; // only the latest one's reply counts

  /** @param {object} owner @param {() => void} owner.changed
   * @param {(on: boolean) => unknown} owner.share shows the GM's view on the television, or stops
   * @param {(at: number[]) => unknown} owner.rule opens the menu for those selected */
  constructor(owner) {
    this.owner = owner;
  }

  get selected() {
    return isGM() ? [...this.#selected].filter((name) => creatureNamed(name)?.present) : [];
  }

  /** @param {string | undefined} name */
  toggle(name) {
    if (name && !this.#selected.delete(name)) this.#selected.add(name);
    this.owner.changed();
  }

  /** Put down the tool, or else let go of those selected. */
  drop() {
    if (!this.held) this.#selected.clear();
    this.#take(null);
  }

  /** @param {Square} square */
  tap(square) {
    if (this.held === "select") return this.toggle(standingAt(view.creatures, square)?.name);
    return this.grab(square)?.drop(square);
  }

  /** What a drag does with a tool in hand. @param {Square} from @returns {Drag | undefined} */
  grab(from, held = this.held) {
    if (!held) return undefined;
    const cancel = () => this.#clear();
    if (held === "ruler") {
      const over = (/** @type {Square} */ to) => this.#measure(from, to);
      return { over, drop: this.held === held ? over : cancel, cancel };
    }
    if (held === "ping") return { over() {}, drop: (to) => ping(to).then(() => this.#take(null)) };
    /** @param {Square} to */
    const over = (to) => {
      const area = rectangle(from, to);
      put(
        this.layer,
        svg("path.tint", { d: filling(area) }),
        svg("path.edge", { d: outlining(area) }),
      );
    };
    if (held !== "select")
      return {
        over,
        cancel,
        drop: (to) => play(held, { squares: [`${from}:${to}`] }).finally(cancel),
      };
    /** @param {Square} to */
    const drop = (to) => {
      for (const square of rectangle(from, to))
        this.#selected.add(standingAt(view.creatures, square)?.name ?? "");
      this.#take(null);
    };
    return { over, cancel, drop };
  }

  /** The server counts it, in the ruleset's unit. @param {Square} start @param {Square} end */
  async #measure(start, end) {
    const [from, to] = [middleOf(start), middleOf(end)];
    const d = `M${from}L${to}`;
    const ends = [from, to].map(([cx, cy]) => svg("circle.end", { cx, cy, r: 0.11 }));
    put(this.layer, svg("path.way-edge", { d }), svg("path.tape", { d }), ends);
    placed(this.reading, to).classList.toggle("below", to[1] < 1);
    this.#measures += 1;
    const mine = this.#measures;
    const { text } = await say("measure", { start, end }).catch(() => ({ text: "" }));
    if (mine === this.#measures) Object.assign(this.reading, { textContent: text, hidden: !text });
  }

  #clear() {
    this.#measures += 1;
    this.reading.hidden = true;
    put(this.layer);
  }

  /** @param {Tool | null} held */
  #take(held) {
    this.held = held;
    this.#clear();
    this.owner.changed();
  }

  draw() {
    const isOfTheFog = this.held && Object.hasOwn(OF_THE_FOG, this.held);
    if (isOfTheFog && !(view.fog && isGM())) this.held = null;
    const shown = [view.seat, view.fog, view.peek, view.gaze].map(Boolean);
    const { selected, held } = this;
    this.#draw([shown, view.seat?.role, this.#isFogOpen, held, selected.length], () => [
      held && h("small.map-bar.hint", {}, HINTS[held]),
      isGM() && this.#isFogOpen && this.#fogBar(),
      selected.length > 0 && this.#selectionBar(selected.length),
      h(
        "div.map-bar",
        { role: "group", "aria-label": "The map's tools" },
        this.#button("ruler", "Ruler"),
        mayPing() && this.#button("ping", "Ping"),
        isGM() && this.#gmButtons(),
      ),
    ]);
  }

  /** @param {Tool} name @param {string} label */
  #button(name, label) {
    const take = () => this.#take(this.held === name ? null : name);
    const state = { "aria-pressed": `${this.held === name}` };
    return Object.hasOwn(OF_THE_FOG, name)
      ? button(label, take, state)
      : tool(name, label, take, state);
  }

  #gmButtons() {
    const openFog = () => {
      this.#isFogOpen = !this.#isFogOpen;
      this.#take(null);
    };
    const fog = view.fog ? "Fog" : "Fog is off";
    return [
      this.#button("select", "Select tokens"),
      tool("gi:fog", fog, openFog, { "data-key": "fog", "aria-expanded": `${this.#isFogOpen}` }),
      tool("television", "Show my view on the television", () => this.owner.share(!view.gaze), {
        "aria-pressed": `${Boolean(view.gaze)}`,
      }),
      view.peek && !this.#isFogOpen && h("small", {}, "Players' view"),
    ];
  }

  #fogBar() {
    return h(
      "div.map-bar",
      {},
      tick("On", Boolean(view.fog), (on) => play("fog", { on })),
      tick("Players' view", Boolean(view.peek), (on) => say("peek", { on })),
      view.fog &&
        Object.entries(OF_THE_FOG).map(([name, label]) =>
          this.#button(/** @type {Tool} */ (name), label),
        ),
    );
  }

  /** @param {number} count */
  #selectionBar(count) {
    const rule = () => {
      const { x, y } = this.element.getBoundingClientRect();
      return this.owner.rule([x, y]);
    };
    const clear = () => {
      this.#selected.clear();
      this.#take(null);
    };
    return h(
      "div.map-bar",
      {},
      button(`Rule on ${counted(count, "token")}`, rule, { class: "primary", "data-key": "rule" }),
      tool("close", "Select none", clear),
    );
  }
}
