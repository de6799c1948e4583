// From a form to lines of script, or to the fields of a request.
import { Refusal } from "./api.js";
import { $, $$, element } from "./dom.js";

// In its `data-lines`, `{name}` is a field, and `[…]` is left out if a field in it is empty.
// With `data-each`, there is a line for each box ticked.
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

// With what is ticked beside them. Further attacks take no Willpower.
export function withOptions({ line, rolls }, beside) {
  const ticked = beside ? $$("input[data-option]:checked", beside).map((box) => box.dataset.option) : [];
  const extras = (beside && $("select[data-option]", beside)?.value.match(/\w+/g)) || [];
  const first = ticked.filter((option) => option !== "willpower" || rolls !== undefined);
  const further = extras.map((extra) => [extra, ...ticked.filter((option) => option !== "willpower")]);
  const lines = line.split("\n").filter(Boolean);
  return lines.flatMap((each) => [first, ...further].map((options) => [each, ...options].join(", "))).join("\n");
}

// `dots.Brawl` goes inside `dots`.
export function fieldsOf(data) {
  const fields = {};
  for (const [name, value] of data) {
    const [, outer, inner] = name.match(/^(\w+)\.?(.*)$/s);
    fields[outer] = inner ? { ...fields[outer], [inner]: value } : value;
  }
  return fields;
}

// Those already given stay, as one roll may lead to another.
export function askForDice(wanted, form) {
  for (const { id, words } of wanted) {
    if (form.elements.namedItem(`rolls.${id}`)) continue;
    const label = element("label", { textContent: words });
    label.append(element("input", { name: `rolls.${id}`, autocomplete: "off", placeholder: "Each die's face: 9 7 2" }));
    $(".wanted", form)?.append(label);
  }
  if (wanted.length) $("output", form).scrollIntoView({ block: "nearest" });
}
