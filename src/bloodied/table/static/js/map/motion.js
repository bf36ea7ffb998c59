/** What moves on the map: slides, blows and pings. The tokens are in their places before any of it. */

import { h } from "../dom.js";
import { middleOf } from "./squares.js";
import { transformAt } from "./tokens.js";

const STEP = 70; // milliseconds
const LONGEST_SLIDE = 560;
const LUNGE = 260;
const SHOT = 420;
const BLOW = 1900;
const PING = 2600;
const NEXT_BLOW = 280;
const LATEST_START = 1600; // however much has happened at once
const OUTCOMES = { miss: "Miss", hit: "Hit", critical: "Critical!" };

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const isStill = () => stillness.matches;

export class Motion {
  /** It lies over the whole map. */
  element = h("div.passing", { "aria-hidden": "true" });
  /** @type {Map<string, Element>} the blows that are showing, by whom they fell on */
  #over = new Map();

  /** @param {import("./tokens.js").Tokens} tokens */
  constructor(tokens) {
    this.tokens = tokens;
  }

  /** @param {Cue[]} cues @param {Token[]} now @param {Token[]} before */
  play(cues, now, before) {
    /** @param {string | null} name @param {Token[]} tokens */
    const named = (name, tokens = now) => tokens.find((token) => token.name === name);
    /** @type {Set<string>} */
    const moved = new Set();
    let clock = 0;
    for (const cue of cues) {
      const who = named(cue.who);
      if (cue.type === "move") {
        if (!who || moved.has(who.name)) continue;
        moved.add(who.name);
        const legs = cues.flatMap((leg) =>
          leg.type === "move" && leg.who === who.name ? [leg] : [],
        );
        clock += this.#slide(who, named(who.name, before)?.at, legs, clock);
      } else if (cue.type === "attack") {
        const target = named(cue.target);
        if (!target) continue;
        if (who) this.#lunge(who, target, clock);
        const die = cue.die !== null && h("b.d20", {}, cue.die);
        this.#show(
          target,
          h("span.blow", { class: cue.outcome }, die, OUTCOMES[cue.outcome]),
          clock,
        );
        clock += NEXT_BLOW;
      } else if (who) {
        const sign = cue.type === "damage" ? "−" : "+";
        this.#show(who, h("span.change", { class: cue.type }, sign, cue.amount), clock);
      }
      clock = Math.min(clock, LATEST_START);
    }
  }

  /** Gives how long it takes. One that comes out of the fog starts where it was first seen.
   * @param {Token} who @param {Square | null | undefined} from
   * @param {{mode: string, path: Square[]}[]} legs @param {number} delay */
  #slide(who, from, legs, delay) {
    const element = this.tokens.elementOf(who.name);
    if (!element || !who.at || isStill()) return 0;
    const path = [...(from ? [from] : []), ...legs.flatMap((leg) => leg.path)];
    if (path.at(-1) !== who.at) path.push(who.at);
    const frames = legs.some(({ mode }) => mode === "teleport")
      ? [{ opacity: 0 }, { opacity: 1 }]
      : path.map((square) => ({ transform: transformAt(who, square) }));
    const duration = Math.min(STEP * (path.length + 1), LONGEST_SLIDE);
    element.animate(frames, { duration, delay, easing: "ease-in-out", fill: "backwards" });
    return duration;
  }

  /** @param {Token} who @param {Token} target @param {number} delay */
  #lunge(who, target, delay) {
    if (isStill() || !who.at || !target.at) return;
    const [from, to] = [middleOf(who.at, who.width), middleOf(target.at, target.width)];
    const [x, y] = to.map((at, axis) => at - from[axis]);
    const far = Math.hypot(x, y) || 1;
    const translate = ["0 0", `${(0.3 * x) / far}px ${(0.3 * y) / far}px`, "0 0"];
    this.tokens.elementOf(who.name)?.animate({ translate }, { duration: LUNGE, delay });
    if (far < (who.width + target.width) / 2 + 1) return;
    const shot = h("div.shot", { "--long": far, "--turn": `${Math.atan2(y, x)}rad` });
    this.element.append(passing(placed(shot, from), SHOT, delay));
  }

  /** Over a token, with any others that are still showing there.
   * @param {Token} who @param {HTMLElement} note @param {number} delay */
  #show(who, note, delay) {
    if (!who.at) return;
    const stack = /** @type {HTMLElement} */ (this.#over.get(who.name) ?? h("div.blows"));
    const [x, y] = middleOf(who.at, who.width);
    const isAtTheTop = y - who.width / 2 < 1;
    stack.classList.toggle("below", isAtTheTop);
    this.#over.set(who.name, placed(stack, [x, y + (isAtTheTop ? 1 : -1) * (who.width / 2 - 0.1)]));
    if (!stack.isConnected) this.element.append(stack);
    stack.append(passing(note, BLOW, delay));
  }

  /** @param {Square} square @param {string} by */
  ping(square, by) {
    const ping = h("div.ping", {}, h("i"), h("i"), h("span", {}, by));
    this.element.append(passing(placed(ping, middleOf(square)), PING, 0));
  }
}

/** @param {HTMLElement} element @param {number[]} place */
export function placed(element, [x, y]) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
  return element;
}

/** It is there for so long. The stylesheet fades it, unless motion is unwanted.
 * @param {HTMLElement} element @param {number} lasts @param {number} delay */
function passing(element, lasts, delay) {
  const wait = isStill() ? 0 : delay;
  Object.assign(element.style, { animationDelay: `${wait}ms`, animationDuration: `${lasts}ms` });
  setTimeout(() => element.remove(), wait + lasts);
  return element;
}
