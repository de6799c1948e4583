// The one dialog: menus, forms and the keypad.
import { get } from "./api.js";
import { $, $$, fill } from "./dom.js";
import { page } from "./page.js";

export const dialog = $("#panel");
let trail = [];
let openedAt = {};
const kept = new Map(); // what is chosen in one menu is still chosen in the next

// A menu is answered as things stood when it was opened, as it hides what has happened since.
export const moment = () => (dialog.open ? openedAt : page.moment());

const stateOf = (field) => (field.type === "checkbox" ? "checked" : "value");

function show(content) {
  const bar = document.createElement("div");
  const back = trail.length > 1 ? '<button data-back>Back</button>' : "";
  bar.className = "row leave";
  fill(bar, `${back}<button data-close>Close</button>`);
  if (!dialog.open) {
    kept.clear();
    openedAt = page.moment();
  }
  for (const field of $$("[data-option]", content)) field[stateOf(field)] = kept.get(field.dataset.option) ?? "";
  dialog.replaceChildren(content, bar);
  if (!dialog.open) dialog.showModal();
  // The heading, so that it is read out, and so that no phone's keyboard leaps up.
  const title = $("#panel-title");
  title.tabIndex = -1;
  title.focus();
}

export async function fetched(address) {
  const url = new URL(`/api/panels/${address}`, location);
  for (const [name, value] of Object.entries(page.about())) {
    if (value && !url.searchParams.has(name)) url.searchParams.set(name, value);
  }
  return (await get(url)).html;
}

export async function open(address) {
  const content = document.createElement("div");
  fill(content, await fetched(address));
  trail = [...(dialog.open ? trail : []), address];
  show(content);
}

export const reopen = () => open(trail.pop());

export function openTemplate(id) {
  const content = document.createElement("div");
  content.append($(`template#${id}`).content.cloneNode(true));
  trail = [];
  show(content);
  return content;
}

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target.matches("[data-close]")) dialog.close();
  if (target.matches("[data-back]") && trail.pop()) reopen();
  if (target.matches("input[readonly]")) target.select();
  const group = target.closest("[data-tick-all]")?.closest("fieldset");
  for (const box of group?.querySelectorAll("input") ?? []) box.checked = true;
});

// Typing beside a choice makes that choice.
dialog.addEventListener("input", ({ target }) => {
  if (target.dataset.option) kept.set(target.dataset.option, target[stateOf(target)]);
  if (target.dataset.picks) $(`[type=radio][value=${target.dataset.picks}]`, dialog).checked = true;
});

// The recap behind it would take the arrow keys for its own.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
