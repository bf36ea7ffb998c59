/** Where creatures come from: a party, a search, or something pasted or dropped. */

import { api } from "../api.js";
import { button } from "../controls.js";
import { h, region } from "../dom.js";
import { creatureSearch } from "../search.js";
import { importer } from "../start/importing.js";
import { DRAGGED_CREATURE } from "./canvas.js";
import { begin } from "./list.js";
import { layPicture } from "./picture.js";

/** @typedef {import("./bench.js").Bench} Bench */

const MOST_AT_HAND = 20;

/** @param {Bench} bench */
export function creaturesPanel(bench) {
  /** @param {string} creature */
  const add = (creature) => bench.edit({ do: "add", creature });

  /** @param {string} name */
  function pick(name) {
    if (!bench.view.board) return add(name);
    bench.take({ kind: "place", name });
    return bench.dispatchEvent(new Event("to the map"));
  }

  /** @param {string} name */
  const draggable = (name) => ({
    draggable: "true",
    "data-creature": name,
    ondragstart: (/** @type {DragEvent} */ event) =>
      event.dataTransfer?.setData(DRAGGED_CREATURE, name),
  });
  /** @param {string} name */
  const plus = (name) =>
    button("+", () => add(name), { repeats: true, "aria-label": `Add ${name}`, title: "Add one" });
  const search = creatureSearch(pick, draggable, plus);

  /** @param {import("../start/importing.js").Entry[]} entries */
  async function onImport(entries) {
    const names = entries.filter(({ kind }) => kind === "creature").map(({ name }) => name);
    const map = entries.find(({ kind }) => kind === "map");
    const first = names.length <= MOST_AT_HAND ? names : [];
    search.querySelector("input")?.dispatchEvent(new CustomEvent("refresh", { detail: first }));
    if (map) bench.choices = await api("GET", "builder/choices");
    await (map ? bench.edit({ do: "use map", name: map.name }) : bench.refresh());
  }

  const { parties, campaigns } = bench.choices;
  const party = h("div.row");
  const drawParty = region(party);
  /** @param {string} campaign */
  function ofCampaign(campaign) {
    const isTaken = campaign === bench.view.values.campaign;
    const values = { campaign: isTaken ? "" : campaign };
    return button(campaign, () => bench.edit({ do: "settings", values }), {
      "aria-pressed": String(isTaken),
      title: "This campaign's heroes and rules. The result of the fight is recorded there.",
    });
  }
  const bringing = importer((text) => begin({ text }), bench.left, onImport, {
    onPicture: (file) => layPicture(bench, file),
    isBrief: true,
  });
  const element = h(
    "div.stack.recruits",
    {},
    h("fieldset", {}, h("legend", {}, "The party"), party),
    search,
    bringing,
  );
  bench.watch(() => {
    drawParty(bench.view.values.campaign, () => [
      campaigns.map(ofCampaign),
      parties.map((name) => button(name, () => bench.edit({ do: "party", name }))),
    ]);
    const held = bench.tool.kind === "place" && bench.tool.name;
    for (const row of search.querySelectorAll("[data-creature]"))
      row.setAttribute("aria-pressed", String(row.getAttribute("data-creature") === held));
  });
  return element;
}
