// Talks to the server in the background: sends what waits, then fetches cards ahead.

import { isSignedIn } from "./account.js";
import * as desks from "./desk.js";
import { setup } from "./page.js";
import { removeFromOutbox } from "./store.js";

const STOCK = 30;
const LOW_STOCK = 20;
export const JOURNEY_STOCK = 100;
const BATCH = 25;
// By then others may have settled the words on a phone's cards.
const STALE_MS = 3600_000;
const PAUSE_MS = 30_000;
const TIMEOUT_MS = 60_000;

export const link = {
  isDown: false,
  // Why the server turns this account or speaker away, and why it turned down one answer.
  barred: "",
  refusal: "",
  // The speaker for whom the server, knowing all their answers, has nothing left.
  finished: null,
  speaker: null,
  stock: STOCK,
  onChange: () => {},
};

class Refusal extends Error {}

async function request(url, body) {
  // Whoever has signed in since must not be handed this account's answers.
  if (!isSignedIn()) throw new Refusal();
  const isForm = body instanceof FormData;
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body: isForm ? body : JSON.stringify(body),
    headers: {
      "X-CSRFToken": /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1],
      ...(!isForm && { "Content-Type": "application/json" }),
    },
    signal: AbortSignal.timeout(isForm ? 5 * TIMEOUT_MS : TIMEOUT_MS),
  });
  // A proxy's or a hotspot's page is not JSON, and so counts as no connection.
  const reply = await response.json();
  if (response.ok) return reply;
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  throw Object.assign(new Refusal(reply.detail ?? Object.values(reply).join(" ")), { status: response.status });
}

/** Notes in `held` whose answers must wait, and why. All their later ones wait too, to stay in order. */
async function sendAnswers(items, held) {
  while ((items = items.filter(({ speaker }) => !held.has(speaker))).length) {
    const batch = items.splice(0, BATCH);
    const { results } = await request(setup.urls.answers, { answers: batch.map(({ answer }) => answer) });
    const done = [];
    for (const [place, item] of batch.entries()) {
      const { outcome, detail } = results[place];
      if (!["saved", "duplicate", "refused"].includes(outcome)) held.set(item.speaker, detail);
      if (held.has(item.speaker)) continue;
      done.push(item);
      if (outcome === "refused") {
        link.refusal = detail;
        await desks.forgetAnswer(item.answer);
      }
    }
    await removeFromOutbox(done);
  }
}

async function sendRecording(item) {
  const form = new FormData();
  for (const [name, value] of Object.entries(item.recording)) form.append(name, value);
  try {
    await request(setup.urls.recordings, form);
  } catch (error) {
    if (error.status === 403) return; // it waits, like its speaker's answers
    if (error.status !== 400) throw error;
    link.refusal = error.message;
  }
  await removeFromOutbox([item]);
}

const ranDry = new Map();

async function fetchCards(speaker) {
  const { cards, dealtAt, answered } = await desks.read(speaker);
  const ids = cards.map(({ id }) => id);
  const replaced = Date.now() - dealtAt > STALE_MS ? ids.splice(1) : [];
  const stock = Math.max(link.stock, ids.length + replaced.length);
  const isLow = ids.length <= LOW_STOCK && !(ids.length && Date.now() - ranDry.get(speaker) < PAUSE_MS);
  if (ids.length >= stock || !(isLow || replaced.length || link.stock > STOCK)) return;

  const waiting = (await desks.unsent()).map(({ answer }) => answer?.card);
  const confirmed = answered.filter((id) => !waiting.includes(id));
  localStorage.speakingDevice ??= desks.newId();
  const count = Math.min(stock - ids.length, JOURNEY_STOCK);
  const hand = await request(setup.urls.cards, { speaker, count, have: ids, device: localStorage.speakingDevice });
  link.stock = STOCK;
  if (hand.finished) ranDry.set(speaker, Date.now());
  await desks.receive(speaker, hand.cards, { replaced, confirmed });
  const isAllSent = !(await desks.unsent()).some((item) => item.answer && item.speaker === speaker);
  link.finished = !ids.length && !hand.cards.length && isAllSent ? speaker : null;
}

async function fetchProgress(speaker) {
  const desk = await desks.read(speaker);
  if (desk.progress && desk.cards.length && desk.round < desks.ROUND) return;
  const progress = await request(`${setup.urls.progress}?speaker=${speaker}`);
  await desks.change(speaker, (desk) => (desk.progress = progress));
}

async function exchange() {
  const items = await desks.unsent();
  const held = new Map();
  await sendAnswers(items.filter(({ answer }) => answer), held);
  const { speaker } = link;
  if (held.has(speaker)) throw new Refusal(held.get(speaker));
  await fetchCards(speaker);
  link.onChange();
  await fetchProgress(speaker);
  // Last, and one at a time: on a weak line they must not hold up answers or cards.
  const recordings = items.filter((item) => item.recording && !held.has(item.speaker));
  for (const item of recordings) {
    await sendRecording(item);
    if (isWanted) break;
  }
}

let isRunning = false;
let isWanted = false;
let failures = 0;
let timer;

/** Safe to call at any time: calls during an exchange make one more follow it. */
export async function sync() {
  isWanted = true;
  if (isRunning) return;
  isRunning = true;
  clearTimeout(timer);
  while (isWanted && isSignedIn()) {
    isWanted = false;
    try {
      await exchange();
      Object.assign(link, { isDown: false, barred: "" });
    } catch (error) {
      const isRefused = error instanceof Refusal;
      Object.assign(link, { isDown: !isRefused, barred: isRefused ? error.message : "", finished: null });
    }
    failures = link.isDown ? failures + 1 : 0;
    link.onChange();
  }
  isRunning = false;
  // With nothing to send and cards in stock an exchange asks nothing of the server, so idle phones cost little.
  if (isSignedIn()) timer = setTimeout(syncIfSeen, failures ? Math.min(1000 * 2 ** failures, PAUSE_MS) : PAUSE_MS);
  else link.onChange();
}

function syncIfSeen() {
  if (!document.hidden || link.isDown) sync();
}

export function startSyncing(onChange) {
  link.onChange = onChange;
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", syncIfSeen);
  sync();
}
