/** A text area for cards, with what the engine makes of them as they are typed. */

import { api } from "./api.js";
import { cardTitle } from "./cards.js";
import { Refusal } from "./controls.js";
import { h, put } from "./dom.js";

const PAUSE_MILLISECONDS = 200;
const EXAMPLE = `Tail Sweep
Action: Standard ♦ Recharge: 5-6
Range: Close burst 1 ♦ Target: Each enemy in the burst
Attack: +7 vs. Reflex
Hit: 2d6 + 4 damage, and the target is knocked prone.`;
export const VERDICTS = {
  full: "✓ Fully automated",
  partial: "◐ Partly automated",
  manual: "✎ The GM runs it",
};

/** @typedef {Printed & {automation: keyof typeof VERDICTS, reads_as: string, notes: string[]}} Reading */

/**
 * A "shown" event at its text area has the text read again.
 * @param {object} given
 * @param {string} given.value
 * @param {(text: string) => unknown} [given.onchange]
 * @param {string | (() => string)} [given.owner] the creature that the cards speak of
 * @param {string} [given.name] of the field, in a form
 * @param {string} [given.placeholder]
 * @param {() => string[]} [given.beside] the text of the owner's other cards
 * @param {() => string | undefined} [given.thing] the owner's kind, if it is a thing on the map
 * @param {(cards: Reading[]) => unknown} [given.onread]
 */
export function cardEditor({ value, onchange, beside, thing, onread, ...given }) {
  const { owner = "", name = "cards", placeholder = EXAMPLE } = given;
  const attributes = {
    name,
    value,
    placeholder,
    rows: 8,
    spellcheck: "false",
    "aria-label": "Card text",
  };
  const area = /** @type {HTMLTextAreaElement} */ (h("textarea", attributes));
  const readings = h("div.stack.readings", { "aria-live": "polite" });
  let timer = 0;

  async function read() {
    const text = area.value;
    const typed = {
      text,
      owner: typeof owner === "string" ? owner : owner(),
      beside: beside?.(),
      thing: thing?.(),
    };
    /** @type {{cards: Reading[], faults: string[]}} */
    const { cards, faults } = await api("POST", "cards/reading", typed).catch((fault) => {
      if (fault instanceof Refusal) return { cards: [], faults: [fault.message] };
      throw fault;
    });
    if (text !== area.value) return;
    onread?.(cards);
    const hint = !text.trim() && h("p.hint", {}, "What the engine understands appears here.");
    put(
      readings,
      hint,
      faults.map((fault) => h("p.warning", {}, fault)),
      cards.map(readingOf),
    );
  }

  area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MILLISECONDS);
    onchange?.(area.value);
  });
  area.addEventListener("shown", read);
  read();
  return h("div.card-editor", {}, area, readings);
}

/** @param {Reading} card */
function readingOf(card) {
  return h(
    "div.card",
    { class: card.usage },
    cardTitle(card),
    h(
      "span.card-text",
      {},
      h(
        "b",
        { class: card.automation === "full" ? "understood" : "warning" },
        VERDICTS[card.automation],
      ),
      card.automation !== "manual" && h("span", {}, card.reads_as),
      card.manual.map((passage) =>
        h("span", {}, h("b", {}, "For the GM: "), h("mark", {}, passage)),
      ),
      card.notes.map((note) => h("i", {}, note)),
    ),
  );
}
