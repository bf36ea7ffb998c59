/** The order of play, with the dead folded away. With no map it is the whole tracker. */

import { isGM, view } from "../table.js";
import { Button, classes } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { html, useEffect, useMemo, useRef } from "../ui/preact.js";
import { choice, tap, watch } from "./choosing.js";
import { Effects, Health, HealthBar, isGone, Portrait } from "./creatures.js";
import { Things } from "./things.js";
import { TrackerBox, TrackerHelp, useTargets } from "./tracker.js";

/** @param {{isFolded: boolean, fold: () => void}} props */
export function Order({ isFolded, fold }) {
  const targets = useTargets();
  const tracks = !view.board && isGM();
  const panel = useRef(/** @type {Element | null} */ (null));
  useEffect(() => {
    panel.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [view.clock.active]);
  /** @param {Creature} who */
  const line = (who) => html`<${Line} key=${who.name} who=${who} targets=${tracks && targets} />`;
  const gone = view.creatures.filter(isGone);
  return html`<section class="pane order-pane" aria-label="The order" ref=${panel}>
    <header>
      <h2>Order</h2>
      ${tracks && html`<${TrackerHelp} targets=${targets} />`}
      <${Button} class="quiet fold" icon=${isFolded ? "right" : "left"} act=${fold} repeats
        label="Fold the order and the log" aria-pressed=${isFolded} />
    </header>
    <div class="scroll">
      <ol class="order">${view.creatures.filter((who) => !isGone(who)).map(line)}</ol>
      ${
        gone.length > 0 &&
        html`<details class="fallen">
          <summary>Out of the fight (${gone.length})</summary>
          <ol class="order">${gone.map(line)}</ol>
        </details>`
      }
      <${Things} />
    </div>
  </section>`;
}

/** Of a large fight's many lines, an answer changes few.
 * @param {{who: Creature, targets: import("./tracker.js").Targets | false}} props */
function Line({ who, targets }) {
  const isActive = who.name === view.clock.active;
  const line = () =>
    html`<li class=${classes(who.status !== "up" && "out")} aria-current=${isActive || null}>
      ${entry(who)}
      ${targets && html`<${TrackerBox} name=${who.name} targets=${targets} />`}
      ${who.effects.length > 0 && html`<${Effects} who=${who} />`}
    </li>`;
  return useMemo(line, [who, isActive, targets, isGM()]);
}

/** @param {Creature} who */
function entry(who) {
  const isTarget = () =>
    choice?.kind === "aim" || (!view.board && view.ask && who.name !== view.ask.who);
  const open = () => (isTarget() ? tap(undefined, who) : who.hp && watch(who.name));
  const notes = [who.waits, who.riding && `on ${who.riding}`, who.player === "bot" && "bot"];
  return html`<${Button} class="entry" act=${open} title=${who.name}>
      <span class="initiative">${who.initiative ?? "·"}</span>
      <${Portrait} who=${who} />
      <span class="who">
        <span><b>${who.name}</b>
        ${who.player === "claimed" && isGM() && html`<${Sign} icon="person" label="A player has it" />`}
        ${who.present && !who.immediate && who.status === "up" && html`<${Sign} icon="spent" label="Immediate action not ready" />`}
        <small>${notes.filter(Boolean).join(" · ")}</small></span>
        <${Health} who=${who} />
        ${who.present && html`<${HealthBar} who=${who} />`}
      </span>
    <//>`;
}

/** @param {{icon: string, label: string}} props */
const Sign = ({ icon, label }) =>
  html`<span class="sign" role="img" title=${label} aria-label=${label}><${Icon} name=${icon} /></span>`;
