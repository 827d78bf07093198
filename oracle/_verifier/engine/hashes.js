// MD5 (RFC 1321), SHA-1 and SHA-2 (FIPS 180-4), SHA-3 (FIPS 202) and HMAC (RFC 2104), on bytes.

import { countUp } from "./lists.js";

const HEX_OF_BYTE = countUp(256).map((byte) => byte.toString(16).padStart(2, "0"));
const UTF8_ENCODER = new TextEncoder();

export function toHex(bytes) {
  let hex = "";
  for (const byte of bytes) hex += HEX_OF_BYTE[byte];
  return hex;
}

export function fromHex(hex) {
  return new Uint8Array(hex.length / 2).map((_, at) => parseInt(hex.slice(2 * at, 2 * at + 2), 16));
}

export function utf8(text) {
  return UTF8_ENCODER.encode(text);
}

export function joinBytes(parts) {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Calls `compress` with each block of the padded message, as a list of 32-bit words. */
function eachBlock(bytes, blockSize, isLittleEndian, compress) {
  const words = new Array(
    (Math.ceil((bytes.length + 1 + blockSize / 8) / blockSize) * blockSize) / 4,
  );
  words.fill(0);
  for (let at = 0; at <= bytes.length; at++) {
    const byte = at < bytes.length ? bytes[at] : 0x80;
    words[at >> 2] |= byte << (8 * (isLittleEndian ? at & 3 : 3 - (at & 3)));
  }
  words[words.length - (isLittleEndian ? 2 : 1)] = 8 * bytes.length;
  for (let at = 0; at < words.length; at += blockSize / 4) {
    compress(words.slice(at, at + blockSize / 4));
  }
}

function bytesOfWords(words, isLittleEndian) {
  const bytes = new Uint8Array(4 * words.length);
  for (let at = 0; at < bytes.length; at++) {
    bytes[at] = words[at >> 2] >> (8 * (isLittleEndian ? at & 3 : 3 - (at & 3)));
  }
  return bytes;
}

function addTo(state, words) {
  words.forEach((word, at) => (state[at] += word));
}

const rotateLeft = (word, by) => (word << by) | (word >>> (32 - by));
const rotateRight = (word, by) => (word >>> by) | (word << (32 - by));
// The bits above the low 64 are left for the caller to drop.
const rotateLong = (word, rightBy) => (word >> rightBy) | (word << (64n - rightBy));
const low64 = (word) => BigInt.asUintN(64, word);

const MD5_START = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];
const MD5_SHIFTS = [
  [7, 12, 17, 22],
  [5, 9, 14, 20],
  [4, 11, 16, 23],
  [6, 10, 15, 21],
];
const MD5_SINES = countUp(64, 1).map((turn) => Math.floor(Math.abs(Math.sin(turn)) * 0x100000000));

function md5(bytes) {
  const state = Int32Array.from(MD5_START);
  eachBlock(bytes, 64, true, (w) => {
    let [a, b, c, d] = state;
    for (let t = 0; t < 64; t++) {
      const mixed = [(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)][t >> 4];
      const sum = a + mixed + MD5_SINES[t] + w[[t, 5 * t + 1, 3 * t + 5, 7 * t][t >> 4] % 16];
      [a, b, c, d] = [d, (b + rotateLeft(sum, MD5_SHIFTS[t >> 4][t % 4])) | 0, b, c];
    }
    addTo(state, [a, b, c, d]);
  });
  return bytesOfWords(state, true);
}

const SHA1_CONSTANTS = [0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6];

function sha1(bytes) {
  const state = Int32Array.from([...MD5_START, 0xc3d2e1f0]);
  eachBlock(bytes, 64, false, (w) => {
    let [a, b, c, d, e] = state;
    for (let t = 0; t < 80; t++) {
      if (t >= 16) w[t] = rotateLeft(w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16], 1);
      const stage = Math.floor(t / 20);
      const mixed = [(b & c) | (~b & d), b ^ c ^ d, (b & c) | (b & d) | (c & d), b ^ c ^ d][stage];
      const sum = (rotateLeft(a, 5) + mixed + e + SHA1_CONSTANTS[stage] + w[t]) | 0;
      [a, b, c, d, e] = [sum, a, rotateLeft(b, 30), c, d];
    }
    addTo(state, [a, b, c, d, e]);
  });
  return bytesOfWords(state, false);
}

/** The first 64 bits after the point of a square or cube root. SHA-2's constants are these. */
function rootBits(prime, degree) {
  let root = 0n;
  for (let bit = 1n << 68n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= BigInt(prime) << (64n * degree)) root |= bit;
  }
  return low64(root);
}

const FIRST_PRIMES = countUp(408, 2).filter((n) => countUp(n - 2, 2).every((by) => n % by));
const SQUARE_ROOTS = FIRST_PRIMES.slice(0, 16).map((prime) => rootBits(prime, 2n));
const CUBE_ROOTS = FIRST_PRIMES.map((prime) => rootBits(prime, 3n));
const highHalf = (word) => Number(BigInt.asIntN(32, word >> 32n));
const lowHalf = (word) => Number(BigInt.asIntN(32, word));
const SHA256_CONSTANTS = CUBE_ROOTS.map(highHalf);
const SHA256_START = SQUARE_ROOTS.slice(0, 8).map(highHalf);
const SHA224_START = SQUARE_ROOTS.slice(8).map(lowHalf);

function sha256(bytes, start = SHA256_START) {
  const state = new Int32Array(start);
  eachBlock(bytes, 64, false, (w) => {
    for (let t = 16; t < 64; t++) {
      const s0 = rotateRight(w[t - 15], 7) ^ rotateRight(w[t - 15], 18) ^ (w[t - 15] >>> 3);
      const s1 = rotateRight(w[t - 2], 17) ^ rotateRight(w[t - 2], 19) ^ (w[t - 2] >>> 10);
      w[t] = (w[t - 16] + s0 + w[t - 7] + s1) | 0;
    }
    let [a, b, c, d, e, f, g, h] = state;
    for (let t = 0; t < 64; t++) {
      const s0 = rotateRight(a, 2) ^ rotateRight(a, 13) ^ rotateRight(a, 22);
      const s1 = rotateRight(e, 6) ^ rotateRight(e, 11) ^ rotateRight(e, 25);
      const t1 = (h + s1 + ((e & f) ^ (~e & g)) + SHA256_CONSTANTS[t] + w[t]) | 0;
      const t2 = (s0 + ((a & b) ^ (a & c) ^ (b & c))) | 0;
      // One by one, as most of a round's time is spent here.
      h = g;
      g = f;
      f = e;
      e = (d + t1) | 0;
      d = c;
      c = b;
      b = a;
      a = (t1 + t2) | 0;
    }
    addTo(state, [a, b, c, d, e, f, g, h]);
  });
  return bytesOfWords(state, false);
}

function sha512(bytes, start = SQUARE_ROOTS.slice(0, 8)) {
  const state = BigUint64Array.from(start);
  eachBlock(bytes, 128, false, (halves) => {
    const w = new BigUint64Array(80);
    for (let t = 0; t < 16; t++) {
      w[t] = (BigInt(halves[2 * t]) << 32n) | BigInt(halves[2 * t + 1] >>> 0);
    }
    for (let t = 16; t < 80; t++) {
      const s0 = rotateLong(w[t - 15], 1n) ^ rotateLong(w[t - 15], 8n) ^ (w[t - 15] >> 7n);
      const s1 = rotateLong(w[t - 2], 19n) ^ rotateLong(w[t - 2], 61n) ^ (w[t - 2] >> 6n);
      w[t] = w[t - 16] + s0 + w[t - 7] + s1;
    }
    let [a, b, c, d, e, f, g, h] = state;
    for (let t = 0; t < 80; t++) {
      const s0 = rotateLong(a, 28n) ^ rotateLong(a, 34n) ^ rotateLong(a, 39n);
      const s1 = rotateLong(e, 14n) ^ rotateLong(e, 18n) ^ rotateLong(e, 41n);
      const t1 = h + s1 + ((e & f) ^ (~e & g)) + CUBE_ROOTS[t] + w[t];
      const t2 = s0 + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [low64(t1 + t2), a, b, c, low64(d + t1), e, f, g];
    }
    addTo(state, [a, b, c, d, e, f, g, h]);
  });
  return bytesOfWords(
    [...state].flatMap((word) => [highHalf(word), lowHalf(word)]),
    false,
  );
}

/** Keccak's permutation of 25 lanes, of which lane (x, y) is at x + 5y. */
function permuteLanes(lanes) {
  let register = 1;
  for (let round = 0; round < 24; round++) {
    const parity = countUp(5).map(
      (x) => lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20],
    );
    for (let at = 0; at < 25; at++) {
      lanes[at] ^= parity[(at + 4) % 5] ^ rotateLong(parity[(at + 1) % 5], 63n); // θ
    }
    const moved = lanes.slice();
    for (let t = 0, x = 1, y = 0; t < 24; t++) {
      const lane = rotateLong(lanes[x + 5 * y], BigInt(64 - ((((t + 1) * (t + 2)) / 2) % 64))); // ρ
      [x, y] = [y, (2 * x + 3 * y) % 5]; // π
      moved[x + 5 * y] = lane;
    }
    for (let at = 0; at < 25; at++) {
      const row = at - (at % 5);
      lanes[at] = moved[at] ^ (~moved[row + ((at + 1) % 5)] & moved[row + ((at + 2) % 5)]); // χ
    }
    for (let bit = 0n; bit < 7n; bit++) {
      if (register & 1) lanes[0] ^= 1n << ((1n << bit) - 1n); // ι
      register = (register << 1) ^ (register & 0x80 ? 0x171 : 0);
    }
  }
}

function sha3(bytes, size) {
  const rate = 200 - 2 * size;
  const padded = joinBytes([bytes, new Uint8Array(rate - (bytes.length % rate))]);
  padded[bytes.length] = 0x06;
  padded[padded.length - 1] |= 0x80;
  const lanes = new BigUint64Array(25);
  padded.forEach((byte, at) => {
    lanes[(at % rate) >> 3] ^= BigInt(byte) << BigInt(8 * (at % 8));
    if ((at + 1) % rate === 0) permuteLanes(lanes);
  });
  const words = [...lanes].flatMap((lane) => [lowHalf(lane), highHalf(lane)]);
  return bytesOfWords(words, true).slice(0, size);
}

/** By name, each hash's sizes in bytes and its function. */
export const HASHES = {
  md5: { size: 16, block: 64, of: md5 },
  sha1: { size: 20, block: 64, of: sha1 },
  sha224: { size: 28, block: 64, of: (bytes) => sha256(bytes, SHA224_START).slice(0, 28) },
  sha256: { size: 32, block: 64, of: sha256 },
  sha384: {
    size: 48,
    block: 128,
    of: (bytes) => sha512(bytes, SQUARE_ROOTS.slice(8)).slice(0, 48),
  },
  sha512: { size: 64, block: 128, of: sha512 },
  "sha3-256": { size: 32, block: 136, of: (bytes) => sha3(bytes, 32) },
  "sha3-512": { size: 64, block: 72, of: (bytes) => sha3(bytes, 64) },
};

export function hmac(hash, key, message) {
  const block = new Uint8Array(hash.block);
  block.set(key.length > hash.block ? hash.of(key) : key);
  const inner = hash.of(joinBytes([block.map((byte) => byte ^ 0x36), message]));
  return hash.of(joinBytes([block.map((byte) => byte ^ 0x5c), inner]));
}
