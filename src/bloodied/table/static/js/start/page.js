/** The start page: saved fights, starter fights, and importing. */

import { goTo } from "../address.js";
import { api, request } from "../api.js";
import { attempt, button, download, field, select, tick, toast } from "../controls.js";
import { h, put } from "../dom.js";
import { framed } from "./frame.js";
import { importer } from "./importing.js";

/**
 * @typedef {{key: string, name: string, about: string, odds: string, rules: string}} Starter
 * @typedef {{id: number, name: string, standing: string, finished: boolean, touched: number, campaign: string}} Saved
 */

/** @param {string[]} address it may name a campaign to play with @param {AbortSignal} left */
export function startPage([wanted = ""], left) {
  const [starters, saved, parties] = [h("div.tiles"), h("section"), h("div.party-choice")];
  let [bots, ownAlone, campaign] = [false, false, ""];

  /** @param {{starter?: string, text?: string, alone?: boolean}} source */
  async function begin(source) {
    await api("POST", "fights", { ...source, bots: bots || source.alone, campaign });
    goTo("fight");
  }

  /** @param {Starter} fight */
  const tile = ({ key, name, about, odds }) =>
    h(
      "article.tile",
      {},
      h("h3", {}, name),
      h("p", {}, about),
      h("small.hint.own-odds", {}, odds),
      h(
        "div.row",
        {},
        button("Play", () => begin({ starter: key }), {
          class: "primary",
          "aria-label": `Play ${name}`,
        }),
        button("Play alone", () => begin({ starter: key, alone: true }), {
          title: "You take the party, bots take the monsters, and you see only what a player would",
          "aria-label": `Play alone: ${name}`,
        }),
      ),
    );

  async function listSaved() {
    /** @type {Saved[]} */
    const fights = await api("GET", "fights");
    put(
      saved,
      fights.length > 0 && [
        h("h2", {}, "Saved fights"),
        h(
          "ul.rows",
          {},
          fights.map((fight) => savedRow(fight, listSaved)),
        ),
      ],
    );
  }

  async function listParties() {
    /** @type {Campaigns} */
    const { campaigns } = await api("GET", "campaigns");
    const names = campaigns.map(({ name }) => name);
    campaign = names.includes(wanted) ? wanted : "";
    /** @param {any} event */
    const onchange = (event) => {
      campaign = event.target.value;
    };
    const choice = select("party", [["", "Each fight's own heroes"], ...names], {
      value: campaign,
      onchange,
    });
    put(parties, names.length > 0 && field("Play with", choice));
  }

  attempt(listSaved);
  attempt(listParties);
  attempt(async () => put(starters, (await api("GET", "starters")).map(tile)));
  return framed(
    "",
    saved,
    h(
      "section",
      {},
      h(
        "header.row",
        {},
        h("h2", {}, "Starter fights"),
        parties,
        tick("Bots play the monsters", bots, (on) => {
          bots = on;
        }),
      ),
      starters,
    ),
    h(
      "section",
      {},
      h(
        "header.row",
        {},
        h("h2", {}, "Bring your own"),
        tick("Play a pasted encounter alone", ownAlone, (on) => {
          ownAlone = on;
        }),
      ),
      importer((text) => begin({ text, alone: ownAlone }), left),
    ),
    h(
      "section",
      {},
      h("h2", {}, "Keep it safe"),
      h("p", {}, "One file holds your library, campaigns, encounters and saved fights."),
      h("div", {}, button("Download a backup", backUp)),
    ),
  );
}

async function backUp() {
  const day = new Date().toLocaleDateString("sv"); // as in 2026-03-14
  download(`bloodied-${day}.db`, await (await request("GET", "backup")).blob());
}

/** @param {Saved} fight @param {() => unknown} refresh */
function savedRow({ id, name, standing, finished, touched, campaign }, refresh) {
  const when = new Date(touched * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = () => api("POST", `fights/${id}/open`).then(() => goTo("fight"));
  const log = async () =>
    download(`${name}.txt`, await (await request("GET", `fights/${id}/log`)).text());
  async function remove() {
    await api("DELETE", `fights/${id}`);
    toast([
      `${name} is deleted.`,
      button("Undo", () => api("POST", `fights/${id}/restore`).then(refresh)),
    ]);
    await refresh();
  }
  return h(
    "li",
    {},
    h(
      "span",
      {},
      h("b", {}, name),
      h("small", {}, [campaign, standing, when].filter(Boolean).join(" · ")),
    ),
    button(finished ? "Open" : "Go on", open, { class: !finished && "primary" }),
    button("Log", log, { class: "quiet" }),
    button("Delete", remove, { class: "quiet" }),
  );
}
