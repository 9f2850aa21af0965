// Draws each [data-chart] with Plotly, whose large script is fetched only when a page has a chart.

const darkTheme = matchMedia("(prefers-color-scheme: dark)");
let plotly;

function loadPlotly(src) {
  plotly ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  return plotly;
}

const themed = (value) =>
  typeof value === "string" && /^var\(--[\w-]+\)$/.test(value)
    ? getComputedStyle(document.documentElement).getPropertyValue(value.slice(4, -1)).trim()
    : value;

function layoutOf(own) {
  const line = themed("var(--line)");
  const axis = { gridcolor: line, linecolor: line, zeroline: false, automargin: true, fixedrange: true };
  return {
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { family: getComputedStyle(document.body).fontFamily, color: themed("var(--muted)") },
    margin: { l: 8, r: 8, t: 8, b: 8 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    // Dragging would trap a finger that is trying to scroll the page.
    dragmode: false,
    ...own,
    xaxis: { ...axis, ...own.xaxis },
    yaxis: { ...axis, ...own.yaxis },
  };
}

async function draw(element) {
  element.source ??= element.querySelector("script").textContent;
  await loadPlotly(element.dataset.chart);
  const figure = JSON.parse(element.source, (key, value) => themed(value));
  await Plotly.newPlot(element, figure.data, layoutOf(figure.layout), { responsive: true, displayModeBar: false });
  element.on("plotly_click", ({ points: [point] }) => {
    const link = point.data.links?.[point.pointIndex];
    if (link) location.assign(link);
  });
  element.dispatchEvent(new CustomEvent("chart:drawn", { bubbles: true }));
}

const charts = () => [...document.querySelectorAll("[data-chart]")];
const drawNew = () => charts().filter((element) => !element.source).forEach(draw);

addEventListener("load", drawNew);
document.addEventListener("htmx:afterSettle", drawNew);
document.addEventListener("htmx:beforeCleanupElement", ({ target }) => target.source && window.Plotly?.purge(target));
darkTheme.addEventListener("change", () => charts().forEach(draw));
