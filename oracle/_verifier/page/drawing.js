// An outcome, drawn as its game shows it. The engine says what there is to see.
import { element, inWords, shape } from "./dom.js";

const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const CARD = /^([2-9AJQK]|10)([SHDC])$/;
const MOST_CELLS = 60; // a number with more values is shown on a scale
const MOST_PEG_ROWS = 24;
const GOLDEN_ANGLE = 137.5; // which keeps any number of hues apart
const ICONS = {
  gem: "M7 4h10l5 6-10 11L2 10z",
  mine: "M11 1h2v3l3.5 1.5 2.3-1.7 1.4 1.4-1.7 2.3L20 11h3v2h-3l-1.5 3.5 1.7 2.3-1.4 1.4-2.3-1.7L13 20v3h-2v-3l-3.5-1.5-2.3 1.7-1.4-1.4 1.7-2.3L4 13H1v-2h3l1.5-3.5-1.7-2.3 1.4-1.4 2.3 1.7L11 4z",
};

/** @param {View} view  @param {string} game  The game's name, which only chooses among looks. */
export function drawing(view, game) {
  const draw = {
    number: () => number(view, game),
    multiplier: () => headline(`×${view.value}`),
    labels: () => view.rows.map((row) => element("div", { class: "row" }, row.map(token))),
    board: () => board(view),
    tower: () => tower(view, game),
    path: () => path(view),
    cards: () => element("div", { class: "hands" }, view.hands.map(hand)),
    reels: () => reels(view),
  };
  return draw[view.kind]();
}

const headline = (text) =>
  element("p", { class: text.length > 10 ? "headline long" : "headline" }, text);
const icon = (name) =>
  shape("svg", { viewBox: "0 0 24 24", class: name }, shape("path", { d: ICONS[name] }));
const picture = (label, attributes) => ({ role: "img", "aria-label": label, ...attributes });

/** Sets a custom property, which the page's policy allows where a style attribute is not. */
function styled(node, property, value) {
  node.style.setProperty(property, value);
  return node;
}

const grid = (columns, attributes, cells) =>
  styled(element("div", attributes, cells), "--columns", columns);

function number({ value, min, max }, game) {
  const isWhole = [value, min, max].every((each) => /^-?\d{1,9}$/.test(each));
  if (!isWhole || max - min >= MOST_CELLS) return [headline(value), scale(value, min, max)];
  const values = Array.from({ length: max - min + 1 }, (_, at) => String(Number(min) + at));
  if (game === "wheel" || game === "roulette") return wheel(values, value);
  const cells = values.map((label) => cell({ label, drawn: label === value }, null));
  const attributes = picture(`${value}, from ${min} to ${max}`, { class: "grid strip" });
  return [headline(value), grid(Math.min(values.length, 10), attributes, cells)];
}

function scale(value, min, max) {
  const marker = styled(element("i"), "--at", `${(100 * (value - min)) / (max - min || 1)}%`);
  return element(
    "div",
    picture(`On a scale from ${min} to ${max}`, { class: "scale" }),
    element("div", {}, marker),
    element("span", {}, min),
    element("span", {}, max),
  );
}

/** The values around a ring, turned so that the one drawn is under the pointer. */
function wheel(values, value) {
  const half = Math.PI / values.length;
  const corner = (radius, side) => `${side * radius * Math.sin(half)} ${-radius * Math.cos(half)}`;
  const d = `M${corner(100, -1)}A100 100 0 0 1 ${corner(100, 1)}L${corner(68, 1)}A68 68 0 0 0 ${corner(68, -1)}z`;
  const segments = values.map((each, at) =>
    shape(
      "g",
      {
        class: each === value && "drawn",
        transform: `rotate(${(360 * (at - values.indexOf(value))) / values.length})`,
      },
      shape("path", { d }),
      shape("text", { y: -85, "font-size": Math.min(12, 340 / values.length) }, each),
    ),
  );
  return shape(
    "svg",
    picture(`A wheel that stopped at ${value}`, { class: "wheel", viewBox: "-102 -114 204 216" }),
    segments,
    shape("path", { class: "pointer", d: "M-7-113h14l-7 12z" }),
    shape("text", { class: "value", "font-size": 48 }, value),
  );
}

/** A label by itself: a card, a gem if it names a colour, or else a chip. */
function token(label) {
  if (CARD.test(label)) return card(label);
  if (!/^[a-z]+$/i.test(label) || !CSS.supports("color", label)) {
    return element("span", { class: "chip" }, label);
  }
  return element("span", { class: "jewel" }, styled(icon("gem"), "--colour", label), label);
}

function card(label) {
  const [, rank, suit] = CARD.exec(label) ?? [];
  if (!rank) return token(label);
  const [sign, name] = SUITS[suit];
  return element(
    "span",
    picture(`${rank} of ${name}`, { class: `card ${name}` }),
    element("b", {}, rank),
    element("i", {}, `${sign}\ufe0e`), // as text, never as an emoji
  );
}

function hand({ name, cards, note }) {
  return element(
    "figure",
    {},
    element("figcaption", {}, element("b", {}, inWords(name)), " ", note),
    element("div", { class: "row" }, cards.map(card)),
  );
}

/** `iconOf` gives the icon of a cell, on a board that has icons. */
function cell({ label, drawn, picked }, iconOf) {
  const name = iconOf?.(drawn);
  const classes = ["cell", name ? `with-${name}` : drawn && "drawn", picked && "picked"];
  const attributes = { class: classes.filter(Boolean).join(" ") };
  return element("span", attributes, name && icon(name), element("span", {}, label));
}

const hazardIcon = (drawn) => (drawn ? "mine" : "gem");
const safeIcon = (drawn) => (drawn ? "gem" : null);
const labelsOf = (cells, key) =>
  cells
    .filter((each) => each[key])
    .map((each) => each.label)
    .join(", ");

function described(cells, hazards) {
  const picks = labelsOf(cells, "picked");
  return `${hazards ? "Hazards" : "Drawn"}: ${labelsOf(cells, "drawn")}.${picks && ` Picked: ${picks}.`}`;
}

function legend(cells, hazards, iconOf) {
  const entry = (sample, words) =>
    element("span", {}, cell({ label: "", ...sample }, iconOf), words);
  return element(
    "p",
    { class: "legend", "aria-hidden": "true" },
    entry({ drawn: true }, hazards ? "Hazard" : iconOf ? "Safe" : "Drawn"),
    hazards && entry({}, "Safe"),
    cells.some((each) => each.picked) && entry({ picked: true }, "Your pick"),
  );
}

/** The squarest full grid of up to 12 columns, or else rows of ten. */
function columnsFor(count) {
  for (let columns = Math.ceil(Math.sqrt(count)); columns <= 12; columns++) {
    if (count % columns === 0) return columns;
  }
  return 10;
}

function board({ cells, hazards }) {
  const iconOf = hazards ? hazardIcon : null;
  const attributes = picture(described(cells, hazards), { class: "grid" });
  return [
    grid(
      columnsFor(cells.length),
      attributes,
      cells.map((each) => cell(each, iconOf)),
    ),
    legend(cells, hazards, iconOf),
  ];
}

function tower({ rows, hazards }, game) {
  const iconOf = hazards ? hazardIcon : game === "tower" ? safeIcon : null;
  const floors = rows.map((cells, at) =>
    element(
      "div",
      picture(`Row ${at + 1}. ${described(cells, hazards)}`),
      element("small", {}, at + 1),
      grid(
        Math.min(cells.length, 10),
        { class: "grid" },
        cells.map((each) => cell(each, iconOf)),
      ),
    ),
  );
  return [element("div", { class: "tower" }, floors), legend(rows.flat(), hazards, iconOf)];
}

/** A ball's way through the pegs. Pegs are 20 apart, and the ball starts above the middle. */
function path({ moves, value }) {
  const rows = moves.length;
  const upTo = (count) => Array.from({ length: count }, (_, at) => at);
  const x = (row, rights) => 20 * rights - 10 * row;
  const points = ["0,-14", "0,-6"];
  let rights = 0;
  moves.forEach((move, row) => {
    rights += move;
    points.push(`${x(row + 1, rights)},${16 * row + 10}`);
  });
  const isCounted = value === String(rights); // or else only this slot's value is known
  const peg = (row, at) => shape("circle", { cx: x(row + 2, at), cy: 16 * row, r: 2.2 });
  const slot = (at) =>
    shape(
      "g",
      { class: at === rights && "drawn", transform: `translate(${x(rows, at)} ${16 * rows + 8})` },
      shape("rect", { x: -9, y: -8, width: 18, height: 16, rx: 3 }),
      shape("text", { "font-size": 8 }, isCounted ? at : ""),
    );
  const turns = moves.map((move) => (move ? "right" : "left")).join(", ");
  const viewBox = [-10 * rows - 16, -18, 20 * rows + 32, 16 * rows + 36].join(" ");
  const pegs = shape(
    "svg",
    picture(`The ball goes ${turns}, into slot ${value}`, { class: "path", viewBox }),
    rows <= MOST_PEG_ROWS && upTo(rows).map((row) => upTo(row + 3).map((at) => peg(row, at))),
    upTo(rows + 1).map(slot),
    shape("polyline", { points: points.join(" ") }),
    shape("circle", { class: "ball", cx: x(rows, rights), cy: 16 * rows - 6, r: 4.5 }),
  );
  return [pegs, !isCounted && headline(value)];
}

function reels({ spins }) {
  const symbols = [...new Set(spins.flatMap((each) => each.window.flat()))].sort();
  const hueOf = (symbol) => GOLDEN_ANGLE * symbols.indexOf(symbol);
  const [first, ...later] = spins.map((each) => spin(each, hueOf));
  const summary = element("summary", {}, `Show the later spins (${later.length})`);
  return [first, later.length > 0 && element("details", { class: "spins" }, summary, later)];
}

function spin({ title, window: rows, wins, pays }, hueOf) {
  const winning = new Set(wins.flatMap((win) => win.cells.map(String)));
  const cells = rows.map((symbols, row) =>
    symbols.map((symbol, reel) => {
      const node = element("span", { class: winning.has(`${row},${reel}`) && "won" }, symbol);
      return styled(node, "--hue", hueOf(symbol));
    }),
  );
  const label = rows.map((symbols) => symbols.join(", ")).join("; ");
  return element(
    "figure",
    { class: "spin" },
    element("figcaption", {}, element("b", {}, inWords(title)), ` pays ×${pays}`),
    grid(rows[0].length, picture(label, { class: "reels" }), cells),
    element(
      "ul",
      {},
      wins.map((win) => element("li", {}, win.text)),
    ),
  );
}
