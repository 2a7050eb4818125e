// Reads the script tag's settings, puts the widget on the page, and offers window.Visao.

function chooseLanguage(asked) {
  const tags = [asked, document.documentElement.lang, ...navigator.languages];
  return (
    tags.map((tag) => tag?.toLowerCase().split(/[-_]/)[0]).find((code) => Object.hasOwn(LABELS, code)) ??
    DEFAULT_LANGUAGE
  );
}

/** The browser would hide the API's own refusal from us, so the server is asked in a way that any page may read. */
async function allowedHere(server) {
  try {
    const { allowed } = await (
      await fetch(new URL("widget/allowed", server), { referrerPolicy: "no-referrer" })
    ).json();
    if (allowed) return true;
    if (location.protocol === "file:")
      complain("This page has no origin to allow. Open it from a web server, not from a file.");
    else
      complain(
        `This site is not allowed to show the chat. Set VISAO_ALLOWED_ORIGINS=${location.origin} on ${server} and restart it.`,
      );
    return false;
  } catch {
    complain(
      `Cannot reach ${server}. If this page has a Content-Security-Policy, add that address to its connect-src.`,
    );
    return true;
  }
}

function place(host, script, inline) {
  if (inline === undefined) return document.body.append(host);
  host.setAttribute("inline", "");
  if (!inline) return document.body.contains(script) ? script.after(host) : document.body.append(host);
  const container = document.querySelector(inline);
  if (container) container.append(host);
  else complain(`Nothing on this page matches data-inline="${inline}".`);
}

async function start(script) {
  const server = new URL(".", script.src).href;
  if (document.readyState === "loading") await new Promise((ready) => addEventListener("DOMContentLoaded", ready));
  if (!(await allowedHere(server))) return;
  const options = { ...script.dataset, server, language: chooseLanguage(script.dataset.language) };
  const inline = options.inline !== undefined;
  // A tag manager may add the script twice.
  if (document.querySelector(inline ? "visao-chat[inline]" : "visao-chat:not([inline])")) return;

  const root = element("div", { class: options.position === "left" ? "root left" : "root", lang: options.language });
  applyTheme(root, options);
  // To the page, typing in here would look like keys pressed on no field, and would set off its shortcuts.
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, (event) => event.stopPropagation());

  const conversation = new Conversation(options, () => {
    panel.update();
    launcher?.update(conversation.unread);
  });
  const launcher = inline ? null : new Launcher(options, () => panel.enter());
  const frame = launcher?.dialog ?? element("section", { class: "panel" });
  const panel = new Panel(frame, conversation, options, launcher && (() => launcher.close()));
  root.append(launcher?.button ?? "", frame);

  // A constructed style sheet needs no permission from the page's Content-Security-Policy.
  const styles = new CSSStyleSheet();
  styles.replaceSync(STYLES);
  const host = document.createElement("visao-chat");
  Object.assign(host.attachShadow({ mode: "open" }), { adoptedStyleSheets: [styles] }).append(root);
  place(host, script, options.inline);
  new IntersectionObserver((entries) => conversation.show(entries.at(-1).isIntersecting)).observe(frame);
  conversation.resume();
  if (inline && options.focus !== undefined && !isTouchScreen()) panel.enter();

  const open = () => (launcher ? launcher.open() : panel.enter());
  return {
    open,
    close: () => launcher?.close(),
    ask(question) {
      const text = Array.from(String(question).trim()).slice(0, MAX_CHARS).join("");
      open();
      if (text) panel.send(text);
    },
    reset: () => conversation.leave(),
  };
}

const earlier = window.Visao;
const started = start(document.currentScript).then((controls) => controls ?? earlier);
const whenStarted = (name) => [name, async (...values) => (await started)?.[name](...values)];
window.Visao = Object.fromEntries(["open", "close", "ask", "reset"].map(whenStarted));
