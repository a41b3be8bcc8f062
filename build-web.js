// Builds the browser client into clients/napoleon/web/built, which is committed so that installing needs no Node.
// With --check it writes nothing, and fails if that folder is stale.
//
// esbuild's own splitting would make dozens of chunks with changing names. Here each source file goes into the
// first bundle that needs it, and later bundles import it from there.

import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { Features, transform } from "lightningcss";

const WEB = path.join(import.meta.dirname, "clients/napoleon/web");
const BUILT = path.join(WEB, "built");
const OPTIONS = {
  absWorkingDir: WEB,
  outdir: BUILT,
  bundle: true,
  format: "esm",
  target: "safari16",
  charset: "utf8",
  minify: true,
  metafile: true,
  write: false,
};

/** Bundles that many pages share. Each other page, and each file loaded with `import()`, has its own. */
const SHARED = {
  main: [
    "js/main.js",
    "js/features/account/link.js",
    "js/features/account/refused.js",
    "js/features/leaderboards/results.js",
    "js/features/lessons/offer.js",
    "js/features/races/races.js",
    "js/features/races/reminder.js",
    "js/features/clubs/membership.js",
    "js/lib/style.js",
    "js/net/names.js",
  ],
  board: ["js/board/board.js", "js/game/feed.js", "js/features/cheers/cheers.js"],
  leaderboards: [
    "js/features/seasons/seasons.js",
    "js/features/ghosts/challenges.js",
    "js/features/matches/ratings.js",
  ],
  "pages-game": ["js/pages/game.js"],
  review: ["js/features/review/review.js", "js/features/review/unstored.js"],
};

const filesIn = (folder, extension) =>
  fs
    .readdirSync(path.join(WEB, folder), { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => `${folder}/${name}`)
    .sort();

const sources = filesIn("js", ".js");
const pages = filesIn("js/pages", ".js");
const { metafile } = await build({ ...OPTIONS, entryPoints: sources, splitting: true });

const importsOf = (file, kind) =>
  metafile.inputs[file].imports
    .filter((found) => !found.external && (!kind || found.kind === kind))
    .map((found) => found.path);
const exportsOf = (file) => Object.values(metafile.outputs).find((out) => out.entryPoint === file).exports;
const nameOf = (file) => `${path.basename(path.dirname(file))}-${path.basename(file, ".js")}`;

/** A file and all that must run before it. */
function closure(file) {
  const files = new Set([file]);
  for (const each of files) for (const next of importsOf(each, "import-statement")) files.add(next);
  return [...files];
}

/** For each source file, the name of its bundle. */
const bundleOf = new Map();
const lazy = [...sources.flatMap((file) => importsOf(file, "dynamic-import")), ...pages];
// An entry that another one imports has the smaller closure, so it gets its bundle first.
lazy.sort((a, b) => closure(a).length - closure(b).length);
for (const [name, entries] of [...Object.entries(SHARED), ...lazy.map((file) => [nameOf(file), [file]])])
  for (const file of entries.flatMap(closure)) if (!bundleOf.has(file)) bundleOf.set(file, name);

/** A module that exports what other bundles take from this one. */
function entryOf(name) {
  const used = [...bundleOf].flatMap(([file, bundle]) => (bundle === name ? [] : importsOf(file)));
  const files = [...new Set(["js/main.js", ...used, ...lazy])].filter((file) => bundleOf.get(file) === name);
  // Naming each export makes esbuild report two of one name, where `export *` would drop both.
  return files
    .sort()
    .map((file) => `export { ${exportsOf(file)} } from "./${file}";`)
    .join("\n");
}

async function script(name) {
  const elsewhere = ({ path: target, resolveDir }) => {
    const bundle = bundleOf.get(path.relative(WEB, path.resolve(resolveDir, target)));
    return bundle && bundle !== name ? { path: `./${bundle}.js`, external: true } : null;
  };
  const { outputFiles } = await build({
    ...OPTIONS,
    stdin: { contents: entryOf(name), resolveDir: WEB, sourcefile: `the exports of ${name}.js` },
    plugins: [{ name: "bundles", setup: (plugin) => plugin.onResolve({ filter: /^\./ }, elsewhere) }],
  });
  return [`${name}.js`, outputFiles[0].text];
}

/** site.css with its imports, and each style sheet that it leaves out. */
async function styles() {
  const site = await build({ ...OPTIONS, entryPoints: ["css/site.css"] });
  const others = filesIn("css", ".css").filter((file) => !site.metafile.inputs[file]);
  const { outputFiles } = await build({ ...OPTIONS, entryPoints: others });
  return [...site.outputFiles, ...outputFiles].map((file) => {
    // Safari has light-dark() only from 17.5, and esbuild cannot rewrite it.
    const options = { targets: { ios_saf: 16 << 16 }, include: Features.LightDark, minify: true };
    const { code } = transform({ filename: file.path, code: file.contents, ...options });
    return [path.basename(file.path), code.toString()];
  });
}

/** For each page, the scripts that the server tells the browser to preload. */
function preloads() {
  const lines = pages.map((page) => {
    const bundles = new Set(["main", bundleOf.get(page)]);
    for (const name of bundles)
      for (const [file, bundle] of bundleOf)
        if (bundle === name)
          for (const next of importsOf(file, "import-statement")) bundles.add(bundleOf.get(next));
    return [path.basename(page, ".js"), [...bundles].map((name) => `${name}.js`)];
  });
  return `${JSON.stringify(Object.fromEntries(lines), null, 2)}\n`;
}

const fresh = new Map([
  ...(await Promise.all([...new Set(bundleOf.values())].map(script))),
  ...(await styles()),
  ["pages.json", preloads()],
  [
    "lit-html.LICENSE",
    fs.readFileSync(path.join(import.meta.dirname, "node_modules/lit-html/LICENSE"), "utf8"),
  ],
]);

fs.mkdirSync(BUILT, { recursive: true });
for (const name of new Set([...fs.readdirSync(BUILT), ...fresh.keys()])) {
  const file = path.join(BUILT, name);
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === fresh.get(name)) continue;
  if (process.argv.includes("--check")) {
    console.error(`built/${name} is stale; run \`make web\``);
    process.exitCode = 1;
  } else if (fresh.has(name)) fs.writeFileSync(file, fresh.get(name));
  else fs.rmSync(file);
}
