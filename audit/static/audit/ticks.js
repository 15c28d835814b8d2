// A box marked data-ticks="PREFIX" ticks every box in its form whose name begins so.
for (const all of document.querySelectorAll("[data-ticks]")) {
  all.hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.elements) {
      if (box.type === "checkbox" && box.name.startsWith(all.dataset.ticks)) box.checked = all.checked;
    }
  });
}
