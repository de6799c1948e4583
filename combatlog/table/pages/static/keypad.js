// Real dice, a face at a time.
import { $ } from "./dom.js";
import { openTemplate } from "./panel.js";
import { question } from "./question.js";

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
  Object.assign(form.dataset, { diceFor: id, pool });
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

const FACES = /^[\d +,]+$/;

// In brackets, one face cannot be taken for a count of successes.
export const asDiceLine = (typed) => (FACES.test(typed) ? `[${typed}]` : typed);

export async function isMeant(typed, pool) {
  const given = typed.replace(/\s*\+\s*/g, "+").split(/[ ,]+/).filter(Boolean).length;
  if (!pool || !FACES.test(typed) || given === Number(pool)) return true;
  const words = `That is ${given} ${given === 1 ? "die" : "dice"}, and the roll has ${pool}.`;
  return question(words, "Let me fix it", "That is what I rolled");
}
