// The pages between fights. The server works on one for as long as it needs, and says how far it is.
import { Refusal, download, get, pause, post, trouble } from "./api.js";
import { $, $$, fill, showOnlyFor } from "./dom.js";
import { showNotices } from "./notices.js";
import { page, pathTo } from "./page.js";
import { dialog, fetched } from "./panel.js";
import { seatedAs } from "./seat.js";
import { TAPS, attempt } from "./taps.js";

const [WHILE_WORKING, WHILE_CURRENT] = [250, 2000];

let asked = new URLSearchParams(location.search);
const [fight, plan] = [asked.get("fight"), asked.get("plan")];
const kind = plan ? "forecast" : (asked.get("page") ?? "recap");
let shown = ""; // the version on the page
let isAsked = false; // by its form, so that the answer is to be brought into view
let file; // of rules, for a what-if
let wake = () => {};

page.about = () => ({ fight, plan });
page.changed = () => wake();

// Whatever was found is hidden from the moment that it may no longer hold.
function working(label, share = null) {
  document.body.classList.toggle("working", Boolean(label));
  $("#working").hidden = !label;
  $("#working span").textContent = label ?? "";
  if (share === null) $("#working progress").removeAttribute("value");
  else $("#working progress").value = share;
}

async function show(html, version) {
  // A timeline is set going once, as its page loads.
  if ($(".timeline")) return location.reload();
  shown = version;
  fill($("#page"), html);
  if (!$(".timeline")) return;
  await import("./timeline.js");
  if (location.hash) dispatchEvent(new Event("hashchange"));
}

// It gives how long to wait before looking again.
async function look() {
  if (plan) fill($("#plan"), await fetched("plan"));
  if (!fight && !plan) {
    fill($("#page"), await fetched("chronicle"));
    return 2 * WHILE_CURRENT;
  }
  const question = asked;
  const path = pathTo(`readings/${encodeURIComponent(kind)}?${question}&shown=${shown}`);
  const { html, version, error, label, share } = await get(path, file);
  if (question !== asked) return 0;
  if (error) throw new Refusal(error);
  if (fight && !label) fill($("#notices"), await fetched("notices"));
  if (html && dialog.open && $(".timeline")) return WHILE_WORKING; // somebody is typing
  if (html) await show(html, version);
  working(label, share);
  if (isAsked && !label) $(".found")?.scrollIntoView({ block: "nearest" });
  isAsked &&= Boolean(label);
  return label ? WHILE_WORKING : WHILE_CURRENT;
}

async function follow() {
  for (;;) {
    const woken = new Promise((resolve) => (wake = resolve));
    const wait = await look();
    if (wait > WHILE_WORKING && document.body.dataset.role === "storyteller") showNotices((await get("/api/table")).notices);
    document.title = $("h1")?.textContent ?? document.title;
    await (document.hidden && shown ? woken : Promise.race([pause(wait), woken]));
  }
}

async function ask(form) {
  const fields = new FormData(form);
  const chosen = fields.get("file");
  fields.delete("file");
  file = fields.get("rules") === "file" && chosen.name ? { text: await chosen.text() } : undefined;
  if (file) fields.set("file", chosen.name);
  asked = new URLSearchParams([...Object.entries(plan ? { plan } : { fight, page: kind }), ...fields]);
  history.replaceState(null, "", `?${asked}${location.hash}`);
  isAsked = true;
  working("Working it out");
  $("#working").scrollIntoView({ block: "nearest" });
  wake();
}

addEventListener("submit", (event) => {
  if (!event.target.matches(".asking")) return;
  event.preventDefault();
  ask(event.target);
});
addEventListener("change", ({ target: { form } }) => form?.matches(".asking[data-at-once]") && ask(form));
// It is refused only if it is blank, or the plan has just gone on the table under it.
addEventListener("change", ({ target }) => {
  if (target.matches(".staging [name=title]")) post(pathTo("titles"), { title: target.value }).catch(() => {});
});
addEventListener("pagehide", () => shown && working("Seeing what has changed"));
addEventListener("pageshow", () => wake());
document.addEventListener("visibilitychange", () => wake());

Object.assign(TAPS, {
  download: (data) => attempt(() => download(pathTo(`recap?of=${asked.get("of") ?? "fight"}`), data.download)),
  // The clipboard's own interface is not there on a plain LAN address.
  copy(_, button) {
    $("textarea", button.form).select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  },
});

try {
  const { role } = await get("/api/table");
  seatedAs(role);
  showOnlyFor(role);
  for (const link of fight ? $$("[data-kind-of-page]") : []) {
    const { kindOfPage } = link.dataset;
    link.href = `/read?${new URLSearchParams({ fight, page: kindOfPage })}`;
    link.hidden = false;
    if (kindOfPage === kind) link.setAttribute("aria-current", "page");
  }
  if (fight && role === "storyteller" && kind !== "share") {
    $("#warning").hidden = false;
    document.body.classList.add("storyteller");
  }
  await follow();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  working(null);
  $("#page").replaceChildren();
  trouble(error.message);
}
