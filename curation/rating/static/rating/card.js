// Conveniences only: the card is a plain form, and works without them.

const byId = (id) => document.getElementById(id);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-correct], [data-letter]");
  if (!button) return;
  const typed = byId("typed");
  byId("correcting").open = true;
  if (button.dataset.letter) typed.setRangeText(button.dataset.letter, typed.selectionStart, typed.selectionEnd, "end");
  else typed.value = button.dataset.correct;
  typed.focus();
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !byId("send")) return;
  if (key === "Enter" && target.matches("#typed, #given, body")) {
    event.preventDefault();
    if (!event.repeat) byId("send").click();
  } else if (/^[1-5]$/.test(key) && !target.matches("textarea, select")) {
    const scale = document.querySelector(".scale:not(:has(:checked))") ?? target.closest(".scale");
    const input = (scale ?? byId("options"))?.querySelectorAll("input")[key - 1];
    input?.focus();
    input?.click();
  }
});

document.addEventListener("change", ({ target }) => target.id === "speaker" && target.form.submit());
document.addEventListener("htmx:sendError", () => (byId("offline").hidden = false));
document.addEventListener("htmx:afterSwap", () => {
  byId("offline").hidden = true;
  byId("given")?.focus({ preventScroll: true });
});
