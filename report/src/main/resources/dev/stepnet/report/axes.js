
// Axes, from what Axis.java writes. Marks come in whole coordinates from 0 to SIDE, so these scales only place ticks.
const SIDE = 10000;
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, font = "12px") {
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function fitText(text, room, font) {
  if (textWidth(text, font) <= room) return text;
  const letters = Array.from(text).slice(0, room / 2);
  while (letters.length > 1 && textWidth(letters.join("") + "…", font) > room) letters.pop();
  return letters.join("") + "…";
}

// The unit is needed to read the ticks, so the name gives way first.
function axisTitle(axis, room) {
  const unit = axis.unit || "";
  return fitText(axis.title, Math.max(40, room - textWidth(unit, "600 13px")), "600 13px") + unit;
}

function dateFormat(dates) {
  const allOn = interval => dates.every(date => +interval.floor(date) === +date);
  const formats = [
    [d3.utcMonth, "%b %Y"], [d3.utcDay, "%Y-%m-%d"],
    [d3.utcMinute, "%Y-%m-%d %H:%M"], [d3.utcSecond, "%Y-%m-%d %H:%M:%S"],
  ];
  const isNewYear = date => date.getUTCMonth() === 0;
  if (allOn(d3.utcMonth) && dates.some(isNewYear)) return date => d3.utcFormat(isNewYear(date) ? "%Y" : "%b")(date);
  const coarsest = formats.find(([interval]) => allOn(interval));
  return d3.utcFormat(coarsest ? coarsest[1] : "%Y-%m-%d %H:%M:%S.%L");
}

// A scale over [from, to] with about `count` ticks, and their text. A band's name gets at most `room`.
function makeTicks(axis, from, to, count, room) {
  if (axis.bands) {
    const every = Math.ceil(axis.bands.length / Math.max(1, Math.floor(2.5 * count)));
    const scale = d3.scaleLinear([-0.5, axis.bands.length - 0.5], [from, to]);
    return {scale, named: true, values: d3.range(0, axis.bands.length, every), format: k => fitText(axis.bands[k], room(every))};
  }
  const scale = axis.dates ? d3.scaleUtc(axis.dates, [from, to]) : d3.scaleLinear(axis.numbers, [from, to]);
  if (axis.periods) {
    const names = new Map(axis.periods);
    const every = Math.ceil(names.size / count);
    return {scale, values: [...names.keys()].filter((_, k) => k % every === 0), format: moment => names.get(moment)};
  }
  const values = scale.ticks(count);
  if (axis.dates) return {scale, values, format: dateFormat(values)};
  // A year has no thousands separator.
  return {scale, values, format: scale.tickFormat(count, d3.max(axis.numbers, Math.abs) < 1e4 ? "f" : ",f")};
}

function widestTick(ticks) {
  return d3.max(ticks.values, value => textWidth(ticks.format(value))) || 0;
}

function ticksUp(axis, bottom, top, room) {
  return makeTicks(axis, bottom, top, Math.max(3, (bottom - top) / 56), () => room);
}

// As many ticks as have room for their text.
function ticksAcross(axis, left, right) {
  const width = right - left;
  if (axis.bands) return makeTicks(axis, left, right, width / 110, every => every * width / axis.bands.length - 6);
  for (let count = Math.max(axis.dates ? 6 : 4, Math.round(width / 90)); ; count--) {
    const ticks = makeTicks(axis, left, right, count);
    if (count === 1 || ticks.values.length * (widestTick(ticks) + 14) <= width) return ticks;
  }
}

function drawTicks(group, side, ticks) {
  group.call(side(ticks.scale).tickValues(ticks.values).tickFormat(ticks.format).tickSize(4).tickPadding(5));
  group.select(".domain").remove();
}

// Draws an axis along the bottom, and keeps its outermost labels inside a picture of this width.
function drawTicksAcross(svg, ticks, y, width) {
  const group = svg.append("g").attr("transform", `translate(0,${y})`).call(drawTicks, d3.axisBottom, ticks);
  const half = value => textWidth(ticks.format(value)) / 2;
  const shift = value => Math.max(0, half(value) - ticks.scale(value)) + Math.min(0, width - half(value) - ticks.scale(value));
  // A label that was moved inwards gives way to a neighbour that it would touch.
  const collides = value => shift(value) !== 0 && ticks.values.some(other => other !== value
      && Math.abs(ticks.scale(value) + shift(value) - ticks.scale(other)) < half(value) + half(other) + 4);
  group.selectAll("text").attr("x", shift).filter(value => !ticks.named && collides(value)).remove();
}
