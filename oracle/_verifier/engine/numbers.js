// Exact fractions: their arithmetic, their roundings, their text, and their nearest doubles.

const SIGNIFICANT_DIGITS = 30;

/** Division by zero, or a result that is too large for a double. */
export class NoValue extends Error {}

/** A fraction of BigInts in its lowest terms, whose denominator is positive. */
export class Ratio {
  constructor(numerator, denominator = 1n) {
    this.top = BigInt(numerator);
    this.bottom = BigInt(denominator);
    if (this.bottom === 1n) return;
    if (this.bottom === 0n) throw new NoValue("divides by zero");
    const divisor = greatestCommonDivisor(magnitude(this.top), magnitude(this.bottom));
    this.top /= this.bottom < 0n ? -divisor : divisor;
    this.bottom = magnitude(this.bottom) / divisor;
  }

  plus(other) {
    const top = this.top * other.bottom + other.top * this.bottom;
    return new Ratio(top, this.bottom * other.bottom);
  }

  minus(other) {
    return this.plus(other.negated());
  }

  negated() {
    return new Ratio(-this.top, this.bottom);
  }

  times(other) {
    return new Ratio(this.top * other.top, this.bottom * other.bottom);
  }

  over(other) {
    return new Ratio(this.top * other.bottom, this.bottom * other.top);
  }

  power(exponent) {
    const [top, bottom] = [this.top ** magnitude(exponent), this.bottom ** magnitude(exponent)];
    return exponent < 0n ? new Ratio(bottom, top) : new Ratio(top, bottom);
  }

  isBelow(other) {
    return this.top * other.bottom < other.top * this.bottom;
  }

  isZero() {
    return this.top === 0n;
  }

  isWhole() {
    return this.bottom === 1n;
  }

  floor() {
    const truncated = this.top / this.bottom;
    return this.top % this.bottom < 0n ? truncated - 1n : truncated;
  }

  ceiling() {
    return this.isWhole() ? this.top : this.floor() + 1n;
  }

  /** The exact decimal if there is one, and otherwise 30 significant digits. */
  toString() {
    if (this.isWhole()) return String(this.top);
    const enough = this.bottom.toString(2).length;
    return 10n ** BigInt(enough) % this.bottom === 0n ? this.toPlaces(enough) : this.toDigits();
  }

  toDigits() {
    return this.toPlaces(Math.max(0, SIGNIFICANT_DIGITS - digitsBeforePoint(this)));
  }

  /** A decimal of at most so many places. */
  toPlaces(places) {
    const text = fixedPoint(nearestWhole(this.times(tenTo(places)), "half-even"), places);
    return places ? text.replace(/\.?0*$/, "") : text;
  }
}

export const ZERO = new Ratio(0);
export const ONE = new Ratio(1);

export function magnitude(whole) {
  return whole < 0n ? -whole : whole;
}

function greatestCommonDivisor(a, b) {
  while (b) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

export function tenTo(exponent) {
  return new Ratio(10).power(BigInt(exponent));
}

/** The text of so many units of the last decimal place: 150n and 2 give "1.50". */
export function fixedPoint(units, places) {
  const digits = String(magnitude(units)).padStart(places + 1, "0");
  const text = places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
  return units < 0n ? `-${text}` : text;
}

/** The number that is written as 1.5, 15e-1, 150% or 3/2, or null if the text is none. */
export function parseNumber(text) {
  const parts = text.trim().replace(/\s*%$/, "").split("/").map(parseDecimal);
  if (parts.length > 2 || parts.includes(null) || parts[1]?.isZero()) return null;
  const value = parts[0].over(parts[1] ?? ONE);
  return text.trim().endsWith("%") ? value.over(new Ratio(100)) : value;
}

function parseDecimal(text) {
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text.trim());
  if (!match) return null;
  const [, sign, whole, fraction = "", exponent = "0"] = match;
  if (Math.abs(Number(exponent)) > 400) return null;
  return new Ratio(sign + whole + fraction).times(tenTo(Number(exponent) - fraction.length));
}

/** 1 for 1 up to 10, 2 for 10 up to 100, 0 for 0.1 up to 1, and so on. */
function digitsBeforePoint(value) {
  const size = new Ratio(magnitude(value.top), value.bottom);
  const guess = String(size.top).length - String(size.bottom).length;
  return size.isBelow(tenTo(guess)) ? guess : guess + 1;
}

export function nearestWhole(value, mode) {
  const below = value.floor();
  if (mode === "floor") return below;
  if (mode === "ceiling") return value.ceiling();
  const twiceTheRest = 2n * (value.top - below * value.bottom);
  if (twiceTheRest !== value.bottom) return twiceTheRest < value.bottom ? below : below + 1n;
  const goesUp = { "half-up": true, "half-down": false, "half-even": below % 2n !== 0n }[mode];
  return goesUp ? below + 1n : below;
}

/** The decimal places that a rounding keeps of this value: the coarser of places and digits. */
export function placesKept(value, { places, digits }) {
  const significant = digits === undefined ? Infinity : digits - digitsBeforePoint(value);
  return Math.min(places ?? Infinity, significant);
}

/** The value under a spec's `{mode, places, digits}`, or as it is without one. */
export function rounded(value, rounding) {
  if (!rounding) return value;
  const scale = tenTo(placesKept(value, rounding));
  return new Ratio(nearestWhole(value.times(scale), rounding.mode)).over(scale);
}

/** The nearest double, with ties to even. */
export function toDouble(value) {
  const size = new Ratio(magnitude(value.top), value.bottom);
  const two = new Ratio(2);
  let exponent = size.top.toString(2).length - size.bottom.toString(2).length;
  if (size.isBelow(two.power(BigInt(exponent)))) exponent -= 1;
  const lastBit = Math.max(exponent - 52, -1074);
  let double = Number(nearestWhole(value.over(two.power(BigInt(lastBit))), "half-even"));
  // JavaScript does not promise that `2 ** lastBit` is exact, but each of these steps is.
  for (let bit = Math.abs(lastBit); bit > 0; bit--) double *= lastBit < 0 ? 0.5 : 2;
  return double;
}

/** A double's true value. */
export function fromDouble(double) {
  if (!Number.isFinite(double)) throw new NoValue("is too large for a double");
  let doublings = 0n;
  for (; !Number.isInteger(double); doublings++) double *= 2;
  return new Ratio(double, 1n << doublings);
}

/** n × (n − 1) × ..., with so many factors: the ways to draw that many of n in order. */
export function fallingPower(n, factors) {
  let ways = 1n;
  for (let taken = 0; taken < factors; taken++) ways *= BigInt(n) - BigInt(taken);
  return ways;
}

export function binomial(n, k) {
  return fallingPower(n, k) / fallingPower(k, k);
}
