// The cards, the map and the charts, as any step leaves them.
// Each step of the story holds, in a template, the cards of whoever it changes.
class Stage {
  #cards = []; // for each character, [step, card] in order
  #staged = new Map(); // for each character, the card whose copy is on show, and that copy

  constructor(element, steps) {
    this.element = element;
    this.last = steps.length - 1;
    steps.forEach((step, at) => {
      for (const card of step.querySelector("template")?.content.children ?? []) {
        (this.#cards[card.dataset.who] ??= []).push([at, card]);
      }
    });
    element.querySelector(".cast").replaceChildren();
    element.querySelector(".tabs").addEventListener("click", ({ target }) => this.#turnTo(target));
  }

  show(now) {
    const latest = (entries) => entries.findLast(([at]) => at <= now) ?? [];
    const cards = this.#cards.map((entries, who) => this.#stageCard(who, ...latest(entries), now));
    this.#deal(cards.filter(Boolean));
    this.#placeTokens(cards);
    for (const trail of this.#all("[data-trail]")) {
      const trodden = JSON.parse(trail.dataset.trail).filter(([at]) => at <= now);
      trail.setAttribute("points", trodden.map(([, point]) => point).join(" "));
    }
    for (const level of this.#all("[data-levels]")) {
      const left = String(latest(JSON.parse(level.dataset.levels))[1] ?? "–");
      if (level.textContent !== left) level.textContent = left;
    }
    this.element.querySelector(".charts").style.setProperty("--now", now / (this.last || 1));
  }

  // Where there is not room for every card, those that have just changed are the ones to see.
  scrollToChanges() {
    const pane = this.element.querySelector(".cards");
    for (const card of this.#all(".card.changed").slice(0, 4).reverse()) {
      const [box, frame] = [card.getBoundingClientRect(), pane.getBoundingClientRect()];
      pane.scrollTop += Math.min(box.top - frame.top, Math.max(box.bottom - frame.bottom, 0));
    }
  }

  #all(selector) {
    return [...this.element.querySelectorAll(selector)];
  }

  #stageCard(who, at, card, now) {
    if (!card || card.hidden) return null; // not here yet, or out of sight
    if (this.#staged.get(who)?.card !== card) this.#staged.set(who, { card, copy: card.cloneNode(true) });
    const { copy } = this.#staged.get(who);
    copy.classList.toggle("changed", now > 0 && at === now);
    return copy;
  }

  // Cards that stay are left alone, since laying out a crowd afresh is slow.
  #deal(cards) {
    const cast = this.element.querySelector(".cast");
    const staying = new Set(cards);
    for (const card of [...cast.children]) if (!staying.has(card)) card.remove();
    cards.forEach((card, place) => {
      if (card.parentNode) return;
      if (place) cards[place - 1].after(card);
      else cast.prepend(card);
    });
  }

  #placeTokens(cards) {
    const crowds = {};
    for (const card of cards) if (card?.dataset.at) (crowds[card.dataset.at] ??= []).push(card);
    for (const token of this.#all(".token")) {
      const card = cards[token.dataset.who];
      token.style.display = card?.dataset.at ? "" : "none";
      if (!card?.dataset.at) continue;
      const sharing = crowds[card.dataset.at];
      const fanned = (sharing.indexOf(card) - (sharing.length - 1) / 2) / sharing.length;
      const [x, y] = card.dataset.at.split(" ").map(Number);
      token.style.translate = `${x + fanned}px ${y + fanned / 2}px`;
      token.classList.toggle("down", card.classList.contains("down"));
    }
  }

  // A narrow screen shows one pane at a time. Its tab, pressed again, leaves room for the story.
  #turnTo(pressed) {
    const { pane } = pressed.dataset;
    if (!pane) return;
    const showing = this.element.dataset.showing === pane ? "" : pane;
    this.element.dataset.showing = showing;
    for (const tab of this.#all("[data-pane]")) tab.setAttribute("aria-pressed", tab.dataset.pane === showing);
  }
}
