// Starts the report's page: makes the charts, and connects the buttons to them.
/* global TimeChart, AnimationChart, PercentileChart, HistogramChart */
/* global runs, logarithmicBox, least, greatest */

// This point of the percentile curve, at 54%, is the nearest to the median.
const MEDIAN_STEP = 4;
// The scale starts as logarithmic if a frame is this many times the median.
const SPIKE_FACTOR = 20;

const followers = runs.some(run => run.errors.length) ? [new AnimationChart("animation")] : [];
const timeChart = new TimeChart("time", followers);
const charts = [timeChart, new PercentileChart("curve"), new HistogramChart("histogram")];

function drawCharts() {
    charts.forEach(chart => chart.draw());
}

function onClick(id, action) {
    document.getElementById(id).addEventListener("click", action);
}

onClick("in", () => timeChart.zoom(0.5));
onClick("out", () => timeChart.zoom(2));
onClick("all", () => timeChart.show(timeChart.whole));

// A stutter's button shows five times its length on each side of it, and at least 0.4 s.
for (const button of document.querySelectorAll("[data-at]")) {
    const at = Number(button.dataset.at);
    const reach = Math.max(5 * button.dataset.ms / 1000, 0.4);
    button.addEventListener("click", () => timeChart.show({from: at - reach, to: at + reach}));
}

const longestMs = greatest(runs.flatMap(run => run.points.map(point => point.ms)));
logarithmicBox.checked = longestMs > SPIKE_FACTOR * least(runs.map(run => run.curve[MEDIAN_STEP]));

document.addEventListener("change", drawCharts);
window.addEventListener("resize", drawCharts);
drawCharts();
