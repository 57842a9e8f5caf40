// Draws everything around the card: the round, the connection, and the pauses between cards.

import { $, $$, element, setMode, settle, setup } from "./page.js";

const figure = (number) => number.toLocaleString(document.documentElement.lang);
let shown;

/** `subject` tells apart what one screen shows in turn. `draw` runs only when that is new. */
export function showScreen(name, subject = "", draw = () => {}) {
  if (shown === `${name} ${subject}`) return;
  const isFirst = !shown || shown.startsWith("loading");
  shown = `${name} ${subject}`;
  for (const screen of $$(".screen")) screen.hidden = screen.id !== name;
  $(`#${name} h2`)?.focus({ preventScroll: true });
  draw();
  if (!isFirst) settle();
  scrollTo(0, 0);
}

export function forgetScreen() {
  shown = "forgotten";
}

export function showStatus(speaker, desk, done, total) {
  const round = $("#round");
  if (round.children.length !== total) round.replaceChildren(...Array.from({ length: total }, () => element("i")));
  [...round.children].forEach((step, place) => step.classList.toggle("done", place < done));
  Object.assign(round, { ariaValueNow: done, ariaValueMax: total });

  $("#speaker-name").textContent = speaker.name;
  $("#who").classList.toggle("guest", speaker.id !== setup.member);
  $("#my-words").search = `speaker=${speaker.id}`;
  for (const button of $$("[data-action=speaker]")) button.ariaCurrent = Number(button.value) === speaker.id;
  for (const button of $$("[data-action=undo]")) button.disabled = !desk.history.length;
  $("#stock").textContent = figure(desk.cards.length);
}

export function showConnection({ isDown, barred }, waiting) {
  $("#offline").hidden = !isDown && navigator.onLine;
  $("#carry-on").hidden = waiting;
  $("#waiting").hidden = !waiting;
  $("#waiting b").textContent = figure(waiting);
  $("#barred").hidden = !barred;
  $("#barred span").textContent = barred;
  $("#main").dataset.unsent = waiting;
}

export function showRest(reason, { progress }) {
  showScreen("rest", reason, () => setMode($("#rest"), reason));
  $("#progress").hidden = !progress;
  if (!progress) return;
  for (const place of $$("[data-figure]")) place.textContent = figure(progress[place.dataset.figure]);
  $("#latest").hidden = !progress.latest.length;
  $("#latest-words").replaceChildren(...progress.latest.map((textContent) => element("bdi", { textContent })));
  $("#awaiting").hidden = progress.latest.length || !progress.answers;
  $("#together").hidden = !progress.wanted_words;
  Object.assign($("#together progress"), { max: progress.wanted_words || 1, value: progress.done_words });
}
