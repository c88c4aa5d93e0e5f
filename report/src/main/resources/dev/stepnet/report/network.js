
// The network, as NetworkFigure.java describes it: columns of [title, size, names, whether the last is the rest].
const HEAD = 48;
const SIGNS = new Map([[1, ["positive", "positive weight"]], [-1, ["negative", "negative weight"]], [0, ["mixed", "a law, or weights of both signs"]]]);

const pitch = tallest => tallest > 9 ? 30 : 36;

// Gives each node its text, centre and width, and returns the columns with the width of them all.
function placeNodes(network, width, tallest) {
  const last = network.columns.length - 1;
  const columns = network.columns.map(([title, size, names, cut], c) => {
    const end = c === 0 || c === last;
    const nodes = names.map((name, k) => {
      const text = fitText(name, width / Math.min(5, last + 1));
      const more = cut && k === names.length - 1;
      const y = HEAD + (tallest > 9 && names.length > 1
        ? pitch(tallest) * tallest * (k + 0.5) / names.length
        : pitch(tallest) * (k + (tallest - names.length + 1) / 2));
      return {name, text, y, end, more, width: end || more ? textWidth(text) + 16 : 26};
    });
    const span = Math.max(textWidth(size), 48, ...nodes.map(node => node.width));
    if (end) nodes.forEach(node => { node.width = span; });
    return {title, size, nodes, span};
  });
  const gap = Math.max(16, Math.min(150, (width - 2 - d3.sum(columns, column => column.span)) / last));
  let left = 1;
  for (const column of columns) {
    column.x = left + column.span / 2;
    column.nodes.forEach(node => { node.x = column.x; });
    left += column.span + gap;
  }
  return [columns, left - gap + 1];
}

// A link that skips the hidden layers runs along the floor.
function linkPath(columns, floor, [fromColumn, from, toColumn, to]) {
  const [a, b] = [columns[fromColumn].nodes[from], columns[toColumn].nodes[to]];
  const below = toColumn - fromColumn > 1
    ? [[columns[1].x - 8, floor], [columns[toColumn - 1].x + 8, floor]]
    : [];
  return d3.line().curve(d3.curveBumpX)([[a.x + a.width / 2, a.y], ...below, [b.x - b.width / 2, b.y]]);
}

function drawNetwork(picture, network, room) {
  const tallest = d3.max(network.columns, column => column[2].length);
  const [columns, width] = placeNodes(network, room, tallest);
  const skips = network.links.some(link => link[2] - link[0] > 1);
  const floor = HEAD + pitch(tallest) * tallest + 14;
  const used = [...SIGNS].filter(([sign]) => network.links.some(link => link[4] === sign));
  drawLegend(picture, used.map(([, [style, text]]) =>
    [text, svg => svg.append("path").attr("class", `link ${style}`).attr("d", "M0,8H22")]));
  const svg = addSvg(picture, width, skips ? floor + 6 : floor - 10);
  svg.selectAll().data(network.links).join("path")
    .attr("class", link => `link ${SIGNS.get(link[4])[0]}`).classed("faint", network.links.length > 60)
    .attr("d", link => linkPath(columns, floor, link));
  const headings = svg.selectAll().data(columns).join("g")
    .attr("class", "heading").attr("transform", column => `translate(${column.x},0)`);
  headings.append("text").attr("class", "title").attr("y", 20).text(column => column.title);
  headings.append("text").attr("class", "aside").attr("y", 36).text(column => column.size);
  const nodes = svg.selectAll().data(columns.flatMap(column => column.nodes)).join("g")
    .attr("class", "node").classed("end", node => node.end).classed("more", node => node.more)
    .attr("transform", node => `translate(${node.x},${node.y})`);
  nodes.append("title").text(node => node.name);
  nodes.append("rect").attr("x", node => -node.width / 2).attr("y", -13)
    .attr("width", node => node.width).attr("height", 26).attr("rx", node => node.end ? 5 : 13);
  nodes.append("text").attr("dy", "0.35em").text(node => node.text);
}
