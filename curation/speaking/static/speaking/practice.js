// The three cards that teach the page. Nothing that is said to them leaves the phone.

import { advise } from "./card.js";
import { wordKey } from "./draft.js";
import { setup } from "./page.js";

const steps = new Map();

/** Undefined once the speaker has been through them all. */
export const practiceCard = (speaker) => setup.practice[steps.get(speaker) ?? 0];

/** Moves on, or says how to do better. Skipping is never wrong. */
export function practise(speaker, draft, kind) {
  const { right, retry } = draft.card.lesson;
  const given = draft.ticked.map(({ spelling }) => wordKey(spelling));
  const hasWrong = draft.ticked.some(({ option, spelling }) => option !== null && !right.includes(spelling));
  const isRight = !hasWrong && right.every((spelling) => given.includes(wordKey(spelling)));
  if (isRight || kind === "skip") steps.set(speaker, setup.practice.indexOf(draft.card) + 1);
  else advise(retry, true);
}
