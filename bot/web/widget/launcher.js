// The round button in a corner, and the window that it opens.

const SMALL_SCREEN = matchMedia("(max-width: 520px), (max-height: 480px)");

class Launcher {
  dialog = element("dialog", { class: "panel" });
  button;
  #labels;
  #memory;
  #opened;

  constructor({ language, server }, opened) {
    this.#labels = LABELS[language];
    this.#memory = new Shelf("sessionStorage", "window", server);
    this.#opened = opened;
    // A chat stays open from page to page, without taking the focus. On a phone it would hide the new page.
    this.dialog.open = Boolean(this.#memory.read().open) && !SMALL_SCREEN.matches;
    this.button = element("button", {
      type: "button",
      class: "launcher",
      onclick: () => (this.dialog.open ? this.close() : this.open()),
    });

    this.dialog.addEventListener("keydown", (event) => event.key === "Escape" && !isComposing(event) && this.close());
    this.dialog.addEventListener("close", () => this.#memory.write({ open: this.dialog.open }));
    SMALL_SCREEN.addEventListener("change", () => {
      if (!this.dialog.open) return;
      this.dialog.close();
      this.open();
    });
    // A phone's keyboard covers the page without making it shorter.
    for (const type of ["resize", "scroll"]) {
      visualViewport.addEventListener(type, () => {
        const { height, offsetTop, scale } = visualViewport;
        this.dialog.style.setProperty("--visible-height", scale === 1 ? `${height}px` : "");
        this.dialog.style.setProperty("--visible-top", scale === 1 ? `${offsetTop}px` : "");
      });
    }
  }

  /** Where it fills the screen it is modal, so that the focus cannot wander behind it. */
  open() {
    if (!this.dialog.open) this.dialog[SMALL_SCREEN.matches ? "showModal" : "show"]();
    this.#memory.write({ open: true });
    this.#opened();
  }

  close() {
    if (!this.dialog.open) return;
    this.dialog.close();
    this.button.focus();
  }

  update(unread) {
    const { open } = this.dialog;
    const labels = this.#labels;
    const label = open ? labels.close : unread ? `${labels.open}, ${labels.unread}: ${unread}` : labels.open;
    if (label === this.button.getAttribute("aria-label")) return;
    this.button.setAttribute("aria-label", label);
    this.button.setAttribute("aria-expanded", open);
    this.button.replaceChildren(icon(open ? "down" : "chat"));
    if (unread && !open) this.button.append(element("span", { class: "count" }, String(unread)));
  }
}
