// Small helpers for lists and names.

/** The `count` whole numbers from `first` up. */
export function countUp(count, first = 0) {
  return Array.from({ length: count }, (_, index) => first + index);
}

/** An order for `sort` that suits numbers, BigInts and text. */
export function ascending(a, b) {
  return a < b ? -1 : Number(a > b);
}

export function distinct(items) {
  return [...new Set(items)];
}

/** How often each item occurs, as a Map. */
export function tally(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The sizes of the groups of equal items, largest first. */
export function groupSizes(items) {
  return [...tally(items).values()].sort((a, b) => b - a);
}

/** How many items, from the first, pass the test. */
export function leadingRun(items, test) {
  const end = items.findIndex((item) => !test(item));
  return end < 0 ? items.length : end;
}

/** A name without its letter case, which makes ß and SS alike too. */
export function folded(name) {
  return name.toUpperCase().toLowerCase();
}

/** "a, b or c", cut short if the list is long. */
export function anyOf(items) {
  if (items.length > 12) return `one of ${items.slice(0, 8).join(", ")}, ..., ${items.at(-1)}`;
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} or ${items.at(-1)}` : `${items[0]}`;
}
