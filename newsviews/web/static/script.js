// Every page can be read and every form sent without this. It adds what only a script can.

// Work that has already taken long is asked after less often.
const pollMilliseconds = () => Math.min(700 + performance.now() / 20, 5000);
const TYPING_PAUSE_MILLISECONDS = 300;

// Progress: swap in each live part of the page, and reload when one of them has finished.
async function followProgress() {
  const parts = document.querySelectorAll("[data-live]");
  if (!parts.length) return;
  const isTyping = document.activeElement.matches("input");
  const reply = document.hidden || isTyping ? null : await fetch(location.href).catch(() => null);
  if (reply) {
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const part of parts) {
      const next = fresh.getElementById(part.id);
      if (next?.dataset.live !== part.dataset.live) return location.reload();
      if (next.innerHTML !== part.innerHTML) part.replaceChildren(...next.childNodes);
    }
  }
  setTimeout(followProgress, pollMilliseconds());
}
setTimeout(followProgress, pollMilliseconds());

// The preview of a query, as it is typed.
for (const input of document.querySelectorAll("[data-preview]")) {
  let timer;
  async function preview() {
    const url = new URL(input.dataset.preview, location.href);
    url.searchParams.set("query", input.value);
    const html = await (await fetch(url)).text();
    if (url.searchParams.get("query") === input.value) {
      document.getElementById("preview").innerHTML = html;
    }
  }
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(preview, TYPING_PAUSE_MILLISECONDS);
  });
  preview();
}

// Opening a view or one of its quotes, and time spent reading it, are weak votes.
const reading = document.querySelector("[data-feedback]");
if (reading) {
  const { feedback, view } = reading.dataset;
  const tell = (kind, amount) => navigator.sendBeacon(feedback, JSON.stringify({ kind, view, amount }));
  const [arrival] = performance.getEntriesByType("navigation");
  const fromThisPage = document.referrer.split("?")[0] === location.origin + location.pathname;
  if (arrival.type === "navigate" && !fromThisPage) tell("click", 1);
  let shownAt = performance.now();
  document.addEventListener("visibilitychange", () => {
    const seconds = Math.floor((performance.now() - shownAt) / 1000);
    if (document.hidden && seconds) tell("read", seconds);
    shownAt = performance.now();
  });
}

// A menu closes on Escape, on a click outside it, and when one of its links is chosen.
for (const menu of document.querySelectorAll("details.menu")) {
  const button = menu.querySelector("summary");
  document.addEventListener("click", ({ target }) => {
    if (!menu.contains(target) || target.matches("a")) menu.open = false;
  });
  menu.addEventListener("toggle", () => menu.open && menu.querySelector("[name=label]")?.select());
  menu.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") {
      menu.open = false;
      button.focus();
    }
  });
}
