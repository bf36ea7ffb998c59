/** A campaign as it shows at the table: its skill challenge, and what follows the fight. */

import { goTo } from "../address.js";
import { api } from "../api.js";
import { button, toast } from "../controls.js";
import { isGM, view } from "../table.js";
import { Button, Mounted } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { tally } from "./challenge.js";
import { changer, pageOf } from "./changing.js";

export function TableChallenge() {
  const { campaign } = view;
  if (!campaign?.challenge) return null;
  const { name, challenge } = campaign;
  /** The table's own undo is the fight's, so a check is taken back from here. @param {Campaign} changed */
  const tell = ({ news, journal: [{ time }] }) =>
    toast([news?.join(" "), button("Take it back", () => changer(name)("undo", { time }))]);
  const make = () => tally(challenge, isGM() ? changer(name, tell) : null);
  return html`<${Mounted} class="tally-strip" make=${make} inputs=${[campaign]} />`;
}

/** @param {{campaign: NonNullable<View["campaign"]>}} props */
export function AfterTheFight({ campaign: { name, result } }) {
  const gains = html`<p>${result.slice(1).join(" ")}</p>`;
  if (!isGM()) return gains;
  const onward = (first = "") => goTo(pageOf(name) + first);
  if (view.unrecorded || result.length === 0)
    return html`<p class="warning">${view.unrecorded || `This result is not in ${name}.`}</p>
      <div class="row">
        <${Button} class="primary" act=${() => api("POST", "campaign/result")}>Record it<//>
        <${Button} act=${() => onward()}>To the campaign<//>
      </div>`;
  return html`${gains}
    <small class="hint">It is recorded in ${name}.</small>
    <div class="row">
      <${Button} class="primary" act=${() => onward("/rest")}>Take a short rest<//>
      <${Button} act=${() => onward()}>Press on<//>
    </div>`;
}
