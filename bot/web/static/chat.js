// Customers' and documents' text reaches the page only as text nodes, never as markup.

const MARK_TAGS = { quote: "blockquote", reason: "mark", source: "cite" };
// The keyCode that Safari gives the Enter that confirms an IME composition, after isComposing has gone false.
const IME_KEY_CODE = 229;

const log = document.getElementById("log");
const status = document.getElementById("status");
const form = document.getElementById("composer");
const field = document.getElementById("question");
const texts = log.dataset;

let conversation = null;
// A question typed while another is under way waits for it, since it may ask about that answer.
let lastTurn = Promise.resolve();

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Offsets count code points, hence `chars`. Marks come in order, each before those that it holds.
function styled(chars, marks, start, end, trim) {
  const nodes = [];
  const plain = (from, to) => {
    const text = chars.slice(from, to).join("");
    nodes.push(trim ? text.trim() : text);
  };
  let at = start;
  while (marks.length && marks[0].start < end) {
    const mark = marks.shift();
    plain(at, mark.start);
    nodes.push(element(MARK_TAGS[mark.kind], "", ...styled(chars, marks, mark.start, mark.end, false)));
    at = mark.end;
  }
  plain(at, end);
  return nodes;
}

function show(node) {
  log.append(node);
  node.scrollIntoView({ block: "nearest" });
}

function showMessage(message, language) {
  const chars = Array.from(message.text);
  const bubble = element("div", "message bot", ...styled(chars, [...message.marks], 0, chars.length, true));
  if (language) bubble.lang = language;
  show(bubble);
  if (!message.buttons.length) return;
  const buttons = message.buttons.map(({ title, payload }) => {
    const button = element("button", "", title);
    button.addEventListener("click", () => choose(payload));
    return button;
  });
  const choices = element("div", "choices", ...buttons);
  choices.lang = bubble.lang;
  show(choices);
}

// The question goes back into the field, so that it need not be typed again.
function fail(text, explanation) {
  show(element("div", "message bot failed", explanation));
  field.value ||= text;
}

async function ask(text) {
  // Buttons ask about the latest answer, so older ones would mislead.
  log.querySelectorAll(".choices").forEach((choices) => choices.remove());
  show(element("div", "message customer", element("span", "unseen", `${texts.you}: `), text));
  status.textContent = texts.searching;
  status.scrollIntoView({ block: "nearest" });
  try {
    const response = await fetch("api/v1/chat", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ text, conversation }),
    });
    if (!response.ok) return fail(text, response.status === 429 ? texts.tooFast : texts.unavailable);
    const reply = await response.json();
    conversation = reply.conversation;
    reply.messages.forEach((message) => showMessage(message, reply.answer?.language));
  } catch {
    fail(text, texts.unavailable);
  } finally {
    status.textContent = "";
  }
}

function send(text) {
  lastTurn = lastTurn.then(() => ask(text));
}

function choose(text) {
  send(text);
  // The button is about to go. On a touch screen, focus would raise the keyboard over the answer.
  if (matchMedia("(pointer: fine)").matches) field.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = field.value.trim();
  if (Array.from(text).length > Number(form.dataset.maxChars)) return fail(text, texts.tooLong);
  field.value = "";
  if (text) send(text);
});

field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === IME_KEY_CODE) return;
  event.preventDefault();
  form.requestSubmit();
});

for (const button of document.querySelectorAll("#notice button")) {
  button.addEventListener("click", () => choose(button.textContent));
}
