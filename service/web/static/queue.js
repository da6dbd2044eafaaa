"use strict";

document.addEventListener("change", ({ target }) => {
  if (!("tickAll" in target.dataset)) return;
  for (const box of target.form.elements) {
    if (box.name === "item") box.checked = target.checked;
  }
});
