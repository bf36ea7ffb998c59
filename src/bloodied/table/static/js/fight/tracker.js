/** With no map, a box beside each creature takes damage, healing or a condition from the keyboard. */

import { attempt } from "../controls.js";
import { creatureNamed, news, play } from "../table.js";
import { Button, useEvent } from "../ui/controls.js";
import { html, useRef, useState } from "../ui/preact.js";
import { listed } from "../words.js";
import { endTurn } from "./choosing.js";
import { isGone } from "./creatures.js";
import { ruleOn } from "./rulings.js";

let typedAhead = Promise.resolve();

/** What is typed ahead waits for what came before it, or else it would be stale. @param {() => any} act */
function inTurn(act) {
  typedAhead = typedAhead.then(act, act);
  return typedAhead;
}

/** The creatures that are ticked, to whom the next entry goes together. */
export function useTargets() {
  const [ticked, set] = useState(/** @type {string[]} */ ([]));
  return { names: ticked.filter(creatureNamed), set };
}

/** @typedef {ReturnType<typeof useTargets>} Targets */

/** @param {{targets: Targets}} props */
export function TrackerHelp({ targets: { names } }) {
  return html`<p class="hint">
    ${
      names.length
        ? `The next entry also goes to ${listed(names)}.`
        : "Type 7, 5 fire, 2d6-1, +7 or dazed. Arrows move, and Shift with them ticks several."
    }
  </p>`;
}

/** @param {{name: string, targets: Targets}} props */
export function TrackerBox({ name, targets }) {
  const who = [...new Set([...targets.names, name])];
  const isTicked = targets.names.includes(name);

  // A creature that dies is folded away, and hands the keyboard to its neighbour.
  const own = useRef(/** @type {any} */ (null));
  const beside = (/** @type {number} */ step) => {
    const boxes = [...own.current.closest("ol").querySelectorAll("[name=entry]")];
    return boxes[boxes.indexOf(own.current) + step];
  };
  useEvent(news, "view", () => {
    const now = creatureNamed(name);
    if (own.current === document.activeElement && (!now || isGone(now)))
      (beside(1) ?? beside(-1))?.focus();
  });

  /** The box is emptied at once, so that the next entry can be typed. @param {any} event */
  function onSubmit(event) {
    event.preventDefault();
    const box = event.target.elements.entry;
    const text = box.value.trim();
    if (!text) return;
    box.value = "";
    targets.set([]);
    attempt(() =>
      inTurn(() => play("track", { who, text })).catch((fault) => {
        box.value ||= text;
        if (targets.names.length > 0) targets.set(targets.names);
        throw fault;
      }),
    );
  }

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  function onKeyDown(event) {
    const { key, target, shiftKey } = event;
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (step) {
      if (shiftKey) targets.set(who);
      beside(step)?.focus();
    } else if (key === "Escape") targets.set([]);
    else if (key === "e" && !(target.value || event.ctrlKey || event.metaKey || event.repeat))
      attempt(() => inTurn(endTurn));
    else return;
    event.preventDefault();
  }

  const toggle = () => targets.set(isTicked ? who.filter((other) => other !== name) : who);
  return html`<form class="tracker" onSubmit=${onSubmit}>
    <input type="checkbox" checked=${isTicked} onChange=${toggle} aria-label=${`Include ${name}`} />
    <input name="entry" ref=${own} autocomplete="off" autocapitalize="off" enterkeyhint="done" onKeyDown=${onKeyDown}
      aria-label=${`Damage to ${name}, or + to heal, or a condition`} />
    <${Button} class="quiet" icon="more" label=${`Rule on ${name}`} act=${() => ruleOn(who)} />
  </form>`;
}
