// Every page works without this. It keeps the queue and a transcript up to date, and stops a form going twice.
const REFRESH_MS = 3000;
const shown = new Map();

function parts(page) {
  return [...page.querySelectorAll("[data-live]")];
}

function update(part, fresh) {
  if (part.dataset.live === "append") {
    const following = scrollY + innerHeight >= document.documentElement.scrollHeight - 120;
    const lines = [...fresh.children];
    part.append(...lines);
    if (following && lines.length) scrollTo(0, document.documentElement.scrollHeight);
  } else if (shown.get(part.id) !== fresh.innerHTML) {
    shown.set(part.id, fresh.innerHTML);
    part.replaceChildren(...fresh.childNodes);
  }
}

async function refresh() {
  const after = document.querySelector("[data-live=append] > :last-child")?.dataset.id ?? 0;
  const response = await fetch(`${document.body.dataset.refresh}?after=${after}`).catch(() => null);
  // A redirect leads to the sign-in page.
  const live = response?.ok && !response.redirected;
  const html = live && (await response.text().catch(() => null));
  document.getElementById("stale").hidden = Boolean(html);
  if (html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    document.title = page.title;
    for (const fresh of parts(page)) update(document.getElementById(fresh.id), fresh);
  }
  setTimeout(refresh, REFRESH_MS);
}

if (document.body.dataset.refresh) {
  for (const part of parts(document)) shown.set(part.id, part.innerHTML);
  setTimeout(refresh, REFRESH_MS);
}

addEventListener("submit", (event) => {
  if (document.body.ariaBusy) event.preventDefault();
  document.body.ariaBusy = "true";
  setTimeout(() => (document.body.ariaBusy = null), REFRESH_MS);
});
addEventListener("pageshow", () => (document.body.ariaBusy = null));
