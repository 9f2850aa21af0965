// Small behaviours, attached by data attributes. The content security policy allows no inline script.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();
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
  const hasLapsed = Date.now() > 1000 * form.dataset.confirmUntil && !event.submitter?.dataset.confirm;
  if (question && !hasLapsed && !confirm(question.trim())) event.preventDefault();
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
  if ("set" in row.dataset) {
    all("input", spare).forEach((input) => (input.ariaLabel = input.ariaLabel.replace(/\d+$/, row.parentNode.children.length)));
  }
});

for (const select of all("[data-guess-zone] [name=time_zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

on("click", "[data-copy]", async (button) => {
  const text = document.querySelector(button.dataset.copy).textContent;
  // A phone offers its chats. On a desktop, the clipboard is quicker.
  if ("share" in button.dataset && navigator.share && matchMedia("(pointer: coarse)").matches) {
    const isDone = await navigator.share({ text }).then(() => true, (error) => error.name === "AbortError");
    if (isDone) return;
  }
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

// A one-line box would turn a pasted list's line breaks into spaces. The server reads this sign as one.
on("paste", "input[data-names]", (input, event) => {
  const lines = event.clipboardData.getData("text").trim().split(/[\r\n]+/);
  if (lines.length < 2) return;
  event.preventDefault();
  input.setRangeText(lines.join(" ↵ "), input.selectionStart, input.selectionEnd, "end");
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

on("click", "[data-print]", () => print());

// In a game to a fixed total, the empty box shows what the other side's score leaves for it.
on("input", "[data-out-of]", (group) => {
  const boxes = all("input", group);
  boxes.forEach((box, side) => {
    const other = boxes[1 - side].value.trim();
    const rest = group.dataset.outOf - other;
    box.placeholder = other && rest >= 0 ? rest : "Score";
  });
});
