/** @import {Variant} from "../types.js" */
import { pilesOf } from "../game/words.js";
import { svgElement } from "../lib/dom.js";
import { layOut, TALL } from "./layout.js";

/** A sketch of a variant's layout. @param {Variant} variant */
export function thumbnail(variant) {
  const { card, places } = layOut(variant, { width: 1000, height: 540, label: 14 });
  const dealt = "stock" in places ? variant.cards / 2 : variant.cards - pilesOf(variant, "foundation").length;
  const depth = Math.round(dealt / pilesOf(variant, "row", "reserve").length);
  const shapes = Object.entries(places).flatMap(([name, { x, y, fan }]) => {
    const kind = variant.piles[name];
    const length = kind === "row" ? depth : kind === "reserve" ? depth - 1 : 1;
    const [across, down] = fan === "down" ? [0, 0.42] : [fan === "left" ? -0.42 : 0.42, 0];
    return Array.from({ length }, (_, at) =>
      svgElement("rect", {
        class: kind,
        x: x + across * at * card,
        y: y + down * at * card,
        width: card,
        height: card * TALL,
        rx: card / 8,
      }),
    );
  });
  const bottom = Math.max(...shapes.map((shape) => Number(shape.getAttribute("y")))) + card * TALL;
  return svgElement(
    "svg",
    { class: "thumbnail", viewBox: `-40 ${bottom / 2 - 310} 1080 620`, "aria-hidden": "true" },
    shapes,
  );
}
