// A whole game's teams, or its row for each player, added without a reload. It builds on site.js and counting.js.

const teamsIn = (entry) => all("[data-team]", entry);
const nameBoxes = (root) => all("[name^=player-]", root);
const isRows = (entry) => entry.dataset.entry === "rows";

function blankTeam(entry, index) {
  const team = entry.querySelector("template").content.firstElementChild.cloneNode(true);
  all("[name]", team).forEach((box) => (box.name = box.name.replace("-0", `-${index}`)));
  team.className = team.className.replace("team-1", `team-${index + 1}`);
  return team;
}

function labelTeams(entry) {
  const teams = teamsIn(entry);
  const names = isRows(entry) ? [] : JSON.parse(document.getElementById("team-names").textContent);
  teams.forEach((team, index) => {
    const label = teams.length <= names.length ? names[index] : `${isRows(entry) ? "Row" : "Team"} ${index + 1}`;
    team.querySelector("legend").textContent = label;
    all("[data-label]", team).forEach((part) => (part.ariaLabel = `${label} ${part.dataset.label}`));
  });
}

function addTeam(entry) {
  const team = blankTeam(entry, teamsIn(entry).length);
  entry.querySelector("[data-teams]").append(team);
  labelTeams(entry);
  showCounts(entry);
  return team;
}

function markTapped(entry) {
  const named = nameBoxes(entry).map((box) => fold(box.value));
  all("[data-tap-name]", entry).forEach((chip) => (chip.ariaPressed = named.includes(fold(chip.textContent))));
}

on("click", "[data-add-team]", (button) => nameBoxes(addTeam(button.closest("[data-entry]")))[0].focus());

on("click", "[data-add-partner]", (button) => {
  const [entry, team] = [button.closest("[data-entry]"), button.closest("[data-team]")];
  const seat = blankTeam(entry, teamsIn(entry).indexOf(team)).querySelector("[data-seat]");
  all(".partner, .place-box, .score-box", seat).forEach((box) => box.remove());
  team.append(seat);
  labelTeams(entry);
  showCounts(entry);
  Object.assign(nameBoxes(seat)[0], { placeholder: "Partner" }).focus();
});

// A tapped name fills the first empty box, and a second tap empties its row.
on("click", "[data-tap-name]", (chip) => {
  const boxes = nameBoxes(chip.closest("[data-entry]"));
  const own = boxes.find((box) => box.value.trim() === chip.textContent);
  const box = own ?? boxes.find((each) => !each.value.trim());
  if (own) all("input", own.closest("[data-seat]")).forEach((each) => (each.value = ""));
  else box.value = chip.textContent;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

on("input", "[data-entry]", (entry, { target }) => {
  if (target.name.startsWith("player-")) nameStepper(target.closest("[data-seat]"), target.value || "this player");
  if (isRows(entry) && teamsIn(entry).at(-1).contains(target)) addTeam(entry);
  markTapped(entry);
});

// Most titles share one form. Only one with other stats, or another kind of result, has to be fetched.
on("change", "[name=title]", (select) => {
  if (select.selectedOptions[0].dataset.shape !== select.dataset.shape) select.form.requestSubmit(select.form.elements.retitle);
});

document.addEventListener("refreshed", () => all("[data-entry]").forEach(markTapped));
all("[data-entry]").forEach(markTapped);
