/** The television: the order as portraits, the map, and the last result in large type. */

import { TableChallenge } from "../campaign/table.js";
import { view } from "../table.js";
import { classes, Mounted } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { roundWords } from "./bar.js";
import { Effects, Health, HealthBar, isGone, Portrait } from "./creatures.js";
import { Result } from "./result.js";
import { Summary } from "./summary.js";

const ROOM_FOR = 6; // portraits at their full width

/** The order begins with whoever acts, so those who do not fit have longest to wait. @param {{map: {element: Element}}} props */
export function Stage({ map }) {
  const { active } = view.clock;
  const now = Math.max(
    view.creatures.findIndex(({ name }) => name === active),
    0,
  );
  const cast = [...view.creatures.slice(now), ...view.creatures.slice(0, now)]
    .filter((who) => !isGone(who))
    .map(
      (who) =>
        html`<li key=${who.name} class=${classes(who.status !== "up" && "out")} aria-current=${who.name === active || null}>
          <${Portrait} who=${who} />
          <div class="who">
            <b>${who.name.replace(/ (?=\d+$)/, "\u00a0")}</b>
            <${Health} who=${who} inBrief=${who.name !== active} />
            <${HealthBar} who=${who} />
          </div>
          <${Effects} who=${who} />
        </li>`,
    );
  return html`<main class=${classes("stage", !view.board && "mapless")}>
    <h1 class="spoken">${view.fight?.name}</h1>
    <ol class=${classes("cast", cast.length > ROOM_FOR && "crowded")} aria-label="The order">${cast}</ol>
    <${Mounted} class="map-pane" inert=${Boolean(view.summary)} make=${() => map.element} inputs=${[]} />
    <footer>
      <p class="clock"><b>${roundWords()}</b>${view.waiting && !view.summary && `Waiting for ${view.waiting}`}</p>
      <div role="status"><${Result} /></div>
      <${TableChallenge} />
    </footer>
    ${view.summary && html`<${Summary} summary=${view.summary} />`}
  </main>`;
}
