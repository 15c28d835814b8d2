// Turns taps on the cloth and its buttons into the entries that could have been typed.
import { Pads } from "./pads.js";

const RESULT = "result";
const DOUBLE_TAP_MS = 500;

export class Tapping {
  #tool = ""; // a seat, or the result
  #manner = ""; // of the next chips only
  #last = { what: "", at: -Infinity };

  constructor(enter, say) {
    this.enter = enter;
    this.say = say;
    this.pads = new Pads(enter, say, () => (this.#tool === RESULT ? "" : this.#tool));
    this.count = document.querySelector("#count");
    this.count?.addEventListener("input", () => this.show());
    this.show();
  }

  // Gives whether the tap was on something of its own.
  take({ target, timeStamp }) {
    if (this.pads.take({ target, timeStamp })) return true;
    const tapped = target.closest("[data-wager], [data-tool], [data-count], [data-manner], [data-entry]");
    if (!tapped) return false;
    if (this.#isSecondHalf(tapped, timeStamp)) return true;
    const { wager, result, tool, count, manner, entry } = tapped.dataset;
    this.say("");
    if (tool) this.#tool = tool;
    else if (count) this.count.value = count;
    else if (manner) this.#manner = manner === this.#manner ? "" : manner;
    else if (entry) this.enter(entry);
    else if (this.#tool === RESULT) this.#enterResult(result);
    else this.#enterChips(wager);
    this.show();
    return true;
  }

  // The seats' buttons are drawn again with the table.
  show() {
    const chosen = { tool: this.#tool, count: this.count?.value, manner: this.#manner };
    for (const [name, value] of Object.entries(chosen)) {
      for (const button of document.querySelectorAll(`[data-${name}]`)) {
        button.ariaPressed = button.dataset[name] === value;
      }
    }
    document.body.classList.toggle("taps-result", this.#tool === RESULT);
  }

  // A finger that bounces may land on the next spot, so the whole cloth counts as one thing after a result.
  #isSecondHalf(tapped, at) {
    const what = JSON.stringify(tapped.dataset);
    const isBounce = what === this.#last.what || (tapped.dataset.wager && this.#last.wasResult);
    const isSoon = at - this.#last.at < DOUBLE_TAP_MS;
    this.#last = { what, at, wasResult: this.#tool === RESULT && Boolean(tapped.dataset.result) };
    return isBounce && isSoon;
  }

  // Then nothing is chosen, so that the next tap is not taken for another round, nor for the last seat's chips.
  #enterResult(result) {
    if (!result) return this.say("That is no result. Tap the one that came.", "wrong");
    this.#tool = "";
    this.enter(result);
  }

  #enterChips(wager) {
    const count = this.count.value.trim();
    if (!this.#tool) return this.say("Choose whose chips these are first, above the cloth.", "wrong");
    if (!count) return this.say("Choose how much first.", "wrong");
    this.enter(`${this.#tool} ${wager} ${count} ${this.#manner}`.trim());
    this.#manner = "";
  }
}
