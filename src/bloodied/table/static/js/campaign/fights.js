/** What a campaign's party can fight next. */

import { goTo, link } from "../address.js";
import { api } from "../api.js";
import { button, tick } from "../controls.js";
import { h } from "../dom.js";

/** @typedef {import("../start/page.js").Starter} Starter */

const BOTS = "bots play a campaign's monsters";

/** @param {string} campaign @param {{starter?: string, text?: string}} source */
export async function playWith(campaign, source) {
  await api("POST", "fights", { ...source, campaign, bots: Boolean(localStorage.getItem(BOTS)) });
  goTo("fight");
}

/** @param {string} campaign */
async function build(campaign) {
  const { id } = await api("POST", "encounters", {});
  await api("POST", `encounters/${id}/edits`, { edit: { do: "settings", values: { campaign } } });
  goTo(`builder/${id}`);
}

/** @param {Campaign} campaign @param {Starter[]} starters */
export function nextFights({ name, fights, heroes }, starters) {
  const unfinished = fights.filter((fight) => !fight.finished);
  const played = new Set(fights.filter((fight) => fight.finished).map((fight) => fight.name));
  const next = unfinished.length === 0 && starters.find((fight) => !played.has(fight.name));
  const going = unfinished.map(({ id, name: title, standing }) =>
    row(
      title,
      standing,
      "Go on",
      () => api("POST", `fights/${id}/open`).then(() => goTo("fight")),
      {
        class: "primary",
      },
    ),
  );
  const fresh = starters.map((fight) =>
    row(
      fight.name,
      played.has(fight.name) ? "Played" : "",
      "Play",
      () => playWith(name, { starter: fight.key }),
      {
        class: fight === next && "primary",
        disabled: heroes.length === 0,
      },
    ),
  );
  return [
    h("h3", {}, "The next fight"),
    h("ul.next", {}, going, fresh),
    tick("Bots play the monsters", Boolean(localStorage.getItem(BOTS)), (on) =>
      localStorage.setItem(BOTS, on ? "yes" : ""),
    ),
    button("Build a fight for this party", () => build(name), { disabled: heroes.length === 0 }),
    h("a", { href: link("builder") }, "Your saved encounters"),
    h("a", { href: link(`fights/${encodeURIComponent(name)}`) }, "Bring a fight of your own"),
  ];
}

/**
 * @param {string} title @param {string} note @param {string} verb @param {() => unknown} act
 * @param {import("../dom.js").Attributes} attributes
 */
function row(title, note, verb, act, attributes) {
  const label = `${verb === "Play" ? verb : `${verb} with`} ${title}`;
  return h(
    "li",
    {},
    h("span", {}, title, h("small.hint", {}, note)),
    button(verb, act, { ...attributes, "aria-label": label, "data-key": label }),
  );
}
