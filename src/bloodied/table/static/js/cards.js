/** A power as a card. Its colour is said in words too. */

import { classes } from "./ui/controls.js";
import { html } from "./ui/preact.js";
import { capital } from "./words.js";

/** As in "Standard · At-will". @param {Pick<Printed, "action" | "usage">} card */
export const costOf = ({ action, usage }) =>
  [action, usage].filter(Boolean).map(String).map(capital).join(" · ");

/** @param {Printed} card */
export const cardTitle = (card) =>
  html`<span class="card-title"><b>${card.name}</b><span>${costOf(card)}</span></span>`;

/** @param {Printed} card */
function cardText({ flavor, keywords, lines, manual }) {
  return html`<span class="card-text">
    ${flavor && html`<i>${flavor}</i>`}
    ${keywords.length > 0 && html`<b>${keywords.join(", ")}</b>`}
    ${lines.map(([label, text]) => html`<span><b>${label}: </b>${marked(text, manual)}</span>`)}
  </span>`;
}

/** Text with the passages that are left to the GM marked. @param {string} text @param {string[]} manual @returns {Child} */
function marked(text, manual) {
  const passage = manual.find((words) => words && text.includes(words));
  if (!passage) return text;
  const start = text.indexOf(passage);
  return [
    marked(text.slice(0, start), manual),
    html`<mark title="The GM applies this.">${passage}</mark>`,
    marked(text.slice(start + passage.length), manual),
  ];
}

/** @param {Printed} card @param {string[]} labels @returns {string} the text of those lines */
export const linesOf = ({ lines }, ...labels) =>
  labels.flatMap((wanted) => lines.find(([label]) => label === wanted)?.[1] ?? []).join(" · ");

/** @param {Printed} card @param {Child[]} more */
export const wholeCard = (card, ...more) =>
  html`<div class=${classes("card", card.usage)}>${cardTitle(card)}${cardText(card)}${more}</div>`;
