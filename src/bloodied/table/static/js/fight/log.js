/** The log, as one card for each action, and the box for chat and free dice. */

import { isGM, logCards, say } from "../table.js";
import { Button, classes, Form, Tick } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../ui/preact.js";

const MOST_CARDS = 200;
const MOST_PASSAGES = 4; // more in one card are folded away
const NEAR_THE_END = 40; // pixels
const DICE = [4, 6, 8, 10, 12, 20, 100];

/** It stays at its end unless someone has scrolled back. @param {{isFolded: boolean, fold: () => void}} props */
export function Log({ isFolded, fold }) {
  const box = useRef(/** @type {any} */ (null));
  const isAtEnd = useRef(true);
  const isShown = useRef(false);
  const follow = () =>
    isAtEnd.current && isShown.current && box.current?.scrollTo(0, box.current.scrollHeight);
  function onScroll() {
    const { scrollHeight, scrollTop, clientHeight } = box.current;
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
  }
  const cards = logCards();
  const entry = (/** @type {LogCard} */ card) => html`<${Entry} key=${card.key} card=${card} />`;
  const entries = useMemo(() => cards.slice(-MOST_CARDS).map(entry), [cards]);
  useEffect(follow, [entries]);
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      isShown.current = contentRect.height > 0;
      follow();
    });
    resizing.observe(box.current);
    return () => resizing.disconnect();
  }, []);
  return html`<section class="pane log-pane">
    <header>
      <h2>Log</h2>
      <${Button} class="quiet fold" icon=${isFolded ? "up" : "down"} act=${fold} repeats
        label="Fold the log" aria-pressed=${isFolded} />
    </header>
    <div class="scroll log" role="log" aria-label="The log" tabindex="0" ref=${box} onScroll=${onScroll}>
      ${entries}
    </div>
    <${Talk} />
  </section>`;
}

/** Its first line that is no sum, and the others. @param {LogCard} card @returns {[LogLine, LogLine[]]} */
export function headed({ lines }) {
  const first = lines.find(({ kind }) => kind !== "roll") ?? { kind: "roll", text: "Initiative" };
  return [first, lines.filter((line, n) => line !== first && !isRenewed(line, lines[n + 1]))];
}

/** A mark that gives way to another has not really ended. @param {LogLine} line @param {LogLine} [next] */
const isRenewed = ({ text }, next) =>
  text.includes(" is no longer ") &&
  next?.text.startsWith(`${text.replace(" no longer", "").slice(0, -1)} (`);

/** A long fight has hundreds, so each is drawn again only if its lines have changed. @param {{card: LogCard}} props */
function Entry({ card }) {
  const [showsSums, setShowsSums] = useState(false);
  return useMemo(() => {
    const [first, rest] = headed(card);
    const left = card.lines.filter(({ kind }) => kind === "gm").length;
    const isLong = first.kind === "gm" && left > MOST_PASSAGES;
    const hasSums = card.lines.some(({ kind }) => kind === "roll" || kind === "gm");
    if (card.kind === "action" && rest.length === 1 && rest[0].kind === "movement")
      return html`<p class="told told-move" title=${first.text}>${rest[0].text}</p>`;
    return html`<div class=${classes("told", `told-${card.kind}`, showsSums && "with-sums", isLong && "long")}>
      ${isLong && html`<p class="heading">${left} passages are left to the GM.</p>`}
      <p class=${classes("heading", first.kind === "gm" && "said-gm")}>${card.who && html`<b>${card.who}</b> `}${first.text}</p>
      ${
        hasSums &&
        html`<${Button} class="quiet sums" icon=${showsSums ? "up" : "down"} label="The sums and details" repeats
          aria-expanded=${showsSums} act=${() => setShowsSums(!showsSums)} />`
      }
      ${rest.map(({ kind, text }) => html`<p class=${`said-${kind}`}>${text}</p>`)}
    </div>`;
  }, [showsSums, card.lines.map(({ text }) => text).join()]);
}

function Talk() {
  const [showsDice, setShowsDice] = useState(false);
  const [secret, setSecret] = useState(false);
  /** @param {number} sides */
  const roll = (sides) => say("free roll", { dice: `d${sides}`, secret });
  return html`<div class="talk">
    ${
      showsDice &&
      html`<div class="dice" role="group" aria-label="Roll a die">
        ${DICE.map((sides) => html`<${Button} act=${() => roll(sides)} repeats>d${sides}<//>`)}
        ${isGM() && html`<${Tick} checked=${secret} change=${setSecret}>In secret<//>`}
      </div>`
    }
    <${Form} clears submit=${(/** @type {{text: string}} */ { text }) => text.trim() && say("chat", { text })}>
      <${Button} class="quiet" icon="gi:rolling-dices" label="Dice" repeats
        aria-expanded=${showsDice} act=${() => setShowsDice(!showsDice)} />
      <input name="text" maxlength="400" autocomplete="off" placeholder="Chat, or /r 2d6+3" aria-label="Chat" />
      <button type="submit" class="quiet only-icon" aria-label="Send"><${Icon} name="send" /></button>
    <//>
  </div>`;
}
