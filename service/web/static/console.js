// Small comforts. Every page works without them.
"use strict";

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } else {
    // Browsers keep the clipboard API from pages served over plain HTTP.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    if (!document.execCommand("copy")) return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  button.dispatchEvent(new Event("copied", { bubbles: true }));
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.copy) copy(button);
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
});

// A form on its way ignores a second press for a while.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 5000);
});

function timeLeft(seconds) {
  if (seconds <= 0) return "due now";
  const parts = [
    [seconds / 86400, "d"],
    [(seconds / 3600) % 24, "h"],
    [(seconds / 60) % 60, "m"],
    [seconds % 60, "s"],
  ].map(([count, unit]) => Math.floor(count) + unit);
  const first = parts.findIndex((part) => !part.startsWith("0"));
  return `in ${parts.slice(first, first + 2).join(" ")}`;
}

function tick() {
  for (const time of document.querySelectorAll("time[data-countdown]")) {
    time.textContent = timeLeft(Math.ceil((Date.parse(time.dateTime) - Date.now()) / 1000));
  }
}

tick();
setInterval(tick, 1000);
for (const time of document.querySelectorAll("time[datetime]")) {
  time.title = new Date(time.dateTime).toLocaleString();
}
for (const form of document.querySelectorAll("[data-read-only] form[method=post]")) {
  for (const control of form.elements) control.disabled = true;
}
document.querySelector("[aria-invalid]")?.focus();
document.querySelector("main [role=alert]")?.scrollIntoView({ block: "nearest" });
