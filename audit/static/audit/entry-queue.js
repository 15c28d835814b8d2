// The entries that the server has not stored yet, in the order in which they were typed.
// Each names the entry that it follows and the list that it answers, and the server refuses it if either has changed.
// An entry that is held stops those behind it, for they were typed on the belief that it had been recorded.
const UNDO = "u";
const IN_DOUBT = "It was typed after a line that was not recorded, so it may mean something else.";

function isUndo(entry) {
  return entry?.text.toLowerCase() === UNDO;
}

export function newKey() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export class EntryQueue {
  constructor(entries, standing) {
    this.entries = entries;
    this.standing = standing; // of the recording, as the page shows it
  }

  get first() {
    return this.entries[0];
  }

  get isStopped() {
    return Boolean(this.first?.held);
  }

  // The seconds before which no new entry can fall.
  get reached() {
    return Math.max(this.standing.reached, ...this.entries.map((entry) => entry.seconds));
  }

  // With no question, it answers the list as it stands once the entries ahead of it are stored.
  add(text, seconds, question) {
    const after = this.entries.at(-1)?.key ?? this.standing.last;
    this.entries.push({ key: newKey(), text, seconds, after, question });
    this.#readyFirst();
  }

  stored(standing) {
    const { key } = this.entries.shift();
    this.standing = standing ?? { ...this.standing, last: key };
    this.#readyFirst();
  }

  // With a standing, the page was stale, and so was whatever else was typed on it.
  // With "around", the reason is a question, whose answer goes between those two texts.
  refused(reason, standing, around) {
    this.first.held = reason;
    this.first.around = around;
    if (standing) {
      this.standing = standing;
      this.#doubtAll();
    }
    this.#readyFirst();
  }

  // The held entry keeps its place and its time.
  mend(text) {
    this.first.text = text;
    this.first.held = "";
    this.first.around = undefined;
    this.#followWhatIsShown();
  }

  drop() {
    this.entries.shift();
    this.#doubtAll();
    this.#followWhatIsShown();
  }

  releaseAll() {
    for (const entry of this.entries) entry.held = "";
  }

  dropAll() {
    this.entries = [];
  }

  #doubtAll() {
    for (const entry of this.entries) entry.held ||= IN_DOUBT;
  }

  #followWhatIsShown() {
    if (!this.first) return;
    this.first.after = this.standing.last;
    this.first.question = this.standing.question;
    this.#readyFirst();
  }

  #readyFirst() {
    const [first, second] = this.entries;
    if (!first) return;
    first.question ??= this.standing.question;
    first.seconds = Math.max(first.seconds, this.standing.reached);
    // An undo that was typed for a held entry takes that one back, and not the one before it.
    if (first.held && !isUndo(first) && isUndo(second)) {
      this.entries.splice(0, 2);
      this.#followWhatIsShown();
    }
  }
}
