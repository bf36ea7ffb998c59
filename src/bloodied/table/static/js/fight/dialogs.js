/** The dialogs: inviting players, adding a creature, improvising, and a bot's advice. */

import { creatureSearch } from "../search.js";
import { news, play, say, view } from "../table.js";
import {
  Button,
  Field,
  Form,
  Input,
  Mounted,
  openDialog,
  Select,
  Submit,
  Tick,
  useRedraw,
} from "../ui/controls.js";
import { html, useRef, useState } from "../ui/preact.js";
import { capital } from "../words.js";
import { choose } from "./choosing.js";
import { useWhom } from "./rulings.js";

const ACTIONS = [
  "standard",
  "move",
  "minor",
  "free",
  "immediate interrupt",
  "immediate reaction",
  "opportunity",
  "no action",
];
const DEFENSES = [
  ["", "No attack"],
  ["ac", "AC"],
  ["fortitude", "Fortitude"],
  ["reflex", "Reflex"],
  ["will", "Will"],
];

const sides = () => [...new Set(view.creatures.map(({ side }) => side))];

export const invite = async () =>
  openDialog("Players", Invitation, { first: await say("invitation") });

/** @param {{first: Other}} props */
function Invitation({ first }) {
  useRedraw(news, "view");
  const [{ guest, screen, address, code }, show] = useState(first);
  /** @param {string} label @param {string} [token] */
  const link = (label, token) => {
    const href = `${address || location.origin}/#${token}`;
    return html`<p>${label}: <a class="address" href=${href} target="_blank">${href}</a></p>`;
  };
  const claimed = view.creatures.filter(({ player }) => player === "claimed");
  return html`${
    code
      ? html`<img class="code" src=${code} alt="The invitation as a QR code" />
          <p>Players scan it or open the link, and claim a hero.</p>`
      : html`<p>Only this computer can reach the table. For phones, start it with <code>bloodied serve --lan</code>.</p>`
  }
    ${link("Players", guest)}${link("A television, which only watches", screen)}
    <div class="row">
      ${claimed.map(({ name }) => html`<${Button} key=${name} act=${() => say("release", { who: name })}>Free ${name}<//>`)}
      <${Button} class="quiet" act=${async () => show(await say("new invitation"))}>Make a new invitation<//>
    </div>`;
}

/** A pasted stat block stays here until its creature has joined. */
let pasted = "";

export const addCreature = () => openDialog("Add a creature", NewCreature);

/** @param {{close: () => void}} props */
function NewCreature({ close }) {
  const how = useRef(/** @type {any} */ (null));
  const enemy = sides().find((side) => side !== view.fight?.party) ?? "monsters";
  /** @param {{name?: string, text?: string}} source */
  async function add(source) {
    const { side, stealth } = how.current.elements;
    side.value = side.value.trim();
    if (!how.current.reportValidity()) return;
    const { text: name } = await say("inspect", source);
    const hidden = stealth.value ? Number(stealth.value) : null;
    /** @param {Square} [at] */
    async function put(at) {
      await play("join", { ...source, side: side.value, hidden, at });
      if (source.text) pasted = "";
    }
    if (view.board) choose({ kind: "place", prompt: `Tap where ${name} appears.`, put });
    else await put();
    close();
  }
  const search = () =>
    creatureSearch(
      (name) => add({ name }),
      () => ({ repeats: false }),
    );
  /** @param {any} event */
  function onInput({ target }) {
    pasted = target.value;
  }
  return html`<form class="row" ref=${how}>
      <${Input} label="Side" name="side" defaultValue=${enemy} list="sides" required maxlength="200" />
      <${Input} label="Stealth" name="stealth" type="number" min="-99" max="99" placeholder="Not hidden" />
      <datalist id="sides">${sides().map((side) => html`<option value=${side} />`)}</datalist>
    </form>
    <${Mounted} make=${search} inputs=${[]} />
    <${Form} submit=${add}>
      <${Field} label="Or paste a stat block" size="wide">
        <textarea name="text" rows="3" required value=${pasted} onInput=${onInput} />
      <//>
      <${Submit}>Add it<//>
    <//>`;
}

/** @param {Sheet} sheet */
export const improvise = ({ name, paper }) =>
  openDialog(paper ? `What did ${name} do?` : `${name} improvises`, Improvising, { name, paper });

/** @param {{name: string, paper: boolean, close: () => void}} props */
function Improvising({ name, paper, close }) {
  const [boxes, targets] = useWhom([]);
  /** @param {Record<string, string>} values */
  function submit({ defense, bonus, ...said }) {
    const attack = { defense: defense || null, bonus: bonus ? Number(bonus) : null };
    return play("improvise", { who: name, targets, ...said, ...attack }).then(close);
  }
  const usual = name === view.clock.active ? "standard" : "immediate reaction";
  const example = `${paper ? "The" : "1d8 + 4 damage, and the"} target is dazed (save ends).`;
  return html`<${Form} submit=${submit}>
    <${Field} label="Action"><${Select} name="action" choices=${ACTIONS} usual=${usual} /><//>
    <${Field} label="Kind"><${Select} name="reach" choices=${["melee", "ranged", "close", "area"]} /><//>
    <${Field} label="Against"><${Select} name="defense" choices=${DEFENSES} /><//>
    ${!paper && html`<${Input} label="Bonus" size="narrow" name="bonus" type="number" />`}
    <fieldset><legend>Targets</legend>${boxes}</fieldset>
    <${Field} label=${`What happens${paper ? ", if it is more than damage" : ""}`} size="whole">
      <textarea name="happened" rows="2" placeholder=${example} />
    <//>
    <${Submit} class="primary">Do it<//>
  <//>`;
}

export const suggest = async () => openDialog(`For ${view.ask?.who}`, Hints, await say("hint"));

/** @param {Other & {close: () => void}} props */
function Hints({ hints = [], close }) {
  return html`<ol class="hints">
      ${hints.map(([text, reasons]) => html`<li><b>${capital(text)}</b><small>${capital(reasons.join("; "))}</small></li>`)}
    </ol>
    <${Button} class="primary" act=${() => play("bot").then(close)}>Let the bot do it<//>`;
}

export const bots = () => openDialog("Bots", Bots);

function Bots() {
  useRedraw(news, "view");
  const boxes = sides().map((side) => {
    const own = view.creatures.filter((who) => who.side === side && who.player !== "claimed");
    /** @param {boolean} on */
    const change = (on) => say("bots", { who: own.map(({ name }) => name), on });
    const isOn = own.every(({ player }) => player === "bot");
    return (
      own.length > 0 && html`<${Tick} checked=${isOn} change=${change}>Bots play the ${side}<//>`
    );
  });
  return html`<p class="hint">
      A bot plays by the same rules, and knows only what its side could. One creature can be set on its sheet.
    </p>
    ${boxes}`;
}

export const mutedPassages = () => openDialog("Muted passages", Muted);

/** @param {{close: () => void}} props */
function Muted({ close }) {
  return view.muted.map(
    (passage) =>
      html`<div class="row">
        <blockquote>${passage}</blockquote>
        <${Button} act=${() => say("unmute", { passage }).then(close)}>Unmute<//>
      </div>`,
  );
}
