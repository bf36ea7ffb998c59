/** The editor of a hero or a monster: a short form, and its cards. */

import { goTo } from "../address.js";
import { api, query, request } from "../api.js";
import {
  attempt,
  button,
  download,
  field,
  form,
  input,
  select,
  submit,
  toast,
} from "../controls.js";
import { h, put } from "../dom.js";
import { deck } from "./deck.js";
import { unsaved } from "./unsaved.js";

/**
 * @typedef {{fields: Record<string, string>, cards: import("./deck.js").Box[]}} Form
 * @typedef {Form & {name: string, stored: boolean, choices: Record<string, string[]>}} Opened
 * @typedef {[name: string, label: string, size?: string, example?: string]} Field
 */

/** @type {Field[][]} */
const MAIN = [
  [
    ["name", "Name", "wide"],
    ["kind", "Kind"],
    ["level", "Level", "narrow"],
    ["rank", "Rank"],
    ["role", "Role or class", "", "brute"],
    ["size", "Size"],
  ],
  [
    ["hp", "Hit points"],
    ["ac", "AC"],
    ["fortitude", "Fortitude"],
    ["reflex", "Reflex"],
    ["will", "Will"],
    ["initiative_bonus", "Initiative"],
    ["speed", "Speed"],
    ["surges", "Surges"],
    ["action_points", "Action points"],
  ],
  ["Str", "Con", "Dex", "Int", "Wis", "Cha"].map((label) => [label.toLowerCase(), label, "", "10"]),
  [
    ["holding", "Holding", "wide", "longsword"],
    ["carrying", "Carrying", "wide", "dagger, potion of healing"],
    ["skills", "Skills", "wide", "Athletics +9, Stealth +4"],
  ],
];
/** @type {Field[][]} */
const MORE = [
  [
    ["resist", "Resist", "", "fire 5"],
    ["vulnerable", "Vulnerable", "", "radiant 5"],
    ["immune", "Immune", "", "poison, fear"],
    ["speeds", "Other speeds", "", "fly 8, swim 4"],
  ],
  [
    ["tags", "Tags", "wide", "undead, darkvision"],
    ["counters", "Counters", "", "power points 2"],
    ["saving_throws", "Saving throws", "", "by its rank"],
    ["paper", "Kept on paper"],
  ],
];

/** @param {string} name */
export const editCreature = (name) => goTo(`library/edit/${encodeURIComponent(name)}`);

/** @param {string} name empty for a new one @param {string} kind of a new one */
export function creatureEditor(name, kind) {
  const page = h("section.editor");
  const which = query({ name });
  const typed = /** @type {ReturnType<typeof unsaved<Form>>} */ (
    unsaved(`creature ${name || kind}`)
  );

  async function load() {
    /** @type {Opened} */
    const opened = await api("GET", `creature${which}`);
    if (kind === "hero") Object.assign(opened.fields, { kind, action_points: "1" });
    draw(opened, typed.found());
  }

  /** @param {Opened} opened @param {Form | null} changed */
  function draw(opened, changed) {
    const { fields, cards } = changed ?? opened;
    let owner = fields.name;
    const powers = deck(cards, () => owner);
    const notice = typed.notice(() => attempt(load));
    notice.hidden = !changed;
    const choices = { ...opened.choices, paper: ["no", "yes"] };

    /** @param {Field[]} line */
    const row = (line) =>
      h(
        "div.row",
        {},
        line.map((one) => control(one, fields, choices)),
      );

    function filled() {
      const values = new FormData(/** @type {HTMLFormElement} */ (whole));
      const entries = Object.keys(fields).map((key) => [key, String(values.get(key))]);
      return { fields: Object.fromEntries(entries), cards: powers.texts() };
    }

    /** @param {Record<string, string>} _values @param {string} pressed */
    async function act(_values, pressed) {
      const edit = filled();
      if (pressed === "Save") return save(edit);
      const step = { "Lower a level": -1, "Raise a level": 1 }[pressed];
      const change = step ? { level: Number(edit.fields.level) + step } : { rank: pressed };
      /** @type {Form} */
      const scaled = await api("POST", `creature/scaled${which}`, { ...edit, ...change });
      typed.keep(scaled);
      draw(opened, scaled);
      /** @type {HTMLElement | null} */ (page.querySelector(`[data-does="${pressed}"]`))?.focus();
    }

    const whole = form(
      act,
      h(
        "header.row",
        {},
        h("h2", {}, opened.name || `A new ${kind}`),
        h(
          "div.row",
          {},
          notice,
          submit("Save", { class: "primary" }),
          name && button("Export", exportIt, { class: "quiet" }),
          opened.stored && button("Delete", remove, { class: "quiet" }),
        ),
      ),
      name && h("p.hint", {}, "Save it under another name to keep both."),
      MAIN.map(row),
      h(
        "details.panel",
        {},
        h("summary", {}, "Resistances, speeds, tags and notes"),
        h(
          "div.stack",
          {},
          MORE.map(row),
          field("Notes for the GM", h("textarea", { name: "remarks", value: fields.remarks })),
        ),
      ),
      fields.kind !== "hero" && scaling(fields.rank, opened.choices.rank),
      h("h3", {}, "Powers and traits"),
      powers.element,
    );
    function remember() {
      owner = filled().fields.name;
      typed.keep({ fields: filled().fields, cards: powers.boxes() });
      notice.hidden = false;
    }
    whole.addEventListener("input", remember);
    put(page, whole);
  }

  /** @param {object} edit */
  async function save(edit) {
    const saved = await api("PUT", `creature${which}`, edit);
    typed.forget();
    const undo = () => api("POST", `creature/restore${query({ name: saved.name })}`).then(load);
    toast([
      [`${saved.name} is saved.`, ...saved.news].join(" "),
      saved.replaced && button("Undo", undo),
    ]);
    if (saved.name === name) await load();
    else editCreature(saved.name);
  }

  async function exportIt() {
    download(`${name}.txt`, await (await request("GET", `creature/text${which}`)).text());
  }

  async function remove() {
    await api("DELETE", `creature${which}`);
    const undo = () => api("POST", `creature/restore${which}`).then(() => editCreature(name));
    toast([`${name} is deleted.`, button("Undo", undo)]);
    goTo("library");
  }

  attempt(load);
  return page;
}

/** @param {Field} which @param {Record<string, string>} fields @param {Record<string, string[]>} choices */
function control([name, label, size, placeholder], fields, choices) {
  const value = fields[name];
  const box = choices[name]
    ? select(name, choices[name], { value })
    : input(name, { value, placeholder });
  return field(label, box, size);
}

/** @param {string} rank @param {string[]} ranks */
function scaling(rank, ranks) {
  return h(
    "div.row.scaling",
    {},
    h("small.hint", {}, "Scale its numbers and cards:"),
    submit("Lower a level"),
    submit("Raise a level"),
    ranks.map((other) => other !== rank && submit(`Make ${other}`, { "data-does": other })),
  );
}
