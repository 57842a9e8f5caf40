// Decides what is on the screen, and what each button does.

import { forgetOtherAccounts, isSignedIn, lock } from "./account.js";
import { addTyped, currentDraft, showCard } from "./card.js";
import * as desks from "./desk.js";
import { Draft, dropDraft, keepDraft } from "./draft.js";
import { install, prepareForOffline } from "./install.js";
import "./keys.js";
import { $, $$, settle, setup, showNotice } from "./page.js";
import { practiceCard, practise } from "./practice.js";
import { forgetScreen, showConnection, showRest, showScreen, showStatus } from "./screens.js";
import { JOURNEY_STOCK, link, startSyncing, sync } from "./sync.js";

// Who is speaking and which topic is open stand in the address, so they survive a reload and belong to one tab.
const asked = (name) => new URLSearchParams(location.search).get(name);
const speakerWith = (id) => setup.speakers.find((speaker) => speaker.id === Number(id));
const speaker = () => speakerWith(asked("speaker")) ?? speakerWith(setup.member);
const slotFor = (card) => `${speaker().id} ${card.id}`;

function topicCard(number) {
  return { id: `topic ${number}`, number, topic: setup.topics[number], headword: "", options: [] };
}

function go(name, value) {
  const address = new URL(location);
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  // The phone's back button leaves a topic, but must never change who is speaking.
  if (name === "speaker") history.replaceState(null, "", address);
  else if (address.href !== location.href) history.pushState(null, "", address);
}

function present(mode, card) {
  showScreen("card", slotFor(card), () => showCard(mode, new Draft(card, card.lesson ? null : slotFor(card))));
}

async function render() {
  if (!isSignedIn() || !$("#card")) return lock();
  const { id, has_answered } = speaker();
  const [desk, unsent] = await Promise.all([desks.read(id), desks.unsent()]);
  if (!$("#card") || id !== speaker().id) return;
  const topic = setup.topics[asked("topic")];
  const isNew = !has_answered && !desk.practised && !asked("topic");
  const lesson = practiceCard(id);

  const lessons = setup.practice.length;
  if (isNew) showStatus(speaker(), desk, lesson ? setup.practice.indexOf(lesson) : lessons, lessons);
  else showStatus(speaker(), desk, desk.round, desks.ROUND);
  showConnection(link, unsent.length);
  if (link.refusal) showNotice("#problem", link.refusal);
  link.refusal = "";

  if (topic?.title) present("topic", topicCard(asked("topic")));
  else if (asked("topic")) showScreen("topics");
  else if (isNew && lesson) present("practice", lesson);
  else if (isNew) showScreen("practised");
  else if (desk.cards.length && desk.round >= desks.ROUND) showRest("round", desk);
  else if (desk.cards.length) present("review", desk.cards[0]);
  else if (link.finished === id) showRest("finished", desk);
  else if (link.isDown || link.barred) showRest("stranded", desk);
  else showScreen("loading");
}

async function reply(kind, details) {
  if (kind === "answer") addTyped();
  const draft = currentDraft();
  if (draft.card.lesson) return practise(speaker().id, draft, kind);
  if (kind === "answer" && draft.ticked.filter(({ option }) => option === null).length > setup.most_typed) {
    return showNotice("#problem", setup.messages.too_many);
  }
  settle();
  await desks.answer(speaker().id, draft, draft.card.topic ? "add" : kind, details);
  dropDraft(draft.slot);
  link.finished = null;
  if (draft.card.topic) offerNextMeaning(draft);
}

function offerNextMeaning({ card, slot, state, ticked }) {
  showNotice("#added", ticked.map(({ spelling }) => spelling).join(", "));
  const place = card.topic.meanings.indexOf(state.meaning);
  keepDraft(slot, { words: [], text: "", meaning: place < 0 ? "" : (card.topic.meanings[place + 1] ?? "") });
  forgetScreen();
}

const ACTIONS = {
  send: () => reply("answer"),
  none: () => reply("none"),
  skip: () => reply("skip"),
  "no-word": () => reply("no_word"),
  report(form) {
    const reason = [form.reason.value, form.note.value.trim()].filter(Boolean).join(": ");
    form.reset();
    return reply("report", { reason });
  },
  async undo() {
    const card = await desks.undo(speaker().id, (card, state) => keepDraft(slotFor(card), state));
    if (card) go("topic", card.number ?? null);
    forgetScreen();
  },
  again: () => desks.change(speaker().id, (desk) => (desk.round = 0)),
  start: () => desks.change(speaker().id, (desk) => (desk.practised = true)),
  cards: () => go("topic", null),
  topics: () => go("topic", "all"),
  topic: ({ value }) => go("topic", value),
  speaker: ({ value }) => go("speaker", value),
  stock: () => (link.stock = JOURNEY_STOCK),
  install,
};

let isBusy = false;
// An action draws its own result. Drawn sooner, the next card would be on show while keys are still ignored.
const renderUnlessBusy = () => isBusy || render();

async function act(name, control) {
  if (!isSignedIn()) return lock();
  if (isBusy) return;
  isBusy = true;
  for (const notice of ["#problem", "#added"]) showNotice(notice, "");
  for (const welcome of $$("#main > .notice.success")) welcome.remove();
  try {
    await ACTIONS[name](control);
    await render();
  } catch (error) {
    showNotice("#problem", setup.messages.no_storage);
    throw error;
  } finally {
    isBusy = false;
  }
  link.speaker = speaker().id;
  sync();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.action) act(button.dataset.action, button);
  if (button?.dataset.opens) $(`#${button.dataset.opens}`).showModal();
  // A tap beside a sheet lands on the dialog itself.
  if (target.matches("dialog, [data-closes]")) target.closest("dialog").close();
});
document.addEventListener("close", settle, { capture: true });
$("#card").onsubmit = (event) => {
  event.preventDefault();
  act("send");
};
$("#report form").onsubmit = ({ target }) => void act("report", target);

async function start() {
  if (!isSignedIn()) return lock();
  await forgetOtherAccounts();
  // A round that ended at the last visit is not the way to greet someone.
  await desks.change(speaker().id, (desk) => (desk.round %= desks.ROUND));
  link.speaker = speaker().id;
  await render();
  const isInDoubt = asked("speaker") ? !speakerWith(asked("speaker")) : setup.speakers.length > 1;
  if (isInDoubt) $("#speakers").showModal();
  desks.onChangeInOtherTab(renderUnlessBusy);
  for (const event of ["popstate", "pageshow", "focus", "offline"]) addEventListener(event, renderUnlessBusy);
  startSyncing(renderUnlessBusy);
  prepareForOffline();
}

start().catch((error) => {
  showNotice("#problem", setup.messages.no_storage);
  throw error;
});
