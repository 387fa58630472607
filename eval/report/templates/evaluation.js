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
