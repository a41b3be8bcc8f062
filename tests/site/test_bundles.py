"""Joined modules, run by Node, behave as the separate ones do."""

import subprocess

import pytest

from napoleon.site.bundles import MAIN, START, Bundles

SOURCES = {
    "js/net/count.js": "let n=0;function a(){return ++n}export{a as next};",
    START: 'import { next } from "./count.js";\nconsole.log("start", next());',
    MAIN: """import {
next as more,
} from "./net/count.js";
console.log("main", more(), import.meta.url.split("/").at(-1));
import("./pages/b.js").then((page) => console.log(page.show(), page.name));""",
    "js/ui/shared.js": 'console.log("once");\nexport class Thing {}',
    "js/pages/a.js": """import { next } from "../net/count.js";
import "../ui/shared.js";
export function show() { return next(); }""",
    "js/pages/b.js": """import { Thing } from "../ui/shared.js";
export { show } from "./a.js";
export const name = Thing.name;""",
}


def run(folder, files):
    for name, text in (files | {"package.json": '{"type": "module"}'}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    script = f'await import("./{START}"); await import("./{MAIN}");'
    return subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=folder, text=True)


def test_bundles_run_each_module_once_and_in_order(tmp_path):
    bundles = Bundles(SOURCES)
    joined = {name: bundles.text(name) for name in (*bundles.needed("js/pages/b.js"), "js/pages/b.js")}
    assert len(joined) == 4 and "".join(joined.values()).count('"once"') == 1
    expected = "start 1\nmain 2 main.js\nonce\n3 Thing\n"
    assert run(tmp_path / "joined", joined) == run(tmp_path / "separate", SOURCES) == expected


def test_a_circle_of_imports_is_named():
    with pytest.raises(ValueError, match=r"js/a\.js > js/b\.js > js/a\.js"):
        Bundles({"js/a.js": 'import "./b.js";', "js/b.js": 'import "./a.js";'}).needed("js/a.js")
