/** Icons: game-icons.net's, whose names begin "gi:", and a few plain strokes for controls. */

import { GAME_ICONS } from "../../vendor/game-icons.js";
import { svg } from "../dom.js";
import { html } from "./preact.js";

/** Each is a line in a square of 24. @type {Record<string, string>} */
const STROKES = {
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  left: "M15 6l-6 6 6 6",
  right: "M9 6l6 6-6 6",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 010 11h-3",
  redo: "M15 14l5-5-5-5M20 9H10a5.5 5.5 0 000 11h3",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  ruler: "M3 16L16 3l5 5L8 21zM7.5 11.5l2 2M10.5 8.5l2 2M13.5 5.5l2 2",
  ping: "M12 11.5v1M8.5 8.5a5 5 0 000 7M15.5 8.5a5 5 0 010 7M5.5 5.5a9.2 9.2 0 000 13M18.5 5.5a9.2 9.2 0 010 13",
  select: "M4 7V4h3M11 4h2M17 4h3v3M4 11v2M4 17v3h3M11 11l10 4-4.5 1.5L15 21z",
  television: "M3 5h18v12H3zM8 21h8",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18M12 11v5M12 7.5v.5",
  warning: "M12 4L2.5 20h19zM12 10v4.5M12 17.2v.3",
  spent: "M13 3L5 14h6l-1 7 8-11h-6zM3 3l18 18",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4.5 20c1-6 14-6 15 0",
  send: "M12 19V5M6 11l6-6 6 6",
  theme: "M20 14A8 8 0 1110 4a6.5 6.5 0 0010 10",
};

/** @param {string} name */
function drawing(name) {
  const isStroke = Object.hasOwn(STROKES, name);
  const frame = {
    class: isStroke ? "icon stroke" : "icon",
    viewBox: isStroke ? "0 0 24 24" : "0 0 512 512",
    "aria-hidden": "true",
  };
  return { frame, d: isStroke ? STROKES[name] : GAME_ICONS[name] };
}

/** @param {{name: string}} props */
export function Icon({ name }) {
  const { frame, d } = drawing(name);
  return html`<svg ...${frame}><path d=${d} /></svg>`;
}

/** The same, as an element. @param {string} name */
export function icon(name) {
  const { frame, d } = drawing(name);
  return svg("svg", frame, svg("path", { d }));
}

/** @type {Record<string, string>} */
export const CONDITION_ICONS = {
  blinded: "gi:sight-disabled",
  dazed: "gi:star-swirl",
  deafened: "gi:hearing-disabled",
  dominated: "gi:puppet",
  dying: "gi:heart-beats",
  grabbed: "gi:grab",
  granting: "gi:broken-shield", // combat advantage
  helpless: "gi:manacles",
  hidden: "gi:hood",
  immobilized: "gi:anchor",
  invisible: "gi:invisible",
  marked: "gi:targeted",
  ongoing: "gi:drop",
  petrified: "gi:stone-bust",
  prone: "gi:falling",
  restrained: "gi:crossed-chains",
  slowed: "gi:snail",
  stunned: "gi:knockout",
  surprised: "gi:surprised",
  unconscious: "gi:night-sleep",
  weakened: "gi:broken-bone",
};
