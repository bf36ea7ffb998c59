/** Whose turn it is, its three slots, and the prompt beneath them. */

import { keepSeat } from "../address.js";
import { creatureNamed, isGM, play, say, view } from "../table.js";
import { Button, classes, Form, Input, Submit } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { capital, listed } from "../words.js";
import { AimPanel, Heading, LookPanel } from "./aiming.js";
import { choice, endTurn } from "./choosing.js";
import { Portrait } from "./creatures.js";
import { suggest } from "./dialogs.js";
import { Sustains } from "./powers.js";
import { Question } from "./questions.js";

/** @param {{children: Child}} props */
export function TurnStrip({ children }) {
  const { ask, clock, summary } = view;
  const who = creatureNamed(clock.active);
  const taken =
    choice?.kind === "aim"
      ? choice.aim?.takes
      : choice?.kind === "look" && choice.options[0]?.takes;
  const slots = Object.entries(who?.slots ?? {}).map(([slot, count]) => {
    const state = taken === slot ? "takes this" : count ? "ready" : "spent";
    return html`<li class=${classes("slot", !count && "spent", taken === slot && "taken")}>
      ${capital(slot)}${count > 1 && ` ×${count}`}<span class="spoken"> ${state}</span>
    </li>`;
  });
  const isDone = Object.values(who?.slots ?? {}).every((count, place) => !count || place === 2);
  const title = who ? `${who.name}'s turn` : clock.round ? "Something unseen acts" : "Initiative";
  return html`<section class=${classes("turn", ask?.kind === "turn" && "yours")} aria-label="The turn">
    ${who && html`<${Portrait} who=${who} />`}
    <div class="whose">
      <h2>${title}</h2>
      ${slots.length > 0 && html`<ul class="slots" aria-label="Actions left">${slots}</ul>`}
    </div>
    ${
      ask?.kind === "turn" &&
      html`<${Button} class=${isDone && !summary && "primary"} title="E" act=${endTurn}>End turn<//>`
    }
    ${children}
  </section>`;
}

/** What is being chosen, or else what is asked; null if neither. */
export function prompt() {
  const { ask } = view;
  if (choice?.kind === "place") return html`<${Heading}>${choice.prompt}<//>`;
  if (choice?.kind === "aim") return html`<${AimPanel} key=${choice.card.name} aiming=${choice} />`;
  if (choice?.kind === "look") return html`<${LookPanel} looking=${choice} />`;
  if (choice?.kind === "end" && ask?.kind === "turn") return unsustained(ask);
  if (!ask || ask.kind === "turn") return null;
  // A ruling moves the revision on, and must not empty the forms of the passage that it is for.
  return html`<${Question} key=${ask.kind === "passage" ? ask.text : view.revision} ask=${ask} />`;
}

/** @param {TurnAsk} ask */
function unsustained({ who, unsustained: powers }) {
  return html`<${Heading}>
      ${listed(powers)} will end unless ${who} sustains ${powers.length > 1 ? "them" : "it"}.
    <//>
    ${view.sheet?.name === who && html`<${Sustains} sheet=${view.sheet} />`}
    <${Button} act=${endTurn}>End the turn anyway<//>`;
}

/** What can be done about the turn without a card. */
export function Asides() {
  const { ask, history, reminders, seat, yours } = view;
  const isUnseated = (seat?.role === "guest" || seat?.role === "player") && !yours.length;
  const reminder = (/** @type {View["reminders"][0]} */ { who, label, text, move }) =>
    move === null
      ? html`<small class="reminder">${text}</small>`
      : html`<${Button} class="reminder" icon="undo" title="Go back and take it" act=${() => play("amend", { move, label })}>
          <span>${who}: ${label}${!text.includes(label) && html`<small>${text}</small>`}</span>
        <//>`;
  return html`<div class="asides">
    ${isUnseated && html`<h3>Who do you play?</h3><${Claims} />`}
    ${view.waiting === "you" && !ask && html`<${Button} class="primary" act=${() => play("bot")}>Go on<//>`}
    ${
      ask?.kind === "turn" &&
      view.fog?.unseen?.includes(ask.who) &&
      html`<p class="hint">The players cannot see ${ask.who}, and are already shown the next turn.</p>`
    }
    ${reminders.map(reminder)}
    ${ask && isGM() && !choice && !view.clock.outcome && html`<${Helpers} ask=${ask} />`}
    ${history.bonus && !choice && html`<${Forgotten} key=${view.revision} power=${history.bonus} />`}
  </div>`;
}

/** @param {{ask: Ask}} props */
function Helpers({ ask }) {
  if (ask.kind === "passage" || ask.kind === "roll") return null;
  const group = ask.kind === "turn" ? (ask.group ?? []) : [];
  return html`<div class="helpers">
    ${
      group.length > 0 &&
      html`<${Button} class="primary" title=${listed(group)} act=${() => play("group")}>Run all ${group.length}<//>`
    }
    <${Button} icon="gi:light-bulb" act=${suggest}>Suggest<//>
    <${Button} icon="gi:gears" act=${() => play("bot")}>
      ${ask.kind === "turn" ? "Bot plays this turn" : "Bot answers"}
    <//>
  </div>`;
}

/** @param {{power: string}} props */
function Forgotten({ power }) {
  const number = { type: "number", min: -99, max: 99, placeholder: "0", size: "narrow" };
  /** @param {Record<string, string>} values */
  const add = ({ attack, damage }) =>
    play("add bonus", { attack: Number(attack), damage: Number(damage) });
  return html`<details>
    <summary>Forgot a bonus on ${power}?</summary>
    <${Form} submit=${add}>
      <${Input} label="To attack" name="attack" ...${number} />
      <${Input} label="To damage" name="damage" ...${number} />
      <${Submit}>Add it<//>
    <//>
  </details>`;
}

export function Claims() {
  return view.creatures
    .filter((who) => who.claimable)
    .map((who) => {
      const isYours = view.yours.includes(who.name);
      const claim = async () =>
        keepSeat((await say(isYours ? "release" : "claim", { who: who.name })).token);
      const note = isYours ? "Yours. Tap to give it up." : who.player === "claimed" ? "Taken" : "";
      return html`<${Button} key=${who.name} class="option" disabled=${note === "Taken"} act=${claim}>
        <${Portrait} who=${who} /><span><b>${who.name}</b><small>${note}</small></span>
      <//>`;
    });
}
