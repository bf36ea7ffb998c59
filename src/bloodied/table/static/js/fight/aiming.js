/** The panel for a power that is being aimed, and for a square or creature that has been tapped. */

import { costOf, wholeCard } from "../cards.js";
import { attempt } from "../controls.js";
import { creatureNamed, isGM, play, view } from "../table.js";
import { Button, classes, Field, Form, Input, Select, Submit, Tick } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { html } from "../ui/preact.js";
import { capital, listed } from "../words.js";
import { amendAim, choose, commit, look, nameTarget, watch } from "./choosing.js";
import { Effects, Health } from "./creatures.js";
import { CardButton, Chance, rollWords, tradedDown } from "./powers.js";

/** A prompt's title, with the way out of it. @param {{children: Child}} props */
export const Heading = ({ children }) =>
  html`<header>
    <h3>${children}</h3>
    <${Button} class="quiet" icon="close" label="Cancel" title="Cancel (Esc)" act=${() => choose(null)} />
  </header>`;

/** @param {Partial<Way>} way */
export function provoking({ provokes = [], risks = [] }) {
  const enemies = provokes.map(({ who, at }) => (at ? `${who} (leaving ${at})` : who));
  /** @param {string} verb @param {string[]} what */
  const warning = (verb, what) =>
    what.length > 0 &&
    html`<small class="warning"><${Icon} name="warning" /> ${verb} ${listed(what)}</small>`;
  return [warning("Provokes", enemies), warning("Meets", risks)];
}

/** @param {string[]} all @param {string[]} ticked @param {(ticked: string[]) => unknown} change */
function tickBoxes(all, ticked, change) {
  const boxes = all.map((text) => {
    /** @param {boolean} on */
    const toggle = (on) =>
      change(on ? [...ticked, text] : ticked.filter((other) => other !== text));
    return html`<${Tick} key=${text} checked=${ticked.includes(text)} change=${toggle}>${capital(text)}<//>`;
  });
  return boxes.length > 0 && html`<div class="ticks">${boxes}</div>`;
}

/** @param {{option: Preview, isFirst: boolean, showsBranch: boolean}} props */
function Option({ option, isFirst, showsBranch }) {
  const { use, usage, effect } = option;
  const [caught] = option.caught;
  const card = view.sheet?.cards.find(({ name }) => name === use.power);
  return html`<div class=${classes("choice", usage, isFirst && "first")}>
    <${Button} class="option" act=${() => commit(use)}>
      <span>
        <span class="names">
          <b>${use.power}${showsBranch && use.option && `: ${use.option}`}</b>
          <span class="cost">${costOf(option)}</span>
        </span>
        <small class="gist">${caught?.damage && html`<b class="damage">${caught.damage}</b> `}${effect}</small>
        ${tradedDown(option.action, option.slot)}${provoking(option)}
      </span>
      <${Chance} of=${caught} withRoll />
    <//>
    ${card && html`<${CardButton} who=${use.who} card=${card} />`}
  </div>`;
}

/** A power's other weapons and options wait behind its first. @param {{looking: import("./choosing.js").Looking}} props */
export function LookPanel({ looking: { at, target, options, why, ticks, ticked } }) {
  const [who, { ask }] = [creatureNamed(target), view];
  /** @param {Preview} option */
  const isLeading = (option) =>
    option === options.find(({ use }) => use.power === option.use.power);
  const others = options.filter((option) => !isLeading(option));
  /** @param {Preview} option */
  const row = (option) =>
    html`<${Option} key=${`${option.use.power} ${option.use.option}`} option=${option}
      isFirst=${option === options[0]} showsBranch=${!target || !isLeading(option)} />`;
  const isFoe = who && who.side !== creatureNamed(ask?.who)?.side;
  const group = ask?.kind === "turn" && isFoe ? (ask.group ?? []) : [];
  return html`<${Heading}>${target ?? `Square ${at}`} ${who && html`<${Health} who=${who} />`}<//>
    ${who && html`<${Effects} who=${who} />`}
    ${tickBoxes(ticks, ticked, (now) => look({ at, target }, now))}
    ${options.filter(isLeading).map(row)}
    ${
      others.length > 0 &&
      html`<details><summary>Other weapons and options</summary><div class="stack">${others.map(row)}</div></details>`
    }
    ${why.map((reason) => html`<p class="hint">${reason}</p>`)}
    ${
      who?.hp &&
      html`<div class="helpers">
        ${group.length > 0 && html`<${Button} act=${() => play("group", { target })}>All ${group.length} attack ${target}<//>`}
        <${Button} act=${() => watch(who.name)}>${isGM() ? "Sheet and rulings" : "Sheet"}<//>
      </div>`
    }`;
}

/** @param {{aiming: import("./choosing.js").Aiming}} props */
export function AimPanel({ aiming }) {
  const { card, use, aim, why } = aiming;
  const options = card.options ?? [];
  const mayOverrule =
    isGM() && why && !use.overruled && (!aim || !card.usable || use.at || use.targets?.length);
  const isReady = aim && !why && !aim.speaks && isComplete(use, aim);
  const isRefused = why && (!aim || isComplete(use, aim) || card.usable === false);
  return html`<${Heading}>${aim ? instruction(aiming, aim) : card.name}<//>
    ${isRefused && html`<p class="warning">${card.why || why}</p>`}
    ${aim && particulars(aiming, aim)}
    <div class="row confirm">
      ${isReady && html`<${Button} class="primary" act=${() => commit(use)}>Use ${card.name}<//>`}
      ${mayOverrule && html`<${Button} act=${() => amendAim({ overruled: true })}>Allow it anyway<//>`}
    </div>
    ${options.length > 0 && among(options, use.option, (option) => amendAim({ option }))}
    ${wholeCard(card)}
    ${aim?.attacks && extras(use)}`;
}

/** @param {Use} use @param {Aim} aim */
function isComplete(use, aim) {
  if (aim.reach) return Boolean(use.to);
  if (aim.squares.length > 1 && !use.at) return false;
  return !aim.targets.length || Boolean(use.targets?.length) || (!aim.why && aim.most > 1);
}

/** @param {string[]} words @param {string | null | undefined} chosen @param {(word: string) => unknown} pick */
function among(words, chosen, pick) {
  return html`<div class="helpers">
    ${words.map((word) => html`<${Button} aria-pressed=${word === chosen} act=${() => pick(word)}>${capital(word)}<//>`)}
  </div>`;
}

/** @param {string} name @param {Prospect | undefined} target @param {Aim} aim */
const targetLine = (name, target, { attacks }) =>
  html`<span>
      <b>${name}</b>${attacks && target?.ally && html`<span class="warning"> (an ally!)</span>`}
      ${target?.roll && html`<small class="gist">${target.damage && html`<b class="damage">${target.damage}</b> `}${rollWords(target.roll, true)}</small>`}
    </span>
    <${Chance} of=${target} />`;

/** @param {import("./choosing.js").Aiming} aiming @param {Aim} aim */
function particulars(aiming, aim) {
  const { use } = aiming;
  const caught = aim.caught ?? [];
  const names = [...new Set([...aim.targets.map(({ name }) => name), ...(use.targets ?? [])])];
  const targets = names.map((name) => {
    const target = [...caught, ...aim.targets].find((other) => other.name === name);
    const pressed = aim.most > 1 ? Boolean(use.targets?.includes(name)) : null;
    return html`<${Button} key=${name} class="option" aria-pressed=${pressed} repeats=${aim.most > 1}
      act=${() => nameTarget(aiming, name)}>${targetLine(name, target, aim)}<//>`;
  });
  const inArea = caught
    .filter(({ name }) => !names.includes(name))
    .map((one) => html`<div class="option">${targetLine(one.name, one, aim)}</div>`);
  return html`${tradedDown(aim.action, aim.slot)}${provoking(aim)}
    ${tickBoxes(aim.ticks, use.ticks ?? [], (ticks) => amendAim({ ticks }))}
    ${targets}${inArea}
    ${aim.items.length > 0 && among(aim.items, use.item, (item) => commit({ ...use, item }))}
    ${
      aim.trigger
        ? readying(use, aim)
        : aim.subjects.length > 0 &&
          among(aim.subjects, use.subject, (subject) => commit({ ...use, subject }))
    }
    ${
      aim.speaks &&
      html`<${Form} submit=${(/** @type {object} */ values) => commit({ ...use, ...values })}>
        <${Input} label="Words" size="wide" name="words" maxlength="1000" />
        <${Submit} class="primary">Say it<//>
      <//>`
    }`;
}

/** @param {import("./choosing.js").Aiming} aiming @param {Aim} aim */
function instruction({ card, use }, aim) {
  if (aim.reach) return use.to ? `${card.name} to ${use.to}` : `${card.name}: tap a square`;
  if (aim.squares.length)
    return use.at ? `${card.name}: tap again to use it` : `${card.name}: tap where`;
  if (!aim.targets.length) return card.name;
  return `${card.name}: choose ${aim.most > 1 ? "its targets" : "a target"}`;
}

/** @param {Use} use @param {Aim} aim */
function readying(use, aim) {
  return html`<${Form} submit=${(/** @type {object} */ values) => commit({ ...use, ...values })}>
    <${Field} label="Action"><${Select} name="subject" choices=${aim.subjects} /><//>
    <${Input} label="When" size="wide" name="trigger" required placeholder="an enemy moves adjacent to you" />
    <${Submit} class="primary">Ready it<//>
  <//>`;
}

/** @param {Use} use */
function extras(use) {
  /** @param {"attack" | "damage"} what */
  const bonus = (what) => {
    /** @param {any} event */
    const onChange = ({ target }) =>
      attempt(() => amendAim({ [what]: Math.trunc(Number(target.value)) || 0 }));
    return html`<${Input} label=${`To ${what}`} size="narrow" type="number" min="-99" max="99"
      placeholder="0" onChange=${onChange} />`;
  };
  return html`<details>
    <summary>Other bonuses</summary>
    <div class="row">
      ${bonus("attack")}${bonus("damage")}
      <${Tick} checked=${Boolean(use.knock_out)} change=${(/** @type {boolean} */ on) => amendAim({ knock_out: on })}>
        Knock out, not kill
      <//>
    </div>
  </details>`;
}
