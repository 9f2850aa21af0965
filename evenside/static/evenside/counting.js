// Steppers beside names. A box holds only what this phone has counted, and shows what is stored until then.
// It builds on site.js and live.js.

const countBoxes = (root) => all(".stepper input", root);
const countIn = (box) => Number((box.value.trim() || box.dataset.stored || "0").replace(",", ".")) || 0;
const scoreBoxes = (button) => all("input", button.parentNode);

function nameStepper(row, name) {
  all("[data-step]", row).forEach((button) => (button.ariaLabel = `One ${button.dataset.step > 0 ? "more" : "fewer"} for ${name}`));
  countBoxes(row).forEach((box) => (box.ariaLabel = `${name}: ${box.dataset.stat.replaceAll("_", " ")}`));
}

function showCounts(counter) {
  const tabs = all("[name=counting]", counter);
  const boxesOf = (tab, root) => countBoxes(root).filter((box) => box.dataset.stat === tab.value);
  const totalsOf = (tab) => all("[data-counted-team]", counter).map((team) => {
    return Number(boxesOf(tab, team).reduce((sum, box) => sum + countIn(box), 0).toFixed(6));
  });
  for (const tab of tabs) {
    const boxes = boxesOf(tab, counter);
    tab.isCounted = boxes.some((box) => box.value.trim());
    const untouched = tab.isCounted && "zeroed" in tab.dataset ? "0" : "–";
    boxes.forEach((box) => Object.assign(box, { hidden: !tab.checked, placeholder: box.dataset.stored ?? untouched }));
    if (!tab.checked) continue;
    const isKnown = tab.isCounted || boxes.some((box) => box.dataset.stored);
    totalsOf(tab).forEach((total, team) => (all("[data-total]", counter)[team].textContent = isKnown ? total : ""));
  }
  // The totals are only offered as the score, since a goal may be an own goal or have gone uncounted.
  for (const button of all("[data-by-totals]", counter)) {
    button.totals = tabs[0].isCounted ? totalsOf(tabs[0]) : null;
    const score = button.totals && scoreBoxes(button).map((box, team) => box.value.trim() || button.totals[team]);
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

on("click", "[data-by-totals]", (button) => {
  if (button.totals) scoreBoxes(button).forEach((box, team) => (box.value = box.value.trim() || button.totals[team]));
});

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
