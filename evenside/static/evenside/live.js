// Pages that change under the visitor: by their own taps, and by polling. It builds on site.js.

const toast = (text) => Object.assign(document.getElementById("toast"), { textContent: text, hidden: !text });
on("click", "#toast", () => toast(""));

// What was typed, opened or focused outlives a swap. A form is known by its id, and a field by its place in it.
function fieldsIn(region) {
  const counts = {};
  const fields = all("form[id] :is(input:not([type=hidden]), select, textarea)", region);
  return new Map(fields.map((field) => {
    const name = `${field.form.getAttribute("id")} ${field.name} ${isTick(field) ? field.value : ""}`;
    return [`${name} ${(counts[name] = (counts[name] ?? 0) + 1)}`, field];
  }));
}
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

function servedValue(field) {
  if (field.options) return (all("option[selected]", field)[0] ?? field.options[0])?.value;
  return isTick(field) ? field.defaultChecked : field.defaultValue;
}

function remember(region) {
  const open = all("details[id][open]", region).map((details) => details.id);
  const slid = all("[data-slides]", region).map((table) => table.scrollLeft);
  const fields = [...fieldsIn(region)].map(([key, field]) => ({
    key,
    field,
    value: valueOf(field),
    isTyped: valueOf(field) !== (field.saved ?? servedValue(field)),
    caret: field === document.activeElement ? [field.selectionStart, field.selectionEnd] : null,
  }));
  return () => {
    open.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
    slid.forEach((left, index) => left && all("[data-slides]")[index]?.scrollTo({ left }));
    let fresh = fieldsIn(document);
    for (const { key, value, isTyped, caret } of fields) {
      const field = fresh.get(key);
      if (field && isTyped) {
        field[isTick(field) ? "checked" : "value"] = value;
        field.closest("details")?.setAttribute("open", "");
        if (field.closest("[data-spare-row]")) {
          field.dispatchEvent(new Event("input", { bubbles: true }));
          fresh = fieldsIn(document);
        }
      }
      if (field && caret) field.focus({ preventScroll: true });
      if (field && caret && caret[0] != null) field.setSelectionRange(...caret);
    }
    const lost = fields.filter(({ key, isTyped }) => isTyped && !fresh.has(key));
    document.dispatchEvent(new CustomEvent("refreshed", { detail: lost }));
  };
}

// For a moment, nothing in this part of the screen can be tapped: not by the second tap of two, and not by
// one that was meant for what was there before.
const SHIELD_MS = 500;

function shield({ left, top, width, height }, message) {
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(cover.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  if (message) cover.onclick = () => toast(message);
  document.body.append(cover);
  setTimeout(() => cover.remove(), SHIELD_MS);
}

const lastTap = JSON.parse(sessionStorage.lastTap ?? "{}");
if (Date.now() - lastTap.at < 2 * SHIELD_MS) shield(lastTap.place);

// Taps are sent one at a time, in order, each with what its form held when it was tapped.
const taps = [];

on("submit", "form[method=post]", (form, event) => {
  if (event.defaultPrevented) return;
  const button = event.submitter;
  const place = button?.getBoundingClientRect() ?? new DOMRect();
  shield(place);
  if (!("inPlace" in form.dataset)) {
    sessionStorage.lastTap = JSON.stringify({ at: Date.now(), place });
    if (Date.now() - (form.sentAt ?? 0) < 1500) event.preventDefault();
    else form.sentAt = Date.now();
    return;
  }
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  // A tick that is put back is news, but a button that is already on its way is not.
  const isRepeat = (tap) => tap.url === url && `${tap.body}` === `${body}`;
  if ((button ? taps : taps.slice(-1)).some(isRepeat)) return;
  button?.setAttribute("aria-busy", "true");
  const sent = [...fieldsIn(form.parentNode).values()].filter((field) => field.form === form);
  const tap = { url, body, form, button, place, sent: sent.map((field) => [field, valueOf(field)]) };
  if (taps.push(tap) === 1) sendTaps();
});

async function sendTaps() {
  const [refusals, answered] = [[], []];
  let last;
  toast("");
  while (taps.length) {
    const tap = taps[0];
    let answer, why;
    try {
      answer = await fetch(tap.url, { method: "POST", body: tap.body });
      const page = parsed(await answer.text());
      // A tap that was sent on to another page has been done, even if that page is not theirs to see.
      if (answer.redirected && !answer.ok) location.assign(answer.url);
      else why = whyTurnedAway(page);
      if (why || !answer.ok) throw new Error(answer.statusText);
      // Only the last answer is shown, so what an earlier one refused or asked is carried over.
      const errors = all("main > .note.error", page);
      if (taps.length > 1 || last) errors.forEach((error) => error.prepend(`${named(tap)} was not applied. `));
      const notes = [...errors, ...all("[data-question]", page)];
      notes.forEach((note) => note.remove());
      refusals.push(...notes);
      if (!errors.length) noteSuccess(tap, page);
      last = { ...tap, page, address: answer.url, whole: last?.whole || !tap.form.dataset.inPlace };
    } catch {
      if (why) toast(`${named(tap)} was not applied. ${why}`);
      else if (answer?.ok === false) toast(`${named(tap)} may not have got through: the server had a problem. Try again.`);
      else toast(`${named(tap)} may not have got through. Check your connection and try again.`);
    }
    answered.push(taps.shift());
  }
  // Only now, or a button would look untapped while later taps are on their way.
  answered.forEach((tap) => tap.button?.removeAttribute("aria-busy"));
  if (last) showAnswer(last, refusals);
}

const parsed = (text) => new DOMParser().parseFromString(text, "text/html");
// The login page and the pages of 403, 404 and 429 each say why they came instead of what was asked for.
const whyTurnedAway = (page) => page.querySelector("[data-turned-away]")?.dataset.turnedAway;
const named = ({ button }) => (button ? `“${button.getAttribute("aria-label") ?? button.textContent.trim()}”` : "That");

function noteSuccess(tap, page) {
  tap.sent.forEach(([field, value]) => (field.saved = value));
  document.dispatchEvent(new CustomEvent("saved", { detail: tap }));
  // Swapping two players takes two moves. The first, if it was the only change, does not outdate the second.
  const fresh = "chained" in tap.form.dataset && page.getElementById(tap.form.getAttribute("id"))?.elements.seen?.value;
  if (Number(fresh) !== Number(tap.body.get("seen")) + 1) return;
  taps.filter((each) => each.form === tap.form).forEach((each) => each.body.set("seen", fresh));
}

function showAnswer({ page, address, whole, form, place }, refusals) {
  const restore = remember(document);
  const anchor = () => document.getElementById(form.getAttribute("id"))?.getBoundingClientRect().top;
  const [before, scrolled] = [anchor(), scrollY];
  for (const region of whole ? ["#own", "#main"] : ["#own"]) {
    const fresh = page.querySelector(region);
    if (fresh && document.querySelector(region)) htmx.swap(region, fresh.outerHTML, { swapStyle: "outerHTML" });
  }
  restore();
  if (whole && new URL(address).pathname !== location.pathname) {
    history.pushState({}, "", address);
    addEventListener("popstate", () => location.reload());
    document.title = plainTitle = page.title;
  } else if (whole) history.replaceState(history.state, "", address);
  document.getElementById("main").prepend(...refusals);
  if ("thenTop" in form.dataset) scrollTo(0, 0);
  else {
    // Left to itself, the browser follows whatever outlived the swap, which may be the foot of the page.
    scrollTo(0, scrolled);
    scrollBy(0, anchor() - before || 0);
  }
  if (form.dataset.thenShow) document.querySelector(form.dataset.thenShow)?.scrollIntoView({ block: "nearest" });
  // Among several games' forms, the one that was refused would be hard to find again.
  const isStillHere = "oneOfMany" in form.dataset && anchor() !== undefined;
  const isOutOfSight = refusals[0]?.matches(".error") && refusals[0].getBoundingClientRect().bottom < 0;
  if (isStillHere && isOutOfSight && refusals.length === 1) toast(refusals[0].textContent.trim());
  else refusals[0]?.scrollIntoView({ block: "nearest" });
  announce((refusals[0] ?? document.querySelector("[data-announce]"))?.textContent ?? "");
  shield(place);
  showAlert();
}

addEventListener("beforeunload", (event) => taps.length > 1 && event.preventDefault());

// Polling. It waits for a list that has just been opened, which a swap would close, and for a finger on a stepper.
const LIST_OPEN_MS = 8000;
const STEP_MS = 1000;
let busyUntil = 0;
on("pointerdown", "#live select", () => (busyUntil = Date.now() + LIST_OPEN_MS));
on("change", "#live select", () => (busyUntil = 0));
on("pointerdown", "#live [data-step]", () => (busyUntil = Date.now() + STEP_MS));
// A crowded server asks for a longer pause. The turn at which it ends comes a moment before it does.
const EARLY_MS = 1000;
const restsUntil = {};
const mustWait = (region) => taps.length || (region.id === "live" && Date.now() < busyUntil);
const guarded = () => all("[data-guarded]").filter((form) => form.elements.seen);
const stateOf = (form) => [form.getAttribute("id"), form.elements.seen.value, Math.round(form.getBoundingClientRect().top)].join();
let afterPoll;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.dataset.revision) detail.headers["X-Seen-Revision"] = detail.elt.dataset.revision;
});

// People wait for a game with the page in the background, so a ready check has to come and find them.
document.addEventListener("htmx:beforeRequest", (event) => {
  const region = event.detail.elt;
  const isResting = Date.now() < restsUntil[region.id];
  if (mustWait(region) || isResting || (document.hidden && region.id !== "own")) event.preventDefault();
});

// Said once, and taken back when the region is answered again.
document.addEventListener("htmx:afterRequest", ({ detail: { elt: region, xhr } }) => {
  if (!xhr.status) return;
  restsUntil[region.id] = Date.now() + 1000 * xhr.getResponseHeader("Retry-After") - EARLY_MS;
  const why = xhr.response.includes("data-turned-away") ? whyTurnedAway(parsed(xhr.response)) : undefined;
  if (why !== region.turnedAway) toast(why ? `This page is no longer kept up to date. ${why}` : "");
  region.turnedAway = why;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const region = detail.target;
  // After a logout the answer is the login page, which has no such region to put here.
  detail.shouldSwap &&= region.isConnected && !mustWait(region) && detail.serverResponse.includes(`id="${region.id}"`);
  if (!detail.shouldSwap) return;
  const restore = remember(region);
  const known = guarded().map(stateOf);
  afterPoll = () => {
    restore();
    for (const form of guarded().filter((each) => !known.includes(stateOf(each)))) {
      shield(form.getBoundingClientRect(), "This has only just changed or moved, so your tap was not sent. Look again.");
    }
    showAlert();
  };
});

document.addEventListener("htmx:afterSwap", () => {
  afterPoll?.();
  afterPoll = null;
});

// A reason for waiting changes with the passing of time alone.
setInterval(() => all("#live[data-waiting]").forEach(({ dataset }) => dataset.revision.includes("?") || (dataset.revision += "?")), 10_000);

// A queue's news
let plainTitle = document.title;
let lastAlert = document.querySelector("[data-alert]")?.dataset.alertId;
let sound;
// Browsers allow sound only once the visitor has clicked something, such as Join.
document.addEventListener("click", () => document.getElementById("own") && (sound ??= new AudioContext()));

function beep() {
  if (!sound) return;
  const tone = new OscillatorNode(sound, { frequency: 660 });
  tone.connect(new GainNode(sound, { gain: 0.2 })).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.4);
}

function showAlert() {
  document.querySelector(`[data-alert-id="${localStorage.dismissed}"]`)?.remove();
  const { alert, alertId } = document.querySelector("[data-alert]")?.dataset ?? {};
  document.title = alert ? `${alert} · ${plainTitle}` : plainTitle;
  if (alert && alertId !== lastAlert) {
    announce(alert);
    beep();
    shield(document.getElementById("own").getBoundingClientRect());
  }
  lastAlert = alertId;
  countDown();
}

on("click", "[data-dismiss]", (button) => {
  localStorage.dismissed = button.form.dataset.alertId;
  showAlert();
});

function countDown() {
  for (const timer of all("[data-seconds-left]")) {
    timer.endsAt ??= Date.now() + 1000 * timer.dataset.secondsLeft;
    const left = Math.max(0, Math.round((timer.endsAt - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  }
}

showAlert();
setInterval(countDown, 1000);
