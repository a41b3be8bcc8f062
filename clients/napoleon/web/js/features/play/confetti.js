import { ornament } from "../../board/cards.js";
import { h } from "../../lib/dom.js";
import { wantsMotion } from "../../lib/settings.js";
import { playCue } from "../../lib/sound.js";

/** Plays the tune of a win, and throws cards into the air over the board. @param {import("../table/table.js").Table} table */
export async function celebrate({ board }) {
  playCue("win");
  const felt = board.element.parentElement;
  if (!felt || !wantsMotion()) return;
  const { clientWidth: width, clientHeight: height } = felt;
  const cards = [..."AKQJT98"].flatMap((rank) => [..."SHCD"].map((suit) => ornament(rank + suit)));
  const layer = h("div", "confetti", cards);
  felt.append(layer);
  const flights = cards.map((card, at) => {
    const [across, up] = [(Math.random() - 0.5) * width, (0.6 + Math.random() * 0.45) * height];
    const timing = { duration: 2200, delay: 300 + at * 60 };
    card.animate({ translate: ["0 0", `${across}px 0`], rotate: ["0deg", `${across}deg`] }, timing);
    const arc = [
      { top: "110%", easing: "cubic-bezier(.3, .7, .6, 1)" },
      { top: `${height - up}px`, easing: "cubic-bezier(.4, 0, .7, .3)" },
      { top: "110%" },
    ];
    return card.animate(arc, timing).finished;
  });
  await Promise.allSettled(flights);
  layer.remove();
}
