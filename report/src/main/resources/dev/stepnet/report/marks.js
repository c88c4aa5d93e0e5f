
// One function for each style of Chart.java. A mark is a paint followed by coordinates.
// The first six colours are Okabe and Ito's, and each has its own symbol, so that colour is never the only sign.
const PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00", "#332288", "#88662a"];
const SYMBOLS = [
  d3.symbolCircle, d3.symbolTriangle, d3.symbolSquare, d3.symbolCross,
  d3.symbolWye, d3.symbolStar, d3.symbolDiamond, d3.symbolCircle,
];
const PLAIN = -1;
const CROWD = 1000;
let gradients = 0;

// `view` maps coordinates to pixels by x and y, and tells whether paints are shades.
function colour(view, paint, plain = "#c8500a") {
  if (paint === PLAIN) return plain;
  return view.shaded ? d3.interpolateRgb("#fff", d3.interpolateViridis(paint / SIDE))(0.78) : PALETTE[paint];
}

function groundColour(view, paint) {
  return view.shaded ? colour(view, paint) : d3.interpolateRgb("#fff", PALETTE[paint])(0.2);
}

function symbols(group, marks, view, shape, size, plain) {
  group.selectAll().data(marks).join("path")
    .attr("transform", ([, x, y]) => `translate(${view.x(x).toFixed(1)},${view.y(y).toFixed(1)})`)
    .attr("d", mark => d3.symbol(shape(mark), size(mark))())
    .attr("color", ([paint]) => colour(view, paint, plain));
}

function segments(group, marks, view) {
  return group.selectAll().data(marks).join("line")
    .attr("x1", mark => view.x(mark[1])).attr("y1", mark => view.y(mark[2]))
    .attr("x2", mark => view.x(mark[3])).attr("y2", mark => view.y(mark[4]))
    .attr("color", ([paint]) => colour(view, paint));
}

function casedSegments(group, marks, view) {
  segments(group, marks, view).classed("casing", true);
  segments(group, marks, view);
}

function spans(group, marks, view) {
  group.selectAll().data(marks).join("rect")
    .attr("x", mark => view.x(mark[1])).attr("width", mark => Math.max(1, view.x(mark[2]) - view.x(mark[1])))
    .attr("y", view.y(SIDE)).attr("height", view.y(0) - view.y(SIDE));
}

function bars(group, marks, view) {
  group.selectAll().data(marks).join("rect")
    .attr("x", mark => view.x(mark[1])).attr("width", mark => Math.max(1, view.x(mark[3]) - view.x(mark[1])))
    .attr("y", mark => Math.min(view.y(mark[4]), view.y(mark[2]) - 1))
    .attr("height", mark => Math.max(1, view.y(mark[2]) - view.y(mark[4])))
    .attr("color", ([paint]) => colour(view, paint, "#d3d9e0"));
}

// The shades are evenly spaced, and rise from the first point to the second.
function gradient(group, view, [x1, y1, x2, y2, ...shades]) {
  const id = `gradient-${gradients++}`;
  const stops = Math.max(shades.length, 1 + Math.ceil(16 * (shades.at(-1) - shades[0] + 1) / SIDE));
  const shade = d3.piecewise(d3.interpolateNumber, shades);
  group.append("linearGradient").attr("id", id).attr("gradientUnits", "userSpaceOnUse")
    .attr("x1", x1).attr("y1", y1).attr("x2", x2).attr("y2", y2)
    .selectAll().data(d3.quantize(share => share, stops)).join("stop")
    .attr("offset", share => share).attr("stop-color", share => colour(view, shade(share)));
  return `url(#${id})`;
}

// Gradients keep their slant only if they are stretched together with their polygons.
function stretch(group, view) {
  const scale = axis => (axis(SIDE) - axis(0)) / SIDE;
  return group.attr("transform", `translate(${view.x(0)},${view.y(0)}) scale(${scale(view.x)},${scale(view.y)})`);
}

function areas(group, marks, view) {
  stretch(group, view).classed("crowded", marks.length > 300).selectAll().data(marks).join("path")
    .attr("d", ([, loops]) => loops.map(loop => `M${loop.join(" ")}Z`).join(""))
    .style("fill", ([paint]) => Array.isArray(paint) ? gradient(group, view, paint) : groundColour(view, paint));
}

// The runs are those of Pixels.java. The paint is the step from one level to the next.
function pixels(group, [[step, side, alphabet, runs]], view) {
  const canvas = Object.assign(document.createElement("canvas"), {width: side, height: side});
  const image = new ImageData(side, side);
  const colours = new Map();
  for (let at = 0, pixel = 0; at < runs.length; at += 2) {
    if (!colours.has(runs[at])) {
      const {r, g, b} = d3.rgb(groundColour(view, step * alphabet.indexOf(runs[at])));
      colours.set(runs[at], [r, g, b, 255]);
    }
    for (let left = alphabet.indexOf(runs[at + 1]); left >= 0; left--) image.data.set(colours.get(runs[at]), 4 * pixel++);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  stretch(group, view).append("image").attr("width", SIDE).attr("height", SIDE).attr("href", canvas.toDataURL());
}

function rows(group, marks, view) {
  const size = (marks.length > CROWD ? 13 : marks.length > 200 ? 30 : 38) * view.zoom * (view.shaded ? 1.5 : 1);
  group.classed("crowded", marks.length > CROWD).classed("shaded", view.shaded);
  symbols(
    group, marks, view,
    ([paint]) => SYMBOLS[view.shaded || paint === PLAIN ? 0 : paint],
    ([, , , weight]) => weight === undefined ? size : size * (0.3 + weight / 40),
    "#5a7391");
}

function labels(group, marks, view) {
  const fitting = marks.filter(([, , , room, text]) => textWidth(text, "600 12px") <= view.x(room) - view.x(0));
  group.selectAll().data(fitting).join("text")
    .attr("x", mark => view.x(mark[1])).attr("y", mark => view.y(mark[2])).attr("dy", mark => mark[2] > SIDE ? "-0.5em" : "0.4em")
    .text(mark => mark[4]);
}

const dots = (shape, size) => (group, marks, view) => symbols(group, marks, view, () => shape, () => size);

const MARKS = {
  area: areas, pixels, gap: spans, interval: spans, row: rows, label: labels,
  fit: casedSegments, sliver: casedSegments, jump: segments, guide: segments,
  bar: bars, dot: rows, path: segments, ring: dots(d3.symbolCircle, 300),
  point: (group, marks, view) => symbols(group, marks, view, ([paint]) => SYMBOLS[paint], () => 50),
  closed: dots(d3.symbolCircle, 38), open: dots(d3.symbolCircle, 38), isolated: dots(d3.symbolDiamond, 130),
};
