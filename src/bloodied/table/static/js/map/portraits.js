/** A creature's picture: one that was uploaded, or else its emblem on its side's colour. */

import { query, request } from "../api.js";
import { attempt } from "../controls.js";
import { h, svg } from "../dom.js";
import { view } from "../table.js";
import { glyph } from "./glyph.js";

const SIDE_COLOURS = 4;
const CORNER = 0.42; // the radius of a square token's, as a share of half its width

/** Each is fetched once, with the seat's token. @type {Map<string, Promise<string>>} */
const addresses = new Map();

/** The classes that colour what is a side's.
 * @param {string} side @param {Token[]} tokens @param {string} party */
export function classOfSide(side, tokens, party) {
  const others = [...new Set(tokens.map((token) => token.side))].filter((x) => x !== party).sort();
  const place = Math.max(others.indexOf(side), 0);
  return side === party ? "party" : `foe side-${place % SIDE_COLOURS}`;
}

/** The party's are round and all others square, so that colour is not needed.
 * @param {string} part @param {number} half @param {boolean} isRound @param {object} more */
export function shape(part, half, isRound, more = {}) {
  const [width, rx] = [2 * half, isRound ? half : half * CORNER];
  return svg(`rect.${part}`, { x: -half, y: -half, width, height: width, rx, ...more });
}

/** @param {number} half @param {boolean} isRound */
export const perimeter = (half, isRound) => half * (8 - (8 - 2 * Math.PI) * (isRound ? 1 : CORNER));

/** About the origin. The emblem shows until an upload has arrived.
 * @param {Token} token @param {number} half @param {boolean} isRound */
export function face({ emblem, portrait: digest }, half, isRound) {
  const drawn = svg(
    "g.likeness",
    { class: isRound && "round" },
    shape("body", half, isRound),
    shape("sheen", half * 0.86, isRound),
    glyph(emblem, half * 1.42),
  );
  const box = { x: -half, y: -half, width: 2 * half, height: 2 * half };
  if (digest)
    addressOf(digest).then((href) => drawn.append(svg("image", { href, ...box })), console.warn);
  return drawn;
}

/** @param {string} digest */
function addressOf(digest) {
  const address =
    addresses.get(digest) ??
    request("GET", `portraits/${digest}`).then(async (got) =>
      URL.createObjectURL(await got.blob()),
    );
  addresses.set(digest, address);
  address.catch(() => addresses.delete(digest));
  return address;
}

/** A creature away from the map. It fills a square box. @param {Token} who @param {Token[]} among */
export function portrait(who, among = view.creatures, party = view.fight?.party ?? "") {
  const looks = { class: classOfSide(who.side, among, party), "aria-hidden": "true" };
  return svg("svg.portrait", { viewBox: "-1 -1 2 2", ...looks }, face(who, 1, who.side === party));
}

/** Ask for a file, and make it a creature's picture. @param {string} who */
export function choosePortrait(who) {
  /** @param {any} event */
  const onchange = ({ target }) =>
    attempt(() => request("POST", `uploads/portraits${query({ who })}`, target.files[0]));
  h("input", {
    type: "file",
    accept: "image/png,image/jpeg,image/webp,image/gif",
    onchange,
  }).click();
}

/** @param {string} who */
export const dropPortrait = (who) => request("DELETE", `portraits${query({ who })}`);
