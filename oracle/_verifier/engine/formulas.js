// A spec's formulas, evaluated in the written order, either exactly or in doubles.

import { NoValue, Ratio, fromDouble, toDouble } from "./numbers.js";
import { specNumber } from "./spec.js";

const FORMULA_TOKEN = /0[xbo]\w+|[\d.][\d_.]*(?:e[+-]?[\d_]+)?|\w+|\*\*|\/\/|\S/gi;

const EXACT_ARITHMETIC = {
  fromRatio: (value) => value,
  toRatio: (value) => value,
  "+": (a, b) => a.plus(b),
  "-": (a, b) => a.minus(b),
  "*": (a, b) => a.times(b),
  "/": (a, b) => a.over(b),
  "//": (a, b) => new Ratio(a.over(b).floor()),
  "%": (a, b) => a.minus(b.times(new Ratio(a.over(b).floor()))),
  negate: (a) => a.negated(),
  floor: (a) => new Ratio(a.floor()),
  ceil: (a) => new Ratio(a.ceiling()),
  min: (...values) => values.reduce((a, b) => (b.isBelow(a) ? b : a)),
  max: (...values) => values.reduce((a, b) => (a.isBelow(b) ? b : a)),
};

const DOUBLE_ARITHMETIC = {
  fromRatio: toDouble,
  toRatio: fromDouble,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": divideDoubles,
  "//": (a, b) => Math.floor(divideDoubles(a, b)),
  // JavaScript's own % takes the sign of the dividend.
  "%": (a, b) => toDouble(EXACT_ARITHMETIC["%"](fromDouble(a), fromDouble(b))),
  negate: (a) => -a,
  floor: Math.floor,
  ceil: Math.ceil,
  min: Math.min,
  max: Math.max,
};

function divideDoubles(a, b) {
  if (b === 0) throw new NoValue("divides by zero");
  return a / b;
}

export class Formula {
  constructor(text, inDoubles = false) {
    this.text = text;
    this.arithmetic = inDoubles ? DOUBLE_ARITHMETIC : EXACT_ARITHMETIC;
    /** The variables that it uses. */
    this.names = new Set();
    // A name may be typed in full-width or other such letters.
    this.tokens = text.normalize("NFKC").match(FORMULA_TOKEN);
    this.compute = text.trim().endsWith("%") ? this.constant(specNumber(text)) : this.parseSum();
  }

  /** Its value as a Ratio. `variables` is a Map from names to Ratios, or to functions of them. */
  at(variables) {
    return this.arithmetic.toRatio(this.compute(variables));
  }

  // Each of the following gives a function from the variables to the value of what it has read.

  parseSum() {
    return this.parseChain(["+", "-"], () => this.parseProduct());
  }

  parseProduct() {
    return this.parseChain(["*", "/", "//", "%"], () => this.parseSigned());
  }

  parseChain(operators, parseOperand) {
    let left = parseOperand();
    while (operators.includes(this.tokens[0])) {
      left = this.applied(this.tokens.shift(), [left, parseOperand()]);
    }
    return left;
  }

  parseSigned() {
    if (this.skip("-")) {
      const operand = this.parseSigned();
      if (operand.exact) return this.constant(operand.exact.negated());
      return this.applied("negate", [operand]);
    }
    if (this.skip("+")) return this.parseSigned();
    const base = this.parseAtom();
    return this.skip("**") ? this.constant(base.exact.power(this.parseSigned().exact.top)) : base;
  }

  parseAtom() {
    if (this.skip("(")) return this.parseArguments()[0];
    const token = this.tokens.shift();
    if (/^[\d.]/.test(token)) return this.constant(specNumber(token));
    if (this.skip("(")) return this.applied(token, this.parseArguments());
    this.names.add(token);
    return (variables) => this.arithmetic.fromRatio(variables.get(token));
  }

  parseArguments() {
    const operands = [];
    while (!this.skip(")")) {
      operands.push(this.parseSum());
      this.skip(",");
    }
    return operands;
  }

  /** A power is one constant, even in doubles, so each constant keeps its `exact` value. */
  constant(number) {
    const value = this.arithmetic.fromRatio(number);
    return Object.assign(() => value, { exact: number });
  }

  applied(name, operands) {
    return (variables) => {
      const operation = this.arithmetic[name] ?? variables.get(name);
      return operation(...operands.map((operand) => operand(variables)));
    };
  }

  skip(token) {
    return this.tokens[0] === token && Boolean(this.tokens.shift());
  }
}

/** The formula under a section's key, or else the usual one; undefined if there is neither. */
export function formulaAt(section, key, inDoubles = false, usual = undefined) {
  const text = section.has(key) ? section.get(key) : usual;
  return text === undefined ? undefined : new Formula(text, inDoubles);
}

/** The variables, and some more. These may be Ratios or whole numbers, or undefined for none. */
export function withVariables(variables, more) {
  const all = new Map(variables);
  for (const [name, value] of Object.entries(more)) {
    if (value !== undefined) all.set(name, value instanceof Ratio ? value : new Ratio(value));
  }
  return all;
}
