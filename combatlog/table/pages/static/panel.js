// The one dialog: menus, forms and the keypad.
import { get } from "./api.js";
import { $, $$, fill } from "./dom.js";

export const dialog = $("#panel");
let trail = [];
const kept = new Set(); // what is ticked in one menu is still ticked in the next

export const ticked = () =>
  dialog.open ? $$("[data-option]:checked", dialog).map((box) => box.dataset.option) : [];

function show(content) {
  const bar = document.createElement("div");
  const back = trail.length > 1 ? '<button data-back>Back</button>' : "";
  bar.className = "row leave";
  fill(bar, `${back}<button data-close>Close</button>`);
  if (!dialog.open) kept.clear();
  for (const box of $$("[data-option]", content)) box.checked = kept.has(box.dataset.option);
  dialog.replaceChildren(content, bar);
  if (!dialog.open) dialog.showModal();
  // The heading, so that it is read out, and so that no phone's keyboard leaps up.
  const title = $("#panel-title");
  title.tabIndex = -1;
  title.focus();
}

export async function open(address, fight) {
  const url = new URL(`/api/panels/${address}`, location);
  if (fight && !url.searchParams.has("fight")) url.searchParams.set("fight", fight);
  const content = document.createElement("div");
  fill(content, (await get(url)).html);
  trail = [...(dialog.open ? trail : []), [address, fight]];
  show(content);
}

export const reopen = () => open(...trail.pop());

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
  if (target.dataset.option) kept[target.checked ? "add" : "delete"](target.dataset.option);
  if (target.dataset.picks) $(`[type=radio][value=${target.dataset.picks}]`, dialog).checked = true;
});

// The recap behind it would take the arrow keys for its own.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
