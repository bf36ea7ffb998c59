/** What is done to a campaign as a whole: its settings, printing, export and deletion. */

import { goTo } from "../address.js";
import { api, query, request } from "../api.js";
import { button, download, field, select, submit, toast } from "../controls.js";
import { pageOf } from "./changing.js";
import { buttons, fields, formDialog, numberField } from "./forms.js";
import { printDialog } from "./printing.js";

/** @param {Campaign} campaign @param {Change} change */
export function keepingButtons(campaign, change) {
  const { name } = campaign;
  async function exportIt() {
    const response = await request("GET", `campaign/export${query({ name })}`);
    download(`${name}.json`, await response.text());
  }
  async function remove() {
    await api("DELETE", `campaign${query({ name })}`);
    goTo("campaign");
    toast([`${name} is deleted.`, button("Undo", () => restore(name))]);
  }
  return [
    button("Print", () => printDialog(campaign), { class: "quiet" }),
    button("Export", exportIt, { class: "quiet" }),
    button("Settings", () => settings(campaign, change), { class: "quiet" }),
    button("Delete", remove, { class: "quiet" }),
  ];
}

/** @param {string} name */
export async function restore(name) {
  await api("POST", `campaign/restore${query({ name })}`);
  goTo(pageOf(name));
}

/** @param {Campaign} campaign @param {Change} change */
async function settings(campaign, change) {
  /** @type {Campaigns} */
  const { rulesets } = await api("GET", "campaigns");
  /** @param {Record<string, string>} values */
  function send({ rules, day, encounters }) {
    const isRecounted = day !== `${campaign.day}` || encounters !== `${campaign.encounters}`;
    return change("settings", { rules: rules || null, ...(isRecounted && { day, encounters }) });
  }
  formDialog("Settings", send, () => [
    fields(field("Rules", select("rules", [["", `Keep ${campaign.rules}`], ...rulesets]))),
    fields(
      numberField("Day", "day", campaign.day),
      numberField("Encounters since a long rest", "encounters", campaign.encounters),
    ),
    buttons(submit("Save", { class: "primary" })),
  ]);
}
