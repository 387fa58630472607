"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const choice = document.getElementById("choice");
const opener = document.getElementById("open-all");
const topics = all(".topic");

function showChosen() {
  const chosen = new Set(all("#choice :checked").map((box) => box.value));
  for (const card of all("[data-of]")) card.hidden = !chosen.has(card.dataset.of);
}
choice.hidden = false;
choice.addEventListener("change", showChosen);
addEventListener("pageshow", showChosen);
showChosen();

opener.addEventListener("click", () => {
  const open = opener.textContent.startsWith("Open");
  for (const topic of topics) topic.open = open;
  opener.textContent = `${open ? "Close" : "Open"} all topics`;
});

const measure = document.getElementById("measure");
function showMeasure() {
  for (const table of all("[data-measure]")) table.hidden = table.dataset.measure !== measure.value;
}
for (const part of all(".scripted")) part.hidden = false;
measure.addEventListener("change", showMeasure);
addEventListener("pageshow", showMeasure);
showMeasure();

// Scores sort from the highest and topics from the first. A second press turns the order round.
function sortBy(heading) {
  const column = heading.cellIndex;
  const body = heading.closest("table").tBodies[0];
  const rising = heading.hasAttribute("aria-sort") ? heading.getAttribute("aria-sort") === "descending" : column === 0;
  const compare = column ? (a, b) => a - b : (a, b) => a.localeCompare(b, "en", { numeric: true });
  const text = (row) => row.cells[column].textContent;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  body.append(...[...body.rows].sort((a, b) => (rising ? 1 : -1) * compare(text(a), text(b))));
}
for (const button of all(".sortable button")) button.addEventListener("click", () => sortBy(button.parentElement));
for (const link of all(".sortable a")) link.addEventListener("click", () => (document.querySelector(link.hash).open = true));

// Paper cannot be clicked, so every topic is printed.
let closedTopics = [];
addEventListener("beforeprint", () => {
  closedTopics = topics.filter((topic) => !topic.open);
  for (const topic of closedTopics) topic.open = true;
});
addEventListener("afterprint", () => {
  for (const topic of closedTopics) topic.open = false;
});

function light(event) {
  const system = event.target.closest("[data-system]")?.dataset.system;
  for (const part of all("[data-system]")) part.classList.toggle("lit", part.dataset.system === system);
}
for (const kind of ["pointerover", "focusin"]) document.getElementById("balance").addEventListener(kind, light);
