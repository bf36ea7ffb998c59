/** The library's page: finding a creature to edit, making one, and importing. */

import { goTo } from "../address.js";
import { api, request } from "../api.js";
import { attempt, button, download } from "../controls.js";
import { h, put } from "../dom.js";
import { creatureSearch } from "../search.js";
import { framed } from "../start/frame.js";
import { importer } from "../start/importing.js";
import { creatureEditor, editCreature } from "./creature.js";

/** @param {string[]} address @param {AbortSignal} left */
export function libraryPage([action, name = ""], left) {
  if (action === "edit") return framed("library", creatureEditor(name, ""));
  if (action === "new") return framed("library", creatureEditor("", name));
  const search = creatureSearch(editCreature);
  /** @param {{name: string}[]} entries */
  const showFirst = (entries) =>
    search
      .querySelector("input")
      ?.dispatchEvent(
        new CustomEvent("refresh", { detail: entries.slice(0, 30).map((x) => x.name) }),
      );
  /** @param {string} text */
  const play = (text) => api("POST", "fights", { text }).then(() => goTo("fight"));
  return framed(
    "library",
    h(
      "section.creatures",
      {},
      h(
        "header.row",
        {},
        h("h2", {}, "Creatures"),
        h(
          "div.row",
          {},
          button("New hero", () => goTo("library/new/hero")),
          button("New monster", () => goTo("library/new/monster")),
        ),
      ),
      search,
    ),
    h("section", {}, h("h2", {}, "Import"), importer(play, left, showFirst)),
    rewordings(),
  );
}

function rewordings() {
  const news = h("div", { role: "status" });
  const save = async () =>
    download("rewordings.json", await (await request("GET", "rewordings")).text());
  /** @param {File} file */
  async function take(file) {
    /** @type {string[]} */
    const lines = await api("POST", "uploads/rewordings", file);
    put(
      news,
      lines.map((line) => h("p", {}, line)),
    );
  }
  /** @param {any} event */
  const onchange = ({ target }) => attempt(() => take(target.files[0]));
  const choose = () => h("input", { type: "file", accept: ".json", onchange }).click();
  return h(
    "section",
    {},
    h("h2", {}, "Rewordings"),
    h(
      "p.hint",
      {},
      "The cards that you have reworded, and the rulings that you have kept on cards.",
    ),
    h("div.row", {}, button("Export them", save), button("Take someone else's…", choose)),
    news,
  );
}
