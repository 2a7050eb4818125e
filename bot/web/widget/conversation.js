// One visitor's conversation: the server's transcript, and the messages on their way to it.

// After this long unused, a conversation is no longer shown to whoever uses the browser.
const REMEMBER_DAYS = 7;
// About a minute of trying. Then it waits for the visitor, or for the network to come back.
const MAX_TRIES = 7;

class Conversation {
  /** The transcript. It only grows, or is replaced by an empty array. */
  lines = [];
  /** Messages that the server gave but did not store, such as its reply to "/forget". */
  aside = [];
  /** Where a hand-off stands: "bot" (there is none), "waiting", "unattended" or "staff". */
  status = "bot";
  /** Null, or why the first message of the outbox is not through: "retrying", "too_fast" or "failed". */
  trouble = null;
  outbox;
  #server;
  #language;
  #held;
  #unsent;
  #changed;
  #id;
  #shown = false;
  #sending = false;
  #listeningTo;

  constructor({ server, language, storage }, changed) {
    this.#server = server;
    this.#language = language;
    this.#changed = changed;
    this.#held = new Shelf(storage === "session" ? "sessionStorage" : "localStorage", "conversation", server);
    // Unsent text is not masked yet, so it goes with the tab.
    this.#unsent = new Shelf("sessionStorage", "outbox", server);
    if (Date.now() - this.#held.read().used > REMEMBER_DAYS * 86_400_000) this.#held.write({});
    this.#id = this.#held.read().id;
    this.status = this.#held.read().status ?? "bot";
    this.outbox = this.#unsent.read().messages ?? [];

    this.#held.watch(() => this.#adopt(this.#held.read().id));
    addEventListener("online", () => this.resume());
    document.addEventListener("visibilitychange", () => this.#listen());
  }

  get unread() {
    return this.#held.read().unread ?? 0;
  }

  /** While it is shown, new lines are fetched as they come and count as read. */
  show(shown) {
    this.#shown = shown;
    this.#remember();
    this.resume();
  }

  /** `title` stands for `text` on the screen: a button's words for its payload. */
  send(text, title = text) {
    this.aside = [];
    this.#setOutbox([...this.outbox, { text, title, key: randomKey() }]);
    this.resume();
  }

  resume() {
    this.#flush();
    this.#listen();
    this.#changed();
  }

  passage(line, reason) {
    return post(this.#server, "passage", { conversation: this.#id, line, reason });
  }

  async forget() {
    if (this.#id) await post(this.#server, "forget", { conversation: this.#id });
    this.leave();
  }

  /** Drops this browser's hold on the conversation. */
  leave() {
    this.#setOutbox([]);
    this.#lose();
  }

  #adopt(id) {
    if (id !== this.#id) Object.assign(this, { lines: [], aside: [], status: "bot" });
    this.#id = id;
    this.#listen();
    this.#changed();
  }

  #setOutbox(messages) {
    this.outbox = messages;
    this.trouble = null;
    this.#unsent.write({ messages });
  }

  #remember() {
    const last = this.lines.at(-1);
    if (!last || this.#held.read().id !== this.#id) return;
    const seen = this.#shown && !document.hidden ? last.id : (this.#held.read().seen ?? 0);
    const unread = this.lines.filter((line) => line.id > seen && line.role !== "customer").length;
    this.#held.update({ status: this.status, used: last.at * 1000, seen, unread });
  }

  /** One message at a time, as each may ask about the answer before it. */
  async #flush() {
    if (this.#sending) return;
    this.#sending = true;
    for (let failures = 0; this.outbox.length; this.#changed()) {
      const [message] = this.outbox;
      try {
        if (!failures) this.trouble = null;
        await this.#deliver(message);
        this.#setOutbox(this.outbox.filter((other) => other !== message));
        failures = 0;
      } catch (failure) {
        if (failure.status === 400) {
          // No try would do better, and the next message must not wait behind it.
          this.#setOutbox(this.outbox.filter((other) => other !== message));
          this.aside = [{ text: LABELS[this.#language].failed }];
          continue;
        }
        if (failure.code === "unknown_conversation") this.#lose();
        else if (!failure.passing) break;
        if (++failures >= MAX_TRIES) break;
        this.trouble = failure.code === "rate_limited" ? "too_fast" : "retrying";
        this.#changed();
        await pause(failure, failures - 1);
      }
    }
    this.trouble = this.outbox.length ? "failed" : null;
    this.#sending = false;
    this.#changed();
  }

  /** The id comes first, so that even the first message can be sent again under its key and be asked only once. */
  async #deliver({ text, key }) {
    if (!this.#id) {
      const { conversation } = await post(this.#server, "conversations", {});
      if (!this.#held.read().id) this.#held.write({ id: conversation, used: Date.now() });
      this.#adopt(this.#held.read().id);
    }
    const conversation = this.#id;
    const reply = await post(this.#server, "chat", { text, key, conversation, language: this.#language });
    if (conversation === this.#id) await this.#fetchLines(false);
    if (conversation !== this.#id || this.lines.some((line) => line.key === key)) return;
    // The server did not store this turn, so it may have erased the earlier ones.
    this.lines = [];
    await this.#fetchLines(false);
    if (!this.lines.length) this.#lose();
    this.aside = reply.messages;
    this.#listen();
  }

  #lose() {
    this.#held.write({});
    this.#adopt(undefined);
  }

  async #fetchLines(wait) {
    const { lines } = this;
    const news = await post(this.#server, "history", { conversation: this.#id, after: lines.at(-1)?.id ?? 0, wait });
    if (lines !== this.lines) return;
    const last = lines.at(-1)?.id ?? 0;
    lines.push(...news.lines.filter((line) => line.id > last));
    this.status = news.status;
    this.#remember();
    this.#changed();
  }

  /** A closed chat listens only while staff may write. A hidden tab never does: browsers allow few connections. */
  async #listen() {
    const { lines } = this;
    if (this.#listeningTo === lines) return;
    this.#listeningTo = lines;
    const wanted = () => lines === this.lines && this.#id && !document.hidden && (this.#shown || this.status !== "bot");
    for (let wait = false, failures = 0; wanted();) {
      try {
        await this.#fetchLines(wait);
        [wait, failures] = [true, 0];
      } catch (failure) {
        wait = false;
        if (failure.code === "unknown_conversation" && lines === this.lines) this.#lose();
        else await pause(failure, failures++);
      }
    }
    if (lines === this.lines) this.#listeningTo = null;
  }
}
