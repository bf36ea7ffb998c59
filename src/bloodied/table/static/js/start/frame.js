/** What the GM's pages other than the fight have around them. */

import { link } from "../address.js";
import { h } from "../dom.js";
import { view } from "../table.js";
import { themeButton } from "../theme.js";

const PAGES = [
  ["", "Fights"],
  ["builder", "Builder"],
  ["campaign", "Campaigns"],
  ["library", "Library"],
  ["rules", "House rules"],
];

/** @param {string} page @param {Child[]} content */
export function framed(page, ...content) {
  const links = PAGES.map(([name, label]) =>
    h("a", { href: link(name), "aria-current": name === page && "page" }, label),
  );
  return [
    h(
      "header.top.site",
      {},
      h("img", { src: "icon.svg", alt: "", width: 22, height: 22 }),
      h("span.brand", {}, "bloodied"),
      h("nav", {}, links, view.fight && h("a", { href: link("fight") }, "The table")),
      themeButton(),
    ),
    h("main.prepare", { class: page }, content),
  ];
}
