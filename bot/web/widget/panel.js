// The chat itself: a title bar, the conversation and the field.

// A reader within this many pixels of the end is following along, and is scrolled to what comes.
const FOLLOWING_PIXELS = 80;

function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

class Panel {
  #conversation;
  #language;
  #labels;
  #transcript;
  #field;
  #who = element("p", { role: "status" });
  #aside = element("p", { class: "status", role: "status" });
  #pending = element("div", {});
  #status = element("p", { class: "status", role: "status" });
  #statusShown;
  #scroller;
  #bin;
  #confirmation;

  /** Fills `node`. `close` is null for an inline chat. */
  constructor(node, conversation, { language, title }, close) {
    const labels = LABELS[language];
    this.#conversation = conversation;
    this.#language = language;
    this.#labels = labels;
    this.#transcript = new Transcript(conversation, language, (text, words) => this.#press(text, words));

    this.#bin = iconButton("bin", labels.forget, { onclick: () => this.#askToForget(true) });
    const badge = DEMO && element("span", { class: "badge" }, labels.demo);
    const heading = element("h2", { id: "title" }, title || labels.title, " ", badge);
    const closer = close && iconButton("close", labels.close, { onclick: close });
    const bar = element(
      "div",
      { class: "bar" },
      icon("chat"),
      element("div", {}, heading, this.#who),
      this.#bin,
      closer,
    );
    this.#confirmation = this.#confirmationBar();

    const contents = [this.#welcome(), this.#transcript.log, this.#aside, this.#pending, this.#status];
    this.#scroller = element(
      "div",
      { class: "scroller", tabindex: 0, role: "group", "aria-label": labels.conversation },
      contents,
    );
    const { form, field } = composer(labels, (text) => this.send(text));
    this.#field = field;
    node.setAttribute("aria-labelledby", "title");
    node.append(bar, this.#confirmation, this.#scroller, form);
  }

  send(text, title) {
    this.#conversation.send(text, title);
    this.#scrollToEnd();
  }

  enter() {
    this.#scrollToEnd();
    this.#focus();
  }

  /** On a touch screen, focus in the field would raise the keyboard over the answer. */
  #focus() {
    (isTouchScreen() ? this.#scroller : this.#field).focus({ preventScroll: true });
  }

  #scrollToEnd() {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  update() {
    const { lines, outbox, aside, status } = this.#conversation;
    const scroller = this.#scroller;
    const following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < FOLLOWING_PIXELS;
    const newest = this.#transcript.update().at(-1);

    const unstored = outbox.filter(({ key }) => !lines.some((line) => line.key === key));
    this.#pending.replaceChildren(
      ...unstored.map(({ title }) => lineElement("customer", this.#language, bubble(title))),
    );
    setText(this.#aside, aside.map(({ text }) => text).join(" "));
    this.#showStatus();
    setText(this.#who, this.#labels[{ waiting: "waiting", staff: "with_staff" }[status] ?? "with_bot"]);
    this.#bin.hidden = !lines.length && !outbox.length;

    if (!following) return;
    this.#scrollToEnd();
    // A long answer is read from its top.
    if (newest) scroller.scrollTop = Math.min(scroller.scrollTop, newest.offsetTop - 12);
  }

  #showStatus() {
    const { outbox, status, trouble } = this.#conversation;
    const state = outbox.length ? (trouble ?? (isWithStaff(status) ? null : "searching")) : null;
    if (state === this.#statusShown) return;
    this.#statusShown = state;
    const again = () => {
      this.#focus();
      this.#conversation.resume();
    };
    this.#status.className = `status ${state === "failed" ? "error" : "busy"}`;
    this.#status.replaceChildren(...(state ? [this.#labels[state]] : []));
    if (state === "failed") this.#status.append(pill(this.#labels.try_again, again));
  }

  /** The pressed button is about to go, so the focus moves on. */
  #press(text, title) {
    this.#focus();
    this.send(text, title);
  }

  #welcome() {
    const examples = Object.entries(LABELS).map(([lang, { demo_question: text }]) =>
      pill(text, () => this.#press(text), { lang }),
    );
    const demo = DEMO && [
      element("p", { class: "notice" }, this.#labels.demo_notice),
      element("div", { class: "choices" }, examples),
    ];
    return lineElement("bot", this.#language, bubble(this.#labels.greeting), demo);
  }

  #confirmationBar() {
    const labels = this.#labels;
    const problem = element("p", { class: "error", role: "alert" });
    const forget = async () => {
      try {
        problem.textContent = "";
        await this.#conversation.forget();
        this.#askToForget(false);
      } catch {
        problem.textContent = labels.failed;
      }
    };
    return element(
      "div",
      { class: "confirm", hidden: "", role: "group", "aria-labelledby": "question" },
      element("p", { id: "question" }, labels.confirm_forget),
      pill(labels.keep, () => this.#askToForget(false)),
      pill(labels.delete, forget, { class: "pill danger" }),
      problem,
    );
  }

  #askToForget(asking) {
    this.#confirmation.hidden = !asking;
    if (asking) this.#confirmation.querySelector("button").focus();
    else this.#focus();
  }
}
