/** Which page is shown. The GM has several; every other seat has only the fight. */

import { onPage } from "./address.js";
import { builderPage } from "./builder/page.js";
import { campaignPage } from "./campaign/page.js";
import { h, put } from "./dom.js";
import { fightPage } from "./fight/page.js";
import { libraryPage } from "./homebrew/library.js";
import { rulesPage } from "./homebrew/rules.js";
import { startPage } from "./start/page.js";
import { connect, isHost, news } from "./table.js";
import { applyTheme } from "./theme.js";

/** Each is given what follows its name in the address, and a signal of its being left.
 * @type {Record<string, (rest: string[], left: AbortSignal) => Child>} */
const PAGES = {
  fight: fightPage,
  builder: builderPage,
  campaign: campaignPage,
  library: libraryPage,
  rules: rulesPage,
};

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();

/** @param {string[]} address */
function show([name, ...rest]) {
  leaving.abort();
  leaving = new AbortController();
  const chosen = Object.hasOwn(PAGES, name) ? PAGES[name] : startPage;
  put(page, (isHost() ? chosen : fightPage)(rest, leaving.signal));
}

news.addEventListener("view", () => onPage(show), { once: true });
news.addEventListener("shut out", () => {
  leaving.abort();
  const advice =
    "Open the link that the table printed when it started, or ask the GM for the invitation.";
  put(page, h("main.notice", {}, h("h1", {}, "This link has no seat"), h("p", {}, advice)));
});
applyTheme();
connect();
