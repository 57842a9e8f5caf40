// What a speaker does at their desk. Nothing here waits for the network.

import { setup } from "./page.js";
import * as store from "./store.js";

export const ROUND = 10;
const UNDOS = 20;
const ANSWERED_REMEMBERED = 200;

// Two sites can come and go at one address, and number their members alike.
const owner = `${setup.account_cookie} ${setup.member}`;
const deskOf = (speaker) => `${setup.account_cookie} ${speaker}`;

/** crypto.randomUUID exists only over HTTPS. */
export function newId() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", digit);
}

const tabs = new BroadcastChannel("speaking");
export const onChangeInOtherTab = (listener) => (tabs.onmessage = listener);

export const read = (speaker) => store.readDesk(deskOf(speaker));
export const unsent = () => store.readOutbox(owner);

export async function change(speaker, edit) {
  const result = await store.changeDesk(deskOf(speaker), (desk, post) =>
    edit(desk, (item) => post({ owner, speaker, ...item })),
  );
  tabs.postMessage(null);
  return result;
}

function wordsOf({ ticked }) {
  return {
    ticked: ticked.filter(({ option }) => option !== null).map(({ option, label }) => ({ option, label })),
    typed: ticked.filter(({ option }) => option === null).map(({ spelling, label }) => ({ spelling, label })),
  };
}

/** Does nothing for a card that has left the desk, so a double tap or a second tab counts once. */
export function answer(speaker, draft, kind, details = {}) {
  const { card, state, sounds } = draft;
  const meaning = card.topic ? state.meaning : card.headword;
  const hasWords = kind === "answer" || kind === "add";
  return change(speaker, (desk, post) => {
    if (!card.topic) {
      if (!desk.cards.some(({ id }) => id === card.id)) return;
      desk.cards = desk.cards.filter(({ id }) => id !== card.id);
      desk.answered = [...desk.answered, card.id].slice(-ANSWERED_REMEMBERED);
      desk.round += 1;
    }
    const id = newId();
    const shown = { card: card.id, headword: card.headword, options: card.options };
    const subject = card.topic ? { source: meaning } : shown;
    post({ answer: { id, speaker, kind, ...subject, ...(hasWords && wordsOf(draft)), ...details } });
    for (const { spelling } of hasWords ? draft.ticked : []) {
      if (sounds.get(spelling)) post({ recording: { speaker, spelling, meaning, file: sounds.get(spelling) } });
    }
    desk.history = [...desk.history, { id, kind, card, state }].slice(-UNDOS);
    countAnswer(desk, kind, 1);
  });
}

/** Keeps the figure moving while there is no connection; the server's own replaces it. */
function countAnswer(desk, kind, step) {
  if (desk.progress && kind !== "skip") desk.progress.answers += step;
}

/** Takes back the last answer. `restore` gets its card and its draft before any tab can show them. */
export function undo(speaker, restore) {
  return change(speaker, (desk, post) => {
    const last = desk.history.pop();
    if (!last) return null;
    post({ answer: { id: newId(), speaker, kind: "undo", undoes: last.id } });
    countAnswer(desk, last.kind, -1);
    if (!last.card.topic) {
      desk.cards.unshift(last.card);
      desk.answered = desk.answered.filter((id) => id !== last.card.id);
      desk.round = Math.max(0, desk.round - 1);
    }
    restore(last.card, last.state);
    return last.card;
  });
}

/** A refused answer cannot be undone, and casts doubt on the other cards: the site may have been restored. */
export function forgetAnswer({ speaker, id }) {
  return change(speaker, (desk) => {
    desk.history = desk.history.filter((entry) => entry.id !== id);
    desk.dealtAt = 0;
  });
}

/**
 * `replaced` cards go, unless they were dealt again or have come to the top since. The server knew of the answers to
 * the `confirmed` cards, so if it deals one of them, it means to.
 */
export function receive(speaker, cards, { replaced, confirmed }) {
  return change(speaker, (desk) => {
    desk.cards = desk.cards.filter(({ id }, place) => place === 0 || !replaced.includes(id));
    // The deal may have crossed with an answer, or with another tab's deal.
    const crossed = desk.answered.filter((id) => !confirmed.includes(id));
    const known = new Set([...crossed, ...desk.cards.map(({ id }) => id)]);
    desk.cards.push(...cards.filter(({ id }) => !known.has(id)));
    desk.dealtAt = Date.now();
  });
}
