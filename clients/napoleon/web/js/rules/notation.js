export const DRAW = "stock-waste";

/** @param {string} move */
export function parseMove(move) {
  const [, source, target, size] = /^(\w+)-(\w+?)(?:x(\d+))?$/.exec(move) ?? [];
  return { source, target, size: Number(size ?? 1) };
}

/** @param {string} source @param {string} target */
export const formatMove = (source, target, size = 1) => `${source}-${target}${size > 1 ? `x${size}` : ""}`;
