// A spec's `seeds`: how a round's inputs become its digests, and how the house commits to them.

import { HASHES, fromHex, hmac, joinBytes, toHex, utf8 } from "./hashes.js";
import { Rejection, TEXT, counterType, hexType } from "./inputs.js";
import { Section, specNumber } from "./spec.js";

const MOST_RUNS = 10_000n;
const [REPLACEMENT_CHARACTER, BYTE_ORDER_MARK] = ["efbfbd", /^efbbbf/];
// Over bytes as hex: a whole UTF-8 sequence, or else the longest start of one, or else one byte.
const TRAIL = "(?:[89ab].)";
const LEAD_OF_3 = `(?:e0[ab].|ed[89].|e[1-9abcef]${TRAIL})`;
const LEAD_OF_4 = `(?:f0[9ab].|f48.|f[1-3]${TRAIL})`;
const UTF8_SEQUENCE = new RegExp(
  `([0-7].|(?:c[2-9a-f]|d.|${LEAD_OF_3}|${LEAD_OF_4}${TRAIL})${TRAIL})` +
    `|${LEAD_OF_3}|${LEAD_OF_4}${TRAIL}?|..`,
  "g",
);

/** The hex with U+FFFD in place of each bad UTF-8 sequence, as a decoder would leave it. */
function mendedUtf8(hex) {
  return hex.toLowerCase().replace(UTF8_SEQUENCE, (_, whole) => whole ?? REPLACEMENT_CHARACTER);
}

/** The signed terms of a name, a number, or a sum such as `cursor + 1`. */
function termsOf(sum) {
  return [...sum.replaceAll(" ", "").matchAll(/([+-]?)(\w+)/g)].map(([, sign, name]) => ({
    sign: sign === "-" ? -1n : 1n,
    name,
    number: specNumber(name)?.top,
  }));
}

function sumOfTerms(terms, values) {
  return terms.reduce(
    (sum, { sign, name, number }) => sum + sign * (number ?? values.get(name)),
    0n,
  );
}

/** Text with fields in braces, which gives bytes. */
class Template {
  constructor(text) {
    this.parts = [...text.matchAll(/\{\{|\}\}|\{([^}:]*)(?::([^}]*))?\}|[^{}]+/g)].map(
      ([all, field, format]) =>
        field
          ? { field: field.replaceAll(" ", ""), terms: termsOf(field), format: format?.trim() }
          : { text: /^[{}]/.test(all) ? all[0] : all },
    );
    this.names = this.parts.flatMap((part) => part.terms ?? []).map((term) => term.name);
  }

  /** The bytes, and how to show them: text in quotes, and anything else as hex. */
  fill(values) {
    const pieces = this.parts.map((part) => part.text ?? fieldOfTemplate(part, values));
    const isText = (piece) => typeof piece === "string";
    if (pieces.every(isText))
      return { bytes: utf8(pieces.join("")), shown: `'${pieces.join("")}'` };
    const bytes = joinBytes(pieces.map((piece) => (isText(piece) ? utf8(piece) : piece)));
    return { bytes, shown: `${toHex(bytes)} (bytes, in hex)` };
  }
}

/** Text or bytes. A seed or a digest is held as text, unless the spec decodes it everywhere. */
function fieldOfTemplate({ field, terms, format }, values) {
  const value = values.get(`${field}:${format}`) ?? values.get(field);
  if (value instanceof Uint8Array) return value;
  if (typeof value === "string") {
    if (format === "bytes") return fromHex(value);
    return format === "upper" ? value.toUpperCase() : value;
  }
  const number = sumOfTerms(terms, values);
  if (!format) return String(number);
  const bits = format.includes("64") ? 64 : 32;
  const bytes = fromHex(
    BigInt.asUintN(bits, number)
      .toString(16)
      .padStart(bits / 4, "0"),
  );
  return format.endsWith("le") ? bytes.reverse() : bytes;
}

/** Hashes and HMACs in order, of which the last gives the digest. */
class HashSteps {
  constructor(steps, usualHash) {
    this.steps = steps
      .map((map) => new Section(map))
      .map((step) => ({
        hash: step.choice("hash") ?? usualHash,
        key: step.get("key") === undefined ? null : new Template(step.get("key")),
        message: new Template(step.get("message")),
        name: step.get("name"),
        times: termsOf(step.get("times") ?? "1"),
      }));
    this.parts = this.steps.flatMap(({ key, message }) => [
      ...(key?.parts ?? []),
      ...message.parts,
    ]);
    this.names = this.steps.flatMap(({ key, message, times }) =>
      [key?.names ?? [], message.names, times.map((term) => term.name)].flat(),
    );
    this.digits = 2 * HASHES[this.steps.at(-1).hash].size;
  }

  decodes(name) {
    return this.parts.some((part) => part.field === name && part.format === "bytes");
  }

  /** The digest, as hex. */
  run(inputs, log) {
    const values = new Map(inputs);
    for (const { hash, key, message, name, times } of this.steps) {
      const runs = sumOfTerms(times, values);
      if (runs > MOST_RUNS) throw new Rejection("cursor", "a step may run at most 10,000 times");
      for (let run = 1n; run <= runs; run++) {
        const [keyed, hashed] = [key?.fill(values), message.fill(values)];
        const digest = key
          ? hmac(HASHES[hash], keyed.bytes, hashed.bytes)
          : HASHES[hash].of(hashed.bytes);
        values.set("digest", toHex(digest));
        if (run < runs) continue;
        const method = (key ? "HMAC-" : "") + hash.toUpperCase();
        const ofRuns = runs > 1n ? `, in the last of ${runs} runs` : "";
        log("message", hashed.shown + ofRuns);
        if (key) log("key", keyed.shown);
        log(method, values.get("digest"));
      }
      if (name) values.set(name, values.get("digest"));
    }
    return values.get("digest");
  }
}

function oneStep(keys) {
  return [new Map(Object.entries(keys))];
}

/** A log for answers, which show no steps. */
export function unlogged() {}

export class Source {
  constructor(seeds) {
    this.seeds = seeds;
    this.isShared = seeds.has("secret");
    this.chain = seeds.has("chain") ? seeds.section("chain") : null;
    this.secretField = seeds.section("secret").choice("field") ?? "game_hash";
    this.isSecretHex = seeds.section("secret").choice("as") === "hex";
    this.secrets = seeds.list("secrets") ?? [];
    const secret = this.isShared ? "secret" : "server_seed";
    const key = seeds.choice("key");
    const keyField = key === "salt" ? "{salt}" : `{${secret}${key === "hex" ? ":bytes" : ""}}`;
    const steps = seeds.get("steps") ?? oneStep({ key: keyField, message: seeds.get("message") });
    this.round = new HashSteps(steps, seeds.choice("hash") ?? "sha256");
    this.hasCursor = this.round.names.includes("cursor");
    this.digits = this.round.digits;

    let commitment = seeds.get("commitment");
    this.hasCommitmentSteps = Array.isArray(commitment);
    if (!this.hasCommitmentSteps) {
      const isHex = this.isSecretHex || this.round.decodes(secret);
      const reading = seeds.choice("commitment") ?? (isHex ? "hex" : "text");
      commitment = oneStep({ message: `{${secret}${reading === "hex" ? ":bytes" : ""}}` });
    }
    const hash = seeds.choice("commitment_hash") ?? "sha256";
    this.commitment = this.chain ? null : new HashSteps(commitment, hash);
  }

  /** The seeds of the round, and if asked those of the commitment, by their names in templates. */
  readRound(input, isForCommitment = false) {
    const allSteps =
      isForCommitment && this.commitment ? [this.round, this.commitment] : [this.round];
    if (!this.isShared) return this.readSeeds(input, allSteps);
    const type = this.chain ? hexType(64) : this.typeOf("secret", allSteps);
    const values = new Map([["secret", input.take(this.secretField, type)]]);
    const further = this.readSeeds(input, allSteps);
    const salt = this.round.names.includes("salt") ? this.readSalt(input) : [];
    return new Map([...values, ...further, ...salt]);
  }

  /** The seeds of `seed.commit`, which takes a shared round's secret as `server_seed`. */
  readCommitted(input) {
    if (!this.isShared) return this.readSeeds(input, [this.commitment]);
    return new Map([
      ["secret", input.take("server_seed", this.typeOf("secret", [this.commitment]))],
      ...this.readSeeds(input, [this.commitment]),
    ]);
  }

  readSeeds(input, allSteps) {
    const holds = (name) => allSteps.some((steps) => steps.names.includes(name));
    const values = new Map();
    for (const name of ["server_seed", ...this.secrets, "client_seed"].filter(holds)) {
      const readers = this.secrets.includes(name) && this.commitment ? [this.commitment] : allSteps;
      values.set(name, input.take(name, this.typeOf(name, readers)));
    }
    const firstNonce = BigInt(this.seeds.integer("first_nonce") ?? 0);
    if (holds("nonce")) values.set("nonce", input.take("nonce", counterType(firstNonce)));
    return values;
  }

  /** A seed must be hex if the round decodes it, or if these further steps do. */
  typeOf(name, furtherSteps) {
    const isDecoded = [this.round, ...furtherSteps].some((steps) => steps.decodes(name));
    return isDecoded || (name === "secret" && this.isSecretHex) ? hexType() : TEXT;
  }

  /** The salt as `{salt}` reads it, and as it was given, for `{salt:bytes}`. */
  readSalt(input) {
    const salt = this.seeds.section("salt");
    const reading = salt.choice("as") ?? "text";
    const type = reading === "text" ? this.typeOf("salt", []) : hexType();
    const name = salt.choice("field") ?? "salt";
    const given = input.take(name, type, { default: salt.get("default") });
    let hex = reading === "hex-then-utf8" ? mendedUtf8(given) : given;
    if (salt.choice("byte_order_mark") === "dropped") hex = hex.replace(BYTE_ORDER_MARK, "");
    return Object.entries({ salt: reading === "text" ? given : fromHex(hex), "salt:bytes": given });
  }

  /** The seeds as steps read them. */
  decoded(seeds) {
    const values = new Map(seeds);
    if (this.isSecretHex) values.set("secret", fromHex(values.get("secret")));
    return values;
  }

  /** A function from a cursor to its digest, which gives null where the round has none. */
  digests(seeds, log = unlogged) {
    const values = this.decoded(seeds);
    const known = new Map();
    return (cursor) => {
      if (cursor > 0 && !this.hasCursor) return null;
      values.set("cursor", BigInt(cursor));
      if (!known.has(cursor)) known.set(cursor, this.round.run(values, log));
      return known.get(cursor);
    };
  }

  /** The digests of a round's input. */
  digestsOf(input) {
    return this.digests(this.readRound(input));
  }

  /** The digests of an input that gives the round's only one. */
  givenDigest(input) {
    const digest = input.take("digest", hexType(this.digits)).toLowerCase();
    return (cursor) => (cursor === 0 ? digest : null);
  }

  commit(seeds) {
    return this.commitment.run(this.hasCommitmentSteps ? this.decoded(seeds) : seeds, unlogged);
  }

  /** The hash of the game that is so many links earlier on the chain. */
  previous(hash, links) {
    const linked = this.chain.choice("link") === "hex" ? fromHex : utf8;
    for (let link = 0; link < links; link++) hash = toHex(HASHES.sha256.of(linked(hash)));
    return hash;
  }

  /** What a round on a chain takes for granted, as its place there is not known. */
  notes() {
    if (!this.chain) return [];
    const stretches = (this.chain.list("uncovered") ?? []).map((map) => {
      const stretch = new Section(map);
      const from = stretch.has("from") ? ` from ${stretch.number("from")}` : "";
      const to = stretch.has("to") ? ` up to ${stretch.number("to")}` : "";
      return `These rules do not cover the games${from}${to}: ${stretch.get("reason")}.`;
    });
    return ["The hash was not checked against the house's chain.", ...stretches];
  }
}
