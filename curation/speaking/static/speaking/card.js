// Shows one card and edits its draft. The same form serves practice, real cards and words added by topic.

import { $, $$, element, setMode, setup } from "./page.js";
import { canRecord, openRecorder } from "./recorder.js";

const LONG_HEADWORD = 14;

const form = $("#card");
const typed = $("#typed");
const meaning = $("#meaning");
const labelChoices = $$("#labels input");
let draft;

export const currentDraft = () => draft;

export function showCard(mode, newDraft) {
  draft = newDraft;
  const { headword, part_of_speech, gender, sense, example, lesson, topic, options } = draft.card;
  setMode(form, mode);
  Object.assign($("#headword"), { textContent: headword, lang: language(setup.source) });
  $("#headword").classList.toggle("long", headword.length > LONG_HEADWORD);
  $("#sense").textContent = [part_of_speech, gender, sense].filter(Boolean).join(" · ");
  $("#example").textContent = example ?? "";
  $("#none").hidden = !options.length;
  typed.lang = language(setup.target);
  advise(lesson?.advice ?? "");
  if (topic) showTopic(topic);
  listWords();
  // With nothing to tick, the keyboard may as well be open.
  if (!options.length && (headword || meaning.value)) typed.focus({ preventScroll: true });
  else $(topic ? "#topic-title" : "#headword").focus({ preventScroll: true });
  form.classList.toggle("typing-begun", Boolean(typed.value) || document.activeElement === typed);
  $("#meanings [aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** Practice cards are in the language of the page. */
const language = (tag) => (draft.card.lesson ? document.documentElement.lang : tag);

export function advise(text, isCorrection = false) {
  $("#advice").textContent = text;
  $("#advice").classList.toggle("warning", isCorrection);
}

function showTopic(topic) {
  $("#topic-title").textContent = topic.title;
  $("#topic-question").textContent = topic.question;
  $("#topic-hint").textContent = topic.hint;
  const chips = topic.meanings.map((text) => {
    const onclick = () => {
      draft.state.meaning = meaning.value = text;
      changed();
      typed.focus();
    };
    return element("button", { type: "button", textContent: text, onclick });
  });
  $("#meanings").replaceChildren(...chips);
}

function listWords() {
  $("#options").replaceChildren(...draft.state.words.map(rowFor));
  typed.value = draft.state.text;
  meaning.value = draft.state.meaning;
  refresh();
}

function rowFor(word) {
  const row = $("#option").content.firstElementChild.cloneNode(true);
  Object.assign($("bdi", row), { textContent: word.spelling, lang: language(setup.target) });
  for (const button of $$("button", row)) button.setAttribute("aria-label", `${button.dataset.label} ${word.spelling}`);
  $("input", row).onchange = ({ target }) => {
    word.ticked = target.checked;
    changed();
  };
  $(".correct", row).onclick = () => {
    draft.correct(word);
    draft.keep();
    listWords();
    typed.focus();
  };
  $(".label", row).onclick = () => openLabels(word);
  $(".record", row).onclick = () =>
    openRecorder(word.spelling, draft.sounds.get(word.spelling), (sound) => {
      draft.sounds.set(word.spelling, sound);
      refresh();
    });
  return row;
}

const labelOf = (choice) => Number(choice.value) || null;

function openLabels(word) {
  $("#labelled-word").textContent = word.spelling;
  for (const choice of labelChoices) choice.checked = labelOf(choice) === word.label;
  $("#labels").onchange = ({ target }) => {
    word.label = labelOf(target);
    changed();
  };
  $("#labels").showModal();
}

/** Updates the rows in place, so that the keyboard's focus stays where it is. */
function refresh() {
  const { lesson, topic } = draft.card;
  draft.state.words.forEach((word, index) => {
    const row = $("#options").children[index];
    const label = word.ticked && word.label && labelChoices.find((choice) => labelOf(choice) === word.label);
    row.classList.toggle("ticked", word.ticked);
    $("input", row).checked = word.ticked;
    $("small", row).textContent = label ? label.parentElement.textContent : "";
    $(".label", row).hidden = !word.ticked || lesson || !labelChoices.length;
    $(".record", row).hidden = !word.ticked || lesson || !canRecord;
    $(".record", row).classList.toggle("filled", Boolean(draft.sounds.get(word.spelling)));
  });
  for (const chip of $("#meanings").children) chip.setAttribute("aria-pressed", chip.textContent === meaning.value);
  $("#add-word").hidden = !typed.value.trim();
  $("#none").disabled = !draft.isEmpty;
  $("#send").disabled = draft.isEmpty || (topic && !meaning.value.trim());
}

function changed() {
  draft.keep();
  refresh();
}

export function addTyped() {
  draft.addTyped();
  draft.keep();
  listWords();
}

typed.oninput = meaning.oninput = () => {
  Object.assign(draft.state, { text: typed.value, meaning: meaning.value });
  changed();
};
// The special letters stay once shown: if they left with the focus, buttons would move under the thumb.
typed.onfocus = () => form.classList.add("typing-begun");
$("#add-word").onclick = () => {
  addTyped();
  typed.focus();
};

for (const button of $$("#letters button")) {
  // Otherwise the field would lose the focus, and the phone's keyboard would slide away.
  button.onmousedown = (event) => event.preventDefault();
  button.onclick = () => {
    typed.setRangeText(button.value, typed.selectionStart, typed.selectionEnd, "end");
    typed.focus();
    typed.oninput();
  };
}
