// Small behaviours, attached by data attributes. The content security policy allows no inline script.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const announce = (text) => (document.getElementById("announcer").textContent = text);

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

// Menus close when the visitor clicks elsewhere or presses Escape.
const closeMenus = (except) => all(".menu[open]").forEach((menu) => (menu.open = menu.contains(except)));
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

// Forms
on("change", "[data-submit-on-change]", (form) => form.requestSubmit());
on("submit", "form", (form, event) => {
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Going back to a form that was sent starts a new submission, which may be a rematch with the same score.
addEventListener("pageshow", () => {
  all("[name=submission]").forEach((input) => (input.value = crypto.getRandomValues(new Uint32Array(4)).join("-")));
});

on("input", "[data-spare-row]", (row) => {
  const spare = row.cloneNode(true);
  all("input", spare).forEach((input) => (input.value = ""));
  delete row.dataset.spareRow;
  row.after(spare);
});

for (const select of all("[data-guess-zone] [name=time_zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

on("click", "[data-copy]", async (button) => {
  const text = document.querySelector(button.dataset.copy).textContent;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers keep the clipboard API from plain HTTP, which is how a phone reaches a laptop.
    const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    button.after(area);
    area.select();
    if (!document.execCommand("copy")) return;
    area.remove();
    button.focus();
  }
  button.label ??= button.textContent;
  button.textContent = announce("Copied");
  setTimeout(() => (button.textContent = button.label), 1500);
});

// Ticking players
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

function refreshPicker(picker) {
  const typed = fold(picker.querySelector("[data-find]").value);
  all(".chip", picker).forEach((chip) => (chip.hidden = !fold(chip.textContent).includes(typed)));
  picker.querySelector("[data-add-guest]").hidden = !typed;
  picker.querySelector("[data-count]").textContent = all(".chip :checked", picker).length;
}

function tickTyped(picker, { onlyMatch }) {
  const find = picker.querySelector("[data-find]");
  const name = find.value.trim();
  const shown = all(".chip:not([hidden])", picker);
  let chip = shown.find((each) => each.textContent.trim().toLowerCase() === name.toLowerCase());
  if (onlyMatch && shown.length === 1) chip = shown[0];
  // Several names that begin so, or one that differs by an accent, are more likely meant than a guest.
  if (!chip && onlyMatch && shown.length) return;
  const twin = shown.find((each) => fold(each.textContent) === fold(name));
  if (!chip && twin && !confirm(`${twin.textContent.trim()} is already a player. Add ${name} as someone else?`)) chip = twin;
  if (!chip) {
    chip = Object.assign(document.createElement("label"), { className: "chip" });
    chip.append(Object.assign(document.createElement("input"), { type: "checkbox", name: "guest", value: name }), name);
    picker.querySelector(".chips").prepend(chip);
  }
  chip.querySelector("input").checked = true;
  find.value = "";
  find.focus();
  refreshPicker(picker);
}

on("input", "[data-picker]", (picker, event) => {
  if (event.target.closest(".chip")) picker.querySelector("[data-find]").value = "";
  refreshPicker(picker);
});
on("click", "[data-add-guest]", (button) => tickTyped(button.form, { onlyMatch: false }));
on("keydown", "[data-find]", (find, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  if (find.value.trim()) tickTyped(find.form, { onlyMatch: true });
});
on("click", "[data-clear]", (button) => {
  all(".chip input", button.form).forEach((input) => (input.checked = false));
  refreshPicker(button.form);
});
on("click", "[data-tick-playing]", (button) => {
  all("[data-playing]", button.form).forEach((input) => (input.checked = true));
  refreshPicker(button.form);
});
addEventListener("pageshow", () => all("[data-picker]").forEach(refreshPicker));
