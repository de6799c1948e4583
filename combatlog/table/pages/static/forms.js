// From a form to lines of script. In its `data-lines`, `{name}` is a field, and `[…]` is left
// out if a field in it is empty. With `data-each`, there is a line for each box ticked.
import { Refusal } from "./api.js";

export function linesOf(form) {
  const { lines, each } = form.dataset;
  const data = new FormData(form);
  const ticked = each ? data.getAll(each) : [null];
  if (!ticked.length) throw new Refusal("Tick at least one");
  return ticked.map((value) => filled(lines, (name) => (name === each ? value : said(name)))).join("\n");

  function said(name) {
    const text = (data.get(name) ?? "").trim();
    return text && "quote" in form.elements.namedItem(name).dataset ? JSON.stringify(text) : text;
  }
}

function filled(template, valueOf) {
  return template.replace(/\[([^\]]*){(\w+)}([^\]]*)\]|{(\w+)}/g, (_, before, optional, after, name) => {
    const value = valueOf(optional ?? name);
    return optional && value ? before + value + after : value;
  });
}
