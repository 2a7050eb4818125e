// What the browser keeps. A visitor may have forbidden storage, and then nothing outlives the page.

class Shelf {
  #area;
  #key;
  #fallback = {};

  /** `area` is "localStorage" or "sessionStorage". Two servers that one site uses do not share a key. */
  constructor(area, name, server) {
    this.#area = area;
    this.#key = `visao:${name}:${server}`;
  }

  read() {
    try {
      return JSON.parse(window[this.#area].getItem(this.#key)) ?? this.#fallback;
    } catch {
      return this.#fallback;
    }
  }

  write(value) {
    try {
      window[this.#area].setItem(this.#key, JSON.stringify(value));
    } catch {
      this.#fallback = value;
    }
  }

  update(changes) {
    this.write({ ...this.read(), ...changes });
  }

  /** Calls `listener` when another tab has written. */
  watch(listener) {
    addEventListener("storage", ({ key }) => (key === this.#key || key === null) && listener());
  }
}
