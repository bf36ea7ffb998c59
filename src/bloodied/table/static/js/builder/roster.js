/** Everyone in the encounter, side by side. */

import { button } from "../controls.js";
import { h, region } from "../dom.js";
import { portrait } from "../map/portraits.js";
import { capital } from "../words.js";

/** @param {import("./bench.js").Bench} bench */
export function roster(bench) {
  const element = h("section.stack.roster", { "aria-label": "Who fights" });
  const draw = region(element);

  /** @param {Enlisted} who */
  function row(who) {
    const { name, about, fault, xp } = who;
    const { creatures, party } = bench.view;
    const emblem = h("span.emblem", {}, portrait(who, creatures, party));
    const words = h(
      "span",
      {},
      h("b", {}, name),
      fault ? h("small.warning", {}, `⚠ ${fault}`) : h("small", {}, about),
    );
    const attributes = {
      class: "option",
      "data-key": name,
      "aria-current": name === bench.chosen && "true",
    };
    return h(
      "li",
      {},
      button(
        [emblem, words, xp > 0 && h("small.hint", {}, `${xp.toLocaleString()} XP`)],
        () => bench.choose(name),
        attributes,
      ),
      !who.member &&
        button("✕", () => bench.remove(name), { class: "quiet", "aria-label": `Remove ${name}` }),
    );
  }

  bench.watch(() => {
    const { creatures, party } = bench.view;
    const sides = [...new Set(creatures.map(({ side }) => side))];
    sides.sort((one, other) => Number(one === party) - Number(other === party));
    draw([creatures, bench.chosen], () =>
      sides.map((side) => {
        const members = creatures.filter((who) => who.side === side);
        return h(
          "div",
          {},
          h("h3", {}, `${capital(side)} (${members.length})`),
          h("ul", {}, members.map(row)),
        );
      }),
    );
  });
  return element;
}
