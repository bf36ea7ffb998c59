/** The bar along the top: the round, whom the game is waiting for, undo, and the menu. */

import { link } from "../address.js";
import { challengeDialog } from "../campaign/challenge.js";
import { changer } from "../campaign/changing.js";
import { download } from "../controls.js";
import { isGM, isHost, news, play, say, view } from "../table.js";
import { switchTheme } from "../theme.js";
import { Button, classes, openDialog, Tick, useRedraw } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { AlertSettings } from "./alerts.js";
import { addCreature, bots, invite, mutedPassages } from "./dialogs.js";
import { Claims } from "./turn.js";

export function roundWords() {
  const { surprise, round } = view.clock;
  return surprise ? "Surprise round" : round ? `Round ${round}` : "";
}

export function Bar() {
  const { fight, clock, history, waiting, ask } = view;
  const isYou = ask && (!isGM() || ask.for_the_gm);
  const logo = html`<img src="icon.svg" alt="bloodied" width="24" height="24" />`;
  return html`<header class="top">
    ${isHost() ? html`<a class="home" href=${link("")} title="The start page">${logo}</a>` : logo}
    <h1>${fight?.name}</h1>
    <span class="round">${roundWords()}</span>
    <p class=${classes("waiting", isYou && !clock.outcome && "you")} role="status">
      ${clock.outcome || (isYou ? "Waiting for you" : `Waiting for ${waiting}`)}
    </p>
    ${
      (isGM() || history.undo) &&
      html`<${Button} class="quiet" icon="undo" label="Undo" title="Undo (Ctrl-Z)" repeats
        disabled=${!history.undo} act=${() => play("undo")} />`
    }
    ${
      isGM() &&
      html`<${Button} class="quiet" icon="redo" label="Redo" title="Redo (Ctrl-Y)" repeats
          disabled=${!history.redo} act=${() => play("redo")} />
        <${Button} class="quiet roomy" icon="gi:three-friends" act=${invite}>Players<//>`
    }
    <${Button} class="quiet" icon="menu" label="Menu" act=${() => openDialog("Menu", Menu)} />
  </header>`;
}

export async function exportLog() {
  download(`${view.fight?.name}.txt`, (await say("log")).text);
}

/** @param {{close: () => void}} props */
function Menu({ close }) {
  useRedraw(news, "view");
  const { seat, campaign, fight } = view;
  const isPlayer = seat?.role === "player";
  /** @param {string} label @param {string} icon @param {() => unknown} act */
  const item = (label, icon, act) =>
    html`<${Button} icon=${icon} act=${() => close() ?? act()}>${label}<//>`;
  const challenge = () => campaign && challengeDialog(changer(campaign.name));
  const gmItems = () => [
    item("Add a creature", "plus", addCreature),
    item("Bots", "gi:gears", bots),
    item("Invite players", "gi:three-friends", invite),
    item("Play alone", "gi:meeple", () => say("alone", { on: true })),
    campaign && item("Begin a skill challenge", "gi:rolling-dices", challenge),
    view.muted.length > 0 && item("Muted passages", "gi:silenced", mutedPassages),
    !view.clock.ended && item("End the fight", "gi:flying-flag", () => play("end fight")),
  ];
  return html`${fight?.about && html`<p>${fight.about}</p>`}
    <div class="menu">
      ${isGM() && gmItems()}
      ${seat?.alone && item("Be the GM", "gi:crown", () => say("alone", { on: false }))}
      ${item("Export the log", "gi:scroll-unfurled", exportLog)}
      <${Button} icon="theme" act=${switchTheme} repeats>Light or dark<//>
    </div>
    ${
      (isGM() || isPlayer) &&
      html`<${Tick} checked=${Boolean(seat?.own_dice)} change=${(/** @type {boolean} */ own) => say("dice", { own })}>
        I roll my own dice
      <//>`
    }
    ${isPlayer && html`<${AlertSettings} />`}
    ${isPlayer && !seat.alone && html`<div class="stack" onClick=${close}><${Claims} /></div>`}
    <p class="hint roomy">Keys: 1 to 9 answer, E ends the turn, M goes to the map, Esc cancels, Ctrl-Z undoes and Ctrl-Y redoes.</p>
    <p class="hint">Icons by Lorc, Delapouite and others at game-icons.net (CC BY 3.0).</p>`;
}
