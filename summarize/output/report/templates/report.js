// Without this script every panel shows, and links lead to them. With it, each section shows only its chosen panel.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const back = document.getElementById("back");
const links = all("a[href^='#']");
let left = null; // the place from which the last link jumped
let returning = false; // whether the page has already gone back, ahead of the browser's history

function choose(panel) {
  const section = panel.closest(".chooser");
  for (const other of all(".panel", section)) other.classList.toggle("away", other !== panel);
  for (const link of all(".choice", section)) link.setAttribute("aria-current", link.hash === `#${panel.id}`);
  for (const tie of all(".tie", section)) tie.classList.toggle("on", tie.dataset.ends.split(" ").includes(panel.id));
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.matches(".panel")) choose(target);
  target?.closest("details")?.setAttribute("open", "");
  return target;
}

// The reader's place is kept in the history, so that the browser's Back finds it as the page's own button does.
function remember(link) {
  const place = {
    y: scrollY,
    link: links.indexOf(link),
    chosen: all(".panel:not(.away)").map((panel) => [panel.id, panel.parentElement.scrollTop]),
    open: all("details").map((details) => details.open),
  };
  history.replaceState(place, "");
  return place;
}

function restore(place) {
  all("details").forEach((details, number) => (details.open = place.open[number]));
  for (const [id, top] of place.chosen) {
    const panel = document.getElementById(id);
    if (!panel) continue; // the file has been written anew
    choose(panel);
    panel.parentElement.scrollTop = top;
  }
  links[place.link]?.focus({ preventScroll: true });
  scrollTo(0, place.y);
}

function goBack() {
  restore(left);
  left = null;
  returning = back.hidden = true;
  history.back();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches(".return") && links[left?.link]?.matches(".choice")) {
    event.preventDefault();
    return goBack();
  }
  const place = remember(link);
  if (place.link < 0) return;
  event.preventDefault();
  const target = reveal(link.hash);
  // A panel that stands beside its list is already in view, so the page need not jump.
  if (link.matches(".choice") && target.getBoundingClientRect().left >= link.getBoundingClientRect().right) {
    target.parentElement.scrollTop = 0;
    if (target.getBoundingClientRect().top < 0) target.scrollIntoView();
    if (event.detail === 0) target.focus({ preventScroll: true }); // chosen by keyboard
    return void remember(link);
  }
  history.pushState(null, "", "#"); // a step of its own, even to the target of the step before
  location.replace(link.hash);
  left = place;
  back.hidden = link.matches("nav a, .return");
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  if (!back.hidden) goBack();
  else event.target.closest(".panel")?.closest(".chooser").querySelector("[aria-current=true]").focus();
});

back.addEventListener("click", goBack);

addEventListener("popstate", ({ state }) => {
  if (returning) return void (returning = false);
  left = null;
  back.hidden = true;
  if (state) restore(state);
  else reveal(location.hash)?.scrollIntoView();
});
addEventListener("pagehide", () => remember(document.activeElement));

history.scrollRestoration = "manual";
for (const panel of all(".panel:first-child")) choose(panel);
if (history.state) restore(history.state);
else reveal(location.hash)?.scrollIntoView();
