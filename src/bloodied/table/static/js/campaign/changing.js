/** Reaching a campaign: its page, and the routes that change it. */

import { api, query } from "../api.js";

/** @param {string} name */
export const pageOf = (name) => `campaign/${encodeURIComponent(name)}`;

/** @param {string} name @param {(campaign: Campaign) => unknown} show @returns {Change} */
export function changer(name, show = () => {}) {
  return async (what, details = {}) => {
    const campaign = await api("POST", `campaign/${what}${query({ name })}`, details);
    show(campaign);
    return campaign;
  };
}
