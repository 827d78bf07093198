// A round as a link: #spec=dice/stake&server_seed=a&client_seed=a&nonce=1

/**
 * What a link gives for one name.
 * @typedef {object} Linked
 * @property {string[]} texts  One for each time that the name is given.
 * @property {?string} withPlus  The first text with each + kept, if it has any.
 * @property {boolean} isBroken  Whether its escapes are not UTF-8. It is then kept as written.
 */

/**
 * The specs' ids and the inputs after a link's #. A + is a space, as form encoders write one so, and
 * every encoder escapes a real plus sign. URLSearchParams is not used, as it would silently put
 * U+FFFD into a seed whose escapes are broken.
 * @returns {{ids: Set<string>, inputs: Map<string, Linked>}}
 */
export function readLink(hash) {
  const link = { ids: new Set(), inputs: new Map() };
  for (const pair of hash.slice(1).split("&").filter(Boolean)) {
    const [key, ...rest] = pair.split("=");
    const name = unescaped(key) ?? key;
    const written = rest.join("=");
    const text = unescaped(written.replaceAll("+", " "));
    if (name === "spec") {
      link.ids.add(text ?? written);
    } else if (link.inputs.has(name)) {
      link.inputs.get(name).texts.push(text ?? written);
    } else {
      const withPlus = written.includes("+") ? unescaped(written) : null;
      link.inputs.set(name, { texts: [text ?? written], withPlus, isBroken: text === null });
    }
  }
  return link;
}

/** Null if the escapes are not UTF-8. A % that starts no escape stands for itself. */
function unescaped(text) {
  try {
    return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => decodeURIComponent(escapes));
  } catch {
    return null;
  }
}

/** The part of a round's link from #. It has no +, so any reader takes it in the same way. */
export function linkTo(id, input) {
  const pairs = new URLSearchParams([["spec", id], ...Object.entries(input)]).toString();
  return `#${pairs.replaceAll("+", "%20").replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}
