
// A figure with two axes, as Chart.java describes it.
const LINE = 24;

function addSvg(parent, width, height) {
  return parent.append("svg").attr("width", width).attr("height", height).attr("viewBox", [0, 0, width, height]);
}

// `entries` are pairs of a text and a function that draws its sample into a small picture.
function drawLegend(picture, entries) {
  const keys = picture.append("div").attr("class", "legend").selectAll().data(entries).join("span");
  addSvg(keys, 22, 16).each(function ([, draw]) { draw(d3.select(this)); });
  keys.append("span").text(([text]) => text);
}

function legendEntry([style, paint, text]) {
  const view = {x: d3.scaleLinear([0, SIDE], [1, 21]), y: d3.scaleLinear([0, SIDE], [15, 1]), zoom: 1.4, shaded: false};
  const line = [0, SIDE / 2, SIDE, SIDE / 2];
  const samples = {
    area: [[[0, 0, SIDE, 0, SIDE, SIDE, 0, SIDE]]], gap: [0, SIDE], interval: [0, SIDE], fit: line, path: line, guide: line, sliver: line,
  };
  const mark = [paint, ...(samples[style] || [SIDE / 2, SIDE / 2])];
  return [text, svg => MARKS[style](svg.append("g").attr("class", style), [mark], view)];
}

function drawRamp(picture, axis, width) {
  const length = Math.min(width, 340);
  const svg = addSvg(picture, length, 58);
  svg.append("text").attr("class", "title").attr("y", 14).text(axisTitle(axis, length));
  svg.append("rect").attr("y", 21).attr("width", length).attr("height", 12)
    .attr("fill", gradient(svg, {shaded: true}, [0, 0, length, 0, 0, SIDE]));
  drawTicksAcross(svg, ticksAcross(axis, 0, length), 33, length);
}

// Grid lines at the ticks of numbers, and between bands.
function gridLines(axis, ticks) {
  return (axis.bands ? d3.range(0.5, axis.bands.length - 1) : ticks.values).map(ticks.scale);
}

function drawAxes(svg, chart, box, up) {
  const {left, right, top, bottom, width} = box;
  const across = ticksAcross(chart.x, left, right);
  svg.append("path").attr("class", "grid").attr("d", [
    ...gridLines(chart.x, across).map(x => `M${x},${top}V${bottom}`),
    ...gridLines(chart.y, up).map(y => `M${left},${y}H${right}`),
  ].join(""));
  drawTicksAcross(svg, across, bottom, width);
  svg.append("g").attr("transform", `translate(${left},0)`).call(drawTicks, d3.axisLeft, up);
  svg.append("text").attr("class", "title").attr("text-anchor", "middle")
    .attr("x", (left + right) / 2).attr("y", bottom + 38).text(axisTitle(chart.x, right - left));
  svg.append("text").attr("class", "title").attr("text-anchor", "middle")
    .attr("transform", `translate(12,${(top + bottom) / 2}) rotate(-90)`).text(axisTitle(chart.y, bottom - top));
}

function drawChart(picture, chart, width) {
  const height = chart.listing
    ? 50 + Math.max(72, LINE * chart.y.bands.length)
    : Math.round(Math.max(chart.height * width / 100, 200 + 2 * chart.height));
  const top = (chart.layers.label || []).some(mark => mark[2] > SIDE) ? 20 : 6;
  const [bottom, right] = [height - 44, width - 4];
  const up = chart.listing
    ? makeTicks(chart.y, bottom, top, chart.y.bands.length, () => 0.38 * width)
    : ticksUp(chart.y, bottom, top, width / 5);
  const left = Math.ceil(widestTick(up)) + (chart.listing ? 12 : 32);
  if (chart.ramp) drawRamp(picture, chart.ramp, width);
  if (chart.legend.length) drawLegend(picture, chart.legend.map(legendEntry));
  const svg = addSvg(picture, width, height);
  drawAxes(svg, chart, {left, right, top, bottom, width}, up);
  const view = {
    x: d3.scaleLinear([0, SIDE], [left, right]),
    y: d3.scaleLinear([0, SIDE], [bottom, top]),
    zoom: Math.min(1, 0.3 + width / 900),
    shaded: Boolean(chart.ramp),
  };
  for (const [style, marks] of Object.entries(chart.layers)) {
    MARKS[style](svg.append("g").attr("class", style), marks, view);
  }
  svg.append("rect").attr("class", "frame")
    .attr("x", left + 0.5).attr("y", top + 0.5).attr("width", right - left).attr("height", bottom - top);
}
