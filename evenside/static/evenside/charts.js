// The server draws the charts. This reads out the point nearest to a finger or mouse. It builds on site.js.

const REACH_PX = 40;
const readings = new WeakMap();

function nearest(plot, { clientX, clientY }) {
  if (!readings.has(plot)) readings.set(plot, JSON.parse(plot.closest(".chart").querySelector("script").textContent));
  const { left, top, width, height } = plot.getBoundingClientRect();
  const layers = all(".chart-layer", plot);
  let [found, least] = [[], REACH_PX];
  for (const [layer, [pullX, pullY], points] of readings.get(plot)) {
    if (layers[layer].classList.contains("chart-off")) continue;
    for (const [x, y, text, url] of points) {
      const distance = Math.hypot(pullX * (left + (x * width) / 100 - clientX), pullY * (top + (y * height) / 100 - clientY));
      if (distance < least) [found, least] = [[{ x, y, text, url }], distance];
      // Where lines meet, each has its say.
      else if (x === found[0]?.x && y === found[0].y) found.push({ text });
    }
  }
  return found;
}

const clear = () => all(".chart-plot > :is(.chart-reading, .chart-spot)").forEach((element) => element.remove());

function read(event) {
  const plot = event.target.closest?.(".chart-plot");
  const found = plot ? nearest(plot, event) : [];
  clear();
  if (!found.length) return;
  const [{ x, y, url }] = found;
  const spot = Object.assign(document.createElement("span"), { className: "chart-spot" });
  const reading = Object.assign(document.createElement(url ? "a" : "span"), url && { href: url }, {
    className: event.pointerType === "mouse" ? "chart-reading" : "chart-reading chart-tapped",
    textContent: found.map(({ text }) => text).join("\n"),
  });
  Object.assign(spot.style, { left: `${x}%`, top: `${y}%` });
  Object.assign(reading.style, { top: `${y}%` });
  plot.append(spot, reading);
  const room = plot.clientWidth - reading.offsetWidth;
  reading.style.left = `${Math.min(Math.max((x * plot.clientWidth) / 100 - reading.offsetWidth / 2, 0), room)}px`;
}

// A mouse reads a point by hovering, and opens it by a click. A finger reads it by a tap or a slide, and opens
// it by tapping the reading.
const isOnLink = ({ target }) => Boolean(target.closest?.("a.chart-reading"));
let press = {};

document.addEventListener("pointerdown", (event) => (press = { byMouse: event.pointerType === "mouse", onLink: isOnLink(event) }));
for (const type of ["pointermove", "pointerup"]) document.addEventListener(type, (event) => isOnLink(event) || read(event));
// The finger was only scrolling.
document.addEventListener("pointercancel", clear);

on("click", ".chart-plot", (plot, event) => {
  const link = plot.querySelector("a.chart-reading");
  if (link && press.byMouse && !press.onLink) location.assign(link.href);
  // A reading may appear under the very finger that asked for it.
  if (!press.onLink) event.preventDefault();
});

function showTicked() {
  for (const tick of all(".chart-legend input")) {
    all(".chart-layer", tick.closest(".chart"))[tick.value].classList.toggle("chart-off", !tick.checked);
  }
}

on("change", ".chart-legend", showTicked);
document.addEventListener("htmx:afterSettle", showTicked);
