/** Making elements. Strings only ever become text nodes, so nothing typed is taken for markup. */

import { render } from "./ui/preact.js";

/** @typedef {Record<string, any>} Attributes */

const SVG = "http://www.w3.org/2000/svg";

/** The fields in which something has been typed or chosen, and not yet sent. */
export const touched = new WeakSet();
addEventListener("input", (event) => event.target && touched.add(event.target));

/**
 * @param {Element} element
 * @param {string[]} classes
 * @param {Attributes} attributes `onclick` is a listener, and `--name` a custom property
 * @param {Child[]} children
 */
function fill(element, classes, attributes, children) {
  const { class: more, value, ...others } = attributes;
  const names = [...classes, more].filter(Boolean).join(" ");
  if (names) element.setAttribute("class", names);
  for (const [name, given] of Object.entries(others)) {
    if (given === false || given == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), given);
    else if (name.startsWith("--")) /** @type {any} */ (element).style.setProperty(name, given);
    else element.setAttribute(name, given === true ? "" : given);
  }
  element.append(...nodes(children));
  if (value !== undefined) /** @type {any} */ (element).value = value;
}

/** @param {Child} children @returns {(Node | string)[]} */
function nodes(children) {
  if (Array.isArray(children)) return children.flatMap(nodes);
  if (children === false || children == null || children === "") return [];
  if (children instanceof Node) return [children];
  if (typeof children !== "object") return [String(children)];
  const drawn = document.createElement("div"); // what Preact's templates make is drawn once
  render(children, drawn);
  return [...drawn.childNodes];
}

/** @param {string} selector as in "button.quiet" @param {Attributes} attributes @param {Child[]} children */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  fill(element, classes, attributes, children);
  return element;
}

/** @param {string} selector @param {Attributes} attributes @param {Child[]} children */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = /** @type {SVGGraphicsElement} */ (document.createElementNS(SVG, tag));
  fill(element, classes, attributes, children);
  return element;
}

/** @param {Element} parent @param {Child[]} children */
export function put(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/**
 * A part of the page that is drawn again only when what it shows has changed. The focus, and what
 * has been typed or opened in an element with a `data-key`, survive that.
 * @param {Element} parent
 * @returns {(shown: unknown, draw: () => Child) => void}
 */
export function region(parent) {
  let drawn = "";
  return (shown, draw) => {
    const now = JSON.stringify(shown ?? null);
    if (now === drawn) return;
    drawn = now;
    const before = keyed(parent);
    const focused = [...before].find(([, element]) => element === document.activeElement)?.[0];
    put(parent, draw());
    for (const [key, element] of keyed(parent)) {
      const old = before.get(key);
      if (touched.has(old) && element.hasAttribute("data-draft")) {
        const usual = element.value;
        element.value = old.value;
        if (element.selectedIndex < 0) element.value = usual;
        touched.add(element);
      }
      if (old instanceof HTMLDetailsElement) element.open = old.open;
      if (key === focused) element.focus({ preventScroll: true });
    }
  };
}

/** @param {Element} parent @returns {Map<string, any>} */
function keyed(parent) {
  const elements = [...parent.querySelectorAll("[data-key]")];
  return new Map(elements.map((element) => [element.getAttribute("data-key") ?? "", element]));
}
