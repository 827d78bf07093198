import { createHash, createHmac } from "node:crypto";

export class Invalid extends Error {}

export function demand(holds, message) {
  if (!holds) throw new Invalid(message);
}

export function whole(value, name, least, most = Infinity) {
  demand(Number.isInteger(value) && least <= value && value <= most, `${name} is out of range`);
  return value;
}

export function share(text, name) {
  demand(Number(text) > 0 && Number(text) <= 1, `${name} must be above 0 and at most 1`);
  return Number(text);
}

/** Decimal text as an exact [numerator, denominator]. */
export function ratio(text) {
  const [units, places = ""] = text.split(".");
  return [BigInt(units + places), 10n ** BigInt(places.length)];
}

/** A nonce stays text: a double cannot hold every one. */
export function nonceText(nonce) {
  const digits = nonce.replace(/^0+(?=.)/, "");
  const fits = digits.length < 20 || (digits.length === 20 && digits < "18446744073709551616");
  demand(/^[0-9]+$/.test(digits) && fits, "the nonce must be a whole number below 2^64");
  return digits;
}

/** The first 8 bytes ÷ 2^64, rounded once: the one addition is the only inexact step. */
export const uniform = (digest) => digest.readUInt32BE(0) / 2 ** 32 + digest.readUInt32BE(4) / 2 ** 64;

/** The digest function and seed operations of a scheme. */
export function scheme(keyOf, separator) {
  function digest({ server_seed, client_seed, nonce }, cursor = 0) {
    const message = [client_seed, nonceText(nonce), whole(cursor, "cursor", 0)].join(separator);
    return createHmac("sha256", keyOf(server_seed)).update(message).digest();
  }
  const operations = {
    "seed.commit": ({ server_seed }) => createHash("sha256").update(keyOf(server_seed)).digest("hex"),
    "seed.digest": (input) => digest(input, input.cursor).toString("hex"),
  };
  return { digest, operations };
}
