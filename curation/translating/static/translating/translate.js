// A word's other choices, and copying the translation as the reader has left it.

function openChoices(piece) {
  const choices = document.getElementById(piece.dataset.choices);
  const { left, bottom } = piece.getBoundingClientRect();
  choices.style.setProperty("--start", `${left + scrollX}px`);
  choices.style.setProperty("--below", `${bottom + scrollY + 6}px`);
  choices.ontoggle = ({ newState }) => piece.setAttribute("aria-expanded", newState === "open");
  choices.showPopover();
  choices.querySelector('[aria-pressed="true"]').focus();
  const hidden = piece.getBoundingClientRect().bottom + 12 - choices.getBoundingClientRect().top;
  if (getComputedStyle(choices).position === "fixed" && hidden > 0) scrollBy(0, hidden);
}

function choose(option) {
  const choices = option.closest(".choices");
  const piece = document.querySelector(`[data-choices="${choices.id}"]`);
  for (const each of choices.querySelectorAll("button")) each.setAttribute("aria-pressed", each === option);
  piece.textContent = option.value;
  piece.className = `piece ${option.dataset.basis}`;
  piece.title = option.querySelector("small").textContent;
  choices.hidePopover();
  piece.focus();
}

// The space before a word that is left out serves for the next, as in Translated.text.
function textOf(line) {
  let text = "";
  let space = null;
  for (const piece of line.children) {
    if (space === null || !piece.dataset.space) space = piece.dataset.space;
    if (piece.textContent) [text, space] = [text + space + piece.textContent, null];
  }
  return text;
}

function copyOutput(button) {
  const text = [...document.querySelectorAll("#output p")].map(textOf).join("\n");
  // The clipboard API needs HTTPS, which a laptop on a local network does not have.
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write, { once: true });
  document.execCommand("copy");
  button.textContent = button.dataset.copied;
}

document.addEventListener("click", ({ target }) => {
  const [piece, option] = [target.closest("[data-choices]"), target.closest(".choices button")];
  if (piece) openChoices(piece);
  else if (option) choose(option);
  else if (target.id === "copy-output") copyOutput(target);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.dataset.choices && (key === "Enter" || key === " ")) {
    event.preventDefault();
    openChoices(target);
  } else if (target.id === "text" && key === "Enter" && (event.ctrlKey || event.metaKey)) {
    target.form.requestSubmit();
  }
});

document.addEventListener("change", ({ target }) => {
  const form = target.closest("#translate");
  if (form && target.id !== "text" && form.text.value.trim()) form.requestSubmit();
});

document.addEventListener("htmx:sendError", () => (document.getElementById("offline").hidden = false));
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  document.getElementById("offline").hidden = true;
  // On a phone the translation would otherwise arrive below the edge of the screen.
  const card = detail.requestConfig.elt.id === "translate" && document.querySelector("#result > :is(.card, .error)");
  if (card && card.getBoundingClientRect().top > innerHeight / 2) card.scrollIntoView({ block: "nearest" });
});
