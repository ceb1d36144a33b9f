// Starts the page. What it shows is always the latest content with the reader's choices applied.

let content;
let chartData;

function take(source) {
  content = source.getElementById("page").cloneNode(true);
  chartData = JSON.parse(source.getElementById("chart_data").textContent);
  document.title = source.title;
  render();
}

function render() {
  const focused = document.activeElement;
  const wanted = content.cloneNode(true);
  addZoomBar(wanted, chartData);
  wanted.querySelectorAll(".table").forEach(arrangeTable);
  morph(document.getElementById("page"), wanted);
  showCharts(chartData);
  // A row loses the focus when it moves.
  if (focused !== document.activeElement && focused.isConnected) focused.focus({preventScroll: true});
}

document.addEventListener("click", event => {
  const heading = event.target.closest(".table thead th");
  const row = event.target.closest("tr[data-depth]");
  if (heading) cycleSort(heading);
  if (row) toggleRow(row);
  if (heading || row) render();
});

document.addEventListener("input", event => {
  filters.set(event.target.closest(".table").id, event.target.value);
  render();
});

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach(details => details.open = true);
  addEventListener("afterprint", () => folded.forEach(details => details.open = false), {once: true});
});

take(document);
listenToCharts();
followRun(take);
