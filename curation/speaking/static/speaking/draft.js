// An answer in the making. Each keystroke is written down at once, so that a reload loses nothing.

import { setup } from "./page.js";

const PREFIX = "speaking-draft ";

const tidy = (text) => text.normalize("NFC").trim().replace(/\s+/g, " ");
// As on the server, case and the shape of an apostrophe do not make another word.
export const wordKey = (text) => tidy(text).toLowerCase().replace(/[‘’ʻʼ`´′ꞌ]/g, "'");

export class Draft {
  /** `slot` names the place where it is kept; a draft without one is not kept. */
  constructor(card, slot) {
    const kept = slot && JSON.parse(localStorage.getItem(PREFIX + slot));
    const words = card.options.map((spelling, option) => ({ option, spelling, ticked: false, label: null }));
    this.state = kept ?? { words, text: "", meaning: "" };
    this.card = card;
    this.slot = slot;
    this.sounds = new Map();
  }

  get ticked() {
    return this.state.words.filter((word) => word.ticked);
  }

  get isEmpty() {
    return !this.ticked.length && !this.#typed.length;
  }

  /** People list synonyms with commas, unless the comma belongs to the phrase or is a letter of theirs. */
  get #typed() {
    const known = this.card.headword + this.state.meaning + setup.special_letters;
    const pieces = /[,;،؛]/.test(known) ? [this.state.text] : this.state.text.split(/[,;،؛]/);
    return pieces.map(tidy).filter(Boolean);
  }

  #find(spelling) {
    return this.state.words.find((word) => wordKey(word.spelling) === wordKey(spelling));
  }

  /** Moves what is in the text field to the list. Typing an existing option ticks it. */
  addTyped() {
    for (const spelling of this.#typed) {
      const known = this.#find(spelling);
      if (known) known.ticked = true;
      else this.state.words.push({ option: null, spelling, ticked: true, label: null });
    }
    this.state.text = "";
  }

  correct(word) {
    // Text that is still just an option was a press on the wrong pencil; anything else is the speaker's own work.
    if (!this.#find(this.state.text)) this.addTyped();
    word.ticked = false;
    this.state.words = this.state.words.filter((other) => other.option !== null || other !== word);
    this.state.text = word.spelling;
  }

  keep() {
    if (this.slot) keepDraft(this.slot, this.state);
  }
}

export function keepDraft(slot, state) {
  localStorage.setItem(PREFIX + slot, JSON.stringify(state));
}

export function dropDraft(slot) {
  localStorage.removeItem(PREFIX + slot);
}

export function dropAllDrafts() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
