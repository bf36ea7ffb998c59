/** A power as a card. Its colour is said in words too. */

import { h } from "./dom.js";
import { capital } from "./words.js";

/** @param {Printed} card */
export function cardTitle({ name, action, usage }) {
  return h(
    "span.card-title",
    {},
    h("b", {}, name),
    h("span", {}, [action, usage].filter(Boolean).map(String).map(capital).join(" · ")),
  );
}

/** @param {Printed} card */
export function cardText({ flavor, keywords, lines, manual }) {
  return h(
    "span.card-text",
    {},
    flavor && h("i", {}, flavor),
    keywords.length > 0 && h("b", {}, keywords.join(", ")),
    lines.map(([label, text]) => h("span", {}, h("b", {}, `${label}: `), marked(text, manual))),
  );
}

/** Text with the passages that are left to the GM marked. @param {string} text @param {string[]} manual @returns {Child} */
function marked(text, manual) {
  const passage = manual.find((words) => words && text.includes(words));
  if (!passage) return text;
  const start = text.indexOf(passage);
  const mark = h("mark", { title: "The GM applies this." }, passage);
  return [
    marked(text.slice(0, start), manual),
    mark,
    marked(text.slice(start + passage.length), manual),
  ];
}

/** One line: how far it reaches, and what it rolls or does. @param {Printed} card */
export function cardGist({ lines }) {
  const gist = ["Trigger", "Range", "Attack", "Hit", "Effect"].map(
    (wanted) => lines.find(([label]) => label === wanted)?.[1],
  );
  return h("span.card-gist", {}, gist.filter(Boolean).join(" · "));
}

/** @param {Printed} card @param {Child[]} more */
export function wholeCard(card, ...more) {
  return h("div.card", { class: card.usage }, cardTitle(card), cardText(card), more);
}
