/** A form that is saved a field at a time. A refusal shows at its field, and what was typed stays. */

import { field, Refusal } from "../controls.js";
import { h } from "../dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

export class Sheet {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  /** Those that hold something typed and not yet saved. @type {Set<Control>} */
  #unsaved = new Set();

  /** @param {(values: Record<string, string>) => Promise<unknown>} save */
  constructor(save) {
    this.save = save;
  }

  /** @param {string} label @param {Control} control @param {string} [size] */
  field(label, control, size) {
    return this.bound(field(label, control, size), control);
  }

  /** @param {string} label @param {string} name */
  tick(label, name) {
    const box = /** @type {Control} */ (h("input", { type: "checkbox", name }));
    return this.bound(h("label.tick", {}, box, label), box);
  }

  /** @param {Element} element @param {Control} control which is inside it */
  bound(element, control) {
    const fault = h("small.warning.fault", { role: "alert", hidden: true });
    this.#controls.set(control.name, control);
    control.addEventListener("input", () => this.#unsaved.add(control));
    control.addEventListener("change", async () => {
      const typed = valueIn(control);
      const refusal = await this.save({ [control.name]: typed }).then(
        () => "",
        (error) => (error instanceof Refusal ? error.message : Promise.reject(error)),
      );
      if (!refusal && typed === valueIn(control)) this.#unsaved.delete(control);
      control.ariaInvalid = refusal ? "true" : null;
      fault.textContent = refusal;
      fault.hidden = !refusal;
    });
    return [element, fault];
  }

  /** @param {Record<string, string>} values */
  show(values) {
    for (const [name, control] of this.#controls) {
      const value = values[name] ?? "";
      if (this.#unsaved.has(control) || value === valueIn(control)) continue;
      if (isTick(control)) control.checked = Boolean(value);
      else control.value = value;
      control.dispatchEvent(new Event("shown"));
    }
  }
}

/** @param {Control} control @returns {control is HTMLInputElement & {type: "checkbox"}} */
const isTick = (control) => control.type === "checkbox";

/** @param {Control} control */
const valueIn = (control) => (isTick(control) ? (control.checked ? "yes" : "") : control.value);
