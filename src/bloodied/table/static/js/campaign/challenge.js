/** A skill challenge: the form that begins one, and its tally. */

import { button, field, input, submit } from "../controls.js";
import { h } from "../dom.js";
import { buttons, fields, formDialog, numberField } from "./forms.js";

const MOST_PIPS = 16;

/** @param {Change} change */
export function challengeDialog(change) {
  /** @param {Record<string, string>} values */
  const send = (values) =>
    change("challenge", Object.fromEntries(Object.entries(values).filter(([, x]) => x.trim())));
  formDialog("Skill challenge", send, () => [
    fields(field("Name", input("name", { placeholder: "Ford the race" }))),
    fields(
      numberField("Successes to win", "successes_needed", 4),
      numberField("Failures to lose", "failures_allowed", 3),
    ),
    fields(
      numberField("Level", "level", "", "The party's"),
      numberField("XP", "xp", "", "By its level and length"),
    ),
    h("p.hint", {}, "Won or lost, it earns its XP and counts toward a milestone."),
    buttons(submit("Begin", { class: "primary" })),
  ]);
}

/** @param {Tally} challenge @param {Change | null} change null for those who only watch */
export function tally(challenge, change) {
  const { name, standing } = challenge;
  const keeper = standing === "under way" ? change : null;
  /** @param {string} label @param {number} count @param {number} most @param {boolean} success */
  const line = (label, count, most, success) =>
    h(
      "div.checks",
      { class: success ? "won" : "lost" },
      h("span", {}, `${label} ${count} of ${most}`),
      h(
        "span.pips",
        { "aria-hidden": "true" },
        most <= MOST_PIPS &&
          Array.from({ length: most }, (_, n) => h("i", { class: n < count && "on" })),
      ),
      keeper && button(success ? "Success" : "Failure", () => keeper("check", { success })),
    );
  return h(
    "div.tally",
    { role: "group", "aria-label": "The skill challenge" },
    h(
      "header",
      {},
      h("b", {}, name, standing !== "under way" && ` is ${standing}`),
      keeper && button("Abandon", () => keeper("abandon"), { class: "quiet" }),
    ),
    line("Successes", challenge.successes, challenge.successes_needed, true),
    line("Failures", challenge.failures, challenge.failures_allowed, false),
  );
}
