// Speaking to the server, as whoever this browser's link seats.
import { dropQuestion, question } from "./question.js";
import { browser, token } from "./seat.js";

const SILENCE = 25_000; // the server sends a heartbeat every ten seconds
const PROMPTLY = 2500; // and one just after each change
const PATIENCE = 1200; // before a tap is shown to be waiting

const headers = { Authorization: `Bearer ${token}` };

export class Refusal extends Error {
  offers = []; // lines that would do in place of `line`
  line = "";
  wanted = []; // rolls whose dice would let it go ahead
  ask = false; // it may be sent again, by somebody who has read why
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function trouble(words) {
  const line = document.querySelector("#trouble");
  line.textContent = words;
  line.hidden = !words;
}

// It keeps trying until it has an answer, or is `cancelled`.
async function ask(path, options = {}, cancelled = new AbortController().signal) {
  for (let tries = 0; !cancelled.aborted; tries++) {
    let response, answer;
    // `AbortSignal.timeout` and `any` are later than iOS 15.
    const attempt = new AbortController();
    const timer = setTimeout((cancelled.onabort = () => attempt.abort()), SILENCE);
    try {
      response = await fetch(path, { headers, signal: attempt.signal, ...options });
      answer = await response.json();
    } catch {}
    clearTimeout(timer);
    if (answer && ![429, 503].includes(response.status)) {
      if (tries) trouble("");
      if (response.ok) return answer;
      const { error, offers = [], wanted = [], ask = false, mistakes } = answer;
      const refusal = new Refusal(error[0].toUpperCase() + error.slice(1));
      throw Object.assign(refusal, { offers, wanted, ask, line: mistakes?.[0].text ?? "" });
    }
    if (cancelled.aborted) break;
    trouble(answer?.error ?? "Reconnecting…");
    const stopped = new Promise((resolve) => (cancelled.onabort = resolve));
    await Promise.race([pause(Math.min(250 * 2 ** tries, 3000)), stopped]);
  }
  throw new Refusal("Cancelled. If it had already got through, you will see it here.");
}

const sending = (fields) => ({
  method: "POST",
  body: JSON.stringify(fields),
  headers: { ...headers, "Content-Type": "application/json" },
});

// It changes nothing. Any `fields` are too long for an address.
export const get = (path, fields) => ask(path, fields && sending(fields));

// However often it has to be sent, its key makes it count once.
export async function post(path, fields) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const tap = new AbortController();
  const what = fields.line ? `“${fields.line.trim().split("\n")[0]}”` : "Your tap";
  const words = `${what} is waiting to reach the table. It keeps trying.`;
  const timer = setTimeout(() => question(words, "Cancel it").then(() => tap.abort()), PATIENCE);
  try {
    return await ask(path, sending({ ...fields, key }), tap.signal);
  } finally {
    clearTimeout(timer);
    dropQuestion();
    dispatchEvent(new Event("posted"));
  }
}

// With no `name`, it has the one that the server gives it.
export async function download(path, name) {
  const response = await fetch(path, { headers }).catch(() => null);
  if (!response?.ok) {
    const { error } = (await response?.json().catch(() => null)) ?? {};
    throw new Refusal(error ? `It could not be fetched: ${error}` : "It could not be fetched. Try again.");
  }
  const href = URL.createObjectURL(await response.blob());
  const download = name ?? response.headers.get("Content-Disposition").match(/"(.*)"/)[1];
  Object.assign(document.createElement("a"), { href, download }).click();
}

// Gives each change until the stream ends, is `cancelled`, or proves to be held back on the way.
// `EventSource` cannot send a header, and would put the token in the address.
export async function* events(path, cancelled) {
  const connection = new AbortController();
  const hangUp = (cancelled.onabort = () => connection.abort());
  let watchdog;
  const expectMore = (within) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(hangUp, within);
  };
  try {
    expectMore(PROMPTLY);
    const response = await fetch(path, { headers: { ...headers, "X-Browser": browser }, signal: connection.signal });
    if (!response.ok) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = "", chunk; !(chunk = await reader.read()).done; ) {
      const whole = (unread + chunk.value).split("\n\n");
      unread = whole.pop();
      expectMore(!unread && whole.at(-1)?.startsWith("event: heartbeat") ? SILENCE : PROMPTLY);
      for (const [name, data] of whole.map((each) => each.split("\n"))) {
        if (name === "event: change") yield JSON.parse(data.slice("data: ".length));
      }
    }
  } catch {
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}
