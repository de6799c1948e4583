// Keeping the page as the server has it, through sleep and a lost network.
import { Refusal, events, get, pause, trouble } from "./api.js";
import { $, $$, fill } from "./dom.js";
import { showNotices } from "./notices.js";

const POLL = 1000;
const POLLS = 60; // before the stream is tried again

export let fight = null;
export let moment = {};

const tale = $(".tale");
let connection = new AbortController();
let history = null;
let wake = () => {};
let isPolling = false;

const fightPath = () => `/api/fights/${encodeURIComponent(fight)}`;

const woken = () => new Promise((resolve) => (wake = resolve));

export function reconnect() {
  connection.abort();
  wake();
}

// A phone drops its stream without a word when it sleeps.
document.addEventListener("visibilitychange", reconnect);
addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
addEventListener("online", reconnect);
addEventListener("posted", () => wake());

export async function follow() {
  for (;;) {
    connection = new AbortController();
    // A hidden page lets go, since a browser has only six connections to share among its tabs.
    if (!document.hidden || fight === null) await watch();
    if (connection.signal.aborted && !document.hidden) continue;
    await Promise.race([pause(700), woken()]);
  }
}

async function watch() {
  const table = await get("/api/table");
  fight = table.fight;
  showNotices(table.notices);
  $("#lobby").hidden = fight !== null;
  if (fight === null) return;
  history = null;
  for await (const change of changes(connection.signal)) {
    if (change.on_the_table !== fight) return connection.abort();
    if (history === null) trouble("");
    show(change);
  }
}

// Some tunnels hold a stream back, and a browser has too few connections for many windows.
async function* changes(cancelled) {
  if (isPolling) yield* polled(1, cancelled); // so that it is not out of date while it tries
  isPolling = false;
  if (!cancelled.aborted) yield* events(`${fightPath()}/stream`, cancelled);
  isPolling = !cancelled.aborted;
  yield* polled(POLLS, cancelled);
}

async function* polled(times, cancelled) {
  for (let version = ""; times-- && !cancelled.aborted; ) {
    const tapped = woken();
    try {
      const change = await get(`${fightPath()}/screen?version=${version}`);
      ({ version } = change);
      if (change.parts) yield change;
    } catch (error) {
      if (error instanceof Refusal) return; // the table will say why, if it matters
      throw error;
    }
    if (times) await Promise.race([pause(POLL), tapped]);
  }
}

function show({ parts, turns, history: remarks, turn, receipt, notices }) {
  showNotices(notices);
  moment = { turn, seen: receipt };
  const wasAtEnd = tale.scrollHeight - tale.scrollTop - tale.clientHeight < 80;
  $("#table").hidden = false;
  keepTurns(turns, history !== remarks);
  history = remarks;
  for (const [id, html] of Object.entries(parts)) fill(document.getElementById(id), html);
  if (wasAtEnd) tale.scrollTop = tale.scrollHeight;
  $("#order [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  announce($("#desk [data-prompt]")?.dataset.prompt ?? "");
}

// Turns that the server no longer sends stay, unless the past may have changed.
function keepTurns(ids, pastHasChanged) {
  const number = (id) => Number(id.slice("turn-".length));
  const first = ids.length ? number(ids[0]) : 0;
  for (const turn of $$("#story > *")) {
    if (!ids.includes(turn.id) && (pastHasChanged || number(turn.id) >= first)) turn.remove();
  }
  for (const id of ids.filter((each) => !document.getElementById(each))) {
    const later = $$("#story > *").find((each) => number(each.id) > number(id));
    $("#story").insertBefore(Object.assign(document.createElement("section"), { id }), later ?? null);
  }
  $("#earlier").hidden = number($("#story > *")?.id ?? "turn-0") < 2;
}

function announce(words) {
  document.title = `${words ? "● " : ""}${$("#head h1").textContent}`;
  if ($("#prompt").textContent === words) return;
  $("#prompt").textContent = words;
  // The button that had the keyboard may have gone.
  if (document.activeElement === document.body) $("#desk .primary, #desk .choice")?.focus({ preventScroll: true });
  const mayBuzz = navigator.userActivation?.hasBeenActive && document.body.dataset.role === "player";
  if (words && mayBuzz) navigator.vibrate?.(60);
}

// Whatever makes the story's pane smaller must not push its last line out of sight.
let height = 0;
new ResizeObserver(() => {
  if (!height || tale.scrollHeight - tale.scrollTop - height < 80) tale.scrollTop = tale.scrollHeight;
  height = tale.clientHeight;
}).observe(tale);
