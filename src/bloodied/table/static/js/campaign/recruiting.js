/** Adding heroes: by importing them, from the library, or from the starter set. */

import { button, dialog, Refusal, toast } from "../controls.js";
import { h } from "../dom.js";
import { creatureSearch } from "../search.js";
import { importer } from "../start/importing.js";

/** @param {Change} change @param {(text: string) => unknown} onEncounter @param {AbortSignal} left */
export function recruiting(change, onEncounter, left) {
  /** Loose cards go through here too, since they may have given a hero its text.
   * @param {import("../start/importing.js").Entry[]} entries */
  function onImport(entries) {
    const heroes = entries.filter(({ kind }) => kind === "creature").map(({ name }) => name);
    return change("enlist", { heroes, imported: true }).catch((fault) => {
      if (!(fault instanceof Refusal)) throw fault;
      toast(`It is in the library, but not in the party. ${fault.message}`, "fault");
    });
  }
  const pick = () => pickSheet("Add a hero", (name) => change("enlist", { heroes: [name] }));
  return h(
    "section.tile.recruiting",
    { "aria-label": "Add heroes" },
    h(
      "header.row",
      {},
      h("h3", {}, "Add heroes"),
      h(
        "div.row",
        {},
        button("From the library", pick),
        [1, 5].map((starters) =>
          button(`Starter party, level ${starters}`, () => change("enlist", { starters })),
        ),
      ),
    ),
    h(
      "small.hint",
      {},
      "Or paste or drop a character. After a level, bring it again: it keeps its place and its XP.",
    ),
    importer(onEncounter, left, onImport, { isBrief: true }),
  );
}

/** @param {string} title @param {(name: string) => Promise<Campaign>} take */
export function pickSheet(title, take) {
  dialog(title, (close) => {
    const search = creatureSearch(async (name) => {
      const { news } = await take(name);
      close();
      if (!news?.length) toast(`The party has that sheet of ${name} already.`);
    });
    const box = /** @type {HTMLInputElement} */ (search.querySelector("input"));
    box.value = "hero ";
    box.dispatchEvent(new Event("input"));
    return search;
  });
}
