/** The end of a fight: who won, what it earned and cost, and the next step. */

import { goTo } from "../address.js";
import { AfterTheFight } from "../campaign/table.js";
import { creatureNamed, isHost, view } from "../table.js";
import { Button, classes } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { html, useLayoutEffect, useRef } from "../ui/preact.js";
import { capital } from "../words.js";
import { exportLog } from "./bar.js";
import { Portrait } from "./creatures.js";

const MOST_ROWS = 6; // of a side of enemies, before those of a kind share one

/** @typedef {Omit<NonNullable<View["summary"]>["creatures"][0], "fate"> & {fate: string, title?: string}} Row */

/** @param {Row[]} rows @param {(row: Row) => string} key */
const grouped = (rows, key) =>
  [...new Set(rows.map(key))].map((one) => rows.filter((row) => key(row) === one));

/** A horde has one row for each kind: "Rat ×8", with "7 dead, 1 fled". @param {Row[]} side @returns {Row[]} */
function byKind(side) {
  if (side.length <= MOST_ROWS || side[0].side === view.fight?.party) return side;
  const kindOf = (/** @type {Row} */ { name }) => name.replace(/ \d+$/, "");
  return grouped(side, kindOf).map((kin) => {
    if (kin.length === 1) return kin[0];
    const sum = (/** @type {"dealt" | "taken"} */ key) => kin.reduce((n, row) => n + row[key], 0);
    const fates = grouped(kin, ({ fate }) => fate).filter(([{ fate }]) => fate);
    return {
      ...kin[0],
      title: `${kindOf(kin[0])} ×${kin.length}`,
      fate: fates
        .map((rows) => `${rows.length < kin.length ? rows.length : "all"} ${rows[0].fate}`)
        .join(", "),
      dealt: sum("dealt"),
      taken: sum("taken"),
    };
  });
}

/** @param {{summary: NonNullable<View["summary"]>, close?: () => void}} props */
export function Summary({ summary, close }) {
  const { won, winner, outcome, rounds, xp, xp_each, creatures, next } = summary;
  const own = useRef(/** @type {HTMLElement | null} */ (null));
  // It covers the map and the turn, where the keyboard most likely was.
  useLayoutEffect(() => {
    if (close && !document.activeElement?.closest("input, dialog")) own.current?.focus();
  }, []);
  const sides = grouped(creatures, ({ side }) => side).map(byKind);
  const most = Math.max(1, ...sides.flat().flatMap(({ dealt, taken }) => [dealt, taken]));
  const figures = [
    [rounds, rounds === 1 ? "round" : "rounds"],
    [xp.toLocaleString(), "XP"],
    [xp_each.toLocaleString(), "XP each"],
  ];
  /** @param {number} amount @param {string} kind */
  const measure = (amount, kind) =>
    html`<td class=${`measure ${kind}`} style=${{ "--share": amount / most }}>${amount}</td>`;
  /** @param {Row} one */
  const row = ({ name, title, dealt, taken, fate, fell, spent }) => {
    const who = creatureNamed(name);
    return html`<tr key=${name}>
      <th scope="row"><div>
        ${who && html`<${Portrait} who=${who} />`}
        <span>
          <b>${title ?? name}</b>
          ${(fate || fell) && html` <span class="fate">${capital(fate || "fell")}</span>`}
          ${spent.length > 0 && html`<small>Spent ${spent.join(", ")}</small>`}
        </span>
      </div></th>
      ${measure(dealt, "dealt")}${measure(taken, "taken")}
    </tr>`;
  };
  return html`<section class=${classes("summary", won && "won")} aria-label="The summary" tabindex="0" ref=${own}>
    <header>
      <${Icon} name=${won ? "gi:laurels-trophy" : winner ? "gi:broken-shield" : "gi:crossed-swords"} />
      <div><h2>${won ? "Victory" : winner ? "Defeat" : "The fight is over"}</h2><p>${outcome}</p></div>
      <ul>${figures.map(([figure, words]) => html`<li><b>${figure}</b> ${words}</li>`)}</ul>
    </header>
    <div class="sides">
      ${sides.map(
        (side) =>
          html`<table>
            <thead><tr><th scope="col">${capital(side[0].side)}</th><th scope="col">Dealt</th><th scope="col">Taken</th></tr></thead>
            <tbody>${side.map(row)}</tbody>
          </table>`,
      )}
    </div>
    <footer>
      <p>${next}</p>
      ${view.campaign && html`<${AfterTheFight} campaign=${view.campaign} />`}
      ${
        close &&
        html`<div class="row">
          ${isHost() && !view.campaign && html`<${Button} class="primary" act=${() => goTo("")}>Choose the next fight<//>`}
          <${Button} act=${close}>Back to the table<//>
          <${Button} class="quiet" act=${exportLog}>Export the log<//>
        </div>`
      }
    </footer>
  </section>`;
}
