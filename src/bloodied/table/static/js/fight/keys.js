/** The fight's keys. None works while a dialog is open, and only Esc while something is typed. */

import { attempt } from "../controls.js";
import { play } from "../table.js";
import { choose, endTurn } from "./choosing.js";

/** The question's answers, which css/fight/hand.css numbers. */
const ANSWERS = ".prompt :is(button.option, .confirm > button)";

/** @param {KeyboardEvent} event @param {() => void} toTheMap */
export function onKey(event, toTheMap) {
  const isTyping = /** @type {Element} */ (event.target).closest(
    "input:not([type=checkbox]), select, textarea",
  );
  const key = `${event.ctrlKey || event.metaKey ? "ctrl-" : ""}${event.key.toLowerCase()}`;
  const isBusy = document.querySelector("dialog[open]") || (isTyping && key !== "escape");
  /** @type {Record<string, () => unknown>} */
  const keys = {
    escape: () => choose(null),
    e: endTurn,
    m: toTheMap,
    "ctrl-z": () => play(event.shiftKey ? "redo" : "undo"),
    "ctrl-y": () => play("redo"),
  };
  const answers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(ANSWERS)]);
  for (const [place, answer] of answers.filter((one) => one.checkVisibility()).entries())
    keys[place + 1] = () => answer.click();
  if (isBusy || event.repeat || event.altKey || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  attempt(keys[key]);
}
