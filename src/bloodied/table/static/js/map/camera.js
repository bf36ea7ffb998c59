/** Which part of the map is in view.
 *
 * The whole map is one layer, which the browser slides without drawing it again. It is stretched
 * while it is zoomed, and drawn sharp once that stops.
 */

import { isStill } from "./motion.js";

const MARGIN = 0.6; // squares around the map, for its letters and numbers
const SMALLEST = 5; // pixels to a square
const LARGEST = 200;
const LEGIBLE = 40; // below this, tokens show only their initials
const SETTLE = 120; // milliseconds
const GLIDE = 380;

/** @typedef {{x: number, y: number, width: number, height: number}} Box about its middle, in squares */

export class Camera {
  size = [1, 1];
  /** There is nothing to see above it, or to its left. */
  corner = [0, 0];
  /** The frame's width and height, in pixels. */
  room = [0, 0];
  /** Pixels at the frame's foot that the map can be moved clear of. */
  foot = 0;
  middle = [0, 0];
  scale = 40;
  #drawnAt = 0;
  #settling = 0;
  #gliding = 0;

  /** @param {HTMLElement} world @param {() => void} settled */
  constructor(world, settled) {
    this.world = world;
    this.settled = settled;
  }

  /** What is in view, less any emptiness around the map. @returns {Box} */
  get box() {
    const [x, y] = this.middle;
    const [width, height] = this.#spans(this.scale).map((span, axis) =>
      Math.min(span, this.size[axis] + 2 * MARGIN),
    );
    return { x, y, width, height };
  }

  /** The scale at which so many squares fill the frame; by default, all that there is to see. */
  scaleFor(spans = this.#extent().map((span) => span + 2 * MARGIN)) {
    return Math.min(...this.#spans(1).map((pixels, axis) => pixels / spans[axis]));
  }

  /** From pixels in the frame to a place on the map. @param {number[]} pixels */
  placeAt(pixels) {
    const halves = this.#spans(2);
    return pixels.map((at, axis) => this.middle[axis] + (at - halves[axis]) / this.scale);
  }

  /** @param {number[]} place */
  pixelsAt(place) {
    const halves = this.#spans(2);
    return place.map((at, axis) => halves[axis] + (at - this.middle[axis]) * this.scale);
  }

  /** @param {number[]} place @param {number} margin in squares */
  shows(place, margin) {
    const halves = this.#spans(2 * this.scale).map((half) => Math.max(half - margin, 0));
    return place.every((at, axis) => Math.abs(at - this.middle[axis]) <= halves[axis]);
  }

  /** @param {number} factor @param {number[]} about the place that stays still */
  zoom(factor, about = this.middle) {
    const scale = limited(this.scale * factor);
    const middle = about.map((at, axis) => at + ((this.middle[axis] - at) * this.scale) / scale);
    this.jump(middle, scale);
  }

  jump(middle = this.middle, scale = this.scale) {
    cancelAnimationFrame(this.#gliding);
    this.#put(middle, limited(scale));
  }

  /** @param {number[]} middle */
  glide(middle, scale = this.scale) {
    if (isStill() || !this.#drawnAt) return this.jump(middle, scale);
    cancelAnimationFrame(this.#gliding);
    const [from, began] = [[...this.middle, this.scale], performance.now()];
    const to = [...this.#held(middle, limited(scale)), limited(scale)];
    const step = () => {
      const share = 1 - Math.max(1 - (performance.now() - began) / GLIDE, 0) ** 3;
      const [x, y, size] = from.map((at, part) => at + (to[part] - at) * share);
      this.#put([x, y], size);
      if (share < 1) this.#gliding = requestAnimationFrame(step);
    };
    return step();
  }

  #extent() {
    return this.size.map((size, axis) => size - this.corner[axis]);
  }

  /** @param {number} scale */
  #spans(scale) {
    return [this.room[0] / scale, (this.room[1] - this.foot) / scale];
  }

  /** The nearest middle that leaves no needless emptiness in view.
   * @param {number[]} middle @param {number} scale */
  #held(middle, scale) {
    return middle.map((at, axis) => {
      const half = this.#extent()[axis] / 2;
      const slack = Math.max(half + MARGIN - this.#spans(scale)[axis] / 2, 0);
      const centre = this.size[axis] - half;
      return Math.min(Math.max(at, centre - slack), centre + slack);
    });
  }

  /** @param {number[]} middle @param {number} scale */
  #put(middle, scale) {
    if (!this.room.every(Boolean)) return;
    [this.middle, this.scale] = [this.#held(middle, scale), scale];
    const stretch = scale / this.#drawnAt;
    if (stretch < 0.6 || stretch > 2) this.sharpen();
    else this.#slide();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.sharpen();
      this.settled();
    }, SETTLE);
  }

  /** Draw the map at the size at which it is shown. */
  sharpen() {
    const { style, classList } = this.world;
    this.#drawnAt = this.scale;
    [style.width, style.height] = this.size.map((squares) => `${squares * this.scale}px`);
    style.setProperty("--square", `${this.scale}px`);
    classList.toggle("far", this.scale < LEGIBLE);
    this.#slide();
  }

  #slide() {
    const [x, y] = this.pixelsAt([0, 0]).map(Math.round);
    this.world.style.transform = `translate(${x}px, ${y}px) scale(${this.scale / this.#drawnAt})`;
  }
}

/** @param {number} scale */
const limited = (scale) => Math.min(Math.max(scale, SMALLEST), LARGEST);
