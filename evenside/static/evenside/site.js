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
on("submit", "form[data-confirm]", (form, event) => confirm(form.dataset.confirm) || event.preventDefault());

on("submit", "form[method=post]", (form, event) => {
  if (event.defaultPrevented) return;
  if (Date.now() - (form.sentAt ?? 0) < 1500) event.preventDefault();
  else form.sentAt = Date.now();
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
  // What was typed only served to find this player, and must not be sent as a guest.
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
addEventListener("pageshow", () => all("[data-picker]").forEach(refreshPicker));

// Live regions
const isPoll = (event) => event.detail.requestConfig?.elt.id === "live";

function isBeingFilledIn(region) {
  const changed = (field) => field.value !== field.defaultValue || field.checked !== field.defaultChecked;
  return all("input, textarea", region).some(changed) || region.querySelector("select:focus, input:focus, .menu[open]");
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.dataset.revision) detail.headers["X-Seen-Revision"] = detail.elt.dataset.revision;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event) && (document.hidden || isBeingFilledIn(event.detail.elt))) event.preventDefault();
});

let openDetails = [];
document.addEventListener("htmx:beforeSwap", (event) => {
  // After a logout the answer is the login page, which has no live region to put here.
  if (isPoll(event) && (!event.detail.serverResponse.includes('id="live"') || isBeingFilledIn(event.detail.target))) {
    event.detail.shouldSwap = false;
  }
  openDetails = all("details[id][open]").map((details) => details.id);
});

document.addEventListener("htmx:afterSwap", (event) => {
  openDetails.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  if (isPoll(event)) return;
  const heading = document.querySelector("main > .note.error") ?? document.querySelector("[data-announce]");
  if (heading) announce(heading.textContent);
  if (heading?.matches(".error")) heading.scrollIntoView({ block: "nearest" });
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (!isPoll(event)) document.getElementById("offline").hidden = Boolean(event.detail.successful);
});
