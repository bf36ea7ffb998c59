/** Small pieces of wording. */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** "Goblin 2" is "G2", "Giant Frog" is "GF" and "Ada" is "Ad". @param {string} name */
export function initials(name) {
  const words = (name.match(/[\p{L}\p{N}]+/gu) ?? ["?"]).map((word) => [...word]);
  const last = words[words.length - 1];
  if (words.length === 1) return last.slice(0, 2).join("");
  const isNumber = /^\d{1,2}$/.test(last.join(""));
  const first = words[isNumber ? words.length - 2 : 0];
  return first[0].toUpperCase() + (isNumber ? last.join("") : last[0].toUpperCase());
}
