/** The cards of a creature or a ruleset. Each opens into an editor. */

import { cardEditor, VERDICTS } from "../card-editor.js";
import { button, toast } from "../controls.js";
import { h, put } from "../dom.js";

/** @typedef {{text: string, name?: string, automation?: keyof typeof VERDICTS}} Box */

/** A fault in its nth card is blamed on the field "cards.n". @param {Box[]} first @param {() => string} owner */
export function deck(first, owner = () => "") {
  const list = h("div.stack.deck");
  /** @type {Map<Element, Box>} */
  const boxes = new Map();

  const shown = () => [...list.children].map((row) => /** @type {Box} */ (boxes.get(row)));

  /** The form round it hears of this as it does of typing. */
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  function texts() {
    for (const [number, row] of [...list.children].entries())
      row.querySelector("textarea")?.setAttribute("name", `cards.${number}`);
    return shown().map(({ text }) => text);
  }

  /** @param {Box} given @param {boolean} open */
  function place(given, open) {
    const box = { ...given };
    const title = h("summary", {}, heading([box]));
    const row = h("details.panel", { open }, title);
    const editor = () =>
      cardEditor({
        value: box.text,
        owner,
        beside: () => shown().flatMap((other) => (other === box ? [] : other.text)),
        onchange: (text) => Object.assign(box, { text }),
        onread(cards) {
          Object.assign(box, { name: cards[0]?.name, automation: cards[0]?.automation });
          put(title, heading(cards));
        },
      });
    const fill = () =>
      row.childElementCount === 1 &&
      row.append(editor(), button("Remove this card", remove, { class: "quiet" }));
    function remove() {
      const next = row.nextSibling;
      function undo() {
        list.insertBefore(row, next?.isConnected ? next : null);
        changed();
      }
      row.remove();
      changed();
      if (box.text.trim()) toast(["The card is removed.", button("Undo", undo)]);
    }
    row.addEventListener("toggle", fill);
    boxes.set(row, box);
    list.append(row);
    if (open) fill();
    return row;
  }

  /** @param {Box} box */
  const add = (box) => place(box, true).querySelector("textarea")?.focus();

  for (const box of first) place(box, !box.name);
  const more = button("Add a card", () => add({ text: "" }));
  return { element: h("div.stack", {}, list, h("div.row", {}, more)), texts, add, boxes: shown };
}

/** @param {Omit<Box, "text">[]} cards */
function heading(cards) {
  const named = cards.filter(({ name }) => name);
  if (named.length === 0) return "A new card";
  return named.map(({ name, automation }) => [
    h("b", {}, name),
    automation &&
      h("span", { class: automation === "full" ? "understood" : "warning" }, VERDICTS[automation]),
  ]);
}
