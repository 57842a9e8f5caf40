// Keeps one account's things from the next person who uses this phone.

import { dropAllDrafts } from "./draft.js";
import { $, setup } from "./page.js";
import { clearDesks } from "./store.js";

const LAST_ACCOUNT = "speaking-account";

/** The server removes this cookie when its account signs out or its login ends, so the answer is known offline. */
export const isSignedIn = () => document.cookie.split("; ").includes(setup.account_cookie);

/** Unsent answers stay, since they cannot be collected twice. Only their own account's page ever reads them. */
export async function forgetOtherAccounts() {
  if (localStorage.getItem(LAST_ACCOUNT) === setup.account_cookie) return;
  dropAllDrafts();
  await clearDesks();
  await forgetPages((url) => url !== location.origin + location.pathname);
  localStorage.setItem(LAST_ACCOUNT, setup.account_cookie);
}

async function forgetPages(isUnwanted) {
  const pages = await window.caches?.open("speaking-pages");
  for (const request of (await pages?.keys()) ?? []) if (isUnwanted(request.url)) await pages.delete(request);
}

/** Leaves nothing on the screen but the way back in. */
export function lock() {
  const notice = $("#signed-out");
  if (!notice) return;
  document.body.replaceChildren(notice.content);
  document.body.classList.remove("settling");
  document.title = "LexSphere";
  forgetPages(() => true);
}
