// Without this script every panel shows, and links lead to them. With it, each section shows only its chosen panel.
const back = document.getElementById("back");
let origin = null; // the link that led to the sources

function choose(panel) {
  const section = panel.closest(".chooser");
  for (const other of section.querySelectorAll(".panel")) other.classList.toggle("away", other !== panel);
  for (const link of section.querySelectorAll(".choice")) link.setAttribute("aria-current", link.hash === `#${panel.id}`);
  for (const tie of section.querySelectorAll(".tie")) tie.classList.toggle("on", tie.dataset.ends.split(" ").includes(panel.id));
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.matches(".panel")) choose(target);
  target?.closest("details")?.setAttribute("open", "");
  back.hidden = !(origin && target?.closest("details"));
  return target;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  origin = link;
  const target = reveal(link.hash);
  // A panel that stands beside its list is already in view, so the page need not jump.
  if (link.matches(".choice") && target.getBoundingClientRect().left >= link.getBoundingClientRect().right) {
    event.preventDefault();
    target.parentElement.scrollTop = 0;
    if (target.getBoundingClientRect().top < 0) target.scrollIntoView();
    if (event.detail === 0) target.focus({ preventScroll: true }); // chosen by keyboard
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  if (!back.hidden) back.click();
  else event.target.closest(".panel")?.closest(".chooser").querySelector("[aria-current=true]").focus();
});

back.addEventListener("click", () => {
  back.hidden = true;
  origin.scrollIntoView({ block: "center" });
  origin.focus();
});

addEventListener("hashchange", () => reveal(location.hash));
for (const panel of document.querySelectorAll(".panel:first-child")) choose(panel);
reveal(location.hash)?.scrollIntoView();
