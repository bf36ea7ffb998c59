/** Buttons, fields, dialogs and notices. */

import { h, touched } from "./dom.js";
import { icon } from "./ui/icons.js";

const TOAST_SECONDS = 7;

/**
 * The same action, which is passed over while an earlier call of it has not finished.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} act
 */
export function oneAtATime(act) {
  let isBusy = false;
  return async (/** @type {Given} */ ...given) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await act(...given);
    } finally {
      isBusy = false;
    }
  };
}

/**
 * It does nothing while its last press is under way. A double click counts once, since its second
 * half would land on the next question.
 * @param {Child} label
 * @param {() => unknown} act
 * @param {import("./dom.js").Attributes} attributes
 */
export function button(label, act, attributes = {}) {
  const { repeats, ...others } = attributes;
  const send = repeats ? act : oneAtATime(act);
  /** @param {MouseEvent} event */
  const onclick = (event) => (repeats || event.detail < 2) && attempt(send);
  const key = typeof label === "string" ? label : null;
  return h("button", { type: "button", "data-key": key, onclick, ...others }, label);
}

/** @param {string} label @param {Element} control @param {string} [size] */
export function field(label, control, size) {
  return h("label.field", { class: size }, h("span", {}, label), control);
}

/** @param {string} name @param {import("./dom.js").Attributes} attributes */
export function input(name, attributes = {}) {
  const kept = { "data-key": name, "data-draft": true, autocomplete: "off" };
  return /** @type {HTMLInputElement} */ (h("input", { name, ...kept, ...attributes }));
}

/**
 * @param {string} name
 * @param {(string | [value: string, label: string])[]} choices
 * @param {import("./dom.js").Attributes} attributes
 */
export function select(name, choices, attributes = {}) {
  const options = choices.map((choice) => {
    const [value, label] = Array.isArray(choice) ? choice : [choice, choice];
    return h("option", { value }, label);
  });
  const kept = { "data-key": name, "data-draft": attributes.value === undefined };
  return /** @type {HTMLSelectElement} */ (h("select", { name, ...kept, ...attributes }, options));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function tick(label, checked, change) {
  /** @param {any} event */
  const onchange = (event) => attempt(() => change(event.target.checked));
  const box = h("input", { type: "checkbox", checked, onchange, "data-key": `tick ${label}` });
  return h("label.tick", {}, box, label);
}

/**
 * Enter submits it. It is not sent again while it is being sent, nor by the second half of a double
 * click. What was typed stays if it is refused.
 * @param {(values: Record<string, string>, pressed: string) => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const send = oneAtATime(async (/** @type {string} */ pressed) => {
    const data = new FormData(element);
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(data));
    const sent = [...element.querySelectorAll("input")].filter((box) => touched.delete(box));
    for (const box of element.querySelectorAll("[aria-invalid]"))
      box.removeAttribute("aria-invalid");
    try {
      await submit(values, pressed);
    } catch (fault) {
      for (const box of sent) touched.add(box);
      if (fault instanceof Refusal) pointAt(element.elements.namedItem(fault.field));
      throw fault;
    }
  });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt(() => send(event.submitter?.getAttribute("data-does") ?? ""));
  }
  /** @param {any} event */
  function onclick(event) {
    if (event.detail > 1 && event.target.closest("[type=submit]")) event.preventDefault();
  }
  const element = /** @type {HTMLFormElement} */ (h("form.row", { onsubmit, onclick }, children));
  return element;
}

/** Mark the field at fault, and bring it into view. @param {unknown} box */
function pointAt(box) {
  if (!(box instanceof HTMLElement)) return;
  box.setAttribute("aria-invalid", "true");
  box.closest("details")?.setAttribute("open", "");
  box.focus();
}

/** @param {string} label @param {import("./dom.js").Attributes} attributes */
export function submit(label, attributes = {}) {
  return h("button", { type: "submit", "data-does": label, ...attributes }, label);
}

/** @param {string} title @param {(close: () => void) => Child} content */
export function dialog(title, content) {
  const box = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }));
  const close = () => box.close();
  const shut = button(icon("close"), close, { class: "quiet only-icon", "aria-label": "Close" });
  box.append(h("header", {}, h("h2", {}, title), shut), h("div.stack", {}, content(close)));
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  /** @type {HTMLElement | null} */ (box.querySelector("input, textarea, .primary"))?.focus();
  return box;
}

/** It shows above any open dialog. @param {Child} content @param {string} kind */
export function toast(content, kind = "") {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const note = h("div.toast", { class: kind, role: kind === "fault" && "alert" }, content);
  note.addEventListener("click", (event) => {
    if (!(/** @type {Element} */ (event.target).closest("summary"))) note.remove();
  });
  (document.querySelector("dialog[open]") ?? document.body).append(shelf);
  document
    .querySelector("dialog[open]")
    ?.addEventListener("close", () => document.body.append(shelf));
  shelf.replaceChildren(note);
  setTimeout(() => note.querySelector("[open]") ?? note.remove(), TOAST_SECONDS * 1000);
}

/** Run something that the server may refuse, and show why if it does. @param {() => unknown} act */
export async function attempt(act) {
  try {
    await act();
  } catch (fault) {
    if (!(fault instanceof Refusal)) throw fault;
    const rule = fault.rule && h("details", {}, h("summary", {}, "Why?"), fault.rule);
    toast([h("strong", {}, fault.message), fault.remedy, rule], "fault");
  }
}

export class Refusal extends Error {
  /** @type {Child} something to tap that gets round it */
  remedy = null;

  /** @param {string} reason @param {string} rule @param {string} field */
  constructor(reason, rule = "", field = "") {
    super(reason);
    this.rule = rule;
    this.field = field;
  }
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
