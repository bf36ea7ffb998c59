/** A teaching fight's lessons: one at a time, each until it is dismissed. */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { view } from "../table.js";

const key = () => `lessons of fight ${view.fight?.id}`;

/** @returns {string[]} */
const learnt = () => JSON.parse(sessionStorage.getItem(key()) ?? "[]");

export function lessonDue() {
  const seen = learnt();
  return view.seat?.role === "screen"
    ? undefined
    : view.lessons.find((text) => !seen.includes(text));
}

/** @param {string} text @param {() => void} redraw */
export function lesson(text, redraw) {
  function dismiss() {
    sessionStorage.setItem(key(), JSON.stringify([...learnt(), text]));
    redraw();
  }
  return h(
    "div.lesson",
    { role: "note" },
    h("p", {}, text),
    button("Got it", dismiss, { repeats: true }),
  );
}
