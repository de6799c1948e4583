// What has befallen the chronicle's files. Each stays until the Storyteller has read it.
import { $, element } from "./dom.js";

const box = $("#mishaps");
let [all, read] = [[], []];
try {
  read = JSON.parse(sessionStorage.noticesRead ?? "[]");
} catch {}

export function showNotices(notices) {
  all = notices;
  const unread = all.filter((words) => !read.includes(words));
  box.hidden = !unread.length;
  if ($("div", box).textContent === unread.join("")) return;
  $("div", box).replaceChildren(...unread.map((textContent) => element("p", { textContent })));
}

$("button", box).addEventListener("click", () => {
  read = all;
  showNotices(all);
  try {
    sessionStorage.noticesRead = JSON.stringify(read);
  } catch {}
});
