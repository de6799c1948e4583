// What the fights of a page share: the address and the keyboard.
document.body.classList.add("scripted");
const timelines = [...document.querySelectorAll(".timeline")].map((each) => new Timeline(each, remember));

// The address names the current step, so that it can be shared and gone back to.
// Browsers limit how often it may change, so it waits for a pause.
let unwritten = null;
let pause = null;

function remember(step) {
  unwritten = step;
  clearTimeout(pause);
  pause = setTimeout(writeAddress, 200);
}

// At the shared table, the address ends with a seat.
const SEAT = /[#&]([0-9a-f]{40})$/;

function writeAddress() {
  const fragment = [unwritten?.id, location.hash.match(SEAT)?.[1]].filter(Boolean).join("&");
  if (unwritten && !unwritten.contains(addressed())) history.replaceState(null, "", `#${fragment}`);
  unwritten = null;
}

function addressed() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.replace(SEAT, "").slice(1)));
  } catch {
    return null; // a link that was cut off in the middle of a letter
  }
}

function followAddress() {
  unwritten = null;
  const target = addressed();
  const step = target?.closest(".step");
  if (!step) return timelines.forEach((each) => each.rest(each.last));
  const timeline = timelines.find((each) => each.element.contains(step));
  if (target.matches(".roll")) target.open = target.closest(".figures").open = true;
  timeline.rest(timeline.steps.indexOf(step));
  (target.matches(".roll") ? target.firstElementChild : timeline.element).focus({ preventScroll: true });
  timeline.bringIntoView(step);
  timeline.bringIntoView(target);
}

addEventListener("hashchange", followAddress);
addEventListener("pageshow", followAddress);
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  writeAddress();
  if (link.hash !== location.hash || !addressed()?.closest(".step")) return;
  event.preventDefault(); // the address stays the same, so nothing else would follow it
  followAddress();
});

const ARROWS = { ArrowLeft: (timeline) => timeline.back(), ArrowRight: (timeline) => timeline.forward() };
// These scroll the page, unless the reader has clicked or tabbed into a timeline.
const KEYS = {
  PageUp: (timeline) => timeline.goByTurn(-1),
  PageDown: (timeline) => timeline.goByTurn(1),
  Home: (timeline) => timeline.go(0),
  End: (timeline) => timeline.go(timeline.last),
  " ": (timeline) => timeline.play(),
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (key === " " && target.matches("button, summary")) return;
  const inView = timelines.filter((each) => each.inView);
  const focused = inView.find((each) => each.element.contains(target));
  const action = ARROWS[key] ?? (focused && KEYS[key]);
  if (!action || !inView.length) return;
  event.preventDefault();
  action(focused ?? inView.at(-1));
});

// On paper the cards stand beside the whole story, so they show its end.
addEventListener("beforeprint", () => timelines.forEach((each) => each.rest(each.last)));
