// Cutting digests into words, and reading the words in the order that a spec's `draw` gives.

import { Formula, formulaAt, withVariables } from "./formulas.js";
import { Rejection } from "./inputs.js";
import { Ratio, rounded } from "./numbers.js";
import { specInteger, specNumber } from "./spec.js";

/** The big-endian number in so many hex digits. A negative start counts back from the end. */
function digitsOfDigest(digest, start, count) {
  return BigInt(`0x${digest.slice(start).slice(0, count)}`);
}

/** Where a digest's words lie, which of them are accepted, and what `w` and `u` they give. */
export class WordRules {
  constructor(draw) {
    const digits = draw.integer("digits");
    this.bits = draw.integer("bits") ?? (digits ? 4 * digits : 32);
    this.bitsRead = digits ? 4 * digits : this.bits;
    this.W = 1n << BigInt(this.bits);
    this.isLittleEndian = draw.choice("byte_order") === "little-endian";
    this.stride = draw.integer("stride");
    const at = draw.get("at") ?? "0";
    if (Array.isArray(at)) this.listed = at.map(specInteger);
    else this.place = new Formula(at);
    this.isWindow = !this.listed && !specNumber(at);
    this.lastWord = draw.has("last_word") ? draw.section("last_word") : null;
    this.acceptBelow = formulaAt(draw, "accept_below", false, "W");
    this.limits = new Map();
    /** How many values `w` can take. */
    this.span = draw.number("modulo")?.top ?? this.W;
    this.rounding = draw.rounding("round");
  }

  /** The bit at which each word starts. */
  starts(digest) {
    const bitOf = (digit) => 4 * (digit < 0 ? digest.length + digit : digit);
    if (this.listed) return this.listed.map(bitOf);
    const digits = (start, count) =>
      new Ratio(digitsOfDigest(digest, Number(start.top), Number(count.top)));
    const first = bitOf(Number(this.place.at(new Map([["digits", digits]])).floor()));
    if (this.isWindow && !this.stride) return [first];
    const starts = [];
    const gap = this.stride ? 4 * this.stride : this.bitsRead;
    for (let bit = first; bit + this.bitsRead <= 4 * digest.length; bit += gap) starts.push(bit);
    return starts;
  }

  cut(digest) {
    const whole = BigInt(`0x${digest}`);
    return this.starts(digest).map((start) => {
      const bitsAfter = BigInt(4 * digest.length - start - this.bitsRead);
      let word = BigInt.asUintN(this.bitsRead, whole >> bitsAfter);
      if (this.isLittleEndian) {
        const bytes = word
          .toString(16)
          .padStart(this.bitsRead / 4, "0")
          .match(/../g);
        word = BigInt(`0x${bytes.reverse().join("")}`);
      }
      return word >> BigInt(this.bitsRead - this.bits);
    });
  }

  /** The least word that is skipped, at a step among n candidates. */
  limit(n) {
    if (!this.limits.has(n)) {
      this.limits.set(n, this.acceptBelow.at(withVariables([], { n, W: this.W })).ceiling());
    }
    return this.limits.get(n);
  }

  /** The variables `w`, `u`, `n` and `W` of an accepted word. */
  variables(word, n) {
    const w = word % this.span;
    const u = rounded(new Ratio(w, this.span), this.rounding);
    return withVariables([], { w, u, n, W: this.W });
  }
}

/** A place in one round's words, which moves on as they are read. */
export class WordReader {
  constructor(rules, digests, log) {
    Object.assign(this, { rules, digests, log, cursor: -1, unread: [], mayGoOn: true });
  }

  /** Goes to the first word of this cursor's digest. */
  open(cursor) {
    this.cursor = cursor;
    this.digest = this.digests(cursor);
    if (this.digest === null) throw this.usedUp();
    this.unread = this.rules.cut(this.digest);
  }

  usedUp() {
    return new Rejection(null, "the round has used up its words, so the rules give it no outcome");
  }

  /** The variables of the next word that is accepted, at a step among n candidates. */
  next(n) {
    const { rules } = this;
    const limit = rules.limit(n);
    for (;;) {
      if (this.unread.length === 0) {
        if (!this.mayGoOn) throw this.usedUp();
        this.open(this.cursor + 1);
      }
      const word = this.unread.shift();
      if (word < limit) return rules.variables(word, n);
      this.log("skipped", `the word ${word} is not below ${limit}`);
      if (this.unread.length === 0 && rules.lastWord) {
        const [at, digits] = [rules.lastWord.integer("at"), rules.lastWord.integer("digits")];
        return rules.variables(digitsOfDigest(this.digest, at, digits), n);
      }
    }
  }
}
