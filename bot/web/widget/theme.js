// Colours that stay readable whatever the brand's colour is.

const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];
// WCAG asks for 4.5. Links and buttons get more: backgrounds are tinted, and a colour looks dim on a dark one.
const MIN_CONTRAST = 4.5;
const LIGHT_CONTRAST = 5.5;
const DARK_CONTRAST = 8;
const DARK_CARD = [28, 35, 44];

function luminance(colour) {
  const [r, g, b] = colour.map((c) => (c <= 10 ? c / 3295 : ((c / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(first, second) {
  const ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function shadedToRead(colour, background, towards, wanted) {
  while (contrast(colour, background) < wanted) colour = colour.map((c, i) => c + (towards[i] - c) / 20);
  return colour;
}

function parseColour(written) {
  // A canvas reads any notation, gives it back as #rrggbb, and ignores a wrong one.
  const canvas = document.createElement("canvas").getContext("2d");
  canvas.fillStyle = "transparent";
  canvas.fillStyle = /^[0-9a-f]{6}$/i.test(written) ? `#${written}` : written;
  if (canvas.fillStyle.startsWith("#")) return canvas.fillStyle.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  complain(`data-color="${written}" is not an opaque sRGB colour. Write one such as ${BRAND}.`);
  return parseColour(BRAND);
}

function applyTheme(root, { color, theme }) {
  const brand = parseColour(color || BRAND);
  const colours = {
    brand,
    "on-brand": contrast(brand, WHITE) >= MIN_CONTRAST ? WHITE : BLACK,
    "accent-light": shadedToRead(brand, WHITE, BLACK, LIGHT_CONTRAST),
    "accent-dark": shadedToRead(brand, DARK_CARD, WHITE, DARK_CONTRAST),
  };
  for (const [name, colour] of Object.entries(colours)) root.style.setProperty(`--${name}`, `rgb(${colour.join(" ")})`);

  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => root.classList.toggle("dark", theme === "dark" || (theme !== "light" && system.matches));
  system.addEventListener("change", follow);
  follow();
}
