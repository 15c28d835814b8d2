// Takes keys, and carries entries to the server in order. What an entry means is the server's business.
// Nothing here moves the focus or fills the line of entry when a reply comes, for the typist is watching the video.
import { EntryQueue } from "./entry-queue.js";
import { KeptTyping } from "./kept-typing.js";
import { handsOff } from "./pressing.js";
import { Tapping } from "./tapping.js";
import { Clock } from "./video-clock.js";

const ANSWERS = [".", ",", "+"]; // keys that need no Enter
const END = "end";
const REPLY_WITHIN_MS = 15000;
const RETRY_AFTER_MS = 1000;
const HINT_AFTER_MS = 120;

const form = document.querySelector("#entering");
const input = document.querySelector("#entry");
const hint = document.querySelector("#hint");
const status = document.querySelector("#sending");
const table = document.querySelector("#recorded");
const finishing = document.querySelector("#finishing");
const mending = document.querySelector("#mending");
const mended = document.querySelector("#mended");

const kept = new KeptTyping(form.dataset.id);
const typed = kept.takeOver();
const queue = new EntryQueue(typed.queue, standingShown());
const clock = new Clock(queue, Math.max(typed.seconds, queue.reached));
const tapping = new Tapping((text) => enter(text), say);
let lastPointer = ""; // blank once a key has been pressed since
let isSending = false;
let isFinished = false;
let trouble = "";
let beingMended = null;
let hintTimer;

function standingShown() {
  return JSON.parse(table.querySelector("[data-standing]").dataset.standing);
}

function say(text, tone = "") {
  hint.textContent = text;
  hint.className = tone;
}

// After a touch it would bring up the keyboard, over the cloth.
function returnToEntry() {
  if (lastPointer !== "touch") input.focus();
}

function save() {
  kept.keep({ queue: queue.entries, draft: input.value, seconds: clock.position });
}

function showQueue() {
  const waiting = queue.entries.map((entry) => `${clock.timeAt(entry.seconds)} ${entry.text}`).join("  |  ");
  const warning = queue.isStopped ? "Stopped." : trouble;
  status.textContent = waiting ? `${warning} Waiting: ${waiting}` : "All saved";
  status.className = waiting && warning ? "notice warning" : "muted small";
  clock.show();

  const held = queue.isStopped ? queue.first : null;
  mending.hidden = !held;
  if (held && held !== beingMended) showHeld(held);
  beingMended = held;
}

function showHeld({ text, held, around }) {
  const said = around ? `${held} “${text}” waits for the answer.` : `“${text}” was not recorded. ${held}`;
  document.querySelector("#refusal").textContent = said;
  mended.value = around ? "" : text;
  if (around && lastPointer) mended.focus(); // someone who taps is not in the middle of a line
}

// Gives the server's reply, or null if the entry must be sent again.
async function post({ key, text, seconds, after = "", question = "" }) {
  const token = document.cookie.match(/csrftoken=(\w+)/)?.[1];
  const body = new URLSearchParams({ key, text, seconds, after, question, csrfmiddlewaretoken: token });
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(REPLY_WITHIN_MS) });
    if (response.redirected || response.status === 403 || response.status === 404) {
      trouble = "You are signed out. Sign in again in another tab.";
    } else if (!response.ok) {
      trouble = `The server failed (${response.status}). Keep typing: nothing is lost.`;
    } else {
      trouble = "";
      return await response.json();
    }
  } catch {
    trouble = "No connection. Keep typing: nothing is lost.";
  }
  return null;
}

function take(reply) {
  let standing;
  if (reply.table) {
    table.innerHTML = reply.table;
    tapping.show();
    standing = standingShown();
    document.querySelector("#title").textContent = standing.title;
  }
  if (reply.refused) queue.refused(reply.refused, standing, reply.around);
  else queue.stored(standing);
  isFinished ||= Boolean(reply.finished);
}

async function send() {
  if (isSending) return;
  isSending = true;
  while (queue.first && !queue.isStopped) {
    const entry = queue.first;
    const reply = await post(entry);
    await handsOff();
    if (reply && entry === queue.first) take(reply);
    showQueue();
    save();
    if (!reply) await new Promise((resume) => setTimeout(resume, RETRY_AFTER_MS));
  }
  isSending = false;
  if (isFinished && !queue.first) leave();
}

function leave() {
  removeEventListener("pagehide", save);
  kept.forget();
  location.reload();
}

// After any change to the queue that the person at the keys has made.
function goOn() {
  returnToEntry();
  showQueue();
  send();
  save();
}

function enter(text, question) {
  queue.add(text, clock.show(), question);
  say("");
  goOn();
}

// While entries are on their way the list is not yet known, so the key takes its turn behind them.
function answer(text) {
  finishing.hidden = true;
  if (queue.first || table.querySelector(".question")) enter(text);
  else say("Nothing is listed to confirm. Type what you saw instead: 3=14, or 3 take.", "wrong");
}

function takeLine(text) {
  const word = text.toLowerCase();
  const wasAsked = !finishing.hidden;
  finishing.hidden = word !== END;
  if (wasAsked && ["y", "yes"].includes(word)) enter(END);
  else if (word === END || (wasAsked && ["n", "no"].includes(word))) say("");
  else if (text.startsWith("@")) say(clock.set(text.slice(1)), "wrong");
  else if (ANSWERS.includes(text)) answer(text);
  else enter(text);
}

async function showHint(text) {
  let reply;
  try {
    const response = await fetch(`${form.dataset.hint}?${new URLSearchParams({ text })}`);
    reply = await response.json();
  } catch {
    return; // with no connection there is no hint, and typing goes on
  }
  // While entries wait, the server would say what it means without them.
  if (input.value === text && !queue.first) say(reply.hint, reply.ready ? "ready" : "muted");
}

function giveWayToNewerPage() {
  if (!kept.isTakenOver) return;
  if (queue.first || input.value) say("What was waiting here has moved to the page that you opened since.", "wrong");
  queue.dropAll();
  input.value = "";
  showQueue();
  save();
}

// An empty line drops it. So does one that has become "end", which is asked about like any other.
function mendFirst() {
  const typed = mended.value.trim();
  const text = typed && queue.first.around ? queue.first.around.join(typed) : typed;
  const becomesEnd = text.toLowerCase() === END && queue.first.text !== END;
  if (text && !becomesEnd) queue.mend(text);
  else queue.drop();
  finishing.hidden = !becomesEnd;
}

const ACTS = {
  finish: () => queue.add(END, clock.show()),
  drop: () => queue.drop(),
  "drop-all": () => queue.dropAll(),
  "record-all": () => {
    mendFirst();
    queue.releaseAll();
  },
};

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value.trim();
  input.value = "";
  if (text) takeLine(text);
  save();
});

mending.addEventListener("submit", (event) => {
  event.preventDefault();
  mendFirst();
  goOn();
});

// On the whole page, so that a key is not lost after a click on the video or the table.
addEventListener("keydown", (event) => {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
  const pressesButton = event.key === " " && event.target.matches("button, [type=file]");
  if (isShortcut || pressesButton) return;
  if (event.target === mended || event.target === tapping.count) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target !== mended)) input.focus();
    return;
  }
  lastPointer = "";
  if (event.key.length === 1) input.focus();
  if (event.key === "Escape") {
    input.value = "";
    finishing.hidden = true;
    say("");
    goOn();
  } else if (event.key === "ArrowUp" && queue.isStopped) {
    event.preventDefault();
    mended.focus();
    mended.select();
  } else if (input.value) {
    return; // in the middle of an entry, every key is only text
  } else if (ANSWERS.includes(event.key)) {
    event.preventDefault();
    if (!event.repeat) answer(event.key);
  } else if (clock.keys[event.key]) {
    event.preventDefault();
    clock.keys[event.key]();
  }
});

input.addEventListener("input", () => {
  save();
  clearTimeout(hintTimer);
  const text = input.value;
  if (!text || !finishing.hidden) say("");
  else if (text.startsWith("@")) say("Set the clock to the time that the video shows: @20:15:30");
  else hintTimer = setTimeout(showHint, HINT_AFTER_MS, text);
});

// A button answers the question under which it stands, and a double click answers it once.
table.addEventListener("click", ({ target }) => {
  const { question } = queue.standing;
  const last = queue.entries.at(-1);
  const isRepeat = last && last.question === question && last.text === target.dataset.answer;
  if (target.dataset.answer && !isRepeat) enter(target.dataset.answer, question);
  returnToEntry();
});

addEventListener("pointerdown", ({ pointerType }) => (lastPointer = pointerType), true);
addEventListener("click", (event) => {
  if (!tapping.take(event)) return;
  finishing.hidden = true;
  returnToEntry();
});

for (const button of document.querySelectorAll("[data-act]")) {
  button.addEventListener("click", ({ detail }) => {
    if (detail > 1) return; // the second half of a double click would act on the next line
    finishing.hidden = true;
    ACTS[button.dataset.act]?.();
    goOn();
  });
}

addEventListener("storage", giveWayToNewerPage);
addEventListener("pageshow", giveWayToNewerPage);
addEventListener("pagehide", save);
input.value = typed.draft;
input.disabled = false; // until now, what was typed would have gone nowhere
goOn();
