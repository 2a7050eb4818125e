// The field in which the visitor types.

// The keyCode that Safari gives the Enter that confirms a composition, after isComposing has gone false.
const IME_KEY_CODE = 229;

function isComposing(event) {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/** `send(text)` gets only what the server would accept. */
function composer(labels, send) {
  const note = element("p", { id: "note", "aria-live": "polite" }, labels.caution);
  const field = element("textarea", {
    rows: 1,
    placeholder: labels.your_message,
    enterkeyhint: "send",
    autocomplete: "off",
    "aria-label": labels.your_message,
    "aria-describedby": "note",
    oninput: fits,
    onkeydown(event) {
      if (event.key === "Enter" && !event.shiftKey && !isComposing(event)) submit(event);
    },
  });

  function fits() {
    const tooLong = Array.from(field.value.trim()).length > MAX_CHARS;
    setText(note, tooLong ? labels.too_long.replace("{limit}", MAX_CHARS) : labels.caution);
    note.classList.toggle("error", tooLong);
    field.setAttribute("aria-invalid", tooLong);
    return !tooLong;
  }

  function submit(event) {
    event.preventDefault();
    if (!field.value.trim() || !fits()) return;
    send(field.value.trim());
    field.value = "";
  }

  const button = iconButton("send", labels.send, { type: "submit" });
  return {
    field,
    form: element("form", { onsubmit: submit }, element("div", { class: "field" }, field, button), note),
  };
}
