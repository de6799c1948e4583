// Under the box for lines of script: how a line was read, or the lines that would do in its place.
import { $, element } from "./dom.js";

export function showReading(lines, output) {
  if (lines?.length) output?.replaceChildren(element("p", { className: "read", textContent: `Read as: ${lines.join("\n")}` }));
}

// The buttons say the lines, so the words that list them are left out.
export function offerInstead({ message, offers, line }, output) {
  const box = $("textarea[name=line]", output.closest("form"));
  if (!box || !offers.length) return;
  $(".mistake", output).textContent = message.slice(0, message.lastIndexOf(`\`${offers[0].split("\n")[0]}\``)).trim() + "…";
  const { value } = box;
  for (const offer of offers) {
    const button = element("button", { type: "button", className: "offer", textContent: offer });
    button.onclick = () => {
      box.value = value.includes(line) ? value.replace(line, () => offer) : offer;
      box.focus();
    };
    output.append(button);
  }
}

// Tab takes each in turn, and after the last goes on as it always does.
addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || event.shiftKey || !event.target.matches("textarea[name=line]")) return;
  const next = $(".offer:not([data-taken])", event.target.form);
  if (!next) return;
  event.preventDefault();
  next.dataset.taken = "";
  next.click();
});
