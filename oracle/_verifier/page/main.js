// The players' page: it joins the choice of game, the form, the link and the result.
import { isWalking, startWalk } from "./chain.js";
import { byId, definition, element, fill, say, showError } from "./dom.js";
import { RoundForm } from "./form.js";
import { linkTo, readLink } from "./link.js";
import { listRange, offerRange, withdrawRange } from "./range.js";
import { copyLink, showResult, showWalk, withdrawResult } from "./result.js";

const MILLISECONDS_AFTER_TYPING = 250;

// Both are undefined while a link names no game of this page.
let spec;
let form;
let pendingCheck;

function chooseSpec(chosen) {
  spec = chosen;
  form = spec && new RoundForm(spec.rules, onEdit);
  byId("spec").selectedIndex = SPECS.indexOf(spec);
  byId("rules").hidden = !spec;
  byId("walk-end").value = "";
  showError(byId("spec"), "");
  say(byId("link-notice"), "");
  withdrawRange();
  if (!spec) {
    fill(byId("fields"));
    byId("range").hidden = true;
    return;
  }
  const assumptions = spec.assumptions.length
    ? spec.assumptions
    : [{ text: "The spec states none." }];
  fill(byId("rules-id"), spec.id);
  fill(byId("rules-title"), spec.title);
  fill(byId("digests"), spec.files.map(definition));
  fill(
    byId("assumptions"),
    assumptions.map(({ text }) => element("li", {}, text)),
  );
  offerRange(form);
}

/** Shows the round's result, or why there is none. It gives the form's report. */
function check(isComplete) {
  clearTimeout(pendingCheck);
  withdrawResult("The round could not be worked out."); // in case the engine fails
  if (!form) {
    withdrawResult("Choose a game.");
    return { faulty: [] };
  }
  const report = form.verify(isComplete);
  if (report.verdict) showResult(report.verdict, spec, form);
  else if (report.needed) withdrawResult(`Enter the ${report.needed} to see the result.`);
  else withdrawResult("There is no result until the input is corrected.");
  byId("range-first").placeholder = form.input().nonce ?? "";
  return report;
}

/** Checks what the player entered, and keeps the page's address to it. */
function checkEntered(isComplete) {
  const report = check(isComplete);
  const hasLinkError = form && [...form.controls.values()].some((control) => control.linkError);
  if (form && !hasLinkError) history.replaceState(null, "", linkTo(spec.id, form.input()));
  return report;
}

function onEdit() {
  withdrawResult("Checking…");
  withdrawRange();
  form.refresh();
  clearTimeout(pendingCheck);
  pendingCheck = setTimeout(checkEntered, MILLISECONDS_AFTER_TYPING, false);
}

function followLink() {
  const { ids, inputs } = readLink(location.hash);
  const [id] = ids.size === 1 ? ids : [];
  const named = SPECS.find((each) => each.id.toLowerCase() === id?.toLowerCase());
  const needsNoName = ids.size === 0 && (inputs.size === 0 || SPECS.length === 1);
  chooseSpec(needsNoName ? SPECS[0] : named);
  if (spec) {
    takeInputs(inputs);
  } else {
    const unnamed = `The link names ${ids.size ? "several games" : "no game"}.`;
    const why = id === undefined ? unnamed : `This page has no game “${id}”.`;
    showError(byId("spec"), `${why} Choose one.`);
  }
  return check(inputs.size > 0);
}

function takeInputs(inputs) {
  const unknown = form.follow(inputs).map((name) => `“${name}”`);
  if (unknown.length) {
    say(
      byId("link-notice"),
      `This game has no input ${unknown.join(" or ")}, so that part of the link is ignored.`,
    );
  }
}

/** Takes the player to what needs correcting, or else to the result. */
function moveTo({ verdict, faulty }) {
  if (faulty.length) faulty[0].input.focus();
  else if (verdict) byId("result-heading").focus();
}

function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

const isTitleShared = (title) => SPECS.filter((each) => each.title === title).length > 1;
const optionFor = ({ id, title }) =>
  new Option(isTitleShared(title) ? `${title} (${id})` : title, id);

fill(byId("spec"), SPECS.map(optionFor));
byId("spec").addEventListener("change", () => {
  const earlier = form;
  chooseSpec(SPECS[byId("spec").selectedIndex]);
  if (earlier) form.keepSeedsOf(earlier);
  else takeInputs(readLink(location.hash).inputs);
  checkEntered(false);
});
onSubmit("form", () => {
  form?.acceptBlankSeeds();
  moveTo(checkEntered(true));
});
onSubmit("range-form", () => {
  const unsettled = form.unsettled();
  for (const [control, message] of unsettled) control.showError(message);
  if (unsettled.length) unsettled[0][0].input.focus();
  else listRange(spec.id, form);
});
onSubmit("walk-form", () => {
  const wasWalking = isWalking();
  check(true); // which stops any walk, and takes back what an earlier one found
  if (!wasWalking) startWalk(form.chain, form.input(), (end, links) => showWalk(form, end, links));
});
byId("walk-end").addEventListener("input", () => check(true));
byId("range-form").addEventListener("input", withdrawRange);
byId("copy").addEventListener("click", copyLink);
addEventListener("hashchange", () => moveTo(followLink()));
moveTo(followLink());
