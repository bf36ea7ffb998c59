/** Cards to print, in a tab of their own. */

import { request } from "../api.js";
import { button, submit, toast } from "../controls.js";
import { h } from "../dom.js";
import { buttons, formDialog, tickField } from "./forms.js";

/** @param {{campaign?: string, heroes?: string[], actions?: boolean, rules?: string}} wanted */
export async function print(wanted) {
  const page = URL.createObjectURL(await (await request("POST", "printout", wanted)).blob());
  function show() {
    const tab = open(page);
    tab?.addEventListener("load", () => tab.print());
    return tab;
  }
  // A browser may open a tab only straight after a tap.
  if (!show()) toast(["The cards are ready.", button("Open them", show)]);
}

/** @param {Campaign} campaign */
export function printDialog({ name, heroes, rules }) {
  /** @param {Record<string, string>} values */
  const send = (values) =>
    print({
      campaign: name,
      heroes: heroes.filter((_, place) => `hero ${place}` in values).map((hero) => hero.name),
      actions: "actions" in values,
    });
  formDialog("Print cards", send, () => [
    h(
      "div.ticks",
      {},
      heroes.map((hero, place) => tickField(hero.name, `hero ${place}`, !hero.dead)),
    ),
    h("div.ticks", {}, tickField(`The actions of ${rules}`, "actions", heroes.length === 0)),
    h("p.hint", {}, "At 100%, nine cards of 63 by 88 mm fit a sheet of Letter or A4."),
    buttons(submit("Print", { class: "primary" })),
  ]);
}
