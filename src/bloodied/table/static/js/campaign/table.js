/** A campaign as it shows at the table: its skill challenge, and what follows the fight. */

import { goTo } from "../address.js";
import { api } from "../api.js";
import { button, toast } from "../controls.js";
import { h } from "../dom.js";
import { isGM, view } from "../table.js";
import { tally } from "./challenge.js";
import { changer, pageOf } from "./changing.js";

export function tableChallenge() {
  const { campaign } = view;
  if (!campaign?.challenge) return null;
  /** The table's own undo is the fight's, so a check is taken back from here. @param {Campaign} changed */
  const tell = ({ news, journal: [{ time }] }) =>
    toast([
      news?.join(" "),
      button("Take it back", () => changer(campaign.name)("undo", { time })),
    ]);
  return tally(campaign.challenge, isGM() ? changer(campaign.name, tell) : null);
}

/** @param {NonNullable<View["campaign"]>} campaign */
export function afterTheFight({ name, result }) {
  const gains = h("p", {}, result.slice(1).join(" "));
  if (!isGM()) return gains;
  const onward = (first = "") => goTo(pageOf(name) + first);
  if (view.unrecorded || result.length === 0)
    return [
      h("p.warning", {}, view.unrecorded || `This result is not in ${name}.`),
      h(
        "div.row",
        {},
        button("Record it", () => api("POST", "campaign/result"), { class: "primary" }),
        button("To the campaign", () => onward()),
      ),
    ];
  return [
    gains,
    h("small.hint", {}, `It is recorded in ${name}.`),
    h(
      "div.row",
      {},
      button("Take a short rest", () => onward("/rest"), { class: "primary" }),
      button("Press on", () => onward()),
    ),
  ];
}
