// All charts of the page. Those over time share one range, one cursor and the run's marks.

const plots = new Map();
const NARROWEST_ZOOM = 2;
const SHARE_AFTER_LOAD = 0.25;

const timeAxis = {
  whole: [0, 1],
  usual: [0, 1],
  zoom: null,
  marks: [],

  /** The first axis is the load's. A long set-up or drain would squeeze it, so they are left to zooming out. */
  cover(axes) {
    if (!axes.length) return;
    const first = Math.min(...axes.map(x => x[0]));
    this.whole = [first, Math.max(first + NARROWEST_ZOOM, ...axes.map(x => x.at(-1)))];
    const [from, to] = [axes[0][0], axes[0].at(-1)];
    this.usual = [from, Math.min(this.whole[1], Math.max(from + NARROWEST_ZOOM, to + (to - from) * SHARE_AFTER_LOAD))];
  },

  range() {
    return this.zoom ?? this.usual;
  },

  zoomTo(from, to) {
    const [first, last] = this.whole;
    const length = Math.min(last - first, Math.max(NARROWEST_ZOOM, to - from));
    const start = Math.max(first, Math.min(last - length, (from + to - length) / 2));
    const range = [start, start + length];
    this.zoom = range.every((edge, at) => Math.abs(edge - this.usual[at]) < 0.01) ? null : range;
    if (this.zoom) document.body.dataset.zoomed = this.zoom.join(" ");
    else delete document.body.dataset.zoomed;
    plots.forEach(plot => plot.overTime && plot.draw());
  },

  /** Makes the range `factor` times as long, around a time or its middle, and moves it by a share of its length. */
  change(factor, shift = 0, around = null) {
    const [from, to] = this.range();
    const middle = (around ?? (from + to) / 2) + shift * (to - from);
    this.zoomTo(middle - (to - from) * factor / 2, middle + (to - from) * factor / 2);
  },

  pointAt(seconds, source) {
    plots.forEach(plot => plot.overTime && plot !== source && plot.pointAt(seconds));
  },
};

const ZOOMS = {
  in: around => timeAxis.change(0.5, 0, around),
  out: () => timeAxis.change(2),
  earlier: () => timeAxis.change(1, -0.5),
  later: () => timeAxis.change(1, 0.5),
  reset: () => timeAxis.zoomTo(...timeAxis.usual),
};
const ZOOM_KEYS = {"+": "in", "=": "in", "-": "out", 0: "reset", Escape: "reset"};

/** Gives each figure its chart, keeping those that it has. */
function showCharts(data) {
  timeAxis.cover(data.axes.filter(axis => axis.name === "seconds" && axis.x.length).map(axis => axis.x));
  timeAxis.marks = data.marks;
  const drop = figure => {
    plots.get(figure)?.uplot.destroy();
    plots.delete(figure);
  };
  [...plots.keys()].filter(figure => !figure.isConnected).forEach(drop);
  for (const figure of document.querySelectorAll("[data-chart]")) {
    const stored = data.charts[figure.dataset.chart];
    const chart = {...stored, axis: data.axes[stored.axis]};
    if (plots.get(figure)?.isLike(chart)) {
      plots.get(figure).draw(chart);
    } else {
      drop(figure);
      plots.set(figure, new Plot(figure, chart, timeAxis));
    }
  }
}

/** Buttons and a hint, above the first chart over time. */
function addZoomBar(page, data) {
  const figure = [...page.querySelectorAll("[data-chart]")]
    .find(one => data.axes[data.charts[one.dataset.chart].axis].name === "seconds");
  const button = (zoom, sign, label) => element("button", {type: "button", "data-zoom": zoom, "aria-label": label, title: label}, sign);
  figure?.parentElement.before(element("div", {id: "zoom_bar", class: "zoom"},
    element("span", {}, "Time from the start of the measured load. Drag across a chart to zoom them all, or use + − 0 and the arrow keys."),
    button("earlier", "←", "Earlier"), button("later", "→", "Later"), button("out", "−", "Zoom out"), button("in", "+", "Zoom in")));
}

/** Arrows move the cursor, and with Shift the range. */
function pressInChart(event) {
  const plot = event.target.matches(".plot") && plots.get(event.target.closest("figure"));
  const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (!plot || event.ctrlKey || event.metaKey || event.altKey) return;
  const zoom = plot.overTime && (by && event.shiftKey ? (by < 0 ? "earlier" : "later") : ZOOM_KEYS[event.key]);
  if (zoom) ZOOMS[zoom](plot.chart.axis.x[plot.uplot.cursor.idx]);
  else if (by && plot.overTime) timeAxis.pointAt(plot.step(by));
  else if (by) plot.pointAt(plot.step(by));
  else return;
  event.preventDefault();
}

function listenToCharts() {
  document.addEventListener("keydown", pressInChart);
  document.addEventListener("click", event => ZOOMS[event.target.dataset.zoom]?.());
  document.addEventListener("dblclick", event => event.target.closest(".plot") && ZOOMS.reset());
  document.addEventListener("focusout", event => event.target.matches(".plot") && plots.forEach(plot => plot.pointAt(null)));
  new ResizeObserver(() => plots.forEach(plot => plot.fit())).observe(document.body);
  // A canvas keeps the colours that it was drawn in.
  for (const medium of ["print", "(prefers-color-scheme: dark)"]) {
    matchMedia(medium).addEventListener("change", () => plots.forEach(plot => plot.draw()));
  }
}
