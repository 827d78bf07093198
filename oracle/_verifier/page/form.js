// The form of one game, and what the engine makes of it.
import { loadGame } from "../engine/engine.js";
import { Rejection } from "../engine/inputs.js";
import { chainOf } from "./chain.js";
import { Control, isSeed } from "./control.js";
import { asSentence, byId, element, fill, inWords, say } from "./dom.js";

const LEGENDS = { seed: "Seeds", round: "Round", bet: "Your bet, if you want its payout" };
const COMMITMENT = {
  name: "commitment",
  label: "Commitment (optional)",
  hint: "The hash that you were shown before you played, often called the hashed server seed.",
  part: "commitment",
  kind: "hex",
};

export class RoundForm {
  /** @type {Map<string, Control>} */
  controls = new Map();
  #earlierSeeds = new Map();

  constructor(rules, onEdit) {
    this.game = loadGame(rules);
    this.chain = chainOf(rules);
    for (const field of this.#fields()) this.controls.set(field.name, new Control(field, onEdit));
    const groups = Object.entries(LEGENDS).map(([part, legend]) => {
      const members = part === "seed" ? this.#of("seed", "commitment") : this.#of(part);
      const nodes = members.map((control) => control.node);
      return nodes.length > 0 && element("fieldset", {}, element("legend", {}, legend), nodes);
    });
    fill(byId("fields"), groups);
    this.refresh();
  }

  /** The values that were given, by name, of all the fields or of those that pass a test. */
  input(isWanted = () => true) {
    const given = [...this.controls.values()].filter((each) => each.value !== undefined);
    const wanted = given.filter((each) => isWanted(each.field));
    return Object.fromEntries(wanted.map((each) => [each.field.name, each.value]));
  }

  /** Fills the form from a link's inputs, and gives the names that this game does not have. */
  follow(inputs) {
    for (const [name, linked] of inputs) this.controls.get(name)?.follow(linked);
    return [...inputs.keys()].filter((name) => !this.controls.has(name));
  }

  /**
   * Takes over another game's seeds, as one pair usually serves all of a house's games. Those that
   * this game lacks are kept for the next, since arrow keys choose each game on their way.
   */
  keepSeedsOf(other) {
    const given = other.#of("seed", "commitment").map((each) => [each.field.name, each]);
    this.#earlierSeeds = new Map([...other.#earlierSeeds, ...given]);
    for (const control of this.#of("seed", "commitment")) {
      const earlier = this.#earlierSeeds.get(control.field.name);
      if (earlier) control.inherit(earlier);
    }
  }

  /** What a player may not have noticed about the input, each with its field's name. */
  remarks() {
    const remarked = [...this.controls.values()].filter((control) => control.remark);
    return remarked.map(({ field, remark }) => `${inWords(field.name)}: ${remark}`);
  }

  /** Takes each seed that was left blank to be empty on purpose. */
  acceptBlankSeeds() {
    for (const control of this.#blankSeeds()) control.set("");
  }

  /** Each control whose value is not known, with a message, before the engine is asked. */
  unsettled() {
    const badlyLinked = [...this.controls.values()].filter((control) => control.linkError);
    return [
      ...badlyLinked.map((control) => [control, control.linkError]),
      ...this.#blankSeeds().map((control) => [
        control,
        "Enter this. If it really was empty, press Verify.",
      ]),
      ...this.#unrevealedSeeds().map((control) => [
        control,
        "This is the same as the commitment. Enter the seed itself, once it has been revealed.",
      ]),
      ...this.#capitalisedHashes().map((control) => [
        control,
        "This chain's hashes are in lower case, and are hashed as text. Write it in lower case.",
      ]),
    ];
  }

  /** Brings the hints up to date, and withdraws the errors. */
  refresh() {
    for (const field of this.#fields()) this.controls.get(field.name).update(field);
    for (const control of this.controls.values()) control.showError("");
    say(byId("form-error"), "");
  }

  /**
   * Verifies the round, and puts a message beside each field at fault. A bad commitment or bet
   * is left out, as the outcome does not rest on it. A field that is merely blank is an error only
   * if the input is said to be complete.
   * @returns {{verdict: ?Verdict, needed: ?string, faulty: Control[]}}
   */
  verify(isComplete) {
    const report = { verdict: null, needed: null, faulty: [] };
    const blame = (control, message) => {
      const isBlank = control.value === undefined;
      if (isBlank) report.needed ??= inWords(control.field.name).toLowerCase();
      if (isBlank && !isComplete) return;
      control.showError(message);
      report.faulty.push(control);
    };
    this.refresh();
    for (const [control, message] of this.unsettled()) blame(control, message);
    if (report.needed || report.faulty.length) return report;

    const leftOut = new Set();
    while (!report.verdict) {
      try {
        report.verdict = this.game.verify(this.input((field) => !leftOut.has(field.part)));
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
        const control = this.controls.get(error.field);
        if (control) blame(control, asSentence(error.message));
        else say(byId("form-error"), asSentence(error.message));
        const part = control?.field.part ?? "bet";
        if (leftOut.has(part) || part === "seed" || part === "round") break;
        leftOut.add(part);
      }
    }
    return report;
  }

  #fields() {
    const fields = this.game.fields(this.input());
    return this.chain ? fields : [...fields, COMMITMENT];
  }

  #of(...parts) {
    return [...this.controls.values()].filter((control) => parts.includes(control.field.part));
  }

  #unrevealedSeeds() {
    const commitment = this.controls.get("commitment")?.value?.toLowerCase();
    const isCommitment = ({ field, text }) =>
      field.name !== "client_seed" && isSeed(field) && text?.trim().toLowerCase() === commitment;
    return commitment ? this.#of("seed").filter(isCommitment) : [];
  }

  #capitalisedHashes() {
    const hash = this.chain?.linksText && this.controls.get(this.chain.source.secretField);
    return hash && /[A-F]/.test(hash.text ?? "") ? [hash] : [];
  }

  #blankSeeds() {
    const isNeeded = (field) => isSeed(field) && field.default === undefined;
    return this.#of("seed").filter((each) => isNeeded(each.field) && each.text === undefined);
  }
}
