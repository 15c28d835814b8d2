// A barcode scanner types an id and presses Enter. The form itself sees to it that Enter sends nothing.
const FIELDS = "input:not([type=hidden]), select, textarea";

function idsIn(box) {
  const lines = box.value.split("\n").map((line) => line.trim());
  return lines.filter(Boolean);
}

function showTally(box, tally) {
  const ids = idsIn(box);
  const sets = new Set(ids.map((id) => id.toLowerCase())).size;
  const repeats = ids.length > sets ? " One that is scanned again counts once." : "";
  tally.textContent = sets ? `${sets} ${sets === 1 ? "set" : "sets"}.${repeats}` : "";
}

// The next scan must not run into an id that is already there.
function startNewLine(box) {
  if (box.value && !box.value.endsWith("\n")) box.value += "\n";
  box.setSelectionRange(box.value.length, box.value.length);
}

// Never on to a button, which the next scan's Enter would press.
function moveOn(field) {
  const inSight = [...field.form.querySelectorAll(FIELDS)].filter((other) => other.checkVisibility());
  const next = inSight[inSight.indexOf(field) + 1];
  if (next) next.focus();
  else field.select();
}

for (const form of document.querySelectorAll("form[data-scanned]")) {
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    moveOn(event.target);
  });

  const box = form.querySelector("textarea[name=sets]");
  if (!box) continue;
  const tally = form.querySelector("[data-tally]");
  box.addEventListener("input", () => showTally(box, tally));
  startNewLine(box);
  showTally(box, tally);
}
