// The service worker: it lets the page open with no connection. Answers are the page's business, not its own.

const VERSION = "{{ version }}";
const FILES = [{% for url in files %}"{{ url|escapejs }}", {% endfor %}];
const PAGE = registration.scope;
const FILE_CACHE = `speaking-files ${PAGE} ${VERSION}`;
const PAGE_CACHE = "speaking-pages";
// On a weak connection the stored page beats waiting.
const PATIENCE_MS = 2500;
// But someone who comes from another page may just have signed in, added a speaker or changed the language.
const PATIENCE_AFTER_A_PAGE_MS = 20_000;

async function keepPage(response) {
  const pages = await caches.open(PAGE_CACHE);
  if (response.ok && !response.redirected) await pages.put(PAGE, response);
  // Signed out, removed from the pair, or asked for consent again. A server in trouble says nothing about that.
  else if (response.status < 500) await pages.delete(PAGE);
}

async function install() {
  const files = await caches.open(FILE_CACHE);
  await files.addAll(FILES.map((url) => new Request(url, { cache: "no-cache" })));
  await keepPage(await fetch(PAGE));
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`speaking-files ${PAGE} `) && name !== FILE_CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function fetchPage(request) {
  const response = await fetch(request);
  // A page from a newer version of the site must not run with the older one's scripts.
  if (response.ok && response.headers.get("Speaking-Version") !== VERSION) await caches.delete(FILE_CACHE);
  await keepPage(response.clone());
  return response;
}

async function openPage(request, fetching) {
  const stored = await caches.match(PAGE, { cacheName: PAGE_CACHE, ignoreVary: true });
  if (!stored) return fetching;
  const fresh = fetching.then((response) => (response.status < 500 ? response : stored), () => stored);
  const patience = request.referrer && request.cache === "default" ? PATIENCE_AFTER_A_PAGE_MS : PATIENCE_MS;
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, patience, stored))]);
}

async function openFile(request) {
  return (await caches.match(request, { cacheName: FILE_CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.mode === "navigate" && origin + pathname === PAGE) {
    const fetching = fetchPage(event.request);
    event.waitUntil(fetching.catch(() => {}));
    event.respondWith(openPage(event.request, fetching));
  } else if (FILES.includes(pathname)) {
    event.respondWith(openFile(event.request));
  }
});
