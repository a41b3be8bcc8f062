// A lint rule for the browser client: a folder imports only from lower layers, and features form no circle.

import path from "node:path";

const ROOT = path.join(import.meta.dirname, "clients/napoleon/web/js");
const LAYERS = ["lib", "net", "rules", "game", "board", "features", "pages"];
const TYPE_IMPORT = /(?:from |import\()"(\.[^"]+)"/g;

/** For each folder, those that it imports in the files linted so far. */
const imported = new Map();

function folderOf(file) {
  const [layer, feature] = path.relative(ROOT, path.dirname(file)).split(path.sep);
  return layer === "features" ? `${layer}/${feature}` : layer;
}

const rank = (folder) => LAYERS.indexOf(folder.split("/")[0]);
const reaches = (from, to) =>
  from === to || [...(imported.get(from) ?? [])].some((next) => reaches(next, to));

export const layers = {
  create(context) {
    const own = folderOf(context.filename);
    function check(target, loc) {
      if (!target?.startsWith(".")) return;
      const other = folderOf(path.resolve(path.dirname(context.filename), target));
      if (other === own) return;
      if (rank(other) > rank(own)) context.report({ loc, message: `${own} may not import ${other}.` });
      else if (reaches(other, own)) context.report({ loc, message: `${other} already imports ${own}.` });
      else imported.set(own, new Set(imported.get(own)).add(other));
    }
    return {
      "[source]": (node) => check(node.source.value, node.loc),
      Program() {
        for (const { value, loc } of context.sourceCode.getAllComments())
          for (const [, target] of value.matchAll(TYPE_IMPORT)) check(target, loc);
      },
    };
  },
};
