// One chart in its figure: axes, lines, legend, and the values at the cursor.

const PLOT_HEIGHT = 210;
const SERIES_COLOURS = 8;
const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 604800, 31536000];
const FARTHEST_BOUND = 4;

class Plot {
  /** `timeAxis` gives a chart over time its range and its marks, and hears of its cursor and of a drag. */
  constructor(figure, chart, timeAxis) {
    Object.assign(this, {figure, chart, timeAxis});
    this.overTime = chart.axis.name === "seconds";
    this.spread = chart.axis.name === "ms";
    this.area = element("div", {class: "plot", tabindex: 0, role: "group", "aria-label": `Chart: ${chart.title}`});
    this.readout = element("div", {class: "readout"});
    const unit = chart.unit && element("small", {}, chart.unit);
    figure.replaceChildren(element("figcaption", {}, element("h3", {}, chart.title, unit), this.legend()), this.area);
    this.uplot = new uPlot(this.options(), this.data(), this.area);
    this.uplot.over.append(this.readout);
  }

  /** Whether the other has the same lines, so that only the data differs. */
  isLike(chart) {
    const shape = ({title, axis, series}) => JSON.stringify([title, axis.name, series.map(line => line.name)]);
    return shape(chart) === shape(this.chart);
  }

  draw(chart = this.chart) {
    this.chart = chart;
    this.uplot.setData(this.data());
    this.fit();
  }

  fit() {
    const width = this.area.clientWidth;
    if (width > 0 && width !== this.uplot.width) this.uplot.setSize({width, height: PLOT_HEIGHT});
  }

  /** Puts the cursor at a value of the x axis, or takes it away. */
  pointAt(value) {
    const left = value === null ? -10 : this.uplot.valToPos(value, "x");
    this.uplot.setCursor({left, top: left < 0 ? -10 : 1}, false);
    this.showValues();
  }

  /** Moves the cursor by some points within the range shown, and returns where it is then. */
  step(by) {
    const {min, max} = this.uplot.scales.x;
    const shown = this.chart.axis.x.filter(value => value >= min && value <= max);
    const now = shown.indexOf(this.chart.axis.x[this.uplot.cursor.idx]);
    return shown[now < 0 ? 0 : Math.max(0, Math.min(shown.length - 1, now + by))] ?? null;
  }

  data() {
    return [this.chart.axis.x, ...this.chart.series.map(line => line.y)];
  }

  marks() {
    return [...this.overTime ? this.timeAxis.marks : [], ...this.chart.marks ?? []];
  }

  colourName(index) {
    return this.chart.series[index].name === "errors" ? "errors" : `series-${index % SERIES_COLOURS}`;
  }

  swatch(index) {
    return element("i", {class: "swatch", style: `--colour:var(--${this.colourName(index)})`});
  }

  legend() {
    const buttons = this.chart.series.map((line, index) => {
      const button = element("button", {type: "button", "aria-pressed": true}, this.swatch(index), line.name);
      button.addEventListener("click", () => {
        const show = button.getAttribute("aria-pressed") !== "true";
        button.setAttribute("aria-pressed", show);
        this.uplot.setSeries(index + 1, {show});
      });
      return button;
    });
    const titleSaysIt = buttons.length === 1 && this.chart.title.toLowerCase().includes(this.chart.series[0].name.toLowerCase());
    return titleSaysIt ? "" : element("div", {class: "legend"}, ...buttons);
  }

  options() {
    const axis = {stroke: () => themeColour("muted"), font: "11px system-ui, sans-serif", ticks: {show: false}};
    const grid = {stroke: () => themeColour("line"), width: 1};
    return {
      width: this.area.clientWidth,
      height: PLOT_HEIGHT,
      padding: [18, 28, 0, 0],
      legend: {show: false},
      cursor: {y: false, drag: {x: this.overTime, setScale: false, dist: 4}},
      scales: {
        x: {time: false, distr: this.spread ? 3 : 1, range: () => this.xRange()},
        y: {range: (_, min, max) => this.yRange(min, max)},
      },
      axes: [
        {...axis, grid: {show: false}, size: 26, ...this.xAxis()},
        {...axis, grid, size: 48, space: 36, values: (_, values) => values.map(formatTick)},
      ],
      series: [{}, ...this.chart.series.map((_, index) => this.seriesOptions(index))],
      hooks: {
        drawAxes: [plot => drawMarks(plot, this.marks())],
        draw: [plot => drawBounds(plot, this.chart.bounds ?? [])],
        setCursor: [() => this.cursorMoved()],
        setSelect: [() => this.dragged()],
      },
    };
  }

  xRange() {
    const {x, names} = this.chart.axis;
    if (this.overTime) return this.timeAxis.range();
    const margin = names.length || x.length < 2 ? 0.3 : 0;
    return [x[0] - margin, x.at(-1) + margin];
  }

  yRange(min, max) {
    const near = (this.chart.bounds ?? []).map(bound => bound.y).filter(y => y <= max * FARTHEST_BOUND);
    const top = Math.max(max ?? 0, ...near);
    return [Math.min(0, min ?? 0), top > 0 ? top * 1.12 : 1];
  }

  xAxis() {
    const values = (_, ticks) => ticks.map(tick => this.xText(tick, 14));
    if (this.overTime) return {incrs: CLOCK_STEPS, space: 64, values};
    const thinned = (ticks, room) => ticks.filter((_, at) => at % Math.ceil(ticks.length * room / this.area.clientWidth) === 0);
    if (this.chart.axis.names.length) {
      const room = () => 18 + 6 * Math.min(14, Math.max(...this.chart.axis.names.map(name => name.length)));
      return {values, splits: () => thinned(this.chart.axis.x, room())};
    }
    if (!this.spread) return {label: this.chart.axis.name, labelSize: 16, labelFont: "11px system-ui, sans-serif"};
    return {values, filter: (_, ticks) => ticks, splits: () => thinned(roundTimes(...this.xRange()), 64)};
  }

  xText(value, length) {
    const {name, names} = this.chart.axis;
    if (this.overTime) return formatClock(value);
    return names.length ? abbreviate(names[Math.round(value)] ?? "", length) : `${formatNumber(value)} ${name}`;
  }

  seriesOptions(index) {
    const colour = () => themeColour(this.colourName(index));
    if (this.spread) {
      return {fill: () => `${colour()}b0`, width: 0, paths: uPlot.paths.bars({size: [0.86, 60]}), points: {show: false}};
    }
    // A value between two gaps has no line to stand on.
    const lonely = () => this.chart.series[index].y.flatMap((value, at, y) => value !== null && y[at - 1] == null && y[at + 1] == null ? [at] : []);
    const dotted = () => !this.overTime && this.chart.axis.x.length <= 40;
    return {
      stroke: colour,
      width: 1.75,
      fill: this.overTime && this.chart.series.length === 1 ? () => `${colour()}1c` : undefined,
      spanGaps: !this.overTime,
      points: {show: dotted, filter: () => dotted() ? null : lonely(), size: 5, fill: colour},
    };
  }

  cursorMoved() {
    this.showValues();
    const {left} = this.uplot.cursor;
    if (this.overTime && (this.area.matches(":hover") || this.hovered)) {
      this.hovered = left >= 0;
      this.timeAxis.pointAt(left < 0 ? null : this.uplot.posToVal(left, "x"), this);
    }
  }

  dragged() {
    const {left, width} = this.uplot.select;
    const [from, to] = [left, left + width].map(at => this.uplot.posToVal(at, "x"));
    this.uplot.setSelect({left: 0, top: 0, width: 0, height: 0}, false);
    if (width > 4) this.timeAxis.zoomTo(from, to);
  }

  showValues() {
    const {idx, left} = this.uplot.cursor;
    if (idx == null || left < 0) return this.readout.replaceChildren();
    const near = mark => this.uplot.valToPos(mark.from, "x") - 4 <= left && left <= this.uplot.valToPos(mark.to, "x") + 4;
    const place = [this.xText(this.chart.axis.x[idx], 80), ...new Set(this.marks().filter(near).map(mark => mark.name))];
    const values = this.chart.series.flatMap((line, index) => line.y[idx] === null || !this.uplot.series[index + 1].show
      ? []
      : [element("div", {}, this.swatch(index), `${abbreviate(line.name, 40)} `, element("b", {}, formatNumber(line.y[idx])))]);
    this.readout.replaceChildren(element("div", {}, place.join(" · ")), ...values.slice(0, 9));
    const width = this.uplot.over.clientWidth;
    Object.assign(this.readout.style, left > width / 2 ? {left: "", right: `${width - left + 10}px`} : {left: `${left + 10}px`, right: ""});
  }
}

/** Round values between two times, for a logarithmic axis. */
function roundTimes(from, to) {
  const digits = to / from > 300 ? [1] : to / from > 6 ? [1, 2, 5] : [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];
  const ticks = [];
  for (let power = Math.floor(Math.log10(from)); 10 ** power <= to; power++) {
    ticks.push(...digits.map(digit => digit * 10 ** power).filter(tick => tick >= from && tick <= to));
  }
  return ticks.length ? ticks : [from, to];
}
