/** Tokens: a picture, a name, a ring of health, and a badge for each condition and tie. */

import { region, svg } from "../dom.js";
import { CONDITION_ICONS } from "../ui/icons.js";
import { initials } from "../words.js";
import { glyph } from "./glyph.js";
import { classOfSide, face, perimeter, shape } from "./portraits.js";
import { middleOf } from "./squares.js";

const DROP =
  "M0,-.17C-.06,-.08-.125,-.02-.125,.05a.125,.125 0 0 0 .25,0C.125,-.02 .06,-.08 0,-.17z";
const LONGEST_NAME = 10; // letters under a token of one square
const MOST_TIES = 2;
const BADGE = 0.27; // from one badge's middle to the next

/** For named states, by a word of the name. @type {[RegExp, string][]} */
const STATE_ICONS = [
  [/^ongoing/, "gi:small-fire"],
  [/quarry|prey/, "gi:deer-track"],
  [/curse/, "gi:cursed-star"],
  [/oath/, "gi:scales"],
  [/rag(e|ing)/, "gi:angry-eyes"],
  [/form/, "gi:transform"],
  [/flying/, "gi:feathered-wing"],
];

/** @param {Token} token */
const untied = ({ conditions, ties }) => [
  ...conditions.filter((name) => !ties.some((tie) => tie.name === name)),
  ...ties.filter(({ by }) => !by).map(({ name }) => name),
];

/** Its state, a phrase at a time. @param {Token} token */
export function facts(token) {
  const { hp, bloodied, status, conditions, ties } = token;
  const health = hp && `${hp[0]} of ${hp[1]} hit points`;
  const tied = ties
    .filter(({ by }) => by)
    .map(({ name, by }) => (conditions.includes(name) ? `${name} by ${by}` : `${by}'s ${name}`));
  const state = status === "up" ? bloodied && "bloodied" : status;
  return [...new Set([health, state, ...untied(token), ...tied])].filter(Boolean).map(String);
}

/** `token` is what it shows, unless it has been dragged since.
 * @typedef {{element: SVGGraphicsElement, draw: ReturnType<typeof region>, token?: Token}} Drawn */

/** Each keeps its element from one drawing to the next, and is drawn again only if it has changed. */
export class Tokens {
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();
  #fallen = svg("g");
  #standing = svg("g");
  element = svg("g", {}, this.#fallen, this.#standing);

  /** @param {Token[]} tokens @param {string} party
   * @param {Record<string, (string | null)[]>} classes those that have each: "active", "hidden" */
  draw(tokens, party, classes) {
    const shown = tokens.filter((token) => token.at && (token.present || token.status === "dead"));
    const sides = new Map(tokens.map(({ side }) => [side, ""]));
    for (const side of sides.keys()) sides.set(side, classOfSide(side, tokens, party));
    const colours = new Map(tokens.map(({ name, side }) => [name, sides.get(side) ?? ""]));
    const names = new Set(shown.map(({ name }) => name));
    for (const [name, { element }] of this.#drawn) {
      if (names.has(name)) continue;
      element.remove();
      this.#drawn.delete(name);
    }
    for (const token of shown) {
      const { name, status, conditions, ties } = token;
      const drawn = this.#drawn.get(name) ?? this.#add(name);
      const { element, draw } = drawn;
      const layer = status === "up" ? this.#standing : this.#fallen;
      if (element.parentNode !== layer || token.riding) layer.append(element);
      const looks = [
        "token",
        colours.get(name),
        status === "up" ? "" : status === "dead" ? "dead" : "down",
        conditions.includes("hidden") && "hidden",
        ...Object.keys(classes).filter((kind) => classes[kind].includes(name)),
      ];
      const look = looks.filter(Boolean).join(" ");
      if (element.getAttribute("class") !== look) element.setAttribute("class", look);
      if (drawn.token === token) continue;
      this.place(token, token.at ?? "");
      drawn.token = token;
      const { side, width, hp, bloodied, emblem, portrait } = token;
      draw([side, width, status, hp, bloodied, conditions, ties, emblem, portrait, party], () =>
        parts(token, side === party, colours),
      );
    }
  }

  /** @param {string} name @returns {Drawn} */
  #add(name) {
    const element = svg("g", { "data-name": name });
    const drawn = { element, draw: region(element) };
    this.#drawn.set(name, drawn);
    return drawn;
  }

  /** @param {Token} token @param {Square} square */
  place(token, square) {
    const drawn = this.#drawn.get(token.name);
    if (!drawn) return;
    drawn.element.style.setProperty("transform", transformAt(token, square));
    drawn.token = undefined;
  }

  /** @param {string} name */
  elementOf(name) {
    return this.#drawn.get(name)?.element;
  }
}

/** @param {Token} token @param {Square} square */
export function transformAt({ width, riding }, square) {
  const [x, y] = middleOf(square, width);
  return `translate(${x}px, ${y}px) scale(${riding ? 0.8 / width : 1})`;
}

/** @param {Token} token @param {boolean} isRound @param {Map<string, string>} colours by name */
function parts(token, isRound, colours) {
  const half = token.width / 2 - 0.08;
  if (token.status === "dead") return glyph("gi:skull-crossed-bones", half * 1.3);
  const share = token.hp && Math.max(token.hp[0] / token.hp[1], 0);
  const around = perimeter(half, isRound);
  const ring = { "stroke-dasharray": share && share < 1 && `${share * around} ${around}` };
  return [
    shape("shadow", half + 0.04, isRound, { x: -half - 0.015, y: 0.01 - half }),
    shape("halo", half + 0.085, isRound),
    face(token, half, isRound),
    shape("rim", half, isRound),
    share !== 0 &&
      shape("health", half, isRound, {
        ...ring,
        class: share ? token.bloodied && "low" : "unknown",
      }),
    token.bloodied &&
      svg("path.drop", { d: DROP, transform: `translate(${half - 0.03},${half - 0.28})` }),
    nameplate(token, isRound, half),
    badges(token, half),
    token.ties
      .filter(({ by }) => by)
      .slice(0, MOST_TIES)
      .map(({ name, by }, row) =>
        svg(
          "g.sticker.tie",
          {
            class: colours.get(by),
            transform: `translate(${half - 0.18},${0.04 - half + row * 0.26})`,
          },
          svg("rect", { x: -0.27, y: -0.125, width: 0.54, height: 0.25, rx: 0.125 }),
          sign(name, -0.135),
          svg("text", { x: 0.1 }, initials(shortName(by, colours.get(by) === "party"))),
        ),
      ),
  ];
}

/** "Cave Slinger 2" is "Slinger 2", and a hero goes by a first name.
 * @param {string} name @param {boolean} isHero */
function shortName(name, isHero, width = 1) {
  const [, stem, digits = ""] = name.match(/^(.+?)(?: \(?(\d+)\)?)?$/s) ?? ["", name];
  const room = LONGEST_NAME * width - (digits ? digits.length + 1 : 0);
  const word = stem.length <= room ? stem : (stem.split(/[ -]/).at(isHero ? 0 : -1) ?? "");
  return `${[...word].slice(0, room).join("")} ${digits}`.trim();
}

/** From afar, only initials. @param {Token} token @param {boolean} isHero @param {number} half */
function nameplate({ name, width }, isHero, half) {
  return svg(
    "g.nameplate",
    {},
    svg("text.short-name", { y: half - 0.03 }, shortName(name, isHero, width)),
    svg("text.initials", { y: half - 0.08 }, initials(shortName(name, isHero))),
  );
}

/** Down its left side. @param {Token} token @param {number} half */
function badges(token, half) {
  const [names, most] = [untied(token), 3 * token.width];
  if (names.length > most) names.splice(most - 1, names.length, `+${names.length - most + 1}`);
  return names.map((name, place) =>
    svg(
      "g.sticker",
      { transform: `translate(${0.05 - half},${0.07 - half + place * BADGE})` },
      svg("circle", { r: 0.15 }),
      sign(name, 0),
    ),
  );
}

/** A state's icon, or else its first letters. @param {string} name @param {number} x */
function sign(name, x) {
  const known = Object.hasOwn(CONDITION_ICONS, name) && CONDITION_ICONS[name];
  const icon = known || STATE_ICONS.find(([word]) => word.test(name))?.[1];
  return icon ? glyph(icon, 0.22, [x, 0]) : svg("text", { x }, name.slice(0, 2));
}

/** A line from each creature to whoever it has marked or chosen, where either is one of these.
 * @param {Token[]} tokens @param {(string | null | undefined)[]} names @param {string} party */
export function tethers(tokens, names, party) {
  return tokens.flatMap(({ name, at, width, present, ties }) =>
    ties.map(({ by }) => {
      const source = tokens.find((other) => other.name === by);
      if (!(present && at && source?.at && (names.includes(name) || names.includes(by))))
        return null;
      const d = `M${middleOf(source.at, source.width)}L${middleOf(at, width)}`;
      return svg("path.tether", { d, class: classOfSide(source.side, tokens, party) });
    }),
  );
}
