/** The address holds a seat's token and the page, after a #, which is never sent to a server. */

const [linked, ...first] = location.hash.slice(1).split("/");
const CLAIMED = `seat for ${linked}`;

/** Someone who scans the invitation again gets the seat that they claimed with it. */
export let token = localStorage.getItem(CLAIMED) ?? linked;

/** @param {string} claimed */
export function keepSeat(claimed) {
  token = claimed;
  if (claimed !== linked) localStorage.setItem(CLAIMED, claimed);
}

/** Fall back on the invitation; false if there was nothing else. */
export function forgetSeat() {
  const had = token !== linked;
  localStorage.removeItem(CLAIMED);
  token = linked;
  return had;
}

/** @param {string} page */
export const link = (page) => `#${linked}/${page}`;

/** @param {string} page */
export function goTo(page) {
  location.hash = link(page);
}

/** @param {(page: string[]) => void} show */
export function onPage(show) {
  addEventListener("hashchange", () => {
    const [now, ...page] = location.hash.slice(1).split("/");
    if (now === linked) show(page.map(decodeURIComponent));
    else location.reload();
  });
  show(first.map(decodeURIComponent));
}
