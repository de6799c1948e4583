// The token that seats this browser. It stays in the address's fragment, which is sent to nobody,
// because "Open in Safari" and the Home Screen take the address and leave the storage behind.
const TOKEN = /[#&]([0-9a-f]{40})$/; // after any place in a recap

const inAddress = () => location.hash.match(TOKEN)?.[1];

let isStored = false;
export let token = inAddress() ?? "";
export let browser = ""; // the same in each of its windows, and no secret
try {
  // Each tab keeps its own seat. A new one takes the link that was opened last.
  if (token && token !== sessionStorage.token) localStorage.token = token;
  token ||= sessionStorage.token ?? localStorage.token ?? "";
  sessionStorage.token = token;
  browser = localStorage.browser ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
  isStored = true;
} catch {}

// A computer shows its whole address, perhaps on a projector. There the Storyteller's is left out,
// and so is one that may yet turn out to be theirs.
let mayBeStorytellers = true;

function writeAddress() {
  const isHidden = mayBeStorytellers && isStored && !matchMedia("(pointer: coarse)").matches;
  const fragment = [location.hash.replace(TOKEN, "").slice(1), isHidden ? "" : token].filter(Boolean).join("&");
  history.replaceState(null, "", location.pathname + location.search + (fragment && `#${fragment}`));
}

export function seatedAs(role) {
  mayBeStorytellers = role === "storyteller";
  writeAddress();
}

writeAddress();
addEventListener("hashchange", () => ((inAddress() ?? token) === token ? writeAddress() : location.reload()));
