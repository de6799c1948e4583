// One fight's place in its story: the slider, the buttons, and what is kept in view.
class Timeline {
  #timer = null;

  // `onMove` is told of each step that the reader goes to.
  constructor(element, onMove) {
    const find = (selector) => element.querySelector(selector);
    Object.assign(this, { element, onMove });
    [this.controls, this.slider, this.heading, this.button] = [".controls", "input", "output", "[data-do=play]"].map(find);
    this.steps = [...element.querySelectorAll(".step")];
    this.now = this.last = this.steps.length - 1;
    this.stage = new Stage(find(".stage"), this.steps);

    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.controls.addEventListener("click", ({ target }) => this[target.closest("button")?.dataset.do]?.());
    find(".story").addEventListener("click", ({ target }) => {
      const step = target.closest(".step");
      if (!step || target.closest("a")) return;
      this.rest(this.steps.indexOf(step));
      this.onMove(step);
    });
    this.rest(this.last);
  }

  get inView() {
    const { top, bottom } = this.element.getBoundingClientRect();
    return top < innerHeight && bottom > 0;
  }

  // Stop at a step, and leave the page where it is.
  rest(at) {
    this.#pause();
    this.#show(at);
  }

  go(at) {
    this.#pause();
    this.#follow(at);
  }

  back() {
    this.go(this.now - 1);
  }

  forward() {
    this.go(this.now + 1);
  }

  goByTurn(direction) {
    const endsTurn = (at) => this.steps[at].dataset.turn !== this.steps[at + 1].dataset.turn;
    let at = this.now + direction;
    while (at > 0 && at < this.last && !endsTurn(at)) at += direction;
    this.go(at);
  }

  play() {
    if (this.#timer) this.#pause();
    else this.#playFrom(this.now === this.last ? 0 : this.now + 1);
  }

  // Scroll no more than it takes to have both `target`, which is in the story, and the stage in view.
  bringIntoView(target) {
    const box = (element) => element.getBoundingClientRect();
    const stage = this.stage.element;
    const pinnedAt = parseFloat(getComputedStyle(this.controls).top);
    let covered = pinnedAt + box(this.controls).height;
    if (box(stage).left < box(target).right) {
      // The stage is above the story, and gives way to a passage that needs the room.
      stage.style.setProperty("--room", `${innerHeight - covered - box(target).height}px`);
      covered += box(stage).height;
    }
    const { top, bottom, height } = box(target);
    const spare = Math.max(innerHeight - covered - height, 0);
    const wanted = top < covered || bottom > innerHeight ? top - covered - spare / 3 : 0;
    const whole = box(this.element);
    scrollBy(0, Math.max(Math.min(wanted, whole.bottom - innerHeight), whole.top - pinnedAt));
    this.stage.scrollToChanges();
  }

  get #told() {
    return this.steps[this.now].querySelector("p").textContent;
  }

  #show(at) {
    this.steps[this.now].removeAttribute("aria-current");
    this.now = Math.max(0, Math.min(at, this.last));
    const step = this.steps[this.now];
    step.setAttribute("aria-current", "step");
    this.slider.value = this.now;
    this.slider.setAttribute("aria-valuetext", `${step.dataset.heading}: ${this.#told}`);
    this.heading.textContent = step.dataset.heading;
    this.stage.show(this.now);
    this.stage.scrollToChanges();
  }

  #follow(at) {
    this.#show(at);
    this.bringIntoView(this.steps[this.now]);
    this.onMove(this.steps[this.now]);
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.button.setAttribute("aria-pressed", false);
  }

  #playFrom(at) {
    this.#follow(at);
    if (this.now === this.last) return this.#pause();
    this.button.setAttribute("aria-pressed", true);
    const timeToRead = Math.min(700 + 25 * this.#told.length, 6000);
    // A reader who has scrolled away is not dragged back.
    this.#timer = setTimeout(() => (this.inView ? this.#playFrom(this.now + 1) : this.#pause()), timeToRead);
  }
}
