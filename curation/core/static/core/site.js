// The little behaviour that pages ask for with attributes, since the content security policy allows no inline script.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API needs HTTPS, which a laptop on a local network does not have.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.copied;
});

document.addEventListener("htmx:responseError", ({ detail }) => {
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const notice = document.getElementById("request-error") ?? document.createElement("p");
  Object.assign(notice, { id: "request-error", className: "notice error", role: "alert" });
  notice.textContent = page.getElementById("error-message")?.textContent ?? detail.xhr.statusText;
  document.getElementById("main").prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
});

// A page reloads when its job ends, which would cancel a link or a form that is on its way. The next poll tries again,
// since a download leaves the page where it is.
const LEAVING_MS = 10_000;
let leftAt = -Infinity;
addEventListener("beforeunload", () => (leftAt = Date.now()));
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.getResponseHeader("HX-Refresh") && Date.now() - leftAt < LEAVING_MS) event.preventDefault();
});

document.addEventListener("htmx:afterSwap", () => document.getElementById("request-error")?.remove());
