// The sheet in which a speaker records a word, listens, and keeps it or tries again.

import { $, setMode, setup } from "./page.js";
import { toWav } from "./wav.js";

// Browsers offer the microphone only over HTTPS.
export const canRecord = Boolean(navigator.mediaDevices && window.MediaRecorder);

const sheet = $("#recorder");
const player = $("audio", sheet);
let recorder;
let onChange;

/** `changed` gets each new sound, or null when it is thrown away. */
export function openRecorder(spelling, sound, changed) {
  $("#recorded-word").textContent = spelling;
  onChange = changed;
  present(sound);
  sheet.showModal();
}

function enter(mode) {
  setMode(sheet, mode);
  $("button:not([hidden])", sheet).focus();
}

function present(sound, otherwise = "ready") {
  URL.revokeObjectURL(player.src);
  if (sound) player.src = URL.createObjectURL(sound);
  enter(sound ? "recorded" : otherwise);
}

function stop() {
  if (recorder?.state === "recording") recorder.stop();
}

async function listen() {
  // Filters made for calls smear the very sounds that a dictionary is after.
  const audio = { echoCancellation: false, noiseSuppression: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const pieces = [];
  // A second short of the server's limit, since a slow phone fires its timers late.
  const limit = setTimeout(stop, (setup.longest_recording - 1) * 1000);
  try {
    if (!sheet.open) return null;
    recorder = new MediaRecorder(stream);
    recorder.ondataavailable = ({ data }) => pieces.push(data);
    recorder.onstart = () => enter("listening");
    recorder.start();
    await new Promise((resolve) => (recorder.onstop = resolve));
  } finally {
    clearTimeout(limit);
    for (const track of stream.getTracks()) track.stop();
  }
  // A recording that was stopped at once holds nothing that can be decoded.
  return toWav(new Blob(pieces)).catch(() => null);
}

$("#start-recording").onclick = async ({ currentTarget: button }) => {
  const asker = onChange;
  button.disabled = true;
  const [heard] = await Promise.allSettled([listen()]);
  button.disabled = false;
  if (!sheet.open || asker !== onChange) return;
  onChange(heard.value);
  present(heard.value, heard.status === "rejected" ? "refused" : "silent");
};
$("#stop-recording").onclick = stop;
$("#discard-recording").onclick = () => {
  onChange(null);
  present(null);
};
sheet.onclose = () => {
  stop();
  player.pause();
};
