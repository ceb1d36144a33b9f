// Sorts, filters and opens the rows of tables. What the reader chose is kept here by id, and applied to a copy of the page.

const sorts = new Map();
const filters = new Map();
const openRows = new Set();
const WORDS = new Intl.Collator("en", {numeric: true});

/** Numbers first fall and words first rise. The third press brings back the table's own order. */
function cycleSort(heading) {
  const id = heading.closest(".table").id;
  const first = heading.classList.contains("number") ? -1 : 1;
  const now = sorts.get(id);
  const same = now?.column === heading.cellIndex;
  if (same && now.direction !== first) sorts.delete(id);
  else sorts.set(id, {column: heading.cellIndex, direction: same ? -first : first});
}

function toggleRow(row) {
  if (!openRows.delete(row.id)) openRows.add(row.id);
}

function arrangeTable(block) {
  const table = block.querySelector("table");
  const headings = table.tHead.rows[0].cells;
  const sort = sorts.get(block.id);
  const words = (filters.get(block.id) ?? "").trim().toLowerCase();
  if (!sort && !words && !block.classList.contains("tree")) return;
  if (sort) headings[sort.column].setAttribute("aria-sort", sort.direction > 0 ? "ascending" : "descending");
  const order = sort && rowOrder(sort, headings[sort.column].classList.contains("number"));
  const rows = listRows(rowTree([...table.tBodies[0].rows]), order, words);
  const wide = (attributes, content) => element("tr", attributes, element("td", {colspan: headings.length}, content));
  table.tBodies[0].replaceChildren(...rows.flatMap(row =>
    openRows.has(row.id) ? [markOpen(row), wide({id: `${row.id}_detail`, class: "detail"}, rowDetail(row))] : [row]));
  if (!rows.length) table.tBodies[0].append(wide({class: "nothing"}, "No row matches the filter."));
}

function rowTree(rows) {
  const path = [{children: []}];
  for (const row of rows) {
    path.length = Number(row.dataset.depth ?? 0) + 1;
    const node = {row, children: []};
    path.at(-1).row?.setAttribute("data-parent", "");
    path.at(-1).children.push(node);
    path.push(node);
  }
  return path[0].children;
}

/** Rows stay under their parents. One that matches brings along those above and below it. */
function listRows(nodes, order, words) {
  return (order ? [...nodes].sort((one, other) => order(one.row, other.row)) : nodes).flatMap(({row, children}) => {
    const matches = (row.querySelector("button") ?? row).textContent.toLowerCase().includes(words);
    const below = listRows(children, order, matches ? "" : words);
    return matches || below.length ? [row, ...below] : [];
  });
}

/** What was not measured comes last either way. */
function rowOrder({column, direction}, numeric) {
  const text = row => row.cells[column].textContent;
  const number = row => parseFloat(text(row).replaceAll(",", ""));
  return numeric
    ? (one, other) => isNaN(number(one)) - isNaN(number(other)) || direction * (number(one) - number(other)) || 0
    : (one, other) => direction * WORDS.compare(text(one), text(other));
}

function markOpen(row) {
  row.setAttribute("data-open", "");
  row.querySelector("button").setAttribute("aria-expanded", "true");
  return row;
}

function rowDetail(row) {
  const figures = row.dataset.charts.split(" ").filter(Boolean)
    .map((chart, at) => element("figure", {id: `${row.id}_chart${at}`, class: "card", "data-chart": chart}));
  return element("div", {}, element("p", {}, row.dataset.note), element("div", {class: "charts"}, ...figures));
}
