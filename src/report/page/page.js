"use strict";

for (const figure of document.querySelectorAll("figure")) {
  const source = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const file = new Blob(['<?xml version="1.0" encoding="UTF-8"?>\n', source], { type: "image/svg+xml" });
  const link = figure.querySelector("a[download]");
  link.href = URL.createObjectURL(file);
  link.hidden = false;
}

const collator = new Intl.Collator("en", { numeric: true });

function compareFields(first, second, direction) {
  if (first.classList.contains("text")) return direction * collator.compare(first.textContent, second.textContent);
  const [a, b] = [first.dataset.key, second.dataset.key];
  // Absent numbers stay last in both directions.
  if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
  return direction * (a - b);
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const field = (row) => row.cells[heading.cellIndex];
  body.append(...[...body.rows].sort((a, b) => compareFields(field(a), field(b), direction)));
}

for (const heading of document.querySelectorAll(".sortable th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}
