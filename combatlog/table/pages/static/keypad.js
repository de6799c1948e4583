// Real dice, a face at a time.
import { $ } from "./dom.js";
import { openTemplate } from "./panel.js";

export function openKeypad({ keypad: id, pool, title, rerolls }) {
  const content = openTemplate("keypad");
  const form = $("form", content);
  const { dice } = form.elements;
  const faces = () => dice.value.split(" ").filter(Boolean);
  const count = () => {
    $(".count", form).textContent = pool ? `${faces().length} of ${pool}` : "";
  };
  $("h2", content).textContent = title;
  $('[data-key="+"]', form).disabled = rerolls === undefined;
  form.dataset.diceFor = id;
  form.addEventListener("input", count);
  form.addEventListener("click", ({ target: { dataset: { key } } }) => {
    if (!key) return;
    const gap = dice.value.endsWith("+") ? "" : " ";
    const added = key === "+" ? "10+" : key;
    dice.value = key === "back" ? faces().slice(0, -1).join(" ") : (dice.value + gap + added).trim();
    count();
  });
  count();
  if (matchMedia("(pointer: fine)").matches) dice.focus();
}

// In brackets, one face cannot be taken for a count of successes.
export const asDiceLine = (typed) => (/^[\d +]+$/.test(typed) ? `[${typed}]` : typed);
