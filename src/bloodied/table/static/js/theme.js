/** Light and dark. It follows the system until someone chooses. */

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "light dark";
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const now = localStorage.getItem("theme") ?? system;
  localStorage.setItem("theme", now === "dark" ? "light" : "dark");
  applyTheme();
}
