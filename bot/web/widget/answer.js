// The parts of a reply: its marked text, the passage around a quote, and the chain of causes.

const MARK_TAGS = { quote: "blockquote", reason: "mark", source: "cite", link: "a" };
const BLOCK_MARKS = ["quote", "source"];

/** A message's text as a list of strings and elements. Offsets count code points, and outer marks come first. */
function marked({ text, marks }, tags = MARK_TAGS) {
  const chars = Array.from(text);
  const queue = marks.filter((mark) => tags[mark.kind]);
  const upTo = (at, end) => {
    const nodes = [];
    while (queue[0]?.start < end) {
      const mark = queue.shift();
      const link = /^https?:\/\//i.test(mark.url) && { href: mark.url, target: "_blank", rel: "noopener noreferrer" };
      nodes.push(
        chars.slice(at, mark.start).join(""),
        element(tags[mark.kind], { ...link }, upTo(mark.start, mark.end)),
      );
      at = mark.end;
    }
    return [...nodes, chars.slice(at, end).join("")];
  };
  return upTo(0, chars.length);
}

/** Quotes and sources stand as blocks, and the text between them becomes paragraphs. */
function blocks(message) {
  const found = [];
  let run = [];
  const endParagraph = () => {
    run[0] = run[0].trimStart();
    run.push(run.pop().trimEnd());
    if (run.some(Boolean)) found.push(element("p", {}, run));
    run = [];
  };
  for (const node of marked(message)) {
    if (!BLOCK_MARKS.some((kind) => MARK_TAGS[kind] === node.localName)) {
      run.push(node);
      continue;
    }
    endParagraph();
    if (node.localName === "cite") node.replaceChildren(icon("page"), element("span", {}, [...node.childNodes]));
    found.push(node);
  }
  endParagraph();
  return found;
}

/** A quote with a button that widens it, in place, to the passage around it. */
function expandable(quote, labels, fetchPassage) {
  const short = [...quote.childNodes];
  const problem = element("p", { class: "status", role: "status" });
  const label = element("span", {}, labels.show_passage);
  let paragraphs;
  let expanded = false;

  async function toggle() {
    problem.textContent = "";
    try {
      paragraphs ??= (await fetchPassage()).paragraphs.map((paragraph) =>
        element("p", { class: paragraph.heading && "heading" }, marked(paragraph, { quote: "strong", reason: "mark" })),
      );
    } catch ({ code }) {
      problem.textContent = code === "passage_gone" ? labels.no_passage : labels.failed;
      return;
    }
    expanded = !expanded;
    quote.replaceChildren(...(expanded ? paragraphs : short));
    quote.classList.toggle("around", expanded);
    button.setAttribute("aria-expanded", expanded);
    label.textContent = expanded ? labels.hide_passage : labels.show_passage;
  }

  const button = element(
    "button",
    { type: "button", class: "more", "aria-expanded": "false", onclick: toggle },
    label,
    icon("down"),
  );
  return element("div", { class: "quote" }, quote, button, problem);
}

/** The steps from the customer's problem down to this line's reasons. A step has several texts where causes branch. */
function causalSteps(line, lineWithId) {
  const { statement, reasons } = line.plain;
  const before = lineWithId(line.follows);
  if (!before?.plain?.causal) return [[statement], reasons];
  // Of several causes, the chain goes on through the one that was asked about.
  const earlier = causalSteps(before, lineWithId);
  const causes = earlier.pop();
  return [...earlier, [causes.find((cause) => cause.text === statement.text) ?? causes[0]], reasons];
}

/** `whyButton` is drawn as the chain's open end. */
function chain(steps, labels, whyButton) {
  const items = steps.map((step, depth) =>
    element(
      "li",
      { class: depth === steps.length - 1 && "new" },
      step.map(({ text, language }, branch) =>
        element(
          "p",
          {},
          depth > 0 && element("small", {}, branch ? labels.alternative : labels.why, " "),
          element("span", { lang: language }, text),
        ),
      ),
    ),
  );
  if (whyButton) items.push(element("li", { class: "next" }, whyButton));
  return element("figure", { class: "chain" }, element("figcaption", {}, labels.chain), element("ol", {}, items));
}
