// The keyboard. No letter is a command, so a speaker can just start typing, in any script.

import { $, $$ } from "./page.js";

const BUTTONS = { Enter: "#send", ArrowRight: "#skip", ArrowLeft: "#undo" };

/** By position, so that it works on layouts whose top row does not give Latin digits. */
function digitOf({ code, key }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
  return digit === undefined ? null : Number(digit);
}

function controlFor(event) {
  const digit = digitOf(event);
  if (digit === 0) return $("#none");
  if (digit === null) return event.key in BUTTONS ? $(BUTTONS[event.key]) : null;
  const row = $$("#options li")[digit - 1];
  return row && $(event.shiftKey ? ".correct" : "input", row);
}

function onCard(event) {
  const { key, target } = event;
  if (target.matches("#typed, #meaning")) {
    if (key === "Escape") return $("#card h2:not([hidden] *)").focus();
    if (key === "Enter" && target.id === "meaning") {
      event.preventDefault();
      return $("#typed").focus();
    }
    if (target.value || !key.startsWith("Arrow")) return;
  }
  if (key === "Enter" && target.matches("button, a")) return;
  const control = controlFor(event);
  if (control) {
    event.preventDefault();
    if (!event.repeat && !control.closest("[hidden]")) control.click();
  } else if (digitOf(event) === null && /^(\S|Dead|Process)$/u.test(key)) {
    $("#typed").focus();
  }
}

function onRest({ key, target, repeat }) {
  if (repeat || target.matches("button, a")) return;
  const selector = { Enter: ".primary", ArrowLeft: "[data-action=undo]" }[key];
  if (selector) $(`.screen:not([hidden]) ${selector}:not([hidden] *)`)?.click();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (!$("#card") || $("dialog[open]")) return;
  if ($("#card").hidden) onRest(event);
  else onCard(event);
});
