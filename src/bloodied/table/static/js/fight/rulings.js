/** The GM's tools for one creature or several. The referee reads their words as it reads a card. */

import { api } from "../api.js";
import { attempt } from "../controls.js";
import { creatureNamed, play, say, view } from "../table.js";
import { Button, Field, Form, Input, openDialog, Select, Submit, Tick } from "../ui/controls.js";
import { html, useLayoutEffect, useState } from "../ui/preact.js";
import { capital } from "../words.js";
import { choose } from "./choosing.js";

/** @typedef {Record<string, string>} Values */

/** @type {{conditions: string[], damage_types: string[], skills: string[]} | null} */
let known = null;

/** The words that rulings can use. They are fetched once, and are null until then. */
function useWords() {
  const [words, setWords] = useState(known);
  useLayoutEffect(() => {
    attempt(async () => {
      known ??= await api("GET", "words");
      setWords(known);
    });
  }, []);
  return words;
}

const BONUSES = [
  "attack rolls",
  "damage rolls",
  "all defenses",
  "AC",
  "Fortitude",
  "Reflex",
  "Will",
  "speed",
  "saving throws",
];

/** @param {string} source */
const durations = (source) => [
  ["(save ends)", "Save ends"],
  ["until the end of your next turn", `End of ${source}'s next turn`],
  ["until the start of your next turn", `Start of ${source}'s next turn`],
  ["until the end of its next turn", "End of its own next turn"],
  ["until the start of its next turn", "Start of its own next turn"],
  ["until the end of the encounter", "End of the encounter"],
];

/** Tick-boxes for creatures, and the names that are ticked. @param {string[]} first @returns {[Child, string[]]} */
export function useWhom(first) {
  const [ticked, setTicked] = useState(first);
  const boxes = view.creatures
    .filter((who) => who.present)
    .map(({ name }) => {
      /** @param {boolean} on */
      const toggle = (on) => setTicked(on ? [...ticked, name] : ticked.filter((x) => x !== name));
      return html`<${Tick} key=${name} checked=${ticked.includes(name)} change=${toggle}>${name}<//>`;
    });
  return [html`<div class="ticks">${boxes}</div>`, ticked.filter((x) => creatureNamed(x)?.present)];
}

/** @param {string[]} names */
export function ruleOn(names) {
  openDialog("Rulings", RulingsOnSeveral, { names, source: view.clock.active ?? names[0] });
}

/** It is told of each ruling that is made, in card words. @typedef {(words: string, on: string[]) => void} Done */

/** @param {{names: string[], source: string, close?: () => void, done?: Done}} props */
export function RulingsOnSeveral({ names, source, close, done }) {
  const [boxes, ticked] = useWhom(names);
  return html`${boxes}<${QuickRulings} names=${ticked} source=${source} done=${done ?? (() => close?.())} />`;
}

/** @param {{names: string[], source: string, done?: Done}} props a duration counts the turns of `source` */
function QuickRulings({ names, source, done }) {
  const { conditions = [], damage_types = [] } = useWords() ?? {};
  const [isNumbered, setIsNumbered] = useState(false);
  /** @param {string} words */
  const affect = (words) =>
    play("affect", { who: names, words, source }).then(() => done?.(words, names));
  /** @param {Values} values @param {string} pressed */
  async function hurt({ amount, type }, pressed) {
    const heals = pressed === "Heal";
    await play(heals ? "heal" : "damage", { who: names, amount, type });
    done?.(heals ? `regains ${amount} hit points` : `${`${amount} ${type}`.trim()} damage`, names);
  }
  /** @param {Values} values */
  function lasting({ what, size, lasts }) {
    const number = Number(size) || 0;
    if (what === "ongoing damage") return affect(`ongoing ${number} damage ${lasts}`);
    if (!BONUSES.includes(what))
      return affect(what === "prone" ? "knocked prone" : `${what} ${lasts}`);
    return affect(`a ${number < 0 ? `${number} penalty` : `+${number} bonus`} to ${what} ${lasts}`);
  }
  const whats = [
    ...conditions.map((name) => [name, capital(name)]),
    ["ongoing damage", "Ongoing damage"],
    ...BONUSES.map((what) => [what, `± ${what}`]),
  ];
  /** @param {any} event */
  const onChange = ({ target }) => setIsNumbered(!conditions.includes(target.value));
  return html`<div class="stack rulings">
    <${Form} submit=${hurt} clears>
      <${Input} label="Amount" size="narrow" name="amount" required placeholder="7 or 2d6" />
      <${Field} label="Type" size="narrow"><${Select} name="type" choices=${[["", "None"], ...damage_types]} /><//>
      <${Submit}>Damage<//><${Submit}>Heal<//>
    <//>
    <${Form} submit=${lasting}>
      <${Field} label="Condition or modifier" size="whole">
        <${Select} key=${conditions.length} name="what" choices=${whats} onChange=${onChange} />
      <//>
      ${isNumbered && html`<${Input} label="By" size="narrow" name="size" type="number" defaultValue="2" />`}
      <${Field} label="Lasts" size="wide"><${Select} name="lasts" choices=${durations(source)} /><//>
      <${Submit}>Add<//>
    <//>
    <${Form} submit=${(/** @type {Values} */ { words }) => affect(words)} clears>
      <${Input} label="Or in card words" size="wide" name="words" required placeholder="pushed 2 squares" />
      <${Submit}>Apply<//>
    <//>
  </div>`;
}

/** @param {{who: Creature, sheet: Sheet}} props */
export function RulingsOn({ who, sheet }) {
  const { name } = who;
  const { skills = [] } = useWords() ?? {};
  const owed = [
    ...sheet.spent,
    ...(who.slots ? ["standard action", "move action", "minor action"] : []),
    "immediate action",
    "opportunity action",
    "action point",
    "healing surge",
  ];
  /** @param {Square} square */
  const put = (square) => play("place", { who: name, what: square });
  const move = () => choose({ kind: "place", prompt: `Tap where ${name} is.`, put });
  /** @param {boolean} on */
  const toBot = (on) => say("bots", { who: [name], on });
  return html`<div class="stack">
    <${QuickRulings} names=${[name]} source=${view.clock.active ?? name} />
    <${Form} submit=${(/** @type {Values} */ { what }) => play("restore", { who: name, what })}>
      <${Field} label="Give back" size="wide"><${Select} name="what" choices=${owed} /><//>
      <${Submit}>Give<//>
    <//>
    <${Form} submit=${(/** @type {Values} */ { skill, dc }) => play("check", { who: name, skill, dc: Number(dc) })}>
      <${Field} label="Skill check" size="wide"><${Select} name="skill" choices=${skills} /><//>
      <${Input} label="DC" size="narrow" name="dc" type="number" defaultValue="15" required />
      <${Submit}>Roll<//>
    <//>
    <${Form} submit=${(/** @type {Values} */ { number, to }) => play(number, { who: name, number: Number(to) })}>
      <${Field} label="Set" size="wide"><${Select} name="number" choices=${["hit points", "initiative"]} /><//>
      <${Input} label="To" size="narrow" name="to" type="number" required />
      <${Submit}>Set<//>
    <//>
    <div class="row">
      ${view.board && html`<${Button} act=${move}>Move the token<//>`}
      <${Button} act=${() => play("remove", { who: name })}>Remove<//>
      ${
        who.player === "claimed"
          ? html`<${Button} act=${() => say("release", { who: name })}>Free its seat<//>`
          : html`<${Tick} checked=${who.player === "bot"} change=${toBot}>A bot plays it<//>`
      }
    </div>
  </div>`;
}
