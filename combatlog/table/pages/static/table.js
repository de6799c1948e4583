// The table's page. A tap becomes a line of script; what comes of it arrives by the stream.
import { Refusal, get, trouble } from "./api.js";
import { $, $$, showOnlyFor } from "./dom.js";
import { letTokensMove } from "./ground.js";
import { fight, follow, moment, reconnect } from "./live.js";
import { page } from "./page.js";
import * as panel from "./panel.js";
import { seatedAs } from "./seat.js";
import { TAPS, attempt, enter } from "./taps.js";

page.about = () => ({ fight });
page.moment = () => moment;
page.changed = (route) => route === "/api/table" && reconnect();

Object.assign(TAPS, {
  turnOver: () => attempt(() => enter($("#initiative").checked ? "turn\ninitiative\ngo" : "turn")),
  show({ show }) {
    $("#table").dataset.showing = show;
    for (const tab of $$("[data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === show);
  },
});

// Enter sends the box's line, and Shift+Enter begins another.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("#box textarea")) return;
  event.preventDefault();
  $(":scope > button", event.target.form).click();
});

letTokensMove($("#ground"), (line) => attempt(() => enter(line)));

try {
  const { role } = await get("/api/table");
  seatedAs(role);
  showOnlyFor(role);
  await follow();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  panel.dialog.close();
  for (const each of $$("main, #prompt")) each.remove();
  trouble(error.message);
}
