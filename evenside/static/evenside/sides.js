// Recording a result: a tapped name joins the side that is lit. It builds on site.js and counting.js.

const chipsOn = (form, side) => all(`.chip[data-side="${side}"]`, form);

function putOn(chip, side) {
  Object.assign(chip, { className: side ? `chip team-${side}` : "chip", ariaPressed: Boolean(side) });
  chip.dataset.side = side;
  Object.assign(chip.nextElementSibling, { name: `team${side}`, disabled: !side });
  for (const names of all("[data-names]", chip.form)) {
    names.textContent = chipsOn(chip.form, names.dataset.names).map((each) => each.textContent).join(", ");
  }
  seatStepper(chip, side);
}

// A player who changes sides keeps what was counted for them.
function seatStepper(chip, side) {
  const { form, textContent: name } = chip;
  const blank = form.querySelector(".counting template");
  if (!blank) return;
  const reference = chip.nextElementSibling.value;
  chip.stepper ??= all("[data-player]", form).find((row) => row.dataset.player === reference);
  if (!chip.stepper) {
    chip.stepper = blank.content.firstElementChild.cloneNode(true);
    chip.stepper.firstElementChild.textContent = name;
    all("input", chip.stepper).forEach((box) => (box.name = `stat-${reference}-${box.dataset.stat}`));
    nameStepper(chip.stepper, name);
  }
  if (side) form.querySelector(`[data-counted-team="${side}"]`).append(chip.stepper);
  else chip.stepper.remove();
  showCounts(form);
}

function tapName(chip) {
  const { form } = chip;
  const lit = form.elements.side;
  const from = Number(chip.dataset.side);
  putOn(chip, from ? 0 : Number(lit.value));
  // A name that is taken off leaves a gap to fill, and a full side passes on to the other.
  if (from) lit.value = from;
  else if (chipsOn(form, 1).length === Number(form.dataset.size)) lit.value = 2;
  form.querySelector("[data-seek]").value = "";
  seek(form);
}

function seek(form) {
  const typed = fold(form.querySelector("[data-seek]").value);
  const chips = all(".chip:not([data-fixed])", form);
  chips.forEach((chip) => (chip.hidden = !fold(chip.textContent).includes(typed)));
  form.querySelector("[data-use]").hidden = !typed || chips.some((chip) => fold(chip.textContent) === typed);
}

function useTyped(form) {
  const name = form.querySelector("[data-seek]").value.trim();
  const chip = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  form.querySelector(".chips").prepend(chip, Object.assign(document.createElement("input"), { type: "hidden", value: name }));
  tapName(chip);
}

on("click", "[data-sides] .chip", tapName);
on("click", "[data-sides] [data-use]", (button) => useTyped(button.form));
on("input", "[data-seek]", (input) => seek(input.form));
on("keydown", "[data-seek]", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const shown = all(".chip:not([hidden])", input.form);
  if (input.value.trim() && shown.length === 1) tapName(shown[0]);
});
