/** Light and dark. It follows the system until someone chooses. */

import { button } from "./controls.js";

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "light dark";
}

export function themeButton() {
  return button(
    "Light or dark",
    () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      const now = localStorage.getItem("theme") ?? system;
      localStorage.setItem("theme", now === "dark" ? "light" : "dark");
      applyTheme();
    },
    { class: "quiet" },
  );
}
