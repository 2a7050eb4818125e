// Everything reaches the page as elements and text nodes. Nothing is ever parsed as markup.

const ICONS = {
  chat: "M12 3.5a8.5 8.5 0 0 0-7.4 12.7L3.5 20.5l4.3-1.1A8.5 8.5 0 1 0 12 3.5zM9.7 9.8a2.4 2.4 0 1 1 3.5 2.1c-.8.4-1.2.8-1.2 1.5M12 16.2v.1",
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  send: "M12 19V5M6 11l6-6 6 6",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  page: "M14 3H6v18h13V8zM14 3v5h5M9 13h7M9 17h5",
  thumb: "M7 11v9H3v-9zl4-8c2 0 3 1 3 3l-1 4h6c1 0 2 1 2 2l-2 7c0 .5-1 1-2 1H7",
};

/** An attribute that is null or false is left out, as is such a child. One named on… is a listener. */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

function iconButton(name, label, attributes) {
  return element(
    "button",
    { type: "button", class: "icon", title: label, "aria-label": label, ...attributes },
    icon(name),
  );
}

function pill(text, onclick, attributes) {
  return element("button", { type: "button", class: "pill", onclick, ...attributes }, text);
}

/** Setting the same text again would have a screen reader repeat it. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Tells the site's owner, who alone can put it right. */
function complain(problem) {
  console.error(`Visao: ${problem}`);
}
