/** One creature's statistics, effects, powers and other actions. */

import { wholeCard } from "../cards.js";
import { choosePortrait, dropPortrait } from "../map/portraits.js";
import { creatureNamed, isGM, play, view } from "../table.js";
import { Button, classes, Field, Unfolding } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { capital, counted } from "../words.js";
import { watch } from "./choosing.js";
import { Effects, health, Portrait } from "./creatures.js";
import { improvise } from "./dialogs.js";
import { KINDS, PolicyMenu, Powers, pickUp, Sustains, tradedDown } from "./powers.js";
import { RulingsOn } from "./rulings.js";

/** @param {{isWatched: boolean}} props it was asked for, and is not just whoever acts */
export function SheetPanel({ isWatched }) {
  const { sheet } = view;
  const who = creatureNamed(sheet?.name);
  if (!sheet || !who) return null;
  const { name } = who;
  const isYours = view.yours.includes(name);
  const isPower = (/** @type {Card} */ card) => card.own;
  return html`<section class="sheet" aria-label="The sheet" key=${name}>
    ${
      (isWatched || name !== view.clock.active) &&
      html`<header class="sheet-name">
        <${Portrait} who=${who} />
        <h2>${name}</h2>
        ${isWatched && html`<${Button} class="quiet" act=${() => watch(null)}>Back to the turn<//>`}
      </header>`
    }
    <${Figures} sheet=${sheet} who=${who} />
    <${Effects} who=${who} inFull=${isWatched} />
    ${
      isGM() &&
      html`<${Unfolding} class="panel" title=${`Rule on ${name}`} open=${isWatched} key=${isWatched}
        make=${() => html`<${RulingsOn} who=${who} sheet=${sheet} />`} />`
    }
    ${sheet.resumes && html`<${Button} class="primary" act=${() => play("resume", { who: name })}>Take the delayed turn now<//>`}
    <${Sustains} sheet=${sheet} />
    ${isYours && sheet.paper && html`<${Button} class="primary" act=${() => improvise(sheet)}>Say what was done<//>`}
    <${Powers} who=${name} cards=${sheet.cards.filter(isPower)} />
    ${isYours && html`<${Actions} sheet=${sheet} cards=${sheet.cards.filter((card) => !isPower(card))} />`}
    <p class="hint">${particulars(sheet)}</p>
    ${
      sheet.traits.length > 0 &&
      html`<${Unfolding} title=${`Traits (${sheet.traits.length})`} open=${isGM() && sheet.traits.length <= 3}
        make=${() => html`<div class="stack">${sheet.traits.map((trait) => wholeCard(trait))}</div>`} />`
    }
    ${
      isYours &&
      html`<div class="helpers">
        <${Button} act=${() => choosePortrait(name)}>Choose a picture…<//>
        ${who.portrait && html`<${Button} act=${() => dropPortrait(name)}>Take its picture away<//>`}
      </div>`
    }
    ${sheet.remarks.map((remark) => html`<p class="hint">${remark}</p>`)}
  </section>`;
}

/** @param {{sheet: Sheet, who: Creature}} props */
function Figures({ sheet, who }) {
  const defenses = Object.entries(sheet.defenses).map(([name, value]) => [
    name === "ac" ? "AC" : capital(name.slice(0, name === "reflex" ? 3 : 4)),
    value,
  ]);
  const figures = [[who.bloodied ? "Bloodied" : "HP", health(who)], ...defenses];
  if (sheet.surges > 0) figures.push(["Surges", sheet.surges]);
  return html`<dl class=${classes("figures", who.bloodied && "bloodied")}>
    ${figures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}

/** @param {Sheet} sheet */
function particulars(sheet) {
  const notes = [
    sheet.about,
    `Speed ${sheet.speed}`,
    sheet.action_points > 0 && counted(sheet.action_points, "action point"),
    sheet.failed_death_saves > 0 && counted(sheet.failed_death_saves, "failed death save"),
    ...Object.entries(sheet.counters).map(([name, count]) => counted(count, name)),
    sheet.holding.length > 0 && `Holding ${sheet.holding.join(", ")}`,
    sheet.carrying.length > 0 && `Carrying ${sheet.carrying.join(", ")}`,
  ];
  return notes.filter(Boolean).join(" · ");
}

/** The ruleset's own. Those that cannot be taken now are folded away. @param {{sheet: Sheet, cards: Card[]}} props */
function Actions({ sheet, cards }) {
  /** @param {Card} card */
  const chip = (card) =>
    html`<${Button} key=${card.name} class=${classes("chip", !card.usable && "barred")} title=${card.why}
      act=${() => pickUp(sheet.name, card)}>${card.name}<//>`;
  const groups = KINDS.map((kind) => {
    const usable = cards.filter((card) => card.action === kind && card.usable);
    return (
      usable.length > 0 &&
      html`<div class="actions" key=${kind}>
        <h3>${capital(kind)}${tradedDown(kind, usable[0].slot)}</h3>${usable.map(chip)}
      </div>`
    );
  });
  const barred = cards.filter((card) => !card.usable && (isGM() || (card.why && !card.policy)));
  const triggered = cards.filter(({ policy }) => policy);
  const others = () =>
    html`<div class="stack">
      <div class="actions">${barred.map(chip)}</div>
      ${triggered.map((card) => html`<${Field} label=${card.name}><${PolicyMenu} who=${sheet.name} card=${card} /><//>`)}
    </div>`;
  return html`${groups}
    <${Unfolding} title="Other actions and triggers" make=${others} />
    ${isGM() && !sheet.paper && html`<${Button} act=${() => improvise(sheet)}>Improvise an action<//>`}`;
}
