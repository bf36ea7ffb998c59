/** The log. It stays at its end unless someone has scrolled back. */

import { toast } from "../controls.js";
import { h, put } from "../dom.js";
import { log, news } from "../table.js";

const MOST_LINES = 1000;
const NEAR_THE_END = 40; // pixels

/** @param {[string, string]} line */
const entry = ([kind, text]) => h("li", { class: `said-${kind}` }, text);

/** @param {AbortSignal} left */
export function logPanel(left) {
  const lines = h("ol", {}, log.slice(-MOST_LINES).map(entry));
  const panel = h("section.log", { role: "log", "aria-label": "The log", tabindex: 0 }, lines);
  let isAtEnd = true;
  const follow = () => isAtEnd && panel.scrollTo(0, panel.scrollHeight);
  panel.addEventListener("scroll", () => {
    isAtEnd = panel.scrollHeight - panel.scrollTop - panel.clientHeight < NEAR_THE_END;
  });
  news.addEventListener(
    "log",
    (event) => {
      /** @type {{drop: number | null, add: [string, string][]}} */
      const { drop, add } = /** @type {CustomEvent} */ (event).detail;
      if (drop === null) put(lines);
      for (let dropped = 0; dropped < (drop ?? 0); dropped += 1) lines.lastChild?.remove();
      lines.append(...add.map(entry));
      while (lines.childElementCount > MOST_LINES) lines.firstChild?.remove();
      const undone = add.findLast(([kind]) => kind === "undo");
      if (undone && drop !== null) toast(undone[1]);
      follow();
    },
    { signal: left },
  );
  new ResizeObserver(follow).observe(panel);
  return panel;
}

/** What the last action came to, for a screen too small to show the log. */
export function latest() {
  const telling = ["action", "success", "failure", "damage", "healing", "fall", "ruling", "note"];
  return log
    .slice(-30)
    .filter(([kind]) => telling.includes(kind))
    .slice(-3)
    .map(entry);
}
