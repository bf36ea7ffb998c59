/** The order of play. With no map it is the whole tracker, and the GM types damage into it. */

import { button, form, input } from "../controls.js";
import { h } from "../dom.js";
import { sideClass } from "../map/tokens.js";
import { isGM, play, view } from "../table.js";
import { capital, initials } from "../words.js";
import { choice, tap, watch } from "./choosing.js";
import { effectLine } from "./sheet.js";

export function order() {
  return h("ol.order", {}, view.creatures.map(line));
}

/** @param {Creature} who */
export function emblem(who) {
  const looks = sideClass(who, view.creatures, view.fight?.party ?? "");
  return h("span.emblem", { class: looks, "aria-hidden": "true" }, initials(who.name));
}

/** @param {Creature} who */
function line(who) {
  const isActive = who.name === view.clock.active;
  const isTarget = () =>
    choice?.kind === "aim" || (!view.board && view.ask && who.name !== view.ask.who);
  const summary = [
    h("span.initiative", {}, who.initiative ?? "·"),
    emblem(who),
    h("span.who", {}, h("b", {}, who.name), h("small", {}, standing(who))),
    who.present && immediate(who.immediate),
  ];
  const open = () => (isTarget() ? tap(undefined, who) : who.hp && watch(who.name));
  return h(
    "li",
    { class: who.status !== "up" && "out", "aria-current": isActive && "true" },
    button(summary, open, { class: "entry", "data-key": `entry ${who.name}` }),
    !view.board && isGM() && tracker(who),
    who.hp &&
      who.present &&
      h("span.bar", {
        class: who.bloodied && "low",
        "--share": Math.max(who.hp[0] / who.hp[1], 0),
      }),
    who.effects.length > 0 &&
      h(
        "ul.effects",
        {},
        who.effects.map((effect) => effectLine(who, effect)),
      ),
  );
}

/** @param {Creature} who */
function standing({ hp, damage, status, bloodied, waits, player, riding }) {
  const health = hp
    ? `${hp[0]}/${hp[1]}${hp[2] ? ` +${hp[2]}` : ""}`
    : damage
      ? `${damage} damage taken`
      : "Unhurt";
  const isOut = status !== "up";
  const parts = [
    (!isOut || (hp && status === "dying")) && health,
    isOut ? capital(status) : bloodied && "bloodied",
    waits,
    riding && `on ${riding}`,
    !isOut && (player === "claimed" ? "player" : player),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {boolean} isReady */
export function immediate(isReady) {
  const label = `Immediate action ${isReady ? "ready" : "not ready"}`;
  return h("span.immediate", {
    class: isReady && "ready",
    role: "img",
    title: label,
    "aria-label": label,
  });
}

/** @param {Creature} who */
function tracker({ name }) {
  const box = input(`hurt ${name}`, {
    placeholder: "7 or +7",
    "aria-label": `Damage to ${name}, or + to heal`,
  });
  async function hurt() {
    const typed = box.value.trim();
    box.value = "";
    await play(typed.startsWith("+") ? "heal" : "damage", {
      who: [name],
      amount: typed.replace(/^[-+−]/, ""),
    }).catch((fault) => {
      box.value = typed;
      throw fault;
    });
  }
  return form(
    hurt,
    box,
    button("More", () => watch(name), {
      class: "quiet",
      "data-key": `more ${name}`,
      "aria-label": `Rule on ${name}`,
    }),
  );
}
