"""Joins ES modules into a few files, since a browser fetches only six at a time over HTTP/1.1.

Each module becomes a function that runs once and returns its exports. So the modules may use only named
imports and exports, which never change, and no circle of imports. ESLint checks the syntax.
"""

import json
import posixpath
import re
from collections.abc import Mapping

START, MAIN = "js/net/start.js", "js/main.js"
PAGES = "js/pages"

_IMPORT = re.compile(r'^(import|export) (?:\{([^}]*)\} from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r"\bexport ?\{([^}]*)\};")
_PREAMBLE = """const $modules = (globalThis.napoleonModules ??= {});
const $define = (name, path, run) => {
const url = new URL(path, import.meta.url).href;
$modules[name] ??= run(url, (target) => import(new URL(target, url)));
};"""


def _pairs(names: str) -> list[tuple[str, str]]:
    """`a, b as c` gives `(a, a)` and `(b, c)`."""
    return [(words[0], words[-1]) for part in names.split(",") if (words := part.split())]


class _Module:
    def __init__(self, name: str, source: str) -> None:
        self.imports: list[str] = []
        self.exports: dict[str, str] = {}
        """Each exported name's expression."""

        def imported(found: re.Match[str]) -> str:
            self.imports.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[3])))
            module, pairs = f"$modules[{json.dumps(self.imports[-1])}]", _pairs(found[2] or "")
            if found[1] == "import":
                return f"const {{{', '.join(f'{theirs}: {ours}' for theirs, ours in pairs)}}} = {module};"
            self.exports |= {ours: f"{module}.{theirs}" for theirs, ours in pairs}
            return ""

        def declared(found: re.Match[str]) -> str:
            self.exports[found[2]] = found[2]
            return found[1]

        def listed(found: re.Match[str]) -> str:
            self.exports |= {outside: inside for inside, outside in _pairs(found[1])}
            return ""

        body = _EXPORT_LIST.sub(listed, _EXPORT.sub(declared, _IMPORT.sub(imported, source)))
        body = re.sub(r"\bimport\(", "$import(", body).replace("import.meta.url", "$url")
        exports = ", ".join(f"{outside}: {inside}" for outside, inside in self.exports.items())
        self.function = f"($url, $import) => {{\n{body}\nreturn {{{exports}}};\n}}"


class Bundles:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self._modules = {name: _Module(name, source) for name, source in sources.items()}

    def needed(self, entry: str) -> list[str]:
        """The bundles that must run before this one: the two that every page has, and any page it imports."""
        common = [] if entry == START else [START] if entry == MAIN else [START, MAIN]
        return common + [name for name in self._closure(entry)[:-1] if posixpath.dirname(name) == PAGES]

    def text(self, entry: str) -> str:
        """A module with `entry`'s exports, which holds all its imports but those in the `needed` bundles."""
        needed = self.needed(entry)
        elsewhere = {name for other in needed for name in self._closure(other)}

        def path(name: str) -> str:
            return json.dumps("./" + posixpath.relpath(name, posixpath.dirname(entry)))

        definitions = [
            f"$define({json.dumps(name)}, {path(name)}, {self._modules[name].function});"
            for name in self._closure(entry)
            if name not in elsewhere
        ]
        names = ", ".join(self._modules[entry].exports)
        imports = [f"import {path(other)};" for other in needed]
        return "\n".join(
            [*imports, _PREAMBLE, *definitions, f"export const {{{names}}} = $modules[{entry!r}];"]
        )

    def _closure(self, entry: str) -> list[str]:
        """`entry` and all that it imports, directly or not, in the order in which a browser runs them."""
        ordered: list[str] = []

        def visit(name: str, importers: tuple[str, ...]) -> None:
            if name in importers:
                raise ValueError(f"a circle of imports: {' > '.join((*importers, name))}")
            if name not in ordered:
                for imported in self._modules[name].imports:
                    visit(imported, (*importers, name))
                ordered.append(name)

        visit(entry, ())
        return ordered
