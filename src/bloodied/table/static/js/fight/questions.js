/** The referee's questions in the middle of an action, and the text that it leaves to the GM. */

import { api } from "../api.js";
import { cardTitle, linesOf } from "../cards.js";
import { Refusal, toast } from "../controls.js";
import { isHost, play, say, view } from "../table.js";
import { Button, classes, Form, Input, Submit } from "../ui/controls.js";
import { html, useState } from "../ui/preact.js";
import { capital, signed } from "../words.js";
import { provoking } from "./aiming.js";
import { choice, commit, takeAim } from "./choosing.js";
import { PolicyMenu } from "./powers.js";
import { RulingsOnSeveral } from "./rulings.js";

/** @param {{ask: Exclude<Ask, TurnAsk>}} props */
export function Question({ ask }) {
  const Asking = { offer: Offer, route: Route, pick: Pick, roll: Roll, passage: Passage }[ask.kind];
  const outer = ask.interrupted.map(
    (text, depth) => html`<li style=${{ "--depth": depth }}>${text}</li>`,
  );
  return html`${outer.length > 0 && html`<ol class="nested" aria-label="What is being interrupted">${outer}</ol>`}
    <${Asking} ...${ask} />`;
}

/** @param {OfferAsk} ask */
function Offer({ who, question, occasions, options, own }) {
  const pass = html`<${Button} act=${() => play("pass")}>${own ? "Skip it" : "Pass"}<//>`;
  const cards = options.map((card) => {
    const use = { who, power: card.name, option: card.option };
    const name = card.option ? `${card.name}: ${card.option}` : card.name;
    const take = () => (card.direct ? commit(use) : takeAim(card, use));
    return html`<div key=${name} class=${classes("card offered", card.usage, options.length > 1 && "one-of-several")}>
      ${cardTitle({ ...card, name, action: card.cost || null })}
      <span class="card-text">${linesOf(card, "Attack", "Hit", "Effect")}</span>
      <div class="row confirm">
        <${Button} class="primary" act=${take}>Take it<span class="spoken">: ${name}</span><//>
        ${options.length === 1 && pass}
      </div>
      ${card.policy && html`<${PolicyMenu} who=${who} card=${card} />`}
    </div>`;
  });
  return html`<h3>${occasions.length ? occasions.join(" ") : question}</h3>
    ${occasions.length > 0 && html`<p class="hint">${who} can answer with:</p>`}
    ${cards}${options.length !== 1 && pass}`;
}

/** @param {RouteAsk} ask */
function Route({ question, required, usual }) {
  const going = choice?.kind === "way" ? choice : null;
  const to = going?.to ?? usual;
  const [asked, rule] = question.split(/(?<=\)\?) /);
  return html`<h3>${asked}</h3>
    ${going ? provoking(going.way) : html`<p class="hint">Tap a shaded square. ${rule}</p>`}
    <div class="row confirm">
      ${to && html`<${Button} class="primary" act=${() => play("go", { to })}>To ${to}<//>`}
      ${!required && html`<${Button} act=${() => play("go")}>Stay<//>`}
    </div>`;
}

/** @param {PickAsk} ask */
function Pick({ question, words, least, most }) {
  /** @param {string[]} choices */
  const answer = (choices) => play("choose", { choices });
  if (most === 1)
    return html`<h3>${question}</h3>
      <div class="row confirm">
        ${words.map((word) => html`<${Button} class=${word === "yes" && "primary"} act=${() => answer([word])}>${capital(word)}<//>`)}
        ${least === 0 && html`<${Button} act=${() => answer([])}>None<//>`}
      </div>`;
  const boxes = words.map(
    (word, place) =>
      html`<label class="tick"><input type="checkbox" name=${place} value=${word} />${capital(word)}</label>`,
  );
  const count = least === most ? most : least ? `${least} to ${most}` : "any, or none";
  return html`<h3>${question}</h3>
    <p class="hint">Tick ${count}.</p>
    <${Form} submit=${(/** @type {object} */ values) => answer(Object.values(values))}>
      <div class="ticks">${boxes}</div>
      <${Submit} class="primary">Go on<//>
    <//>`;
}

/** As in "2d6 + d8 +4". @param {RollAsk} ask */
function formula({ dice, bonus }) {
  const kinds = [...new Set(dice)].map((sides) => {
    const count = dice.filter((other) => other === sides).length;
    return `${count > 1 ? count : ""}d${sides}`;
  });
  return `${kinds.join(" + ")} ${bonus ? signed(bonus) : ""}`.trim();
}

/** @param {RollAsk} ask */
function Roll(ask) {
  const { dice } = ask;
  const faces = Array.from(
    { length: dice.length === 1 && dice[0] <= 20 ? dice[0] : 0 },
    (_, below) =>
      html`<${Button} act=${() => play("roll", { faces: [below + 1] })}>${below + 1}<//>`,
  );
  /** @param {Record<string, string>} values */
  function typed({ shown, total }) {
    const numbers = (shown?.match(/\d+/g) ?? []).map(Number);
    if (!total && !numbers.length)
      throw new Refusal(dice.length ? "Type the dice or the total." : "Type the total.");
    return play("roll", total ? { total: Number(total) } : { faces: numbers });
  }
  return html`<h3>${dice.length ? `Roll ${formula(ask)} for ${ask.who}'s ${ask.purpose}.` : ask.question}</h3>
    ${faces.length > 0 && html`<div class="keypad" role="group" aria-label="What the die shows">${faces}</div>`}
    <${Form} submit=${typed}>
      ${dice.length > 0 && !faces.length && html`<${Input} label="Each die" name="shown" inputmode="numeric" placeholder="3 5" />`}
      <${Input} label=${dice.length ? "Or the total" : "Total"} name="total" type="number" inputmode="numeric" data-first />
      <${Submit} class="primary">Enter<//>
      ${!ask.needs_sheet && html`<${Button} act=${() => play("roll")}>Roll for me<//>`}
    <//>`;
}

/** @param {Pick<PassageAsk, "who" | "power" | "text" | "targets"> & {done?: () => unknown, more?: string}} passage */
function Passage({ who, power, text, targets, done, more }) {
  const [ruled, setRuled] = useState(/** @type {string[]} */ ([]));
  const finish = done ?? (() => play("pass"));
  /** A card can say only what is done to all its targets, or to "you". @type {import("./rulings.js").Done} */
  function note(words, on) {
    if (String(on.toSorted()) === String(targets.toSorted()) || /^you\b/i.test(words))
      setRuled((earlier) => [...earlier, words]);
  }
  async function keep() {
    toast((await api("POST", "rewordings", { passage: text, rulings: ruled })).text);
    await finish();
  }
  const rulings = html`<${RulingsOnSeveral} names=${targets.length ? targets : [who]} source=${who} done=${note} />`;
  return html`<h3>For the GM: ${who}'s ${power}${more}</h3>
    <blockquote>${text}</blockquote>
    ${isHost() && (done ? html`<details><summary>Read and apply</summary><div class="stack">${rulings}</div></details>` : rulings)}
    ${
      ruled.length > 0 &&
      html`<${Button} class="option" act=${keep}>
        <span><b>Keep this ruling on the card</b><small>In place of that text: ${ruled.join("; ")}</small></span>
      <//>`
    }
    <div class=${done ? "helpers" : "row"}>
      <${Button} class="primary" act=${finish}>Done<//>
      <${Button} class="quiet" title="Never ask about this text again" act=${() => say("mute", { passage: text })}>Mute<//>
    </div>`;
}

/** Play has gone on past these, and they wait until the GM has a moment. */
export function WaitingPassages() {
  const [first, ...later] = view.passages ?? [];
  return (
    first &&
    html`<section class="passages" aria-label="Text for the GM">
      <${Passage} key=${first.number} ...${first} more=${later.length ? ` (and ${later.length} more)` : ""}
        done=${() => say("ruled", { number: first.number })} />
    </section>`
  );
}
