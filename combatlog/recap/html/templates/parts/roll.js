// "Copy link", on any roll of the page.
addEventListener("click", async ({ target }) => {
  if (!target.matches?.(".roll .copy")) return;
  const { href } = target.previousElementSibling;
  try {
    await navigator.clipboard.writeText(href);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy link"), 2000);
  } catch {
    // A page that is served without HTTPS has no clipboard.
    prompt("Copy this link:", href);
  }
});
