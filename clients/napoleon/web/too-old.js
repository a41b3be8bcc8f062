// Tells a browser that cannot run the site so. It is a plain script in old syntax, so that any browser runs it.
if (!(Array.prototype.toSorted && window.CSS && CSS.supports("selector(:has(a))"))) {
  document.getElementById("too-old").hidden = false;
}
