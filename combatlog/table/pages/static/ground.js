// Moving on the map: tap a token, and then where it goes.
import { $ } from "./dom.js";

const ROW = Math.sqrt(3) / 2;

export function letTokensMove(ground, declare) {
  let mover = null;
  ground.addEventListener("click", (event) => {
    const map = event.target.closest(".map");
    const token = event.target.closest(".token");
    const chosen = token && $(`[data-mover="${token.dataset.who}"]`)?.value;
    if (map && mover && !token) declare(`${mover} moves to ${cellAt(map, event).join(" ")}`);
    mover = chosen === mover ? null : chosen;
    $(".token.chosen", ground)?.classList.remove("chosen");
    if (mover) token.classList.add("chosen");
    ground.dataset.hint = mover ? "Now tap where to." : "";
  });
}

function cellAt(map, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
  if (!map.matches(".hexes")) return [Math.round(x), Math.round(y)];
  const rows = [Math.floor(y / ROW), Math.ceil(y / ROW)];
  const cells = rows.map((down) => [Math.round(x - down / 2), down]);
  const away = ([across, down]) => Math.hypot(across + down / 2 - x, down * ROW - y);
  return cells.sort((one, other) => away(one) - away(other))[0];
}
