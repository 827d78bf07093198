// Runs an adapter against a folder of odds-oracle vectors, with nothing but Node:
//   node --test vectors.test.mjs
// There is one test for each vector file. Each case gets the verdict of `odds-oracle check`.
import assert from "node:assert";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

// Paths start from this file's folder. Every spec in the vector folder is run.
// <settings>
const ADAPTER = ["node", "adapter.mjs"];
// </settings>
const VECTORS = process.env.ODDS_ORACLE_VECTORS ?? "vectors";
const KNOWN_FAILURES = "known-failures.txt"; // read if it exists
const MOST_SECONDS = 600; // for all of one spec's replies

const here = (...names) => resolve(dirname(fileURLToPath(import.meta.url)), ...names);

/** JSON in ASCII, as `check` sends it. From Node 24, readline also ends a line at U+2028. */
const inAscii = (value) => JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt().toString(16).padStart(4, "0")}`);

/** The reply to each request. Numbers become text, as a double cannot hold every one. */
function ask(requests) {
  const lines = [{ op: "hello", input: { protocol: 1 } }, ...requests].map((each, seq) => inAscii({ seq, ...each }) + "\n");
  const options = { cwd: here(), input: lines.join(""), encoding: "utf8", maxBuffer: 2 ** 30, timeout: 1000 * MOST_SECONDS };
  const { stdout, stderr, error } = spawnSync(ADAPTER[0], ADAPTER.slice(1), options);
  const replies = [];
  for (const line of (stdout ?? "").split("\n").filter((each) => /^\s*\{.*"seq"/s.test(each))) {
    const reply = JSON.parse(line.replace(/"(?:[^"\\]|\\.)*"|NaN|-?Infinity|-?\d[\d.eE+-]*/g, (word) => (word[0] === '"' ? word : `"${word}"`)));
    replies[reply.seq] = reply.seq in replies ? { twice: "a second reply" } : reply;
  }
  assert(replies[0]?.output?.ops, `the adapter did not answer hello: ${error ?? stderr}`);
  return { hello: replies[0].output, replies: replies.slice(1) };
}

/** A decimal as an exact [numerator, denominator], or null. */
function exact(value) {
  const found = typeof value !== "object" && /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i.exec(value);
  const power = found && Number(found[4] ?? 0) - found[3].length;
  if (!found || Math.abs(power) > 10_000) return null;
  return [BigInt(found[1] + found[2] + found[3]) * 10n ** BigInt(Math.max(power, 0)), 10n ** BigInt(Math.max(-power, 0))];
}
const size = (n) => (n < 0n ? -n : n);
const minus = ([a, b], [c, d]) => [a * d - c * b, b * d];
const atMost = ([a, b], [c, d]) => size(a) * d <= size(c) * b;

const folded = (label) => String(label).toUpperCase().toLowerCase();

/** The answer with the spec's own label for each other spelling of one. */
const respelt = (given, labels) => (Array.isArray(given) ? given.map((each) => respelt(each, labels)) : (typeof given === "string" && Object.entries(labels).find(([other]) => folded(other) === folded(given))?.[1]) || given);

function matches(wanted, given, { values, depth, any_order }, tolerance) {
  if (depth) {
    if (!Array.isArray(given) || given.length !== wanted.length) return false;
    const same = (a, b) => matches(a, b, { values, depth: depth - 1, any_order }, null);
    if (!any_order || depth > 1) return wanted.every((each, at) => same(each, given[at]));
    return wanted.every((a) => wanted.filter((b) => same(a, b)).length === given.filter((b) => same(a, b)).length);
  }
  if (values === "text") return typeof given === "string" && folded(wanted) === folded(given);
  if (wanted === given || (values !== "number" && values !== "count")) return wanted === given;
  const [a, b, relative, absolute] = [wanted, given, tolerance?.relative ?? 0, tolerance?.absolute ?? 0].map(exact);
  return !!a && !!b && (atMost(minus(a, b), [a[0] * relative[0], a[1] * relative[1]]) || atMost(minus(a, b), absolute));
}

/** A simulator's success rate or sample. An honest one fails some case of the run once in a million runs. */
function isLikely({ input, output, possible }, given, samples) {
  const allowed = Math.sqrt(Math.log((2 * samples) / 1e-6) / (2 * input.trials));
  if (!Array.isArray(output)) return !!exact(given) && given >= 0 && given <= 1 && Math.abs(given - output) <= (/^[01]$/.test(output) ? 0 : allowed);
  if (!Array.isArray(given) || given.length !== input.trials || !given.every(exact)) return false;
  const counts = new Map();
  for (const pulls of given.map(Number)) counts.set(pulls, (counts.get(pulls) ?? 0) + 1);
  const canOccur = (pulls) => Number.isInteger(pulls) && possible.some(([least, most]) => least <= pulls && pulls <= (most ?? Infinity));
  let seen = 0;
  return [...counts.keys()].every(canOccur) && output.every((chance, pulls) => Math.abs((seen += counts.get(pulls) ?? 0) / input.trials - chance) <= allowed);
}

/** The limits of one kind in the hello reply that are about this file, each as [text, scope]. */
function declared(texts, { spec, op }) {
  const scoped = [texts ?? []].flat().map((text) => /^\s*(?:([^\s:=<>~!]+)\s*:)?\s*(.*?)\s*$/s.exec(text));
  const like = (scope) => new RegExp(`^${scope.replace(/[.+^$(){}|\\]/g, "\\$&").replaceAll("*", ".*").replaceAll("?", ".")}$`, "i");
  return scoped.filter(([, scope = "*"]) => like(scope).test(op) || like(scope).test(spec)).map(([, scope, text]) => [text, scope]);
}

function bound(text) {
  const power = /^(\d+)\s*(?:\^|\*\*)\s*(\d+)\s*([+-]\s*\d+)?$/.exec(text);
  if (power) return [BigInt(power[1]) ** BigInt(power[2]) + BigInt(power[3]?.replace(/\s/g, "") ?? 0), 1n];
  const [top, bottom = [1n]] = String(text).replace("%", "/100").split("/").map((part) => exact(part.trim()));
  return top && bottom && [top[0], top[1] * bottom[0]];
}

function holds(condition, input) {
  const [, name = "", length, sign, wanted] = /^([\w.-]+?)(\.length)?\s*(<=|>=|!=|==|[=<>~])\s*(.+)$/s.exec(condition) ?? [];
  const inside = (outer, key) => (Array.isArray(outer) ? outer.map((each) => each[key]).filter((each) => each != null) : outer?.[key]);
  const value = name.toLowerCase().split(".").reduce(inside, input);
  if (value == null) return true;
  const gap = (a, b) => (bound(a) && bound(b) ? minus(bound(a), bound(b))[0] : NaN);
  const isListed = (a) => wanted.split(",").some((b) => gap(a, b.trim()) === 0n || String(a).toLowerCase() === b.trim().toLowerCase());
  const tests = {
    "<": (a) => gap(a, wanted) < 0, "<=": (a) => gap(a, wanted) <= 0, ">": (a) => gap(a, wanted) > 0, ">=": (a) => gap(a, wanted) >= 0,
    "=": isListed, "==": isListed, "!=": (a) => !isListed(a), "~": (a) => new RegExp(`^(?:${wanted})$`).test(a),
  };
  return (length ? [(Array.isArray(value) ? value : [...String(value)]).length] : [value].flat(2)).every(tests[sign]);
}

function isSent(file, each, hello) {
  if (!hello.ops.includes(file.op) || (each.tier === "invalid" && hello.rejects !== true)) return false;
  if (declared(hello.skip_flags, file).some(([flag]) => each.flags.includes(flag.toLowerCase()))) return false;
  return declared(hello.domain, file).every(([condition]) => holds(condition, { ...file.defaults, ...each.input }));
}

/** Whether the case leaves out an optional input, and was refused. */
const needsInput = (each, reply) => each.flags.includes("default") && !("reject" in each) && (reply?.reject ?? reply?.error) != null;

function statusOf(file, each, reply, hello, samples) {
  if (reply?.twice) return "failed";
  if (reply?.unsupported != null || needsInput(each, reply)) return "not tested";
  if (!reply || reply.error != null || (reply.reject != null) !== "reject" in each) return "failed";
  if ("reject" in each) return "passed";
  if (isStatistical(file)) return isLikely(each, reply.output, samples) ? "passed" : "failed";
  if (matches(each.output, respelt(reply.output, file.spellings ?? {}), file.compare, file.tolerance)) return "passed";
  const isTolerated = ([text, scope]) => {
    const looser = { [/absolute$/i.test(text) ? "absolute" : "relative"]: text.replace(/\s*(absolute|relative)$/i, "") };
    if (!(Object.values(looser)[0] <= 0.01)) return false;
    if (each.flags.includes("quantile-tie")) return Math.abs(reply.output - each.output) === 1;
    return (file.tolerance || scope === file.op) && matches(each.output, reply.output, file.compare, looser);
  };
  return declared(hello.tolerance, file).some(isTolerated) ? "not tested" : "failed";
}

/** A rejection earns nothing in a file none of whose valid cases got an answer. */
function withoutBlanketRejections(file, results) {
  const isValid = (each) => !("reject" in each);
  if (!file.cases.some(isValid) || results.some(({ each, reply }) => isValid(each) && reply?.output !== undefined && (reply.reject ?? reply.error ?? reply.unsupported) == null)) return results;
  return results.filter(({ each, reply, status }) => reply?.reject == null || (status === "failed" && !known.has(each.id.toLowerCase())) || needsInput(each, reply));
}

const isStatistical = (file) => !["number", "count", "hex", "text", "flag"].includes(file.compare.values);
const manifest = JSON.parse(readFileSync(here(VECTORS, "manifest.json"), "utf8"));
const files = Object.entries(manifest.files).filter(([, entry]) => "cases" in entry).map(([name, { sha256 }]) => {
  const bytes = readFileSync(here(VECTORS, name));
  assert(createHash("sha256").update(bytes).digest("hex") === sha256, `${name} does not match the manifest; generate it again`);
  return JSON.parse(bytes);
});
assert(files.every((file) => file.compare), "these vectors do not say how answers compare; generate them again");
const listed = existsSync(here(KNOWN_FAILURES)) ? readFileSync(here(KNOWN_FAILURES), "utf8").split("\n") : [];
const known = new Set(listed.map((line) => line.replace(/(^|\s)#.*/s, "").trim().toLowerCase()));
const { hello } = ask([]);
const samples = files.filter((file) => isStatistical(file) && hello.ops.includes(file.op)).flatMap((file) => file.cases).filter((each) => "output" in each).length;
let tested = 0;

for (const spec of Object.keys(manifest.specs)) {
  const own = files.filter((file) => file.spec === spec);
  assert(manifest.specs[spec].ops.every((op) => own.some((file) => file.op === op)), `part of ${spec} is missing; generate it again`);
  const sent = own.flatMap((file) => file.cases.filter((each) => isSent(file, each, hello)).map((each) => ({ file, each })));
  const { replies } = ask(sent.map(({ file, each }) => ({ spec, op: file.op, input: each.input })));
  const results = sent.map(({ file, each }, at) => ({ file, each, reply: replies[at], status: statusOf(file, each, replies[at], hello, samples) }));
  for (const file of own) {
    const replied = withoutBlanketRejections(file, results.filter((result) => result.file === file));
    const graded = replied.filter((result) => result.status !== "not tested");
    const wrong = graded.filter(({ each, status }) => (status === "failed") !== known.has(each.id.toLowerCase()));
    const tell = ({ each, reply, status }) =>
      status === "passed" ? `${each.id} passes, but is listed as a known failure`
        : `${each.id} ${JSON.stringify({ input: each.input, expected: each.output ?? "a rejection", reply: reply ?? "none" }).slice(0, 600)}`;
    const refused = replied.filter(({ each, reply }) => needsInput(each, reply)).length;
    tested += replied.filter(({ each, reply }) => (reply?.output ?? reply?.reject) != null && !needsInput(each, reply)).length;
    const note = refused ? `; it refuses ${refused} that leave out an optional input (flag default)` : "";
    test(`${spec}/${file.op}: ${graded.length} of ${file.cases.length} cases tested${note}`, { skip: !graded.length }, () => {
      assert(!wrong.length, `${wrong.length} wrong:\n${wrong.map(tell).join("\n")}`);
    });
  }
}

const limits = [hello.domain, hello.skip_flags, hello.tolerance].flat().filter(Boolean);
test(`something was tested; declared limits: ${limits.join("; ") || "none"}`, () => assert(tested > 0));
