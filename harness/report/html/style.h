#pragma once

#include <string_view>

namespace gipfel::html {

inline constexpr unsigned kPaletteSize = 8;

// The palette has Okabe and Ito's hues, which people with colour blindness can tell apart. Indigo
// and grey stand in for their yellow and black, which would each vanish in one theme.
//
// Charts place their marks by percentages, so they stretch to any width while text keeps its size.
inline constexpr std::string_view kStyleSheet = R"css(
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1b1f24; --soft: #57606a;
  --rule: #e1e4e8; --accent: #0072b2; }
.c0 { color: #0072b2; } .c1 { color: #d55e00; } .c2 { color: #009e73; } .c3 { color: #cc79a7; }
.c4 { color: #e69f00; } .c5 { color: #56b4e9; } .c6 { color: #332288; } .c7 { color: #777; }
@media (prefers-color-scheme: dark) {
  :root { --page: #111418; --card: #1b1f25; --ink: #e6e9ed; --soft: #9da7b3; --rule: #30363e;
    --accent: #3d9be0; }
  .c0 { color: #3d9be0; } .c1 { color: #ee7326; } .c2 { color: #14b88a; } .c3 { color: #dd8fbb; }
  .c4 { color: #f2c23e; } .c5 { color: #a8dcfa; } .c6 { color: #8570f0; } .c7 { color: #aaa; }
}
body { max-width: 1120px; margin: 0 auto; padding: 24px 12px; background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; line-height: 1.2; }
h2 { margin: 0 0 10px; font-size: 16px; }
h2.title { margin: 40px 0 0; font-size: 21px; }
section { min-width: 0; margin-top: 14px; padding: 14px 16px; background: var(--card);
  border: 1px solid var(--rule); border-radius: 8px; }
.subtitle { margin: 6px 0 0; color: var(--soft); }
.answers { border-left: 4px solid var(--accent); font-size: 17px; }
.warnings { border-left-color: #e69f00; font-size: 15px; }
.answers p { margin: 0; }
.answers p + p { margin-top: 8px; }
.note { margin: 10px 0 0; color: var(--soft); font-size: 13px; }
.charts { display: grid; column-gap: 14px;
  grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); }

svg { display: block; overflow: visible; }
text { fill: var(--soft); font-size: 12px; }
.x-tick { text-anchor: middle; }
.y-tick { text-anchor: end; dominant-baseline: central; }
.x-label, .y-label { color: var(--soft); font-size: 13px; }
.x-label { text-align: center; }
.plot { padding: 10px 14px 24px 0; }
.grid { stroke: var(--rule); shape-rendering: crispEdges; }
.guide { stroke: var(--soft); stroke-dasharray: 3 3; shape-rendering: crispEdges; }
.guide-label { stroke: var(--card); stroke-width: 4px; stroke-linejoin: round; paint-order: stroke; }
.line { fill: none; stroke: currentColor; stroke-width: 1.75px; stroke-linejoin: round;
  vector-effect: non-scaling-stroke; }
.dashed .line { stroke-dasharray: 6 4; }
.band { fill: currentColor; opacity: .2; }
.bar { stroke: currentColor; stroke-width: 2px; stroke-linecap: round; opacity: .6; }
.dot { fill: currentColor; stroke: var(--card); }
.mark { fill: none; stroke: currentColor; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; margin-top: 8px; font-size: 13px; }
.legend span { display: flex; align-items: center; gap: 6px; }
.legend svg { flex: none; }

.intervals { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr) auto;
  grid-auto-flow: dense; column-gap: 20px; font-size: 14px; }
.intervals .name { grid-column: 1; align-self: center; padding: 3px 0; }
.intervals .track { grid-column: 2; position: relative; min-height: 28px; }
.intervals .track svg { position: absolute; }
.intervals .bar { stroke-width: 3px; }
.intervals .figure { grid-column: 3; align-self: center; text-align: right; white-space: nowrap; }
.intervals .scale { grid-column: 2; }
small { color: var(--soft); font-size: 12px; }
@media (max-width: 640px) {
  .intervals { grid-template-columns: minmax(0, 1fr) auto; column-gap: 0; }
  .intervals .track, .intervals .scale { grid-column: 1 / 3; margin: 0 8px; }
  .intervals .figure { grid-column: 2; }
  .intervals .name, .intervals .figure { align-self: stretch; padding: 6px 0 0;
    border-top: 1px solid var(--rule); }
  .intervals .name { padding-right: 10px; }
}

.board { max-width: 320px; margin: 0 auto; }
.dots text { font-size: 11px; text-anchor: middle; }
.arrow { fill: currentColor; }
.letter { fill: var(--card); font-weight: 700; text-anchor: middle; dominant-baseline: central; }
.key { margin: 8px 0 0; padding: 0; list-style: none; font-size: 14px; }
h3 { margin: 14px 0 4px; font-size: 14px; }
.link { margin: 10px 0 0; }
a { color: var(--accent); }
.steps { display: grid; gap: 6px 12px; grid-template-columns: repeat(auto-fill, minmax(145px, 1fr)); }
.steps figure { margin: 0; }
.steps figcaption { color: var(--ink); font-size: 13px; text-align: center; }
.taken, .captured { fill: none; stroke: var(--accent); stroke-width: 3.5px; }
.captured { stroke: #e5282d; }
.tree section { display: flex; flex-wrap: wrap; align-items: center; gap: 0 20px; margin: 4px 0 8px;
  padding: 0; border: 0; }
.tree .board { flex: none; width: 220px; margin: 0; }
.tree .note { flex: 1 1 200px; }
.tree summary { padding: 4px 0; cursor: pointer; font-variant-numeric: tabular-nums; }
.tree details[open] > summary { font-weight: 600; }
.tree details[open] { padding-left: min(14px, 1.5vw); border-left: 2px solid var(--rule); }

.scroll { overflow-x: auto; overflow-wrap: normal; }
table { min-width: 50%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 5px min(10px, 1.5vw); text-align: left; }
th { color: var(--soft); font-weight: 600; vertical-align: bottom; }
td { border-top: 1px solid var(--rule); }
td.number, th.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
pre { margin: 0; white-space: pre-wrap; font: 13px/1.45 ui-monospace, monospace; }
)css";

}  // namespace gipfel::html
