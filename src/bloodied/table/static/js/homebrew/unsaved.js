/** What is typed into an editor outlasts a reload, or a look at another page. */

import { button } from "../controls.js";
import { h } from "../dom.js";

/** @template Form @param {string} key which thing is being edited */
export function unsaved(key) {
  const place = `unsaved ${key}`;
  const forget = () => sessionStorage.removeItem(place);
  return {
    forget,
    /** @returns {Form | null} */
    found: () => JSON.parse(sessionStorage.getItem(place) ?? "null"),
    /** @param {Form} form */
    keep: (form) => sessionStorage.setItem(place, JSON.stringify(form)),
    /** @param {() => unknown} redraw */
    notice: (redraw) =>
      h(
        "p.row.unsaved",
        {},
        h("span.warning", {}, "These changes are not saved yet."),
        button("Discard them", () => [forget(), redraw()], { class: "quiet" }),
      ),
  };
}
