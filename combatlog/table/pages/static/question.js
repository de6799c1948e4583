// A question, over whatever else is open.
import { $, $$ } from "./dom.js";

const dialog = $("#question");

// It comes to true for `yes`, and false for `no` or Escape. With no `yes`, there is one button.
export function question(words, no, yes = "") {
  const [decline, agree] = $$("button", dialog);
  $("p", dialog).textContent = words;
  decline.textContent = no;
  Object.assign(agree, { textContent: yes, hidden: !yes });
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => dialog.open || resolve(dialog.returnValue === "yes");
  });
}

export function dropQuestion() {
  dialog.onclose = null;
  dialog.close();
}
