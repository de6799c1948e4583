// What taps are about. Each page fills this in.
export const page = {
  about: () => ({}), // a `fight` or a `plan`
  moment: () => ({}), // the `turn` on the screen, and the receipt last `seen`
  changed() {}, // something has been stored
};

export function pathTo(route) {
  const { fight, plan } = page.about();
  if (route.startsWith("/")) return route;
  return `/api/${plan ? "plans" : "fights"}/${encodeURIComponent(plan ?? fight)}/${route}`;
}
