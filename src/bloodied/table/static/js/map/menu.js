/** A token's menu: the commonest rulings, for one creature or for all that are selected. */

import { button, form, input, submit } from "../controls.js";
import { h } from "../dom.js";
import { watch } from "../fight/choosing.js";
import { ruleOn } from "../fight/rulings.js";
import { isGM, play, view } from "../table.js";
import { CONDITION_ICONS, icon } from "../ui/icons.js";
import { capital, counted } from "../words.js";
import { choosePortrait, dropPortrait, portrait } from "./portraits.js";
import { facts } from "./tokens.js";
import { mayPing, ping } from "./tools.js";

/** Each condition, in the words that most often impose it. @type {Record<string, string>} */
const COMMONEST = {
  prone: "knocked prone",
  marked: "marked until the end of your next turn",
  ...Object.fromEntries(
    ["dazed", "slowed", "immobilized", "weakened", "blinded", "stunned"].map((name) => [
      name,
      `${name} (save ends)`,
    ]),
  ),
};
const GAP = 14; // pixels from the pointer, and from the window's edge

/** @typedef {(act: () => unknown) => () => Promise<void>} Closing does something, and then shuts it */

/** @param {Creature[]} creatures @param {number[]} at in the window's pixels */
export function openMenu(creatures, [x, y]) {
  const title = creatures.length > 1 ? counted(creatures.length, "creature") : creatures[0].name;
  const box = /** @type {HTMLDialogElement} */ (h("dialog.token-menu", { "aria-label": title }));
  /** @type {Closing} */
  const closing = (act) => async () => {
    await act();
    box.close();
  };
  const names = creatures.map(({ name }) => name);
  box.append(
    h(
      "div",
      {},
      h(
        "h2",
        {},
        creatures.slice(0, 5).map((who) => portrait(who)),
        title,
      ),
      creatures.length === 1 && h("p.hint", {}, capital(facts(creatures[0]).join(", "))),
      isGM() && [jotting(names, closing), conditions(names, closing)],
      h(
        "div.entries",
        {},
        isGM() &&
          button(
            "More rulings…",
            closing(() => ruleOn(names)),
          ),
        creatures.length === 1 && forOne(creatures[0], closing),
      ),
    ),
  );
  box.addEventListener("pointerdown", ({ target }) => target === box && box.close());
  box.addEventListener("contextmenu", (event) => event.preventDefault());
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  // A phone's keyboard would cover the menu.
  if (matchMedia("(pointer: coarse)").matches) box.querySelector("button")?.focus();
  const left = x + box.offsetWidth + 2 * GAP < innerWidth ? x + GAP : x - GAP - box.offsetWidth;
  box.style.left = `${Math.max(left, GAP)}px`;
  box.style.top = `${Math.max(Math.min(y, innerHeight - box.offsetHeight - GAP), GAP)}px`;
}

/** It takes what the tracker's boxes take. @param {string[]} who @param {Closing} closing */
function jotting(who, closing) {
  const hint = {
    placeholder: "7, 5 fire, +7 to heal…",
    "aria-label": "Damage, healing or a condition",
  };
  return form(
    ({ text }) => closing(() => play("track", { who, text }))(),
    input("text", { required: true, ...hint }),
    submit("Apply"),
  );
}

/** Whoever is acting imposes them. @param {string[]} who @param {Closing} closing */
function conditions(who, closing) {
  const source = view.clock.active ?? who[0];
  return h(
    "div.commonest",
    {},
    Object.entries(COMMONEST).map(([name, words]) =>
      button(
        [icon(CONDITION_ICONS[name]), capital(name)],
        closing(() => play("affect", { who, words, source })),
        { title: capital(words.replace("your", `${source}'s`)) },
      ),
    ),
  );
}

/** @param {Creature} who @param {Closing} closing */
function forOne({ name, at, effects, hp, portrait: digest }, closing) {
  /** @param {string} label @param {() => unknown} act */
  const choice = (label, act) => button(label, closing(act));
  const isOwn = isGM() || view.yours.includes(name);
  return [
    isGM() &&
      effects.map((effect) => {
        const which = effects.filter((other) => other.name === effect.name).indexOf(effect);
        return choice(`End: ${effect.label}`, () =>
          play("lift", { who: name, what: effect.name, which }),
        );
      }),
    hp && choice("Show its cards", () => watch(name)),
    at && mayPing() && choice("Ping", () => ping(at)),
    isOwn && choice("Choose a picture…", () => choosePortrait(name)),
    isOwn && digest && choice("Take its picture away", () => dropPortrait(name)),
    isGM() && choice("Remove from the fight", () => play("remove", { who: name })),
  ];
}
