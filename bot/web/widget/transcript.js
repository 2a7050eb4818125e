// Draws the lines of a conversation, each once.

// A pause this long is marked with the time.
const GAP_SECONDS = 1800;
const RATINGS = ["helpful", "unhelpful"];

function lineElement(role, language, ...children) {
  const { you, bot, staff } = LABELS[language];
  const author = element(
    "span",
    { class: role === "staff" ? "author" : "unseen" },
    { customer: you, bot, staff }[role],
  );
  // Nobody needs their own words read back to them.
  return element(
    "div",
    { class: `line ${role}`, lang: language, "aria-live": role === "customer" && "off" },
    author,
    ...children,
  );
}

/** The bot is silent from the moment that staff are called. */
function isWithStaff(status) {
  return status === "waiting" || status === "staff";
}

function bubble(...children) {
  return element("div", { class: "bubble" }, ...children);
}

class Transcript {
  log;
  #conversation;
  #language;
  #press;
  #lines;
  #drawn = new Map();

  constructor(conversation, language, press) {
    this.#conversation = conversation;
    this.#language = language;
    this.#press = press;
    this.log = element("div", { role: "log", "aria-label": LABELS[language].conversation });
  }

  /** Returns the elements of the lines that it added. */
  update() {
    const { lines, status, outbox } = this.#conversation;
    if (lines !== this.#lines) {
      this.#lines = lines;
      this.#drawn.clear();
      this.log.replaceChildren();
    }
    // A screen reader announces news, but not a history that is being restored.
    const restoring = !this.#drawn.size && !outbox.length;
    const added = lines.slice(this.#drawn.size);
    if (added.length) this.log.setAttribute("aria-live", restoring ? "off" : "polite");
    this.log.classList.toggle("handed-off", isWithStaff(status));
    return added.map((line) => this.#add(line, restoring));
  }

  #add(line, restoring) {
    const node = lineElement(
      line.role,
      line.language,
      line.messages.flatMap((message) => this.#message(message, line)),
    );
    node.classList.toggle("fresh", !restoring && line.role !== "customer");
    if (line.at - (this.#lines[this.#drawn.size - 1]?.at ?? 0) > GAP_SECONDS) this.log.append(this.#time(line.at));

    // These belong to the latest turn. Older answers can still be rated, and asked "why?".
    this.log.querySelectorAll(".choice, .person").forEach((button) => button.remove());
    const explained = this.#drawn.get(line.follows);
    explained?.querySelector(line.plain?.causal ? ".chain, .why" : ".next, .why")?.remove();

    this.#drawn.set(line.id, node);
    this.log.append(node);
    return node;
  }

  #message(message, line) {
    const labels = LABELS[line.language];
    const parts = blocks(message).map((block) => {
      const reason =
        block.localName === "blockquote" && line.plain?.reasons.find(({ quote }) => quote === block.textContent);
      if (!reason) return block;
      block.lang = reason.language;
      const passage = () => this.#conversation.passage(line.id, line.plain.reasons.indexOf(reason));
      return expandable(block, labels, passage);
    });
    const buttons = message.buttons
      .filter(({ kind }) => line.helpful === null || !RATINGS.includes(kind))
      .map((button) => this.#button(button));
    const choices = element("div", { class: "choices" }, buttons);
    // A first answer with several causes is a list already, and a picture would only repeat it.
    const isChain = line.plain?.causal && (line.follows || line.plain.reasons.length === 1);
    if (isChain && message.marks.some(({ kind }) => kind === "quote")) {
      const steps = causalSteps(line, (id) => this.#lines.find((other) => other.id === id));
      parts.push(chain(steps, labels, choices.querySelector(".why")));
    }
    return [bubble(parts), choices];
  }

  #button({ title, payload, kind }) {
    const press = () => {
      this.#press(payload, title);
      const spent = RATINGS.includes(kind)
        ? button.parentNode.querySelectorAll(".icon")
        : [button.closest(".next") ?? button];
      spent.forEach((node) => node.remove());
    };
    const button = RATINGS.includes(kind) ? iconButton("thumb", title, { onclick: press }) : pill(title, press);
    button.classList.add(kind);
    return button;
  }

  #time(seconds) {
    const date = new Date(seconds * 1000);
    const words = date.toLocaleString(this.#language, { dateStyle: "medium", timeStyle: "short" });
    return element("time", { class: "day", datetime: date.toISOString(), "aria-live": "off" }, words);
  }
}
