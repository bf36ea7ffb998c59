/** The fight's page: its parts, and what it does when the fight moves on. */

import { link } from "../address.js";
import { TableChallenge } from "../campaign/table.js";
import { attempt, toast } from "../controls.js";
import { h } from "../dom.js";
import { isGM, isHost, news, view } from "../table.js";
import { Button, classes, Mounted, useEvent, useRedraw, useStored } from "../ui/controls.js";
import { html, render, useLayoutEffect, useMemo, useRef, useState } from "../ui/preact.js";
import { alertTo } from "./alerts.js";
import { Bar } from "./bar.js";
import { battlefield } from "./battlefield.js";
import { choice, choose, choosing, reconsider, watch } from "./choosing.js";
import { onKey } from "./keys.js";
import { Lesson } from "./lessons.js";
import { Log } from "./log.js";
import { Order } from "./order.js";
import { WaitingPassages } from "./questions.js";
import { Result } from "./result.js";
import { SheetPanel } from "./sheet.js";
import { Stage } from "./stage.js";
import { Summary } from "./summary.js";
import { Asides, prompt, TurnStrip } from "./turn.js";

/** @typedef {ReturnType<typeof battlefield>} Battlefield */

const TABS = { Powers: "gi:crossed-swords", Order: "gi:three-friends", Log: "gi:scroll-unfurled" };

/** @param {string[]} _rest @param {AbortSignal} left */
export function fightPage(_rest, left) {
  const root = h("div");
  // The parts measure and focus themselves, so they are drawn once the root is in the page.
  queueMicrotask(() => left.aborted || render(html`<${Page} />`, root));
  document.body.classList.add("at-the-table");
  left.addEventListener("abort", () => {
    document.body.classList.remove("at-the-table");
    render(null, root);
  });
  return root;
}

function Page() {
  const changes = useRedraw(news, "view") + useRedraw(choosing, "change");
  const map = useMemo(battlefield, []);
  useLayoutEffect(() => map.draw(), [changes]);
  if (!view.fight)
    return html`<main class="notice">
      <h1>No fight yet</h1>
      ${isHost() ? html`<a href=${link("")}>Choose one</a>` : html`<p>It appears when the GM begins one.</p>`}
    </main>`;
  const Layout = view.seat?.role === "screen" ? Stage : Seat;
  return html`<${Layout} key=${view.fight.id} map=${map} />`;
}

/** The screen of someone who plays: panes on a wide one, and tabs on a phone. @param {{map: Battlefield}} props */
function Seat({ map }) {
  const [tab, setTab] = useState("Powers");
  const [folded, setFolded] = useStored("folded panes", /** @type {string[]} */ ([]));
  const [watched, setWatched] = useState(/** @type {string | null} */ (null));
  const [hidesSummary, setHidesSummary] = useState(false);
  const hand = useRef(/** @type {any} */ (null));
  // Scrolling lays the whole page out, so it is not done needlessly.
  const isScrolled = useRef(false);
  const onScroll = () => Object.assign(isScrolled, { current: hand.current.scrollTop > 0 });
  const toTheTop = () => isScrolled.current && hand.current.scrollTo(0, 0);
  const { ask, clock, summary, revision } = view;
  const turn = `${clock.round} ${clock.active}`;
  const asking = prompt();

  useEvent(window, "keydown", (event) => onKey(event, map.focus));
  useEvent(choosing, "watch", ({ detail }) => {
    setWatched(detail);
    if (!detail) return;
    choose(null);
    setHidesSummary(Boolean(view.summary));
    setTab("Powers");
    toTheTop();
  });
  useEvent(news, "log", ({ detail: { drop, add } }) => {
    const undone = add.findLast((/** @type {string[]} */ [kind]) => kind === "undo");
    if (undone && drop !== null) toast(undone[1]);
  });
  useLayoutEffect(() => () => choose(null), []);
  useLayoutEffect(() => {
    attempt(reconsider);
  }, [revision]);
  useLayoutEffect(() => setHidesSummary(false), [Boolean(summary)]);
  useLayoutEffect(() => {
    if (watched) attempt(() => watch(null));
    if (ask) toTheTop();
  }, [turn]);
  useLayoutEffect(
    () => asking && attend(),
    [choice, ask?.kind === "passage" ? ask.text : revision],
  );
  useAlerts(turn, () => setTab("Powers"));

  /** Bring a new question into view, and under the keyboard if that had nowhere to be. */
  function attend() {
    setTab("Powers");
    toTheTop();
    const [panel, focused] = [hand.current.querySelector(".prompt"), document.activeElement];
    const first = matchMedia("(pointer: fine)").matches && panel.querySelector("[data-first]");
    if (focused === document.body || focused?.closest(".sheet"))
      (first || panel).focus({ preventScroll: true });
  }

  /** @param {string} pane */
  const folding = (pane) => ({
    isFolded: folded.includes(pane),
    fold: () =>
      setFolded(folded.includes(pane) ? folded.filter((x) => x !== pane) : [...folded, pane]),
  });
  const sheet = folding("sheet");
  const showsSummary = summary && !hidesSummary && !asking;
  const looks = classes(
    "fight",
    view.seat?.role,
    `showing-${tab.toLowerCase()}`,
    showsSummary && "over",
    ...(view.board ? folded.map((pane) => `folded-${pane}`) : ["mapless"]),
  );
  return html`<main class=${looks}>
    <${Bar} />
    ${showsSummary && html`<${Summary} summary=${summary} close=${() => setHidesSummary(true)} />`}
    <${Mounted} class="map-pane" inert=${Boolean(showsSummary)} make=${() => map.element} inputs=${[]} />
    <div class="pane side">
      <div class="above">
        <${TableChallenge} />
        <${TurnStrip}>
          <${Button} class="quiet fold" icon=${sheet.isFolded ? "down" : "up"} act=${sheet.fold} repeats
            label="Fold the sheet" aria-pressed=${sheet.isFolded} />
        <//>
      </div>
      <div class=${classes("scroll hand", watched && "watching")} ref=${hand} onScroll=${onScroll}>
        ${summary && html`<${Button} class="primary" act=${() => setHidesSummary(false)}>Show the summary<//>`}
        <${Lesson} />
        ${asking && html`<section class="prompt" aria-label="The question" tabindex="-1">${asking}</section>`}
        <${WaitingPassages} />
        <${Result} />
        <${Asides} />
        <${SheetPanel} isWatched=${watched !== null} />
      </div>
    </div>
    <${Order} ...${folding("order")} />
    <${Log} ...${folding("log")} />
    <nav class="tabs" aria-label="Panes">
      ${Object.entries(TABS).map(
        ([name, icon]) =>
          html`<${Button} icon=${icon} aria-pressed=${name === tab} act=${() => setTab(name)} repeats>${name}<//>`,
      )}
    </nav>
  </main>`;
}

/** A player is told once of each turn, and of each trigger that is offered. @param {string} turn @param {() => void} show */
function useAlerts(turn, show) {
  const { ask, revision } = view;
  const told = useRef("");
  const isOffer = ask?.kind === "offer" && !ask.own;
  const isTurn = ask?.who === view.clock.active;
  useLayoutEffect(() => {
    if (isGM() || !(isOffer || (isTurn && told.current !== turn))) return;
    if (isTurn) told.current = turn;
    alertTo(isOffer ? "offer" : "turn");
    show();
  }, [revision, Boolean(ask)]);
}
