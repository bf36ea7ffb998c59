/** The map's frame: it turns fingers, the mouse and keys into pans, zooms, taps and drags. */

import { attempt, button } from "../controls.js";
import { h, svg } from "../dom.js";
import { icon } from "../ui/icons.js";
import { Camera } from "./camera.js";
import { middleOf, placeOf, squareAt } from "./squares.js";

const TAPPABLE = 26; // pixels to a square
const CLOSE_UP = 34;
const ROOMY = 96;
const ROWS_ON_A_STAGE = [13, 6]; // the most and the fewest, to be read across a room
const TOOLBAR = 40; // pixels
const SLOP = 8; // pixels that a tap may wander
const DOUBLE = 500; // milliseconds between the halves of a double click
const LONG_PRESS = 500;
const ZOOM = 1.3;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The page's latest press, and whether it came on the heels of another at the same spot. */
let press = { at: [0, 0], time: Number.NEGATIVE_INFINITY, isDouble: false };
addEventListener(
  "pointerdown",
  ({ clientX, clientY, timeStamp: time }) => {
    const at = [clientX, clientY];
    press = { at, time, isDouble: time - press.time < DOUBLE && apart(at, press.at) <= 2 * SLOP };
  },
  { capture: true },
);

/**
 * @typedef {object} Hands
 * @property {(square: Square, isDouble: boolean, event: MouseEvent | KeyboardEvent) => unknown} tap
 * @property {(square: Square) => string} describe for the keyboard's cursor
 * @property {(from: Square, event: PointerEvent) => Drag | undefined} grab with none, dragging pans
 * @property {(from: Square, key: string) => Drag | (() => unknown) | undefined} [key] a key may do
 *   something, or begin a drag that the arrows make and Enter ends
 * @property {(square: Square, at: number[]) => unknown} [menu] `at` is in the window's pixels
 * @property {(square: Square | undefined) => void} [hover]
 * @property {() => void} [settled] the map has come to rest
 *
 * @typedef {{over: (square: Square) => void, drop: (square: Square) => unknown, cancel?: () => void}} Drag
 */

/** Some layers, in which a square is one unit. @param {Element[]} layers */
export const sheet = (...layers) => svg("svg.map", { "aria-hidden": "true" }, layers);

/** @param {string} name @param {string} label @param {() => unknown} act @param {object} more */
export const tool = (name, label, act, more = {}) =>
  button(icon(name), act, {
    class: "quiet",
    repeats: true,
    title: label,
    "aria-label": label,
    "data-key": label,
    ...more,
  });

export class Viewport {
  #cursor = [0, 0];
  #untouched = true; // so it is fitted again when the window changes
  #isStage = false;
  /** @type {Map<number, number[]>} */
  #pointers = new Map();
  /** @type {{from: number[], moved: boolean, drag?: Drag, last?: Square} | null} */
  #gesture = null;
  /** @type {Drag | undefined} */
  #keyed;
  #holding = 0;

  /** @param {Hands} hands @param {Element[]} sheets each is stretched over the whole map */
  constructor(hands, sheets) {
    this.hands = hands;
    this.ring = svg("rect.cursor", { width: 1, height: 1, rx: 0.1 });
    this.spoken = h("p.spoken", { "aria-live": "polite" });
    this.world = h("div.world", {}, sheets);
    sheets.findLast((one) => one.matches("svg"))?.append(this.ring);
    this.camera = new Camera(this.world, () => hands.settled?.());
    const label = "The map. Arrow keys choose a square, and Enter taps it.";
    this.surface = h(
      "div.surface",
      { tabindex: 0, role: "application", "aria-label": label },
      this.world,
    );
    this.element = h(
      "div.viewport",
      {},
      this.surface,
      this.spoken,
      h(
        "div.map-bar.zoom",
        {},
        tool("plus", "Zoom in", () => this.#zoom(ZOOM)),
        tool("minus", "Zoom out", () => this.#zoom(1 / ZOOM)),
        tool("fit", "Show the whole map", () => this.#showAll()),
      ),
    );
    this.#listen();
    new ResizeObserver(([{ contentRect }]) => {
      this.camera.room = [contentRect.width, contentRect.height];
      this.#reframe();
    }).observe(this.element);
  }

  #listen() {
    const { surface } = this;
    surface.addEventListener("pointerdown", (event) => this.#press(event));
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", (event) => this.#release(event));
    surface.addEventListener("pointercancel", (event) => {
      clearTimeout(this.#holding);
      this.#pointers.delete(event.pointerId);
      this.#gesture?.drag?.cancel?.();
    });
    surface.addEventListener("pointerleave", () => this.hands.hover?.(undefined));
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener("keydown", (event) => this.#key(event));
    surface.addEventListener("blur", () => this.#letGo());
    surface.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.#zoom(Math.exp(-event.deltaY / 400), this.#place(event));
      },
      { passive: false },
    );
  }

  /** @param {number} width @param {number} height
   * @param {{corner?: number[], isNew?: boolean, isStage?: boolean}} how `isNew` is for another map: one that has only been explored keeps its zoom.
   *   A stage is watched from across a room. */
  resize(width, height, { corner = [0, 0], isNew = true, isStage = false } = {}) {
    const { camera } = this;
    if (String([camera.size, camera.corner]) === String([width, height, corner])) return;
    Object.assign(camera, { size: [width, height], corner, foot: isStage ? 0 : TOOLBAR });
    for (const one of this.world.querySelectorAll(":scope > svg"))
      one.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#isStage = isStage;
    this.element.classList.toggle("afar", isStage);
    this.#untouched ||= isNew;
    this.#reframe();
  }

  #reframe() {
    const { camera } = this;
    if (this.#untouched)
      camera.jump(
        this.#cursor.map((at) => at + 0.5),
        this.#usualScale(),
      );
    else camera.jump();
    camera.sharpen();
  }

  /** The whole map, unless its squares would be too small or needlessly large. */
  #usualScale() {
    const whole = this.camera.scaleFor();
    if (!this.#isStage) return whole < TAPPABLE ? CLOSE_UP : Math.min(whole, ROOMY);
    const [least, most] = ROWS_ON_A_STAGE.map((rows) => this.camera.room[1] / rows);
    return Math.min(Math.max(whole, least), most);
  }

  #showAll() {
    this.#untouched = false;
    this.camera.glide(this.camera.middle, this.camera.scaleFor());
  }

  /** Put the cursor on a square, and pan if that is near the edge or beyond. @param {Square} square */
  show(square) {
    this.#point(square);
    const middle = middleOf(square);
    if (!this.camera.shows(middle, this.#isStage ? 3 : 1.5))
      this.camera.glide(middle, this.#untouched ? this.#usualScale() : this.camera.scale);
  }

  /** Show these squares as large as will fit; with none, as much as is usual.
   * @param {import("./camera.js").Box | null} box */
  frame(box) {
    const { camera } = this;
    this.#untouched = !box;
    if (box) camera.glide([box.x, box.y], camera.scaleFor([box.width, box.height]));
    else
      camera.glide(
        this.#cursor.map((at) => at + 0.5),
        this.#usualScale(),
      );
  }

  /** The square under a pointer, if it is on the map. @param {MouseEvent} event */
  squareUnder(event) {
    const [[x, y], [width, height]] = [this.#place(event).map(Math.floor), this.camera.size];
    return x >= 0 && y >= 0 && x < width && y < height ? squareAt(x, y) : undefined;
  }

  /** @param {Square} square */
  #point(square) {
    this.#cursor = placeOf(square);
    this.ring.setAttribute("transform", `translate(${this.#cursor})`);
  }

  /** The nearest square that is on the map. @param {number[]} place */
  #nearest(place) {
    const [x, y] = place.map((at, axis) =>
      Math.min(Math.max(Math.floor(at), 0), this.camera.size[axis] - 1),
    );
    return squareAt(x, y);
  }

  /** @param {MouseEvent} event */
  #place(event) {
    const box = this.element.getBoundingClientRect();
    return this.camera.placeAt([event.clientX - box.x, event.clientY - box.y]);
  }

  /** @param {number} factor @param {number[]} [about] */
  #zoom(factor, about) {
    this.#untouched = false;
    this.camera.zoom(factor, about);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.surface.setPointerCapture(event.pointerId);
    const from = [event.clientX, event.clientY];
    this.#pointers.set(event.pointerId, from);
    const [square, isOnly] = [this.squareUnder(event), this.#pointers.size === 1];
    clearTimeout(this.#holding);
    this.#letGo();
    if (!isOnly) this.#gesture?.drag?.cancel?.();
    const drag =
      isOnly && event.button === 0 && square ? this.hands.grab(square, event) : undefined;
    this.#gesture = { from, moved: !isOnly, drag };
    const { menu } = this.hands;
    if (!(menu && isOnly && square && !drag && event.pointerType === "touch")) return;
    this.#holding = setTimeout(() => {
      this.#gesture = null;
      attempt(() => menu(square, from));
    }, LONG_PRESS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [was, gesture] = [this.#pointers.get(event.pointerId), this.#gesture];
    if (!was) return this.hands.hover?.(this.squareUnder(event));
    const now = [event.clientX, event.clientY];
    if (!gesture || !(gesture.moved || apart(now, gesture.from) > SLOP)) return undefined;
    gesture.moved = true;
    clearTimeout(this.#holding);
    this.hands.hover?.(undefined);
    this.#pointers.set(event.pointerId, now);
    if (gesture.drag) {
      const square = this.#nearest(this.#place(event));
      if (square !== gesture.last) gesture.drag.over(square);
      gesture.last = square;
      return undefined;
    }
    const { camera } = this;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const share = camera.scale * this.#pointers.size;
    camera.middle = camera.middle.map((at, axis) => at - (now[axis] - was[axis]) / share);
    return this.#zoom(other ? apart(now, other) / (apart(was, other) || 1) : 1);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const gesture = this.#gesture;
    const square = gesture?.last ?? this.squareUnder(event);
    clearTimeout(this.#holding);
    if (!this.#pointers.delete(event.pointerId) || !gesture || !square) return;
    if (gesture.moved) attempt(() => gesture.drag?.drop(square));
    else if (event.button === 2) attempt(() => this.hands.menu?.(square, gesture.from));
    else if (event.button === 0) {
      this.#point(square);
      attempt(() => this.hands.tap(square, press.isDouble, event));
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === " " ? "Enter" : event.key;
    const step = Object.hasOwn(ARROWS, key) ? ARROWS[key] : [0, 0];
    const square = this.#nearest(this.#cursor.map((at, axis) => at + step[axis]));
    const act = step.some(Boolean) ? () => this.#step(square) : this.#meaning(key, square, event);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(act);
  }

  /** @param {Square} square */
  #step(square) {
    this.show(square);
    this.spoken.textContent = this.hands.describe(square);
    if (this.#keyed) this.#keyed.over(square);
    else this.hands.hover?.(square);
  }

  /** @param {string} key @param {Square} square @param {KeyboardEvent} event */
  #meaning(key, square, event) {
    const [drag, { hands }] = [this.#keyed, this];
    if (drag && key === "Escape") return () => this.#letGo();
    if (drag && key === "Enter")
      return () => {
        this.#keyed = undefined;
        return drag.drop(square);
      };
    if (["+", "=", "-"].includes(key)) return () => this.#zoom(key === "-" ? 1 / ZOOM : ZOOM);
    if (key === "0") return () => this.#showAll();
    if (key === "ContextMenu" || (key === "F10" && event.shiftKey) || key === ".") {
      const box = this.element.getBoundingClientRect();
      const [x, y] = this.camera.pixelsAt(middleOf(square));
      return () => hands.menu?.(square, [box.x + x, box.y + y]);
    }
    const own = drag ? undefined : hands.key?.(square, key);
    if (typeof own === "object")
      return () => {
        this.#keyed = own;
        own.over(square);
      };
    return own ?? (key === "Enter" && (() => hands.tap(square, event.repeat, event)));
  }

  /** Give up a drag that the keys were making. */
  #letGo() {
    this.#keyed?.cancel?.();
    this.#keyed = undefined;
    this.hands.hover?.(undefined);
  }
}

/** @param {number[]} one @param {number[]} other */
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
