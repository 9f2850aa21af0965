// Steppers beside names. A box holds only what this phone has counted, and shows what is stored until then.
// It builds on site.js and live.js.

const countBoxes = (root) => all(".stepper input", root);
const countIn = (box) => Number((box.value.trim() || box.dataset.stored || "0").replace(",", ".")) || 0;
const scoreBoxes = (form) => all("input[name^=score]", form);
const boxesOf = (tab, root) => countBoxes(root).filter((box) => box.dataset.stat === tab.value);
const countedTeams = (root) => all("[data-counted-team], [data-entry=teams] [data-team]", root);
const totalsOf = (tab, root) => countedTeams(root).map((team) => Number(boxesOf(tab, team).reduce((sum, box) => sum + countIn(box), 0).toFixed(6)));

function nameStepper(row, name) {
  all("[data-step]", row).forEach((button) => (button.ariaLabel = `One ${button.dataset.step > 0 ? "more" : "fewer"} for ${name}`));
  countBoxes(row).forEach((box) => (box.ariaLabel = `${name}: ${box.dataset.stat.replaceAll("_", " ")}`));
}

function showCounts(counter) {
  const tabs = all("[name=counting]", counter);
  for (const tab of tabs) {
    const boxes = boxesOf(tab, counter);
    tab.isCounted = boxes.some((box) => box.value.trim());
    const untouched = tab.isCounted && "zeroed" in tab.dataset ? "0" : "–";
    boxes.forEach((box) => Object.assign(box, { hidden: !tab.checked, placeholder: box.dataset.stored ?? untouched }));
    if (!tab.checked) continue;
    const isKnown = tab.isCounted || boxes.some((box) => box.dataset.stored);
    const totals = totalsOf(tab, counter);
    all("[data-total]", counter).forEach((shown, team) => (shown.textContent = isKnown ? totals[team] : ""));
  }
  // The totals are only offered as the score, since a goal may be an own goal or have gone uncounted.
  for (const button of all("[data-by-totals]", counter)) {
    button.totals = tabs[0].isCounted ? totalsOf(tabs[0], counter) : null;
    const score = button.totals && scoreBoxes(counter).map((box, team) => box.value.trim() || button.totals[team]);
    button.textContent = `${button.dataset.byTotals} ${score ? score.join("–") : "score"}`;
  }
}

on("click", "[data-step]", (button) => {
  const box = button.parentNode.querySelector("input:not([hidden])");
  const count = countIn(box);
  if (count <= 0 && button.dataset.step < 0) return;
  const next = Number(Math.max(count + Number(button.dataset.step), Math.min(count, 0)).toFixed(6));
  // A tap that is taken back leaves the box untouched.
  box.value = next === Number(box.dataset.stored ?? 0) ? "" : next;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  announce(`${box.ariaLabel} ${next}`);
});

// By form, the boxes that were filled from the totals. If that was not saved, they go on following the count.
const filledIn = {};

on("click", "[data-by-totals]", ({ form, totals }) => {
  scoreBoxes(form).forEach((box, team) => {
    if (!totals || box.value.trim()) return;
    box.value = totals[team];
    (filledIn[form.getAttribute("id")] ??= new Set()).add(team);
  });
});

on("input", "form[data-counter]", (form, { target }) => {
  const [filled, boxes] = [filledIn[form.getAttribute("id")], scoreBoxes(form)];
  if (!filled) return;
  if (target.dataset.stat) {
    filled.forEach((team) => boxes[team] && (boxes[team].value = ""));
    filled.clear();
  } else filled.delete(boxes.indexOf(target));
});

// Only a question, since a score may be of games won, and a group may count the scorers of one side alone.
function doubtAbout(form, button) {
  const tab = form.querySelector("[data-makes-the-score]");
  const isAnswer = ["accept", "counted"].includes(button.name);
  const saysResult = !button.name || (button.name === "winner" && button.value !== "nobody");
  if (!tab || form.querySelector(".sets") || !(saysResult || (isAnswer && tab.isCounted))) return "";
  const totals = totalsOf(tab, form);
  const known = isAnswer ? form.dataset.scores?.split(" ") ?? [] : [];
  const scores = totals.map((_, team) => parseFloat((scoreBoxes(form)[team]?.value.trim() || known[team])?.replace(",", ".")));
  const counted = `The ${tab.value} that are counted come to ${totals.join("–")}`;
  if (!scores.some(isNaN)) return totals.some((total, team) => total > scores[team]) ? `${counted}, but the score is ${scores.join("–")}.` : "";
  const leaders = totals.flatMap((total, team) => (total === Math.max(...totals) ? [`${team + 1}`] : []));
  const fits = button.value === "draw" ? leaders.length > 1 : leaders.includes(button.value);
  return button.name === "winner" && !fits ? `${counted}, but you tapped “${button.textContent.trim()}”.` : "";
}

document.addEventListener("submit", (event) => {
  const doubt = event.submitter && doubtAbout(event.target, event.submitter);
  if (doubt && !confirm(`${doubt} Save it all the same?`)) event.preventDefault();
}, { capture: true });

// Taking back a wrong winner keeps the scorers.
on("submit", "[data-keeps-counts]", (form) => {
  const card = document.getElementById(form.dataset.keepsCounts);
  for (const box of card ? countBoxes(card) : []) {
    if (!box.value && Number(box.dataset.stored)) box.value = box.dataset.stored;
  }
  if (card) keepCounts(card);
});

// A locked phone may drop the page during a match, so a lobby's counts are kept until they are saved.
const KEPT_MS = 12 * 60 * 60 * 1000;
const KEPT = "counts ";
const keyOfCounts = (form) => KEPT + form.getAttribute("action");
const keptCounts = (key) => JSON.parse(localStorage[key] ?? "{}");

function keepCounts(form, isSaved = () => false) {
  const typed = countBoxes(form).filter((box) => box.value && !isSaved(box));
  const counts = Object.fromEntries(typed.map((box) => [box.name, box.value]));
  if (typed.length) localStorage[keyOfCounts(form)] = JSON.stringify({ at: Date.now(), counts });
  else localStorage.removeItem(keyOfCounts(form));
}

function restoreCounts(form) {
  const { counts = {} } = keptCounts(keyOfCounts(form));
  for (const box of countBoxes(form).filter((each) => !each.value && counts[each.name])) {
    box.value = counts[box.name];
    box.closest("details").open = true;
  }
}

function refreshCounts() {
  all("form[data-counter][data-guarded]").forEach(restoreCounts);
  all("[data-counter]").forEach(showCounts);
}

on("input", "[data-counter]", (counter, { target }) => {
  showCounts(counter);
  if ("guarded" in counter.dataset && target.dataset.stat) keepCounts(counter);
});

document.addEventListener("saved", ({ detail: { form } }) => {
  if (form.matches("[data-counter][data-guarded]")) keepCounts(form, (box) => box.value === box.saved);
});

document.addEventListener("refreshed", ({ detail: lost }) => {
  refreshCounts();
  const gone = lost.filter(({ field }) => field.dataset.stat && field.closest("[data-guarded]"));
  if (gone.length) toast(`This game has changed, and has no place for what you counted. ${gone.map(({ field, value }) => `${field.ariaLabel} ${value}`).join(", ")}.`);
});

Object.keys(localStorage)
  .filter((key) => key.startsWith(KEPT) && Date.now() - keptCounts(key).at > KEPT_MS)
  .forEach((key) => localStorage.removeItem(key));
document.getElementById(location.hash.slice(1))?.closest(".counting")?.setAttribute("open", "");
addEventListener("pageshow", refreshCounts);
refreshCounts();
