// The pages between fights. The server works on one for as long as it needs, and says how far it is.
import { Refusal, get, pause, trouble } from "./api.js";
import { $, $$, fill, showOnlyFor } from "./dom.js";
import { page } from "./taps.js";

const asked = new URLSearchParams(location.search);
const fight = asked.get("fight");
const kind = asked.get("page") ?? "recap";

page.fight = () => fight;
page.changed = () => location.reload();

async function reading() {
  const path = `/api/fights/${encodeURIComponent(fight)}/readings/${encodeURIComponent(kind)}?${asked}`;
  for (;;) {
    const { html, error, label, share } = await get(path);
    $("#working").hidden = !label;
    if (error) throw new Refusal(error);
    if (html) return html;
    $("#working span").textContent = label;
    if (share !== null) $("#working progress").value = share;
    await pause(250);
  }
}

addEventListener("submit", (event) => {
  if (!event.target.matches(".asking")) return;
  event.preventDefault();
  location.search = new URLSearchParams({ fight, page: kind, ...Object.fromEntries(new FormData(event.target)) });
});

try {
  const { role } = await get("/api/table");
  showOnlyFor(role);
  for (const link of fight ? $$("[data-kind-of-page]") : []) {
    const { kindOfPage } = link.dataset;
    link.href = `/read?${new URLSearchParams({ fight, page: kindOfPage })}`;
    link.hidden = false;
    if (kindOfPage === kind) link.setAttribute("aria-current", "page");
  }
  if (fight && role === "storyteller") {
    $("#warning").hidden = false;
    document.body.classList.add("storyteller");
  }
  if (fight) fill($("#notices"), (await get(`/api/panels/notices?${new URLSearchParams({ fight })}`)).html);
  fill($("#page"), fight ? await reading() : (await get("/api/panels/chronicle")).html);
  document.title = $("h1").textContent;
  if ($(".timeline")) {
    await import("./timeline.js");
    if (location.hash) dispatchEvent(new Event("hashchange"));
  }
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  trouble(error.message);
}
