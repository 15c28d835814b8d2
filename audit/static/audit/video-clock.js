// The time at the table. It follows a video file if one is opened here, and otherwise runs like a stopwatch.
const DAY = 86400;
const video = document.querySelector("video");
const face = document.querySelector("#clock");

export class Clock {
  #start; // seconds into the day at which the recording starts
  #offset;
  #since = null;

  constructor(start, seconds) {
    this.#start = start;
    this.#offset = seconds;
    this.keys = { " ": () => this.#toggle(), "[": () => this.#wind(-5), "]": () => this.#wind(5) };
    document.querySelector("#video-file").addEventListener("change", ({ target }) => {
      const reached = this.seconds;
      video.src = URL.createObjectURL(target.files[0]);
      video.hidden = false;
      [this.#offset, this.#since, video.currentTime] = [0, null, reached];
      document.querySelector("#entry").focus();
    });
    setInterval(() => this.#show(), 200);
    this.#show();
  }

  get seconds() {
    const run = video.src ? video.currentTime : this.#since === null ? 0 : (performance.now() - this.#since) / 1000;
    return Math.max(0, Math.floor(this.#offset + run));
  }

  // To the nearest moment that has this time of day.
  set(text) {
    const parts = text.trim().match(/^([01]?\d|2[0-3]):?([0-5]\d):?([0-5]\d)?$/);
    if (!parts) return false;
    const wanted = parts[1] * 3600 + parts[2] * 60 + Number(parts[3] ?? 0);
    this.#offset += ((wanted - ((this.#start + this.seconds) % DAY) + DAY * 1.5) % DAY) - DAY / 2;
    this.#show();
    return true;
  }

  #toggle() {
    if (video.src) video.paused ? video.play() : video.pause();
    else [this.#offset, this.#since] = [this.seconds, this.#since === null ? performance.now() : null];
  }

  #wind(seconds) {
    if (video.src) video.currentTime += seconds;
    else this.#offset += seconds;
  }

  #show() {
    const paused = video.src ? video.paused : this.#since === null;
    face.textContent = new Date((this.#start + this.seconds) * 1000).toISOString().slice(11, 19) + (paused ? " paused" : "");
  }
}
