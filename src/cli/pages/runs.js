// The runs, as report/view_html.c wrote them into the page, and the controls that all charts obey.
/* global formatNumber, least, greatest */
/* exported data, runs, shownRuns, logarithmicBox, frametimeAxis, describeFrametime */

// report.css has this many colours and kinds of line.
const COLOURS = 8;
const DASHES = 3;

const data = JSON.parse(document.getElementById("data").textContent);
const logarithmicBox = document.getElementById("log");

// Each point is two numbers: the microseconds since the point before, and its length in ms.
function unpackPoints(numbers) {
    const points = [];
    let microseconds = 0;
    for (let i = 0; i < numbers.length; i += 2) {
        microseconds += numbers[i];
        points.push({at: microseconds / 1e6, ms: numbers[i + 1]});
    }
    return points;
}

function unpackStretches(numbers) {
    return unpackPoints(numbers).map(({at, ms}) => ({from: at - ms / 1000, to: at}));
}

function unpackRun(run, index) {
    const legend = document.querySelectorAll(".run")[index];
    const stutters = unpackPoints(run.stutters).map(point => ({...point, isStutter: true}));
    const points = unpackPoints(run.points);
    return {
        ...run,
        stutters,
        points: [...stutters, ...points].sort((a, b) => a.at - b.at),
        pauses: unpackStretches(run.pauses),
        errors: unpackPoints(run.errors),
        errorGaps: unpackStretches(run.errorGaps),
        settings: run.settings.map(([from, cap, speed]) => ({from, cap, speed})),
        isThinned: points.length < run.frames,
        classes: `c${index % COLOURS} dash${Math.floor(index / COLOURS) % DASHES}`,
        label: legend.querySelector("b").textContent,
        checkbox: legend.querySelector("input"),
    };
}

const runs = data.runs.map(unpackRun);

function shownRuns() {
    return runs.filter(run => run.checkbox.checked);
}

// Returns an upright axis that has room for these frame times.
function frametimeAxis(values) {
    const high = values.length ? greatest(values) : 1;
    if (logarithmicBox.checked) {
        const low = Math.min(least(values), high);
        return {low: low / 1.2, high: high * 1.2, isLog: true, label: formatNumber};
    }
    return {low: 0, high: high * 1.08, label: formatNumber};
}

function describeFrametime(ms) {
    return `${formatNumber(ms, 5)} ms, ${formatNumber(1000 / ms)} FPS`;
}
