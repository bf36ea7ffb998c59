/** Forms that show a fault at its field, and keep what was typed. */

import { dialog, field, form, input, Refusal } from "../controls.js";
import { h } from "../dom.js";

/**
 * @param {(values: Record<string, string>, pressed: string) => unknown} send
 * @param {Child[]} children
 */
export function checkedForm(send, ...children) {
  const note = h("p.fault-note", { role: "alert" });
  const element = form(async (values, pressed) => {
    note.remove();
    try {
      await send(values, pressed);
    } catch (fault) {
      if (!(fault instanceof Refusal)) throw fault;
      const boxes = [...element.querySelectorAll("[name]")];
      const box = boxes.find((one) => one.getAttribute("name") === fault.field);
      note.textContent = fault.message;
      element.insertBefore(note, element.querySelector(".buttons"));
      box?.closest(".fields")?.after(note);
      box?.setAttribute("aria-invalid", "true");
      /** @type {HTMLElement | undefined} */ (box)?.focus();
    }
  }, children);
  element.classList.add("checked");
  return element;
}

/**
 * It closes once what it sends has been accepted.
 * @param {string} title
 * @param {(values: Record<string, string>, pressed: string) => unknown} send
 * @param {(close: () => void) => Child} content
 */
export function formDialog(title, send, content) {
  dialog(title, (close) =>
    checkedForm(async (values, pressed) => {
      await send(values, pressed);
      close();
    }, content(close)),
  );
}

/** One line of a form. A fault in any of its fields is shown beneath it. @param {Child[]} children */
export const fields = (...children) => h("div.row.fields", {}, children);

/** @param {Child[]} children */
export const buttons = (...children) => h("div.row.buttons", {}, children);

/**
 * The box takes any text, so that the server can say what is wrong with it.
 * @param {string} label @param {string} name @param {number | string} value @param {string} [placeholder]
 */
export const numberField = (label, name, value, placeholder) =>
  field(label, input(name, { value, placeholder }));

/** @param {string} label @param {string} name @param {boolean} checked */
export const tickField = (label, name, checked) =>
  h("label.tick", {}, h("input", { type: "checkbox", name, checked }), label);
