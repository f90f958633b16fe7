// The report's three charts. view_html.c writes the numbers; chart.js comes before this.
const data = JSON.parse(document.getElementById("data").textContent);
const SPAN_MIN_S = 0.005;
const logarithmic = document.getElementById("log");

function unpack(numbers) {
    const points = [];
    for (let i = 0, us = 0; i < numbers.length; i += 2)
        points.push({at: (us += numbers[i]) / 1e6, ms: numbers[i + 1]});
    return points;
}

const runs = data.runs.map((run, index) => {
    const legend = document.querySelectorAll(".run")[index];
    const stutters = unpack(run.stutters).map(point => ({...point, isStutter: true}));
    const kept = unpack(run.points);
    return {...run, stutters, isThinned: kept.length < run.frames,
            colour: `c${index % 8} dash${Math.floor(index / 8) % 3}`,
            points: [...stutters, ...kept].sort((a, b) => a.at - b.at),
            letters: legend.querySelector("b").textContent, box: legend.querySelector("input")};
});
const least = values => values.reduce((a, b) => Math.min(a, b), Infinity);
const most = values => values.reduce((a, b) => Math.max(a, b), -Infinity);
const shown = () => runs.filter(run => run.box.checked);
let whole, view;

function measure() {
    const visible = shown().length ? shown() : runs, from = least(visible.map(run => run.from));
    const wasWhole = !view || view.to - view.from >= (whole.to - whole.from) * 0.999;
    whole = {from, to: Math.max(most(visible.map(run => run.to)), from + SPAN_MIN_S)};
    view = wasWhole ? whole : view;
}

function frameText(ms) {
    return `${short(ms, 5)} ms, ${short(1000 / ms)} FPS`;
}

function settingText([, cap, speed]) {
    return `${cap > 0 ? `cap ${cap}` : "no cap"}${speed === 1 ? "" : `, speed x${speed}`}`;
}

function firstFrom(points, at) {
    let low = 0;
    for (let high = points.length; low < high;) {
        const middle = (low + high) >> 1;
        points[middle].at < at ? low = middle + 1 : high = middle;
    }
    return low;
}

function msAxis(values) {
    const isLog = logarithmic.checked, high = values.length ? most(values) : 1;
    return {low: isLog ? Math.min(least(values), high) / 1.2 : 0, high: high * (isLog ? 1.2 : 1.08), isLog,
            label: short};
}

// A pixel's worth of frames becomes its first, shortest, longest and last.
function trace(chart, points) {
    const parts = [];
    for (let i = 0; i < points.length;) {
        const x = chart.x(points[i].at), group = [];
        while (i < points.length && chart.x(points[i].at) <= x + 0.5)
            group.push(points[i++].ms);
        const values = group.length > 1 ? [group[0], least(group), most(group), group.at(-1)] : group;
        parts.push(...values.map(ms => `${x.toFixed(1)} ${chart.y(ms).toFixed(1)}`));
    }
    return parts.length ? `M${parts.join("L")}` : "";
}

const time = new Chart("time");

function drawChanges(run, row) {
    const changes = run.changes.filter(([at], i) => at <= view.to && (run.changes[i + 1]?.[0] ?? run.to) > view.from);
    const y = 12 + 15 * (row % 4);
    changes.forEach((change, i) => {
        const x = Math.max(time.x(change[0]), MARGIN.left);
        if (change !== run.changes[0] && change[0] >= view.from)
            add(time.plot, "path", {class: `change ${run.colour}`, d: `M${x} 0V${time.y(time.y.low)}`});
        const room = (changes[i + 1] ? time.x(changes[i + 1][0]) : MARGIN.left + time.x.span) - x - 6;
        const label = room > 20 &&
            add(time.plot, "text", {class: `setting ${run.colour}`, x: x + 4, y}, settingText(change));
        if (label && label.getComputedTextLength() > room)
            label.remove();
    });
}

function drawTime() {
    const parts = shown().map(run => {
        const from = firstFrom(run.points, view.from), to = firstFrom(run.points, view.to + 1e-5);
        const inside = run.points.slice(from, to);
        const isNear = run.to >= view.from && run.from <= view.to;
        return {run, inside, edged: isNear ? run.points.slice(Math.max(from - 1, 0), to + 1) : []};
    });
    const values = parts.flatMap(part => (part.inside.length ? part.inside : part.edged).map(point => point.ms));
    time.reset({low: view.from, high: view.to, label: at => `${short(at, 10)} s`}, msAxis(values), "ms");
    for (const {run, inside, edged} of parts) {
        add(time.plot, "path", {class: `line ${run.colour}`, d: trace(time, edged)});
        const isSparse = inside.length < time.x.span / 12;
        for (const point of inside.filter(point => isSparse || point.isStutter))
            add(time.plot, "circle", {class: `ring ${run.colour}`, r: point.isStutter ? 3.5 : 1.5,
                                      cx: time.x(point.at), cy: time.y(point.ms)});
    }
    shown().filter(run => run.changes.length).forEach(drawChanges);
    const thinned = shown().filter(run => run.isThinned).map(run => run.letters).join(", ");
    document.getElementById("caption").textContent = [
        runs.some(run => run.stutters.length) && "Rings are stutters.",
        runs.some(run => run.changes.length > 1) && "Dashed lines are changes of cap or speed.",
        thinned && `Thinned to the shortest and longest frame of each stretch: ${thinned}. ` +
                   "--from and --to give a part in full.",
    ].filter(Boolean).join(" ");
}

// The longest frame within a few pixels, so that a spike is easy to hit; or else the one under way.
time.describe = pixel => [`${short(time.x.value(pixel), 6)} s`, ...shown().flatMap(run => {
    const [from, at, to] = [-3, 0, 3].map(offset => time.x.value(pixel + offset));
    const near = run.points.slice(firstFrom(run.points, from), firstFrom(run.points, to));
    const point = near.length ? near.reduce((a, b) => b.ms > a.ms ? b : a)
                              : at >= run.from && run.points[firstFrom(run.points, at)];
    const setting = point && run.changes.findLast(([start]) => start < point.at - 1e-5);
    return point ? [[run, frameText(point.ms) + (point.isStutter ? ", stutter" : "") +
                          (setting ? ` (${settingText(setting)})` : "")]] : [];
})];

function show(from, to) {
    const span = Math.min(Math.max(to - from, SPAN_MIN_S), whole.to - whole.from);
    from = Math.min(Math.max((from + to - span) / 2, whole.from), whole.to - span);
    view = {from, to: from + span};
    drawTime();
}

function zoom(factor, centre = (view.from + view.to) / 2) {
    show(centre + (view.from - centre) * factor, centre + (view.to - centre) * factor);
}

function move(share) {
    const by = (view.to - view.from) * share;
    show(view.from + by, view.to + by);
}

let drag = null;
time.box.addEventListener("pointerdown", event => {
    if (event.button !== 0)
        return;
    drag = {pixel: time.pixelOf(event), moves: event.shiftKey};
    time.box.setPointerCapture(event.pointerId);
});
time.box.addEventListener("pointermove", event => {
    const pixel = time.pixelOf(event);
    if (drag?.moves) {
        move((drag.pixel - pixel) / time.x.span);
        drag.pixel = pixel;
    } else if (drag) {
        time.mark(drag.pixel, pixel);
    }
});
time.box.addEventListener("pointerup", event => {
    const ends = drag && !drag.moves ? [drag.pixel, time.pixelOf(event)].sort((a, b) => a - b) : [0, 0];
    drag = null;
    if (ends[1] - ends[0] > 4)
        show(...ends.map(time.x.value));
});
time.box.addEventListener("pointercancel", () => drag = null);
time.box.addEventListener("dblclick", () => show(whole.from, whole.to));
time.box.addEventListener("wheel", event => {
    if (!event.ctrlKey)
        return;
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.3 : 1 / 1.3, time.x.value(time.pixelOf(event)));
}, {passive: false});
time.box.addEventListener("keydown", event => {
    const act = {ArrowLeft: () => move(-0.2), ArrowRight: () => move(0.2), "+": () => zoom(0.5),
                 "-": () => zoom(2)}[event.key];
    if (act && !event.ctrlKey && !event.altKey) {
        event.preventDefault();
        act();
    }
});
document.getElementById("in").addEventListener("click", () => zoom(0.5));
document.getElementById("out").addEventListener("click", () => zoom(2));
document.getElementById("all").addEventListener("click", () => show(whole.from, whole.to));
for (const button of document.querySelectorAll("[data-at]")) {
    const at = Number(button.dataset.at), reach = Math.max(button.dataset.ms / 200, 0.4);
    button.addEventListener("click", () => show(at - reach, at + reach));
}

const curve = new Chart("curve");
const percentAt = step => short(100 - 100 * 10 ** (-step / data.curveSteps), 5);

// A run of 100 frames has nothing to say past its 99th percentile.
function curveOf(run) {
    return run.curve.slice(0, Math.ceil(Math.log10(run.frames) * data.curveSteps) + 2);
}

function drawCurve() {
    const steps = runs[0].curve.length - 1;
    const marks = [Math.log10(2), ...curve.box.clientWidth < 440 ? [2, 4] : [1, 2, 3, 4]]
        .map(decades => decades * data.curveSteps);
    curve.reset({low: 0, high: steps, ticks: marks, label: step => `${percentAt(step)}%`},
                msAxis(shown().flatMap(curveOf)), "ms");
    for (const run of shown())
        add(curve.plot, "path", {class: `line ${run.colour}`,
                                 d: trace(curve, curveOf(run).map((ms, at) => ({at, ms})))});
}

curve.describe = pixel => {
    const step = Math.round(curve.x.value(pixel));
    return [`${percentAt(step)}% of frames take at most`, ...shown().filter(run => step < curveOf(run).length)
        .map(run => [run, frameText(run.curve[step])])];
};

const histogram = new Chart("histogram");

// Logarithmic upwards too, so that a single frame shows beside a million.
function drawHistogram() {
    const low = 40 / most(runs.map(run => run.frames));
    histogram.reset({low: data.edges[0], high: data.edges.at(-1), isLog: true, label: ms => `${short(ms)} ms`},
                    {low, high: 100, isLog: true, label: share => share < 1e-3 ? share.toExponential(0) : short(share)},
                    "% of frames");
    for (const run of shown()) {
        const steps = run.bins.map((count, bin) =>
            `V${histogram.y(Math.max(100 * count / run.frames, low))}H${histogram.x(data.edges[bin + 1])}`);
        const floor = histogram.y(low);
        add(histogram.plot, "path", {class: `area ${run.colour}`, d: `M${MARGIN.left} ${floor}${steps.join("")}V${floor}`});
    }
}

histogram.describe = pixel => {
    const past = data.edges.findIndex(edge => edge > histogram.x.value(pixel));
    const bin = Math.max((past < 0 ? data.edges.length - 1 : past) - 1, 0);
    return [`${short(data.edges[bin])} to ${short(data.edges[bin + 1])} ms`, ...shown().map(run =>
        [run, `${run.bins[bin]} ${run.sampled ? "samples" : "frames"}, ${short(100 * run.bins[bin] / run.frames, 3)}%`])];
};

function draw() {
    measure();
    show(view.from, view.to);
    drawCurve();
    drawHistogram();
}

logarithmic.checked = most(runs.map(run => most(run.points.map(point => point.ms)))) >
                      20 * least(runs.map(run => run.curve[4]));
document.addEventListener("change", draw);
addEventListener("resize", draw);
draw();
