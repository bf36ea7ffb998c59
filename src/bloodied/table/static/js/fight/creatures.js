/** A creature as every part of the page shows it: its portrait, its health and its effects. */

import { portrait } from "../map/portraits.js";
import { isGM, play } from "../table.js";
import { Button, classes, Mounted } from "../ui/controls.js";
import { CONDITION_ICONS, Icon } from "../ui/icons.js";
import { html } from "../ui/preact.js";
import { capital, signed } from "../words.js";

/** Whether it takes no more turns. The dying still make their saves. @param {Creature} who */
export const isGone = ({ status }) => ["dead", "fled", "surrendered"].includes(status);

/** @param {{who: Creature}} props */
export function Portrait({ who }) {
  const looks = [who.side, who.emblem, who.portrait];
  return html`<${Mounted} class="avatar" make=${() => portrait(who)} inputs=${looks} />`;
}

/** Its hit points, or for an enemy the damage that it has been seen to take. @param {Creature} who */
export function health({ hp, damage, status }) {
  if (status !== "up") return capital(status) + (hp && status === "dying" ? `, ${hp[0]}` : "");
  if (hp) return `${hp[0]}/${hp[1]}${hp[2] ? ` +${hp[2]}` : ""}`;
  return damage ? `${damage} damage taken` : "Unhurt";
}

/** @param {{who: Creature, inBrief?: boolean}} props */
export function Health({ who, inBrief }) {
  const words = inBrief && !who.hp && who.damage ? signed(-who.damage) : health(who);
  const isBloodied = who.bloodied && who.status === "up";
  return html`<span class=${classes("health", isBloodied && "bloodied")} title=${isBloodied && "Bloodied"}>
    ${isBloodied && html`<${Icon} name="gi:drop" /><span class="spoken">bloodied, </span>`}${words}
  </span>`;
}

/** @param {{who: Creature}} props */
export function HealthBar({ who: { hp, bloodied } }) {
  const style = hp && { "--share": Math.max(hp[0] / hp[1], 0) };
  return hp && html`<span class=${classes("bar", bloodied && "low")} style=${style} />`;
}

/** The GM can end each one. @param {{who: Creature, inFull?: boolean}} props */
export function Effects({ who, inFull }) {
  const chips = who.effects.map((effect) => {
    const { name, label, text } = effect;
    const which = who.effects.filter((other) => other.name === name).indexOf(effect);
    const lift = () => play("lift", { who: who.name, what: name, which });
    const icon = CONDITION_ICONS[label.split(/[ ,]/)[0]];
    return html`<li key=${`${name} ${which}`} title=${capital(text)} class=${icon && "harmful"}>
      ${icon && html`<${Icon} name=${icon} />`}
      <span>${capital(inFull ? text : label)}</span>
      ${isGM() && html`<${Button} class="quiet" icon="close" label=${`End ${text}`} act=${lift} />`}
    </li>`;
  });
  return (
    chips.length > 0 && html`<ul class=${classes("effects", inFull && "in-full")}>${chips}</ul>`
  );
}
