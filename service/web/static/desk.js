// Shows what a timer, or another GM, has done since the page was loaded.
"use strict";

const desk = document.querySelector("[data-pulse]");

async function refresh() {
  const { pulse } = await (await fetch(desk.dataset.pulseUrl)).json();
  if (pulse === desk.dataset.pulse) return;
  const text = await (await fetch(desk.dataset.pageUrl)).text();
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const part of page.querySelectorAll("[data-live]")) {
    document.getElementById(part.id)?.replaceWith(part);
  }
  desk.dataset.pulse = pulse;
}

async function watch() {
  // While the server is away, the page stays as it is.
  if (!document.hidden) await refresh().catch(() => {});
  setTimeout(watch, 2000);
}

function noteCopy({ target }) {
  const reply = target.closest?.("[data-copied-url]");
  if (!reply) return;
  const body = new FormData(reply.querySelector("form"));
  fetch(reply.dataset.copiedUrl, { method: "POST", body, keepalive: true });
}

document.addEventListener("copy", noteCopy); // By hand.
document.addEventListener("copied", noteCopy); // By the button.
if (desk) setTimeout(watch, 2000);
