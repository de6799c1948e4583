// What buttons and forms do, at the table and on the pages between fights.
import { Refusal, download, pause, post } from "./api.js";
import { offerInstead, showReading } from "./box.js";
import { $, element, fill } from "./dom.js";
import { askForDice, fieldsOf, linesOf, withOptions } from "./forms.js";
import { asDiceLine, isMeant, openKeypad } from "./keypad.js";
import { page, pathTo } from "./page.js";
import * as panel from "./panel.js";
import { question } from "./question.js";

const DOUBLE_TAP = 300;

async function send(route, fields) {
  const { turn, seen } = panel.moment();
  try {
    return await post(pathTo(route), { ...fields, turn, seen });
  } catch (error) {
    if (!error.ask) throw error;
    const insists = await question(`${error.message}. Declare yours as well?`, "No, drop mine", "Declare both");
    return insists ? post(pathTo(route), { ...fields, turn }) : {};
  }
}

// A menu may have been opened to replace a line.
export function enter(line) {
  const { insteadOf, words } = $("dialog[open] [data-instead-of]")?.dataset ?? {};
  return send("lines", { line, read_back: true, instead_of: insteadOf, words });
}

const roll = (id, fields) => send(`rolls/${encodeURIComponent(id)}`, fields);
const isConfirmed = ({ confirm }) => !confirm || question(confirm, "No", "Yes");

// One thing at a time. The second half of a double tap would land on whatever came next.
export async function attempt(deed, output) {
  const { classList } = document.body;
  if (classList.contains("busy")) return;
  const settled = pause(DOUBLE_TAP);
  classList.add("busy");
  for (const said of [output, $("#box output")]) said?.replaceChildren();
  try {
    await deed();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    complain(error.message, output);
    if (output) offerInstead(error, output);
    if (output) askForDice(error.wanted, output.closest("form"));
  } finally {
    if (!output || output.closest("dialog")) await settled;
    classList.remove("busy");
  }
}

function complain(words, output) {
  const line = element("p", { className: "mistake", textContent: words });
  line.setAttribute("role", "alert");
  if (output) {
    output.replaceChildren(line);
    return line.scrollIntoView({ block: "nearest" });
  }
  const place = panel.dialog.open ? panel.dialog.firstElementChild : $(".dock, #notices");
  $(":scope > .mistake", place)?.remove();
  place.prepend(line);
  line.dataset.local = "";
  line.scrollIntoView({ block: "nearest" });
  setTimeout(() => line.remove(), 6000);
}

async function finish({ post: route, reopens }, answer) {
  if (answer?.go_to) return location.assign(answer.go_to);
  page.changed(route);
  if (reopens === undefined) panel.dialog.close();
  else await panel.reopen();
}

export const TAPS = {
  panel: (data) => attempt(() => panel.open(data.panel)),
  line: (data, button) => attempt(() => enter(withOptions(data, button.closest("dialog, .call"))).then(() => finish(data))),
  rollFor: ({ rollFor, dice, counted }) => attempt(() => roll(rollFor, { dice, counted })),
  post: (data) => attempt(async () => (await isConfirmed(data)) && finish(data, await send(data.post, { ...data }))),
  keypad: openKeypad,
  backup: () => attempt(() => download("/api/backup")),
  dispute: (data) => ($("[name=roll]", panel.openTemplate("dispute")).value = data.dispute),
};

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const data = button?.dataset ?? {};
  TAPS[Object.keys(TAPS).find((name) => name in data)]?.(data, button);
});

addEventListener("submit", (event) => {
  if (event.target.matches(".asking, [method=dialog]")) return; // they store nothing
  event.preventDefault();
  attempt(() => submit(event.target, event.submitter), $("output", event.target));
});

async function submit(form, button) {
  const { dataset } = form;
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  if (button && !(await isConfirmed(button.dataset))) return;
  if (dataset.opens) return panel.open(`${dataset.opens}?${new URLSearchParams(fields)}`);
  if (dataset.diceFor) {
    if (!(await isMeant(fields.get("dice"), dataset.pool))) return;
    await roll(dataset.diceFor, { dice: asDiceLine(fields.get("dice")) });
  }
  if (dataset.lines) {
    // A ruling takes effect at once, unless that would resolve what others have declared.
    const atOnce = "atOnce" in dataset && !$("[data-pending]");
    const { read } = await enter(withOptions({ line: linesOf(form) }, form.closest("dialog")) + (atOnce ? "\ngo" : ""));
    form.reset();
    if (form.id === "box") showReading(read, $("output", form));
  }
  const answer = dataset.post ? await send(dataset.post, fieldsOf(fields)) : {};
  if (!answer.html) return finish(dataset, answer);
  if ("stays" in dataset) {
    form.reset();
    page.changed(dataset.post);
  }
  fill($("output", form), answer.html);
  form.lastElementChild.scrollIntoView({ block: "nearest" });
}

// A roll that is opened can be disputed there; or, by the Storyteller, ruled on.
addEventListener("toggle", ({ target }) => {
  const { role } = document.body.dataset;
  if (!target.matches(".story .roll[data-roll]") || !target.open || $(".sharing")) return;
  if (role !== "screen" && !$("button[data-local]", target)) {
    const button = document.createElement("button");
    const id = target.dataset.roll;
    const does = role === "player" ? { dispute: id } : { panel: `settle?roll=${encodeURIComponent(id)}` };
    Object.assign(button.dataset, does, { local: true });
    button.textContent = role === "player" ? "Dispute" : "Rule on it";
    target.append(button);
  }
  target.scrollIntoView({ block: "nearest" });
}, true);
