/** A search of the library and the starter creatures. */

import { api, query } from "./api.js";
import { attempt, button, field, input } from "./controls.js";
import { h, put } from "./dom.js";

/**
 * @param {(name: string) => unknown} pick
 * @param {(name: string) => import("./dom.js").Attributes} attributes of each one found
 */
export function creatureSearch(pick, attributes = () => ({})) {
  const results = h("div.found");
  const box = input("search", { type: "search", placeholder: "A name, a role, or level 3" });
  async function search() {
    const words = box.value;
    /** @type {{count: number, found: {name: string, level: number, about: string}[]}} */
    const { count, found } = await api("GET", `creatures${query({ words })}`);
    if (words !== box.value) return;
    const rows = found.map(({ name, level, about }) => {
      const label = h("span", {}, h("b", {}, name), h("small", {}, `Level ${level} ${about}`));
      return button(label, () => pick(name), {
        class: "option",
        repeats: true,
        ...attributes(name),
      });
    });
    const more =
      count > found.length ? `${count - found.length} more. Type to narrow them down.` : "";
    put(results, rows, h("small.hint", {}, count ? more : "Nothing fits."));
  }
  box.addEventListener("input", () => attempt(search));
  box.addEventListener("refresh", () => attempt(search));
  attempt(search);
  return h("div.stack.search", {}, field("Find a creature", box), results);
}
