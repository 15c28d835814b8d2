// Buttons for what the cloth has no spot for: a result that comes in parts, and a payment of any amount.
const BOUNCE_MS = 120; // the same face or digit may well come twice

export class Pads {
  #parts = "";
  #last = { button: null, at: -Infinity };

  constructor(enter, say, chosenSeat) {
    this.enter = enter;
    this.say = say;
    this.chosenSeat = chosenSeat;
  }

  // Gives whether the tap was on something of its own.
  take({ target, timeStamp }) {
    const button = target.closest("[data-part], [data-digit], [data-paid]");
    if (!button) return false;
    const isBounce = button === this.#last.button && timeStamp - this.#last.at < BOUNCE_MS;
    this.#last = { button, at: timeStamp };
    if (isBounce) return true;
    this.say("");
    if ("part" in button.dataset) this.#takePart(button);
    else if ("digit" in button.dataset) this.#takeDigit(button.dataset.digit);
    else this.#enterPayment(button.dataset.paid);
    return true;
  }

  // A button with no part starts the result afresh.
  #takePart(button) {
    const pad = button.closest("[data-parts]");
    this.#parts = button.dataset.part ? this.#parts + button.dataset.part : "";
    if (this.#parts.length === Number(pad.dataset.parts)) {
      this.enter(this.#parts);
      this.#parts = "";
    }
    pad.querySelector("output").value = [...this.#parts].join("-");
  }

  #takeDigit(digit) {
    const amount = document.querySelector("#paid");
    amount.value = digit ? amount.value + digit : amount.value.slice(0, -1);
  }

  #enterPayment(to) {
    const amount = document.querySelector("#paid");
    const seat = to === "seat" ? this.chosenSeat() : "";
    if (!amount.value) return this.say("Tap the amount first.", "wrong");
    if (to === "seat" && !seat) return this.say("Choose who was paid first, above the cloth.", "wrong");
    this.enter(`${seat}=${amount.value}`);
    amount.value = "";
  }
}
