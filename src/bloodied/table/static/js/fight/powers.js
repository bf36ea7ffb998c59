/** The action bar: each power with its damage, effect and chance, and its whole card a tap away. */

import { costOf, linesOf, wholeCard } from "../cards.js";
import { attempt } from "../controls.js";
import { isGM, play, say, view } from "../table.js";
import { Button, classes, openDialog, Select } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { capital, listed, signed } from "../words.js";
import { choice, commit, takeAim } from "./choosing.js";

export const KINDS = ["standard", "move", "minor", "free", "no action"];
const USAGES = ["at-will", "recharge", "encounter", "daily"];

/** @type {[Policy, string][]} */
const POLICIES = [
  ["matters", "Ask when it would change the result"],
  ["ask", "Ask every time"],
  ["always", "Always use it"],
  ["never", "Never ask"],
];

/** @param {{who: string, card: {name: string, policy: Policy | null}}} props */
export function PolicyMenu({ who, card: { name, policy } }) {
  /** @param {any} event */
  const onChange = ({ target }) =>
    attempt(() => say("policy", { who, power: name, policy: target.value }));
  return html`<${Select} class="policy" choices=${POLICIES} usual=${policy} key=${policy} onChange=${onChange}
    aria-label=${`When ${name} is triggered`} />`;
}

/** As in "+9 vs. AC 16 (+4 Str, +2 flanking)". @param {NonNullable<Prospect["roll"]>} roll @param {boolean} inFull */
export function rollWords({ terms, lean, against, defense }, inFull) {
  const total = terms.reduce((sum, [, value]) => sum + value, 0);
  const named = terms.filter(([label]) => label).map(([label, n]) => `${signed(n)} ${label}`);
  if (lean) named.push(lean > 0 ? "advantage" : "disadvantage");
  const words = `${signed(total)} vs. ${against} ${defense ?? ""}`.trim();
  return inFull && named.length ? `${words} (${named.join(", ")})` : words;
}

/** A player's is a guess, from the hits and misses seen so far. @param {{of?: Prospect | null, withRoll?: boolean}} props */
export function Chance({ of, withRoll }) {
  if (!of?.roll) return null;
  const { roll, name } = of;
  const isGuess = roll.defense === null;
  return html`<b class="percent" title=${`${isGuess ? "A guess at" : "The chance of"} hitting ${name}: ${rollWords(roll, true)}`}>
    ${isGuess && "~"}${roll.chance}%${withRoll && html`<small>${rollWords(roll, false)}</small>`}
  </b>`;
}

/** Said only if it is not the action that is printed. @param {string | null | undefined} action @param {string | undefined} slot */
export function tradedDown(action, slot) {
  const isTraded = ["move", "minor"].includes(action ?? "") && slot && slot !== action;
  return isTraded && html`<small class="traded">↓ Takes the ${slot} action</small>`;
}

/** @param {{who: string, card: Card}} props */
function WholeCard({ who, card }) {
  const { prospect, policy } = card;
  return wholeCard(
    card,
    prospect?.roll &&
      !card.why &&
      html`<small>On ${prospect.name}: ${rollWords(prospect.roll, true)}</small>`,
    card.why && html`<small class="why">${card.why}</small>`,
    policy && view.yours.includes(who) && html`<${PolicyMenu} who=${who} card=${card} />`,
  );
}

/** @param {string} who @param {Card} card */
const showCard = (who, card) => openDialog(who, WholeCard, { who, card });

/** @param {{who: string, card: Card}} props */
export const CardButton = ({ who, card }) =>
  html`<${Button} class="quiet whole-card" icon="info" label=${`The card of ${card.name}`}
    act=${() => showCard(who, card)} />`;

/** A second tap on a card that needs no aiming uses it. @param {string} who @param {Card} card */
export function pickUp(who, card) {
  const held = choice?.kind === "aim" && choice.card.name === card.name ? choice : null;
  if (held?.aim && !held.why && !held.aim.reach && !held.aim.speaks) return commit(held.use);
  return takeAim(card, { who, power: card.name, option: card.options.at(0) });
}

/** What an object offers comes first, since it is there only for now. Basic attacks come last of their kind.
 * @param {Card} card */
function rank({ name, action, objects, usage, policy }) {
  const kind = KINDS.includes(action ?? "") && !policy ? KINDS.indexOf(action ?? "") : KINDS.length;
  const place = / Basic Attack$/i.test(name) ? USAGES.length - 0.5 : USAGES.indexOf(usage);
  return objects.length ? -1 : kind * USAGES.length + place;
}

/** A triggered power is never usable as an action, and is none the worse. @param {Card} card */
const isBarred = ({ spent, why, policy }) => spent || Boolean(why && !policy);

/** Those that can be used come first, and the triggered and the spent last. @param {{who: string, cards: Card[]}} props */
export function Powers({ who, cards }) {
  /** @param {Card} card */
  const readiness = (card) => [card.spent, card.policy, isBarred(card), true].findIndex(Boolean);
  const ranked = cards.toSorted(
    (one, other) => readiness(other) - readiness(one) || rank(one) - rank(other),
  );
  return html`<ul class="powers" aria-label="Powers">
    ${ranked.map((card) => html`<${Power} key=${card.name} who=${who} card=${card} />`)}
  </ul>`;
}

/** @param {{who: string, card: Card}} props */
function Power({ who, card }) {
  const { prospect, policy, spent, objects } = card;
  const mayTry = view.yours.includes(who) && (card.usable || (card.why && !policy) || isGM());
  const note = spent
    ? "Used."
    : isBarred(card) && capital(card.why.replace(`${who} has no `, "no "));
  const action = card.action?.replace("immediate ", "") ?? null;
  const trigger = policy && linesOf(card, "Trigger");
  return html`<li class=${classes("power", card.usage, isBarred(card) && "barred", spent && "spent")}>
    <${Button} class="power-face" act=${() => (mayTry ? pickUp : showCard)(who, card)}>
      <span class="power-name"><b>${card.name}</b><span>${costOf({ ...card, action })}</span></span>
      ${
        prospect?.roll &&
        html`<span class="power-sums">
          <b class="damage">${prospect.damage || rollWords(prospect.roll, false)}</b>
          ${!(isBarred(card) || policy) && html`<${Chance} of=${prospect} />`}
        </span>`
      }
      ${objects.length > 0 && html`<small class="hint">From ${listed(objects)}</small>`}
      ${tradedDown(card.action, card.slot)}
      ${note && html`<small class="why" title=${note}>${note}</small>`}
      ${!spent && html`<small class="gist">${trigger ? `When: ${trigger}` : card.effect || linesOf(card, "Range")}</small>`}
    <//>
    <${CardButton} who=${who} card=${card} />
  </li>`;
}

/** @param {{sheet: Sheet}} props */
export function Sustains({ sheet: { name, sustains } }) {
  return sustains.map(
    ({ power, action, slot }) =>
      html`<${Button} key=${power} class="option" act=${() => play("sustain", { who: name, power })}>
        <span><b>Sustain ${power}</b><small>${capital(action)} action</small>${tradedDown(action, slot)}</span>
      <//>`,
  );
}
