"use strict";

const COLOURS = ["#1f6feb", "#d9820b", "#8250df", "#1a7f45", "#0e8a9c", "#bf3989", "#57606a"];
const FAILURE = "#c62f33";
const NUMBER = new Intl.NumberFormat("en", {maximumSignificantDigits: 4});
const format = (plot, value) => value == null ? "" : NUMBER.format(value);
const ticks = (plot, values) => values.map(value => format(plot, value));

function drawMarks(plot, marks) {
  const {ctx, bbox} = plot;
  ctx.save();
  ctx.font = `${12 * devicePixelRatio}px system-ui, sans-serif`;
  ctx.textAlign = "left";
  ctx.textBaseline = "top";
  for (const mark of marks) {
    const from = Math.max(bbox.left, plot.valToPos(mark.from, "x", true));
    const width = plot.valToPos(mark.to, "x", true) - from;
    ctx.fillStyle = width > 0 ? "#5b667522" : "#5b6675";
    ctx.fillRect(from, bbox.top, Math.max(width, devicePixelRatio), bbox.height);
    ctx.fillStyle = "#5b6675";
    ctx.fillText(mark.name, from + 4 * devicePixelRatio, bbox.top + 2);
  }
  ctx.restore();
}

function drawCharts() {
  const charts = [...document.querySelectorAll("[data-chart]")]
    .map(figure => ({figure, ...JSON.parse(figure.dataset.chart)}));
  const timed = charts.filter(chart => chart.xAxis === "seconds");
  const lastSecond = Math.max(1, ...timed.map(chart => chart.x.at(-1) ?? 0));
  const warmUp = timed.find(chart => chart.marks.length)?.marks ?? [];
  for (const chart of charts) {
    const overTime = timed.includes(chart);
    const spread = chart.xAxis === "ms";
    const size = () => ({width: chart.figure.clientWidth, height: 240});
    const plot = new uPlot({
      ...size(),
      scales: {
        x: {time: false, distr: spread ? 3 : 1, range: (_, min, max) => overTime ? [0, lastSecond] : [min, max]},
        y: {range: (_, min, max) => [0, max > 0 ? max * 1.08 : 1]},
      },
      axes: [
        {label: chart.xAxis, labelSize: 18, size: 30, values: ticks},
        {label: chart.yAxis, labelSize: 18, size: 62, values: ticks},
      ],
      cursor: {drag: {x: false}, sync: overTime ? {key: "time"} : undefined},
      hooks: {draw: [drawn => drawMarks(drawn, overTime ? warmUp : chart.marks)]},
      series: [{label: chart.xAxis, value: format}, ...chart.series.map((series, index) => {
        const stroke = series.name === "errors" ? FAILURE : COLOURS[index % COLOURS.length];
        return {
          label: series.name, stroke, width: 2, value: format, spanGaps: !overTime,
          // A value between two gaps has no line to stand on.
          ...series.y.includes(null) && {points: {show: true, size: 4, fill: stroke}},
          ...spread && {fill: stroke + "55", width: 1, paths: uPlot.paths.stepped({align: 1}), points: {show: false}},
        };
      })],
    }, [chart.x, ...chart.series.map(series => series.y)], chart.figure);
    new ResizeObserver(() => plot.width !== chart.figure.clientWidth && plot.setSize(size())).observe(chart.figure);
  }
}

function makeSortable(heading) {
  const body = heading.closest("table").tBodies[0];
  const text = row => row.cells[heading.cellIndex].textContent;
  const number = row => parseFloat(text(row).replaceAll(",", "")) || 0;
  const order = heading.classList.contains("number")
    ? (one, other) => number(one) - number(other)
    : (one, other) => text(one).localeCompare(text(other), "en", {numeric: true});
  const sort = () => {
    const descending = heading.ariaSort !== "descending";
    [...heading.parentElement.cells].forEach(cell => cell.ariaSort = null);
    heading.ariaSort = descending ? "descending" : "ascending";
    body.append(...[...body.rows].sort((one, other) => descending ? order(other, one) : order(one, other)));
  };
  heading.tabIndex = 0;
  heading.addEventListener("click", sort);
  heading.addEventListener("keydown", event => event.key === "Enter" && sort());
}

drawCharts();
document.querySelectorAll("th").forEach(makeSortable);
