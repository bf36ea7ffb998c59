/** The map's objects, traps and zones as a list, and what the GM can do about each. */

import { wholeCard } from "../cards.js";
import { thingInWords } from "../map/terrain.js";
import { isGM, play, view } from "../table.js";
import { Button, Form, Select, Submit } from "../ui/controls.js";
import { html } from "../ui/preact.js";

export function Things() {
  const seen = view.scenery.things ?? [];
  return seen.length > 0 && html`<div class="things"><h3>On the map</h3>${seen.map(entry)}</div>`;
}

/** @param {Thing} thing */
function entry(thing) {
  const { name, hidden, cards = [], remarks = [], standing = [] } = thing;
  const title = html`${thingInWords(thing)} <small>${standing.join(", ")}</small>`;
  if (!isGM() && !cards.length) return html`<p key=${name}>${title}</p>`;
  return html`<details key=${name}>
    <summary>${title}</summary>
    <div class="stack">
      ${cards.map((card) => cardOf(thing, card))}
      ${remarks.map((remark) => html`<p class="hint">${remark}</p>`)}
      ${
        isGM() &&
        html`<div class="row">
          ${hidden && html`<${Button} act=${() => play("lift", { who: name, what: "hidden" })}>Reveal<//>`}
          <${Button} act=${() => play("remove", { who: name })} title="Disarm or destroy it">Remove<//>
        </div>`
      }
    </div>
  </details>`;
}

/** @param {Thing} thing @param {Printed} card */
function cardOf({ name, offers, spent }, card) {
  if (spent?.includes(card.name)) return wholeCard(card, html`<small class="why">Used.</small>`);
  if (offers?.includes(card.name) || !card.action || !isGM()) return wholeCard(card);
  const victims = view.creatures.filter((who) => who.present).map((who) => who.name);
  /** @param {Record<string, string>} values */
  const setOff = ({ victim }) =>
    play("use", { use: { who: name, power: card.name, targets: [victim] } });
  return html`${wholeCard(card)}
    <${Form} submit=${setOff}>
      <${Select} name="victim" choices=${victims} aria-label="On whom" />
      <${Submit}>Set it off<//>
    <//>`;
}
