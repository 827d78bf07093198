// One field of the form: its label, its input, and the messages beside it.
import { element, fill, inWords, say, showError } from "./dom.js";

// A text area would turn a carriage return into a line feed, so it holds this sign for one.
const RETURN_SIGN = "␍";
const MOST_BUTTONS = 12;
const VERBATIM = {
  autocapitalize: "off",
  autocorrect: "off",
  autocomplete: "off",
  spellcheck: "false",
};
const KEYBOARDS = { integer: "numeric", decimal: "decimal" };
const LIST_HINTS = new Map([
  ["picks", "Name each one, not how many."],
  ["held", "If this is blank, no card is held."],
]);

/** Whether a field is hashed just as it is typed. */
export const isSeed = (field) => field.part === "seed" && ["text", "hex"].includes(field.kind);

export class Control {
  /** What the player or a link gave, exactly; undefined if neither has given anything. */
  text = undefined;
  /** Why the link's value cannot be used. An edit clears it. */
  linkError = "";
  /** Whether the value came from a link, and so perhaps from the house. */
  isLinked = false;
  #withPlus = null;
  #hasReturns = false;

  constructor(field, onEdit) {
    const id = `field-${field.name}`;
    this.field = field;
    this.onEdit = onEdit;
    this.input = this.#newInput({
      id,
      name: field.name,
      "aria-describedby": `${id}-error ${id}-notice ${id}-hint`,
    });
    this.input.addEventListener("input", () => this.#edit(this.#typed()));
    this.hint = element("p", { id: `${id}-hint`, class: "hint" });
    this.notice = element("p", { id: `${id}-notice`, class: "notice", "aria-live": "polite" });
    this.buttons = element("div", { class: "buttons" });
    const isWide = !["round", "bet"].includes(field.part) || field.kind === "list";
    this.node = element(
      "div",
      { class: isWide ? "field" : "field half" },
      element("label", { for: id }, field.label ?? inWords(field.name)),
      this.input,
      element("p", { id: `${id}-error`, class: "error", "aria-live": "polite" }),
      this.notice,
      this.hint,
      this.buttons,
    );
  }

  /** What the engine is given. Space around anything but a seed means nothing. */
  get value() {
    return isSeed(this.field) ? this.text : this.text?.trim() || undefined;
  }

  set(text) {
    this.text = text;
    this.#hasReturns = text?.includes("\r") ?? false;
    if (this.input.type === "select-one") this.#listChoices();
    else this.input.value = text?.replaceAll("\r", RETURN_SIGN) ?? "";
  }

  /** Takes its value from a link, which may give a list's items one by one. */
  follow({ texts, withPlus, isBroken }) {
    const isList = this.field.kind === "list";
    this.set(isList ? texts.join(",") : texts[0]);
    this.isLinked = true;
    this.#withPlus = texts.length === 1 ? withPlus : null;
    if (isBroken) {
      this.linkError = "The link's escapes here are not UTF-8. Paste the value itself.";
    } else if (!isList && new Set(texts).size > 1) {
      this.linkError = "The link gives different values for this. Enter the right one.";
    }
  }

  /** Takes over what another game's field of this name was given. */
  inherit(earlier) {
    this.set(earlier.text);
    this.linkError = earlier.linkError;
    this.isLinked = earlier.isLinked;
    this.#withPlus = earlier.#withPlus;
  }

  /** What a player may not have noticed about the value, or else "". */
  get remark() {
    const { name, default: usual } = this.field;
    const isHouseRule = usual !== undefined && (isSeed(this.field) || name === "rtp");
    const remarks = [
      isSeed(this.field) && surpriseIn(this.text, this.field),
      isHouseRule && this.value && this.value !== usual && `This replaces the usual one, ${usual}.`,
      this.#withPlus !== null && "The link has a + here, which is read as a space.",
    ];
    return remarks.filter(Boolean).join(" ");
  }

  /** Follows the field, whose choices and bounds can depend on other fields. */
  update(field) {
    const isChanged = JSON.stringify(field) !== this.described;
    this.field = field;
    this.described = JSON.stringify(field);
    if (isChanged) this.#describe();
    say(this.notice, this.remark);
    if (this.#withPlus === null) return;
    const button = this.#button("It is a plus sign", () => this.#withPlus);
    button.addEventListener("click", () => this.input.focus()); // as the button then goes
    this.notice.append(" ", button);
  }

  showError(message) {
    showError(this.input, message);
  }

  #newInput(attributes) {
    const { kind } = this.field;
    if (kind === "choice" || kind === "boolean") return element("select", attributes);
    if (kind !== "text" && kind !== "hex") {
      const isSigned = this.field.min?.startsWith("-");
      return element("input", {
        ...attributes,
        ...VERBATIM,
        inputmode: !isSigned && KEYBOARDS[kind],
      });
    }
    // A one-line input would strip the line breaks from a seed.
    const area = element("textarea", { ...attributes, ...VERBATIM, rows: 2, enterkeyhint: "go" });
    area.addEventListener("paste", (event) => this.#paste(event));
    area.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      area.form.requestSubmit();
    });
    return area;
  }

  #paste(event) {
    const pasted = event.clipboardData.getData("text/plain");
    if (!pasted.includes("\r")) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = this.input;
    this.input.setRangeText(
      pasted.replaceAll("\r", RETURN_SIGN),
      selectionStart,
      selectionEnd,
      "end",
    );
    this.#hasReturns = true;
    this.#edit(this.#typed());
  }

  #typed() {
    const typed = this.input.value;
    return this.#hasReturns ? typed.replaceAll(RETURN_SIGN, "\r") : typed;
  }

  #edit(text) {
    this.text = text;
    this.linkError = "";
    this.isLinked = false;
    this.#withPlus = null;
    this.onEdit();
  }

  #button(label, newText) {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", () => {
      this.set(newText());
      this.#edit(this.text);
    });
    return button;
  }

  #describe() {
    const { kind, choices = [], default: usual } = this.field;
    if (this.input.type === "select-one") return this.#listChoices();
    this.input.placeholder = usual ?? "";
    this.hint.textContent = this.field.hint ?? hintFor(this.field);
    const added = (choice) => [this.value, choice].filter(Boolean).join(",");
    const offered = kind === "list" && choices.length <= MOST_BUTTONS ? choices : [];
    fill(
      this.buttons,
      offered.map((choice) => this.#button(`+ ${choice}`, () => added(choice))),
    );
  }

  /** A value that is no choice is listed too, so that the form shows what was really given. */
  #listChoices() {
    const { kind, choices, default: usual } = this.field;
    const labels = new Map(
      kind === "boolean"
        ? [
            ["false", "no"],
            ["true", "yes"],
          ]
        : choices.map((each) => [each, each]),
    );
    const given = this.value ?? usual ?? "";
    const chosen = [...labels.keys()].find((each) => each.toLowerCase() === given.toLowerCase());
    if (given && !chosen) labels.set(given, given);
    const options = [...labels].map(([value, label]) => new Option(label, value));
    fill(this.input, usual === undefined && new Option("Choose…", ""), options);
    this.input.value = chosen ?? given;
  }
}

/** What a player may not have noticed about a seed. */
function surpriseIn(text, field) {
  if (text === "" && field.default === undefined)
    return "This is empty, and is hashed as empty text.";
  const found = [
    [/^\s/, "starts with white space"],
    [/\s$/, "ends with white space"],
    [/[\n\r\u2028\u2029]/, "has a line break"],
    [/(?![\n\r])[\p{Cc}\p{Cf}\u00a0]/u, "has an invisible character"],
  ].filter(([pattern]) => pattern.test(text ?? ""));
  if (!found.length) return "";
  const what = new Intl.ListFormat("en-GB").format(found.map(([, words]) => words));
  return `This ${what}. It is taken exactly as it stands, so remove what is not part of it.`;
}

function hintFor({ name, kind, choices, min, max, default: usual }) {
  if (kind === "text" || kind === "hex")
    return usual ? "Leave it blank for the usual one, as shown." : "";
  const range = min !== undefined && max?.length < 12 ? `From ${min} to ${max}.` : "";
  if (kind !== "list") return range;
  const example = choices?.length > MOST_BUTTONS ? `, as in ${choices[0]},${choices.at(-1)}` : "";
  return `${range} Put commas between them${example}. ${LIST_HINTS.get(name) ?? ""}`.trim();
}
