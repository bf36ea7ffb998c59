/** The map's objects, traps and zones as a list, and what the GM can do about each. */

import { wholeCard } from "../cards.js";
import { button, form, select, submit } from "../controls.js";
import { h } from "../dom.js";
import { thingInWords } from "../map/terrain.js";
import { isGM, play, view } from "../table.js";

export function things() {
  const seen = view.scenery.things ?? [];
  return seen.length > 0 && h("div.things", {}, h("h3", {}, "On the map"), seen.map(entry));
}

/** @param {Thing} thing */
function entry(thing) {
  const { name, hidden, cards = [], remarks = [] } = thing;
  if (!isGM() && !cards.length) return h("p", {}, thingInWords(thing));
  return h(
    "details",
    { "data-key": `thing ${name}` },
    h("summary", {}, thingInWords(thing)),
    h(
      "div.stack",
      {},
      cards.map((card) => cardOf(thing, card)),
      remarks.map((remark) => h("p.hint", {}, remark)),
      isGM() &&
        h(
          "div.row",
          {},
          hidden && button("Reveal", () => play("lift", { who: name, what: "hidden" })),
          button("Remove", () => play("remove", { who: name }), { title: "Disarm or destroy it" }),
        ),
    ),
  );
}

/** @param {Thing} thing @param {Printed} card */
function cardOf({ name, kind, spent }, card) {
  if (spent?.includes(card.name)) return wholeCard(card, h("small.why", {}, "Used."));
  if (kind === "object" || !card.action || !isGM()) return wholeCard(card);
  const victims = view.creatures.filter((who) => who.present).map((who) => who.name);
  const setOff = form(
    ({ victim }) => play("use", { use: { who: name, power: card.name, targets: [victim] } }),
    select("victim", victims, { "aria-label": "On whom", "data-key": `victim ${name}` }),
    submit("Set it off"),
  );
  return [wholeCard(card), setOff];
}
