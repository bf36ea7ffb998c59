/** The adventuring day: encounters and milestones, rests, and awards of XP. */

import { button, select, submit } from "../controls.js";
import { h } from "../dom.js";
import { counted } from "../words.js";
import { challengeDialog, tally } from "./challenge.js";
import { buttons, fields, formDialog, numberField, tickField } from "./forms.js";

/** @param {Campaign} campaign @param {Change} change */
export function dayPanel(campaign, change) {
  const { day, encounters, encounters_to_milestone: more, challenge } = campaign;
  const disabled = campaign.heroes.every((hero) => hero.dead);
  const milestone = more === 1 ? "The next is a milestone." : `A milestone after ${more} more.`;
  const isUnderWay = challenge?.standing === "under way";
  return [
    h("h3", {}, `Day ${day}`),
    h("p", {}, `${counted(encounters, "encounter")} so far.`, h("small.hint", {}, milestone)),
    h(
      "div.pairs",
      {},
      button("Short rest", () => shortRest(campaign, change), { disabled }),
      button("Long rest", () => change("long-rest"), { disabled }),
      button("Award XP", () => award(campaign, change), { disabled }),
      button("Skill challenge", () => challengeDialog(change), {
        disabled: disabled || isUnderWay,
      }),
    ),
    button("Count an encounter", () => change("encounter"), {
      class: "quiet",
      title: "One that was played away from the table",
      disabled,
    }),
    isUnderWay && tally(challenge, change),
  ];
}

/** @param {Campaign} campaign @param {Change} change */
export function shortRest({ heroes }, change) {
  const living = heroes.filter((hero) => !hero.dead);
  const rows = living.map((hero) => {
    const choices = hero.hp_after_surges.map((hp, count) => {
      const label = `${counted(count, "surge")}: ${hp} hp, ${hero.surges - count} left`;
      return /** @type {[string, string]} */ ([`${count}`, label]);
    });
    const now = `${hero.hp}/${hero.max_hp} hp, ${counted(hero.surges, "surge")} of ${hero.surge_value} hp`;
    return h(
      "label.row.fields.resting",
      {},
      h("span", {}, h("b", {}, hero.name), h("small.hint", {}, now)),
      select(`surges.${hero.name}`, choices, { value: hero.surges_wanted }),
    );
  });
  /** @param {Record<string, string>} values */
  function send(values) {
    const surges = Object.fromEntries(living.map(({ name }) => [name, values[`surges.${name}`]]));
    return change("short-rest", { surges });
  }
  formDialog("Short rest", send, (close) => [
    h("p.hint", {}, "Encounter powers come back, and each hero spends the surges that you choose."),
    rows,
    buttons(submit("Rest", { class: "primary" }), button("Not now", close, { class: "quiet" })),
  ]);
}

/** @param {Campaign} campaign @param {Change} change */
function award({ heroes }, change) {
  /** @param {Record<string, string>} values */
  function send(values) {
    const chosen = heroes.filter((_, place) => `hero ${place}` in values);
    return change("xp", { xp: values.xp, heroes: chosen.map(({ name }) => name) });
  }
  formDialog("Award XP", send, () => [
    fields(numberField("XP, shared equally", "xp", "")),
    h(
      "div.ticks",
      {},
      heroes.map((hero, place) => tickField(hero.name, `hero ${place}`, !hero.dead)),
    ),
    h("p.hint", {}, "Fights and challenges award their own. Less than 0 takes XP back."),
    buttons(submit("Award", { class: "primary" })),
  ]);
}
