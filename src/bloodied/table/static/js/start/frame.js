/** What the GM's pages other than the fight have around them. */

import { link } from "../address.js";
import { h } from "../dom.js";
import { view } from "../table.js";
import { switchTheme } from "../theme.js";
import { Button } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { html } from "../ui/preact.js";

const PAGES = [
  ["", "Fights", "gi:crossed-swords"],
  ["builder", "Builder", "gi:treasure-map"],
  ["campaign", "Campaigns", "gi:campfire"],
  ["library", "Library", "gi:bookshelf"],
  ["rules", "House rules", "gi:quill-ink"],
];
const TABLE = ["fight", "The table", "gi:meeple"];

/** @param {string} page @param {Child[]} content */
export function framed(page, ...content) {
  const links = (view.fight ? [...PAGES, TABLE] : PAGES).map(
    ([name, label, icon]) =>
      html`<a href=${link(name)} aria-current=${name === page ? "page" : null}><${Icon} name=${icon} />${label}</a>`,
  );
  return [
    html`<header class="top site">
      <span class="brand"><img src="icon.svg" alt="" width="24" height="24" />bloodied</span>
      <nav>${links}</nav>
      <${Button} class="quiet" icon="theme" label="Light or dark" act=${switchTheme} repeats />
    </header>`,
    h("main.prepare", { class: page }, content),
  ];
}
