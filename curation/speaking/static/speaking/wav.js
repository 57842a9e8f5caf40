// Turns whatever the browser recorded into a small WAV file, the one format that every other browser can play.

const RATE = 22050;
const MARGIN = Math.round(RATE * 0.25);
const SILENCE = 0.01;

/** Null where nothing was heard. */
export async function toWav(recorded) {
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await recorded.arrayBuffer());
  const samples = sound.getChannelData(0);
  const peak = samples.reduce((highest, sample) => Math.max(highest, Math.abs(sample)), 0);
  if (peak < SILENCE) return null;
  // The quiet before and after the word would be most of the upload.
  const isLoud = (sample) => Math.abs(sample) > peak / 20;
  const first = samples.findIndex(isLoud);
  const last = samples.length - samples.slice().reverse().findIndex(isLoud);
  const word = samples.subarray(Math.max(0, first - MARGIN), last + MARGIN);
  const data = Int16Array.from(word, (sample) => (sample / peak) * 30000);

  const size = (bytes) => Uint32Array.of(bytes);
  const format = [Uint16Array.of(1, 1), Uint32Array.of(RATE, RATE * 2), Uint16Array.of(2, 16)]; // PCM, mono, 16 bits
  const parts = ["RIFF", size(36 + data.byteLength), "WAVEfmt ", size(16), ...format, "data", size(data.byteLength)];
  return new Blob([...parts, data], { type: "audio/wav" });
}
