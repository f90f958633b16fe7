// The chart of frame time over time, which can be zoomed and moved. Its times are in seconds.
/* global Chart, addElement, formatNumber, least, greatest */
/* global runs, shownRuns, frametimeAxis, describeFrametime */
/* exported TimeChart, indexAt, splitAtGaps, HOVER_REACH_PIXELS */

const SPAN_MIN = 0.005;
// Times that are this close together are the same but for rounding.
const ROUNDING = 1e-5;
const HOVER_REACH_PIXELS = 3;
const DRAG_MIN_PIXELS = 4;
const WHEEL_ZOOM = 1.3;

// Returns the index of the first point that is not before `at`.
function indexAt(points, at) {
    let low = 0;
    let high = points.length;
    while (low < high) {
        const middle = Math.floor((low + high) / 2);
        if (points[middle].at < at) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

function describeSetting({cap, speed}) {
    const capText = cap > 0 ? `cap ${cap}` : "no cap";
    return speed === 1 ? capText : `${capText}, speed x${speed}`;
}

// Returns the stretches of points between gaps such as pauses, so that no line crosses one.
function splitAtGaps(points, gaps) {
    const cuts = [0, ...gaps.map(gap => indexAt(points, gap.to)), points.length];
    const stretches = cuts.slice(1).map((end, i) => points.slice(cuts[i], end));
    return stretches.filter(stretch => stretch.length);
}

function timeCaption() {
    const thinned = shownRuns().filter(run => run.isThinned).map(run => run.label);
    const sentences = [];
    if (runs.some(run => run.stutters.length)) {
        sentences.push("Rings are stutters.");
    }
    if (runs.some(run => run.pauses.length)) {
        sentences.push("Shaded bands are pauses, which are left out of the figures.");
    }
    if (runs.some(run => run.settings.length > 1)) {
        sentences.push("Dashed lines are changes of cap or speed.");
    }
    if (thinned.length) {
        sentences.push(
            `Thinned to the shortest and longest frame of each stretch: ${thinned.join(", ")}.`,
            "--from and --to give a part in full.");
    }
    return sentences.join(" ");
}

// `whole` is the time that the shown runs cover, and `view` the part of it on screen. The
// `followers` are other charts that show the same part.
class TimeChart extends Chart {
    constructor(id, followers) {
        super(id);
        this.followers = followers;
        this.listenForDrags();
        this.listenForZoom();
    }

    draw() {
        const measured = shownRuns().length ? shownRuns() : runs;
        const from = least(measured.map(run => run.from));
        const to = Math.max(greatest(measured.map(run => run.to)), from + SPAN_MIN);
        const isZoomed = this.view &&
            this.view.to - this.view.from < (this.whole.to - this.whole.from) * 0.999;
        this.whole = {from, to};
        this.show(isZoomed ? this.view : this.whole);
    }

    show({from, to}) {
        const {whole} = this;
        const span = Math.min(Math.max(to - from, SPAN_MIN), whole.to - whole.from);
        const start = Math.min(Math.max((from + to - span) / 2, whole.from), whole.to - span);
        this.view = {from: start, to: start + span};
        this.drawView();
        this.followers.forEach(chart => chart.show(this.view));
    }

    zoom(factor, centre = (this.view.from + this.view.to) / 2) {
        const scaled = at => centre + (at - centre) * factor;
        this.show({from: scaled(this.view.from), to: scaled(this.view.to)});
    }

    move(shareOfView) {
        const by = (this.view.to - this.view.from) * shareOfView;
        this.show({from: this.view.from + by, to: this.view.to + by});
    }

    // `inside` is the run's points in view. `line` has one more on each side, to reach the edges.
    partInView(run) {
        const first = indexAt(run.points, this.view.from);
        const end = indexAt(run.points, this.view.to + ROUNDING);
        const overlaps = run.to >= this.view.from && run.from <= this.view.to;
        const line = overlaps ? run.points.slice(Math.max(first - 1, 0), end + 1) : [];
        return {run, inside: run.points.slice(first, end), line};
    }

    drawView() {
        const parts = shownRuns().map(run => this.partInView(run));
        const points = parts.flatMap(part => part.inside.length ? part.inside : part.line);
        const across = {
            low: this.view.from,
            high: this.view.to,
            label: at => `${formatNumber(at, 10)} s`,
        };
        this.drawAxes(across, frametimeAxis(points.map(point => point.ms)), "ms");
        for (const {run, inside, line} of parts) {
            this.drawPauses(run);
            splitAtGaps(line, run.pauses).forEach(stretch => this.drawLine(run, stretch));
            this.drawRings(run, inside);
        }
        shownRuns().filter(run => run.settings.length).forEach(this.drawSettings, this);
        document.getElementById("caption").textContent = timeCaption();
    }

    drawPauses(run) {
        for (const pause of run.pauses) {
            const left = Math.max(this.x.pixel(pause.from), this.x.fromPixel);
            const right = Math.min(this.x.pixel(pause.to), this.x.toPixel);
            if (left <= right) {
                const d = this.band(left, right);
                const place = {x: (left + right) / 2, y: this.y.toPixel + 18};
                addElement(this.plot, "path", {class: `pause ${run.classes}`, d});
                this.labelIfItFits({...place, "text-anchor": "middle"}, "paused", right - left);
            }
        }
    }

    // Stutters always get a ring. Other frames get a small one when there is room.
    drawRings(run, points) {
        const isSparse = points.length < this.x.length / 12;
        for (const {at, ms, isStutter} of points.filter(point => isSparse || point.isStutter)) {
            addElement(this.plot, "circle", {
                class: `ring ${run.classes}`,
                r: isStutter ? 3.5 : 1.5,
                cx: this.x.pixel(at),
                cy: this.y.pixel(ms),
            });
        }
    }

    drawSettings(run, row) {
        run.settings.forEach((setting, i) => {
            const next = run.settings[i + 1];
            if (setting.from > this.view.to || (next ? next.from : run.to) <= this.view.from) {
                return;
            }
            const x = Math.max(this.x.pixel(setting.from), this.x.fromPixel);
            if (i > 0 && setting.from >= this.view.from) {
                const d = `M${x} 0V${this.y.fromPixel}`;
                addElement(this.plot, "path", {class: `change ${run.classes}`, d});
            }
            const end = next ? Math.min(this.x.pixel(next.from), this.x.toPixel) : this.x.toPixel;
            const place = {class: `setting ${run.classes}`, x: x + 4, y: 12 + 15 * (row % 4)};
            this.labelIfItFits(place, describeSetting(setting), end - x - 6);
        });
    }

    labelIfItFits(attributes, text, room) {
        // Measuring text is slow, so it is not tried where no label could fit.
        if (room > 20) {
            const label = addElement(this.plot, "text", attributes, text);
            if (label.getComputedTextLength() > room) {
                label.remove();
            }
        }
    }

    // The longest frame near the pointer is chosen, so that a spike is easy to hit. If none ends
    // there, it is the frame that was under way.
    pointNear(run, pixel) {
        const indexAtPixel = offset => indexAt(run.points, this.x.value(pixel + offset));
        const near = run.points.slice(
            indexAtPixel(-HOVER_REACH_PIXELS), indexAtPixel(HOVER_REACH_PIXELS));
        if (near.length) {
            return near.reduce((a, b) => b.ms > a.ms ? b : a);
        }
        return this.x.value(pixel) >= run.from ? run.points[indexAtPixel(0)] : null;
    }

    describeRun(run, pixel) {
        const at = this.x.value(pixel);
        const pause = run.pauses.find(({from, to}) => from <= at && at <= to);
        if (pause) {
            return `paused for ${formatNumber(pause.to - pause.from, 3)} s`;
        }
        const point = this.pointNear(run, pixel);
        if (!point) {
            return "";
        }
        const setting = run.settings.findLast(({from}) => from < point.at - ROUNDING);
        return describeFrametime(point.ms) +
            (point.isStutter ? ", stutter" : "") +
            (setting ? ` (${describeSetting(setting)})` : "");
    }

    describe(pixel) {
        const lines = shownRuns().map(run => ({run, text: this.describeRun(run, pixel)}));
        return {
            heading: `${formatNumber(this.x.value(pixel), 6)} s`,
            lines: lines.filter(line => line.text),
        };
    }

    // A drag selects a time to zoom in on. With Shift, it moves the view.
    listenForDrags() {
        let drag = null;
        this.box.addEventListener("pointerdown", event => {
            if (event.button === 0) {
                drag = {pixel: this.pixelOf(event), movesView: event.shiftKey};
                this.box.setPointerCapture(event.pointerId);
            }
        });
        this.box.addEventListener("pointermove", event => {
            const pixel = this.pixelOf(event);
            if (drag && drag.movesView) {
                this.move((drag.pixel - pixel) / this.x.length);
                drag.pixel = pixel;
            } else if (drag) {
                this.cursor.setAttribute("d", this.band(drag.pixel, pixel));
            }
        });
        this.box.addEventListener("pointerup", event => {
            const pixel = this.pixelOf(event);
            if (drag && !drag.movesView && Math.abs(pixel - drag.pixel) > DRAG_MIN_PIXELS) {
                const ends = [this.x.value(drag.pixel), this.x.value(pixel)];
                this.show({from: least(ends), to: greatest(ends)});
            }
            drag = null;
        });
        this.box.addEventListener("pointercancel", () => {
            drag = null;
        });
    }

    listenForZoom() {
        const keyActions = {
            ArrowLeft: () => this.move(-0.2),
            ArrowRight: () => this.move(0.2),
            "+": () => this.zoom(0.5),
            "-": () => this.zoom(2),
        };
        this.box.addEventListener("keydown", event => {
            if (keyActions[event.key] && !event.ctrlKey && !event.altKey) {
                event.preventDefault();
                keyActions[event.key]();
            }
        });
        this.box.addEventListener("wheel", event => {
            if (event.ctrlKey) {
                event.preventDefault();
                const factor = event.deltaY > 0 ? WHEEL_ZOOM : 1 / WHEEL_ZOOM;
                this.zoom(factor, this.x.value(this.pixelOf(event)));
            }
        }, {passive: false});
        this.box.addEventListener("dblclick", () => this.show(this.whole));
    }
}
