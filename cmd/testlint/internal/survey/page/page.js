"use strict";

// html.go describes the data. Text from it goes only into text nodes and attribute values.
const $ = (id) => document.getElementById(id);
const { incomplete, kinds, packages = [], tests = [], seams = [], effects = [], steps = [] } = JSON.parse($("data").textContent);

const verdicts = [
  { name: "pure", means: "proved to have no effect" },
  { name: "contained", means: "temp files, fixtures, loopback, env" },
  { name: "uncertain", means: "an escape cannot be ruled out" },
  { name: "escaping", means: "network, files, processes, env, sleep" },
];
const ESCAPING = 3;

function el(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (n, total) => (n > 0 && n * 200 < total ? "<1%" : `${Math.round((100 * n) / (total || 1))}%`);
const effectsOf = (test) => (test.effects ?? []).map((i) => effects[i]).sort((a, b) => b.verdict - a.verdict);
const stepsOf = (effect) => (effect.steps ?? []).map((i) => steps[i]);

// The packages' common start names the project, and is left out of their own names.
const root = packages
  .map((path) => path.split("/"))
  .reduce((common, parts) => {
    const differs = common.findIndex((part, i) => part !== parts[i]);
    return differs < 0 ? common : common.slice(0, differs);
  }, packages[0]?.split("/") ?? [])
  .join("/");
const shortName = (path) => (root && path !== root ? path.slice(root.length + 1) : path);

function tally(list) {
  const counts = verdicts.map(() => 0);
  for (const test of list) counts[test.verdict]++;
  return counts;
}

// bar draws parts, each a [class, size], in proportion.
function bar(parts, label) {
  const node = el("span", "bar");
  for (const [className, size] of parts.filter(([, size]) => size > 0)) {
    node.appendChild(el("span", className)).style.flexGrow = size;
  }
  node.role = "img";
  node.ariaLabel = node.title = label;
  return node;
}

const shares = (counts) =>
  bar(counts.map((n, i) => [verdicts[i].name, n]), counts.map((n, i) => `${number(n)} ${verdicts[i].name}`).join(", "));

// paged shows a list a part at a time, which keeps the page quick and the tab order short.
function paged(list, more, items, draw, first, step) {
  let shown = 0;
  const extend = (n) => {
    const added = items.slice(shown, shown + n).map(draw);
    list.append(...added);
    shown += added.length;
    more.hidden = shown === items.length;
    const left = items.length - shown;
    more.textContent = left > step ? `Show ${step} more of ${number(left)}` : `Show ${left} more`;
    return added;
  };
  list.replaceChildren();
  extend(first);
  more.onclick = () => extend(step)[0].querySelector("button, summary").focus();
}

// At most one verdict, one seam and one package are chosen, each as { button, label, accepts }.
const chosen = new Map();

function choice(group, label, accepts, ...children) {
  const button = el("button", "", ...children);
  button.ariaPressed = "false";
  button.onclick = () => {
    const before = chosen.get(group);
    unchoose(group);
    if (before?.button !== button) {
      chosen.set(group, { button, label, accepts });
      button.ariaPressed = "true";
    }
    drawTests();
  };
  return button;
}

function unchoose(group) {
  if (chosen.has(group)) chosen.get(group).button.ariaPressed = "false";
  chosen.delete(group);
}

function drawHeader() {
  const counts = tally(tests);
  document.title = `Test effects: ${root}`;
  $("project").textContent = root;
  $("incomplete").hidden = !incomplete;
  $("headline").textContent = `${count(tests.length, "test")} in ${count(new Set(tests.map((t) => t.package)).size, "package")}, ` +
    `of which ${number(counts[ESCAPING])} likely ${counts[ESCAPING] === 1 ? "reaches" : "reach"} outside the process.`;
  $("overall").append(shares(counts));
  $("verdicts").append(...verdicts.map(({ name, means }, i) => choice("verdict", name, (test) => test.verdict === i,
    el("span", `dot ${name}`, name),
    el("strong", "", number(counts[i]), el("small", "", percent(counts[i], tests.length))),
    el("small", "", means))));
}

function drawSeams() {
  const most = seams.reduce((n, seam) => Math.max(n, seam.tests.length), 0);
  $("no-seams").hidden = seams.length > 0;
  paged($("seams"), $("more-seams"), seams, (seam) => {
    const reaches = new Set(seam.tests.map((i) => tests[i]));
    const name = el("span", "clip", el("code", "", seam.name), el("small", "", seam.kinds));
    name.title = `${seam.name}\n${seam.place}`;
    return el("li", "", choice("seam", seam.name, (test) => reaches.has(test),
      name,
      bar([["escaping", seam.frees], ["uncertain", reaches.size - seam.frees], ["", most - reaches.size]],
        `A fake frees ${seam.frees} of the ${count(reaches.size, "test")} that escape here`),
      el("span", "", el("b", "", number(seam.frees)), el("small", "", ` of ${number(reaches.size)}`))));
  }, 8, 50);
}

function drawPackages() {
  const rows = [...Map.groupBy(tests, (test) => test.package)]
    .map(([index, list]) => ({ index, name: shortName(packages[index]), counts: tally(list), total: list.length }))
    .sort((a, b) => b.counts[ESCAPING] - a.counts[ESCAPING] || b.total - a.total);
  paged($("packages"), $("more-packages"), rows, ({ index, name, counts, total }) =>
    el("li", "", choice("package", name, (test) => test.package === index,
      Object.assign(el("span", "clip", name), { title: packages[index] }),
      shares(counts),
      el("span", "", el("b", "", number(counts[ESCAPING])), el("small", "", ` of ${number(total)}`)))), 8, 50);
}

const effectName = (effect) => (effect.certainty === "possible" && effect.kind !== "unknown" ? `${effect.kind}?` : effect.kind);
const effectTag = (effect) => el("span", `tag ${verdicts[effect.verdict].name}`, effectName(effect));

function drawChains(test) {
  const chains = el("div", "chains", el("p", "place", el("code", "", test.name), ` in ${test.place}`));
  if (test.verdict === 0) chains.append(el("p", "", "Proved to have no effect."));
  for (const effect of effectsOf(test)) {
    chains.append(
      el("p", "", effectTag(effect), effect.certainty, effect.owner === test.name ? "" : `, in ${effect.owner}, which runs with it`),
      el("ol", verdicts[effect.verdict].name, ...stepsOf(effect).map((step) => el("li", step.seam ? "seam" : "",
        el("code", "", step.name), el("span", "place", step.place), step.seam ? el("span", "tag", "fake this") : ""))));
  }
  return chains;
}

function drawTest(test) {
  const { name } = verdicts[test.verdict];
  const telling = effectsOf(test).filter((effect) => effect.verdict === test.verdict || effect.certainty === "likely");
  const distinct = new Map(telling.map((effect) => [effectName(effect), effect]));
  const summary = el("summary", "",
    el("span", `dot ${name}`, name),
    el("span", "clip", el("code", "", test.name), el("small", "", shortName(packages[test.package]), test.integration ? " · integration" : "")),
    el("span", "", ...[...distinct.values()].map(effectTag)));
  const details = el("details", "", summary);
  summary.addEventListener("click", () => details.append(drawChains(test)), { once: true });
  return details;
}

const searchText = (test) => (test.text ??= [
  test.name, packages[test.package], test.place, ...effectsOf(test).flatMap((effect) => [effect.kind, ...stepsOf(effect).map((step) => step.name)]),
].join("\n").toLowerCase());

const worstFirst = tests.toSorted((a, b) => b.verdict - a.verdict);

function drawTests() {
  const words = $("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [kind, scope, choices] = [$("kind").value, $("scope").value, [...chosen.values()]];
  const matching = worstFirst.filter((test) =>
    choices.every(({ accepts }) => accepts(test)) &&
    (!scope || scope === (test.integration ? "integration" : "unit")) &&
    (!kind || effectsOf(test).some((effect) => effect.kind === kind)) &&
    words.every((word) => searchText(test).includes(word)));
  $("matches").textContent = `${number(matching.length)} of ${number(tests.length)}`;
  $("clear").hidden = choices.length === 0;
  $("clear").textContent = `Clear: ${choices.map(({ label }) => label).join(", ")}`;
  paged($("tests"), $("more-tests"), matching, drawTest, 100, 200);
}

const present = new Set(effects.map((effect) => effect.kind));
$("kind").append(...kinds.filter((kind) => present.has(kind)).map((kind) => new Option(kind)));
$("filters").addEventListener("input", drawTests);
$("clear").onclick = () => {
  [...chosen.keys()].forEach(unchoose);
  drawTests();
  $("search").focus();
};
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== $("search") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    $("search").focus();
  }
});

drawHeader();
drawSeams();
drawPackages();
drawTests();
