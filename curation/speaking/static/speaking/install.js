// Makes the page an app. Browsers allow this only over HTTPS; everything else works without it.

import { $, setup } from "./page.js";

let offer;

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own banner would cover the buttons, so the offer waits for the end of a round.
  event.preventDefault();
  offer = event;
  $("#install")?.removeAttribute("hidden");
});

export function install() {
  $("#install").hidden = true;
  offer.prompt();
}

export function prepareForOffline() {
  // Once answers have to wait here, the browser is asked not to clear them when the phone runs short of space.
  addEventListener("offline", () => navigator.storage?.persist(), { once: true });
  // It fails while offline, and is then simply tried again at the next visit.
  navigator.serviceWorker?.register(setup.urls.worker).catch(() => {});
}
