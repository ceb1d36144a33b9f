// Draws on a chart what is no series: the warm-up, levels, faults, anomalies and limits.

const MARK_STYLES = {
  "warm-up": {colour: "muted", fill: 0.12},
  level: {colour: "muted", dash: [2, 3]},
  fault: {colour: "fault", fill: 0.18, dash: []},
  recovery: {colour: "fault", fill: 0.07},
  anomaly: {colour: "errors", dash: [], flag: true},
};
const OTHER_MARK = {colour: "muted", fill: 0.12, dash: [4, 3]};

/** Runs `draw` in CSS pixels, from the corner of the plotting area. */
function onCanvas(plot, draw) {
  const {ctx, bbox} = plot;
  ctx.save();
  ctx.translate(bbox.left, bbox.top);
  ctx.scale(uPlot.pxRatio, uPlot.pxRatio);
  Object.assign(ctx, {font: "11px system-ui, sans-serif", textAlign: "left", textBaseline: "bottom", lineWidth: 1});
  draw(ctx, bbox.width / uPlot.pxRatio, bbox.height / uPlot.pxRatio);
  ctx.restore();
}

function strokeLine(ctx, dash, fromX, fromY, toX, toY) {
  ctx.setLineDash(dash);
  ctx.beginPath();
  ctx.moveTo(fromX, fromY);
  ctx.lineTo(toX, toY);
  ctx.stroke();
}

/** Names stand above the plot. Where two would meet, the first mark keeps its name, and the cursor tells the other. */
function drawMarks(plot, marks) {
  onCanvas(plot, (ctx, width, height) => {
    const taken = [];
    for (const mark of marks) {
      const style = MARK_STYLES[mark.kind] ?? OTHER_MARK;
      const [start, end] = [mark.from, mark.to].map(value => plot.valToPos(value, "x"));
      if (!(end >= 0 && start <= width)) continue;
      const left = Math.max(0, start);
      ctx.fillStyle = ctx.strokeStyle = themeColour(style.colour);
      ctx.globalAlpha = style.fill ?? 0;
      ctx.fillRect(left, 0, Math.min(width, end) - left, height);
      ctx.globalAlpha = 0.6;
      if (style.dash && start >= 0) strokeLine(ctx, style.dash, left, 0, left, height);
      ctx.globalAlpha = 1;
      if (style.flag) ctx.fill(new Path2D(`M${left - 4} 0h8l-4 7z`));
      const name = abbreviate(mark.name, 32);
      const length = ctx.measureText(name).width;
      const at = Math.min(left, width - length);
      if (taken.every(([from, to]) => at > to + 8 || at + length + 8 < from)) {
        taken.push([at, at + length]);
        ctx.fillText(name, at, -3);
      }
    }
  });
}

/** A limit far above the data would flatten it, and is only named at the top. */
function drawBounds(plot, bounds) {
  onCanvas(plot, (ctx, width) => {
    const placed = bounds.map(bound => ({name: bound.name, y: plot.valToPos(bound.y, "y")})).sort((one, other) => one.y - other.y);
    let free = 14;
    for (const {name, y} of placed) {
      ctx.fillStyle = ctx.strokeStyle = themeColour(y < 0 ? "muted" : "fail");
      if (y >= 0) strokeLine(ctx, [6, 4], 0, y, width, y);
      const at = Math.max(free, y - 2);
      const text = y < 0 ? `↑ ${name}` : name;
      free = at + 13;
      Object.assign(ctx, {strokeStyle: themeColour("card"), lineWidth: 3, lineJoin: "round"});
      ctx.setLineDash([]);
      ctx.strokeText(text, 6, at);
      ctx.fillText(text, 6, at);
      ctx.lineWidth = 1;
    }
  });
}
