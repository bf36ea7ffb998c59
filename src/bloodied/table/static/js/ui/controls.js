/** Buttons, fields and dialogs, as components. Whatever they do may be refused, and then says why. */

import { attempt, dialog, oneAtATime } from "../controls.js";
import { h } from "../dom.js";
import { Icon } from "./icons.js";
import { html, render, useLayoutEffect, useMemo, useRef, useState } from "./preact.js";

/** @typedef {import("../dom.js").Attributes} Attributes */

/** @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** The latest `act`, which is passed over while an earlier call is under way. @param {(...given: any[]) => unknown} act */
function useOneAtATime(act) {
  const latest = useRef(act);
  latest.current = act;
  return useMemo(() => oneAtATime((/** @type {any[]} */ ...given) => latest.current(...given)), []);
}

/**
 * A double click counts once unless it `repeats`, since its second half would land on the next
 * question. With an `icon` and no children, `label` is its name.
 * @param {{act: () => unknown, repeats?: boolean, icon?: string, label?: string} & Attributes} props
 */
export function Button({ act, repeats, icon, label, children, ...others }) {
  const once = useOneAtATime(act);
  /** @param {MouseEvent} event */
  const onClick = (event) => (repeats ? attempt(act) : event.detail < 2 && attempt(once));
  const looks = classes(others.class, icon && (children ? "with-icon" : "only-icon"));
  return html`<button type="button" aria-label=${label} title=${label} ...${others} class=${looks} onClick=${onClick}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
  </button>`;
}

/** @param {{label: string, size?: string, children: Child}} props */
export function Field({ label, size, children }) {
  return html`<label class=${classes("field", size)}><span>${label}</span>${children}</label>`;
}

/** What is typed is left alone when the page is drawn again. @param {{label: string, size?: string} & Attributes} props */
export function Input({ label, size, ...others }) {
  return html`<${Field} label=${label} size=${size}><input autocomplete="off" ...${others} /><//>`;
}

/**
 * With `usual` it starts there and keeps what is chosen; with `value` it shows that.
 * @param {{choices: (string | string[])[], usual?: string} & Attributes} props
 */
export function Select({ choices, usual, ...others }) {
  const options = choices.map((choice) => {
    const [value, label] = Array.isArray(choice) ? choice : [choice, choice];
    return html`<option key=${value} value=${value} defaultSelected=${value === usual}>${label}</option>`;
  });
  return html`<select ...${others}>${options}</select>`;
}

/** It shows a tap at once, and goes back if that is refused. @param {{checked: boolean, change: (on: boolean) => unknown, children: Child}} props */
export function Tick({ checked, change, children }) {
  const [asked, setAsked] = useState(/** @type {boolean | null} */ (null));
  /** @param {any} event */
  function onChange({ target }) {
    setAsked(target.checked);
    attempt(() => change(target.checked)).finally(() => setAsked(null));
  }
  return html`<label class="tick">
    <input type="checkbox" checked=${asked ?? checked} onChange=${onChange} />${children}
  </label>`;
}

/**
 * Enter submits it, once. What was typed stays if it is refused; if not, it `clears` text boxes.
 * @param {{submit: (values: Record<string, string>, pressed: string) => unknown, clears?: boolean} & Attributes} props
 */
export function Form({ submit, clears, children, ...others }) {
  const send = useOneAtATime(async (/** @type {HTMLFormElement} */ form, pressed) => {
    await submit(/** @type {any} */ (Object.fromEntries(new FormData(form))), pressed);
    for (const box of clears ? form.querySelectorAll("input") : []) box.value = box.defaultValue;
  });
  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    event.preventDefault();
    attempt(() => send(event.target, event.submitter?.textContent ?? ""));
  }
  /** @param {any} event */
  function onClick(event) {
    if (event.detail > 1 && event.target.closest("[type=submit]")) event.preventDefault();
  }
  return html`<form class="row" ...${others} onSubmit=${onSubmit} onClick=${onClick}>${children}</form>`;
}

/** @param {Attributes} props */
export const Submit = (props) => html`<button type="submit" ...${props} />`;

/** What it holds is made only once it has been opened. @param {{title: Child, open?: boolean, make: () => Child} & Attributes} props */
export function Unfolding({ title, open, make, ...others }) {
  const [wasOpened, setWasOpened] = useState(false);
  return html`<details open=${open} ...${others}>
    <summary onClick=${() => setWasOpened(true)}>${title}</summary>${(open || wasOpened) && make()}
  </details>`;
}

/** Elements that other code makes, and makes again when `inputs` change. @param {{make: () => Node | null, inputs: unknown[]} & Attributes} props */
export function Mounted({ make, inputs, ...others }) {
  const box = useRef(/** @type {Element | null} */ (null));
  useLayoutEffect(() => box.current?.replaceChildren(make() ?? ""), inputs);
  return html`<div ref=${box} ...${others} />`;
}

/** The component is given `close` beside its props. @param {string} title @param {Function} Content @param {object} props */
export function openDialog(title, Content, props = {}) {
  const body = h("div.stack");
  const box = dialog(title, (close) => {
    render(html`<${Content} ...${props} close=${close} />`, body);
    return body;
  });
  box.addEventListener("close", () => render(null, body));
}

/** A setting of this browser's. @template T @param {string} key @param {T} usual @returns {T} */
export const stored = (key, usual) => JSON.parse(localStorage.getItem(key) ?? "null") ?? usual;

/** @template T @param {string} key @param {T} usual @returns {[T, (next: T) => void]} */
export function useStored(key, usual) {
  const [value, setValue] = useState(() => stored(key, usual));
  /** @param {T} next */
  function keep(next) {
    localStorage.setItem(key, JSON.stringify(next));
    setValue(next);
  }
  return [value, keep];
}

/** @param {EventTarget} target @param {string} type @param {(event: any) => unknown} hear */
export function useEvent(target, type, hear) {
  const latest = useRef(hear);
  latest.current = hear;
  useLayoutEffect(() => {
    const listener = (/** @type {Event} */ event) => latest.current(event);
    target.addEventListener(type, listener);
    return () => target.removeEventListener(type, listener);
  }, [target, type]);
}

/** Draw the component again at each such event. It gives their count. @param {EventTarget} target @param {string} type */
export function useRedraw(target, type) {
  const [count, setCount] = useState(0);
  useEvent(target, type, () => setCount((old) => old + 1));
  return count;
}
