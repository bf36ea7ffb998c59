/** What the last action came to, for a screen that does not show the log. */

import { logCards } from "../table.js";
import { classes } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { headed } from "./log.js";

const OUTCOMES = { miss: "Miss", hit: "Hit", critical: "Critical hit" };
const QUIET = ["round", "turn", "action", "movement", "roll", "gm"];
const MOST_NOTES = 2;

/** @typedef {{outcome?: keyof typeof OUTCOMES, die?: number | null, damage: number, healing: number}} Blow */

/** What befell each creature in a card. @param {LogCard} card */
function blowsIn({ lines }) {
  /** @type {Map<string, Blow>} */
  const blows = new Map();
  for (const { cue } of lines) {
    if (!cue || cue.type === "move") continue;
    const name = cue.type === "attack" ? cue.target : cue.who;
    const blow = blows.get(name) ?? { damage: 0, healing: 0 };
    if (cue.type !== "attack") blow[cue.type] += cue.amount;
    else if (!blow.outcome || cue.outcome !== "miss")
      [blow.outcome, blow.die] = [cue.outcome, cue.die];
    blows.set(name, blow);
  }
  return [...blows];
}

/** A plain move, or an effect that only runs out, leaves the result before it standing. @param {LogCard} card */
const isNews = ({ kind, lines }) =>
  lines.some(
    (line) => !QUIET.includes(line.kind) && (line.kind !== "effect" || kind === "action"),
  ) ||
  (kind === "action" && lines.length === 1 && !lines[0].text.includes("(move action"));

export function Result() {
  const card = logCards().findLast(isNews);
  if (!card) return html`<div class="result" />`;
  const [first, rest] = headed(card);
  const blows = blowsIn(card);
  const notes = rest.filter(({ kind, cue }) => !cue && !QUIET.includes(kind));
  notes.sort((one, other) => Number(other.kind === "fall") - Number(one.kind === "fall"));
  return html`<div class=${classes("result", blows.length > 2 && "many")} key=${card.key}>
    <p class="heading">${card.who && `${card.who}: `}${first.text}</p>
    <p class="blows">
      ${blows.map(
        ([name, { outcome, die, damage, healing }]) =>
          html`<span class=${classes("blow", outcome)}>
            ${Boolean(die) && html`<span class="die" title="The die">${die}</span>`}
            <span>${name}</span>
            ${outcome && html`<b class="outcome">${OUTCOMES[outcome]}</b>`}
            ${damage > 0 && html`<b class="said-damage">${damage} damage</b>`}
            ${healing > 0 && html`<b class="said-healing">+${healing} hit points</b>`}
          </span>`,
      )}
    </p>
    <p class="notes">${notes
      .slice(0, MOST_NOTES)
      .map(({ text }) => text)
      .join(" ")}</p>
  </div>`;
}
