// The engine behind the adapter protocol. It uses neither import nor require once it is bundled,
// so it runs as a module and as a script alike.
import { loadGame } from "./engine/engine.js";
import { Rejection } from "./engine/inputs.js";

const games = new Map(SPECS.map((spec) => [spec.id, loadGame(spec.rules)]));

function replyTo({ spec, op, input }) {
  if (op === "hello") {
    const ops = new Set([...games.values()].flatMap((game) => game.operations));
    return { output: { name: `odds-oracle verifier ${VERSION}`, ops: [...ops], rejects: true } };
  }
  const game = games.get(spec);
  if (!game) return { unsupported: `this verifier was not made for ${spec}` };
  if (!game.operations.includes(op))
    return { unsupported: `the verifier has no ${op} for ${spec}` };
  try {
    return { output: game.answer(op, input) };
  } catch (error) {
    return error instanceof Rejection ? { reject: error.message } : { error: String(error.stack) };
  }
}

function replyToLine(line) {
  let request;
  try {
    request = JSON.parse(line);
  } catch (error) {
    return { seq: null, error: `the request is not JSON: ${error.message}` };
  }
  if (!Number.isInteger(request?.seq)) return { seq: null, error: "a request needs a seq" };
  return { seq: request.seq, ...replyTo(request) };
}

// Node's readline is not used, as from Node 24 it also ends a line at U+2028.
async function serve() {
  const send = (line) => line.trim() && console.log(JSON.stringify(replyToLine(line)));
  let unread = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (unread + chunk).split("\n");
    unread = lines.pop();
    lines.forEach(send);
  }
  send(unread);
}

serve();
