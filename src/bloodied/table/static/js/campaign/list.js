/** The list of campaigns, and the ways to begin one: afresh, or from a file. */

import { goTo, link } from "../address.js";
import { api, query } from "../api.js";
import { attempt, button, field, input, Refusal, select, submit } from "../controls.js";
import { h, put } from "../dom.js";
import { framed } from "../start/frame.js";
import { listed } from "../words.js";
import { pageOf } from "./changing.js";
import { buttons, checkedForm, fields, formDialog } from "./forms.js";
import { restore } from "./keeping.js";
import { print } from "./printing.js";

/** @param {AbortSignal} left */
export function listPage(left) {
  const [known, fresh, printable, gone] = [1, 2, 3, 4].map(() => h("section"));

  async function draw() {
    /** @type {Campaigns} */
    const { campaigns, deleted, rulesets } = await api("GET", "campaigns");
    const rows = campaigns.map(({ name, rules, day, heroes }) => {
      const facts = `${rules} · day ${day} · ${listed(heroes) || "no heroes yet"}`;
      const title = h("a", { href: link(pageOf(name)) }, h("b", {}, name));
      const open = button("Open", () => goTo(pageOf(name)), { "aria-label": `Open ${name}` });
      return h("li", {}, h("span", {}, title, h("small", {}, facts)), open);
    });
    put(known, rows.length > 0 && [h("h2", {}, "Campaigns"), h("ul.rows", {}, rows)]);
    put(fresh, h("h2", {}, "Begin a campaign"), beginning(rulesets), importing(left));
    const prints = rulesets.map((rules) =>
      button(rules, () => print({ rules }), { "aria-label": `Print the actions of ${rules}` }),
    );
    put(printable, h("h2", {}, "Print an action reference"), h("div.row", {}, prints));
    const lost = deleted.map((name) => {
      const isTaken = campaigns.some((campaign) => campaign.name === name);
      const note = isTaken && h("small", {}, "It changes places with the one that has its name.");
      const back = button("Restore", () => restore(name), { "aria-label": `Restore ${name}` });
      return h("li", {}, h("span", {}, name, note), back);
    });
    put(gone, lost.length > 0 && [h("h2", {}, "Deleted"), h("ul.rows", {}, lost)]);
  }

  attempt(draw);
  return framed("campaign", known, fresh, printable, gone);
}

/** @param {string[]} rulesets */
function beginning(rulesets) {
  /** @param {Record<string, string>} values */
  async function create({ name, rules }) {
    goTo(pageOf((await api("POST", "campaigns", { name, rules })).name));
  }
  return h(
    "div.tile.beginning",
    {},
    h("p", {}, "A campaign carries a party's wounds, powers and XP from fight to fight."),
    checkedForm(
      create,
      fields(
        field("Name", input("name"), "wide"),
        field("Rules", select("rules", rulesets)),
        submit("Begin", { class: "primary" }),
      ),
    ),
  );
}

/** @param {AbortSignal} left */
function importing(left) {
  const chooser = /** @type {HTMLInputElement} */ (h("input", { type: "file", hidden: true }));
  chooser.addEventListener("change", () =>
    attempt(() => bring(chooser.files?.[0])).then(() => {
      chooser.value = "";
    }),
  );
  /** @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") attempt(() => bring(event.dataTransfer?.files[0]));
  }
  addEventListener("dragover", onDrag, { signal: left });
  addEventListener("drop", onDrag, { signal: left });
  return h(
    "div.row",
    {},
    button("Import a campaign", () => chooser.click()),
    h("small.hint", {}, "Or drop an exported file on this page."),
    chooser,
  );
}

/** If its name is taken, the GM is asked for another. @param {File | undefined} file */
async function bring(file) {
  if (!file) return;
  /** @param {Record<string, string>} how */
  const send = async (how) => {
    const address = `uploads/campaign${query({ file: file.name, ...how })}`;
    goTo(pageOf((await api("POST", address, file)).name));
  };
  try {
    await send({});
  } catch (fault) {
    if (!(fault instanceof Refusal && fault.field === "name")) throw fault;
    formDialog(
      `Import ${file.name}`,
      ({ name }, pressed) => send(pressed === "Replace it" ? { replace: "true" } : { name }),
      () => [
        h("p", {}, fault.message, " Or replace that campaign, which can then be restored."),
        fields(field("Name", input("name"))),
        buttons(submit("Import", { class: "primary" }), submit("Replace it")),
      ],
    );
  }
}
