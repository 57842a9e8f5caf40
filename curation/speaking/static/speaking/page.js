// What the server put into the page, and the few ways in which every module touches it.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export const setup = JSON.parse($("#setup").textContent);

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Shows only those parts whose data-for names this mode. */
export function setMode(container, mode) {
  container.dataset.mode = mode;
  for (const part of $$("[data-for]", container)) part.hidden = !part.dataset.for.split(" ").includes(mode);
}

const DOUBLE_TAP_MS = 350;
let settled;

/** Taps are ignored for a moment, since whatever is now under the thumb has not been read yet. */
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settled);
  settled = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
}

/** An empty text hides the notice. */
export function showNotice(selector, text) {
  $(selector).hidden = !text;
  $(`${selector} bdi`).textContent = text;
}
