"use strict";

// Each step of the story holds, in a template, the cards of whoever it changes.
// To show a step is to put the latest card of each character on the stage.
function animate(timeline) {
  const find = (selector) => timeline.querySelector(selector);
  const [controls, slider, play] = [".controls", "input", "[data-do=play]"].map(find);
  const [story, cast, caption] = [".story", ".cast", ".caption"].map(find);
  const steps = [...story.querySelectorAll(".step")];
  const last = steps.length - 1;
  const endsTurn = (at) => steps[at].dataset.turn !== steps[at + 1]?.dataset.turn;
  const told = (at) => steps[at].querySelector("p").textContent;

  let cards = [];
  const casts = steps.map((step) => {
    for (const card of step.querySelector("template")?.content.children ?? []) {
      cards = [...cards];
      cards[card.dataset.who] = card;
    }
    return cards;
  });

  let now = last;
  let timer = null;

  function show(at) {
    steps[now].removeAttribute("aria-current");
    now = Math.max(0, Math.min(at, last));
    steps[now].setAttribute("aria-current", "step");
    const { heading } = steps[now].dataset;
    slider.value = now;
    slider.setAttribute("aria-valuetext", `${heading}: ${told(now)}`);
    find("output").textContent = heading;
    caption.textContent = told(now);
    find(".charts")?.style.setProperty("--now", now / (last || 1));
    cast.replaceChildren(...casts[now].map(staged));
    timeline.querySelectorAll(".token").forEach(place);
  }

  function staged(card, who) {
    const copy = card.cloneNode(true);
    copy.classList.toggle("changed", now > 0 && card !== casts[now - 1][who]);
    return copy;
  }

  function place(token) {
    const card = casts[now][token.dataset.who];
    token.style.display = card?.dataset.at ? "" : "none";
    if (!card?.dataset.at) return;
    const sharing = casts[now].filter((other) => other.dataset.at === card.dataset.at);
    const fanned = (sharing.indexOf(card) - (sharing.length - 1) / 2) / sharing.length;
    const [x, y] = card.dataset.at.split(" ").map(Number);
    token.style.translate = `${x + fanned}px ${y + fanned / 2}px`;
    token.classList.toggle("down", card.classList.contains("down"));
  }

  // The story scrolls along, unless the reader is looking at something else.
  function follow(at) {
    show(at);
    const { top, bottom } = story.getBoundingClientRect();
    const besideTheStage = !caption.offsetParent;
    if (besideTheStage && top < innerHeight / 2 && bottom > innerHeight / 2) {
      steps[now].scrollIntoView({ block: "nearest" });
    }
  }

  function pause() {
    clearTimeout(timer);
    play.setAttribute("aria-pressed", false);
  }

  function playFrom(at) {
    follow(at);
    if (now === last) return pause();
    play.setAttribute("aria-pressed", true);
    const timeToRead = Math.min(700 + 25 * told(now).length, 6000);
    timer = setTimeout(() => playFrom(now + 1), timeToRead);
  }

  function toggle() {
    if (play.getAttribute("aria-pressed") === "true") pause();
    else playFrom(now === last ? 0 : now + 1);
  }

  function go(at) {
    pause();
    follow(at);
  }

  function goByTurn(direction) {
    let at = now + direction;
    while (at > 0 && at < last && !endsTurn(at)) at += direction;
    go(at);
  }

  const buttons = { play: toggle, back: () => go(now - 1), forward: () => go(now + 1) };
  const keys = {
    ArrowLeft: buttons.back,
    ArrowRight: buttons.forward,
    PageUp: () => goByTurn(-1),
    PageDown: () => goByTurn(1),
    Home: () => go(0),
    End: () => go(last),
  };

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  controls.addEventListener("click", ({ target }) => buttons[target.closest("button")?.dataset.do]?.());
  controls.addEventListener("keydown", (event) => {
    const action = event.key === " " && event.target === slider ? toggle : keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  timeline.closest(".fight").addEventListener("click", ({ target }) => {
    const link = target.closest("[data-go]");
    const at = link ? Number(link.dataset.go) : steps.indexOf(target.closest(".step"));
    if (at < 0) return;
    pause();
    show(at);
  });

  // On paper the cards stand beside the whole story, so they show its end.
  addEventListener("beforeprint", () => {
    pause();
    show(last);
  });

  controls.hidden = caption.hidden = false;
  show(last);
}

document.querySelectorAll(".timeline").forEach(animate);
