// The two charts of how frame times are distributed: the percentile curve and the histogram.
/* global Chart, addElement, formatNumber, greatest */
/* global data, runs, shownRuns, frametimeAxis, describeFrametime */
/* exported PercentileChart, HistogramChart */

// The curve takes `data.curveSteps` steps to reach 90%, as many again to reach 99%, and so on.
function percentAtStep(step) {
    return formatNumber(100 - 100 * 10 ** (-step / data.curveSteps), 5);
}

// The curve ends where the frames run out: 100 frames say nothing past the 99th percentile.
function curveOf(run) {
    return run.curve.slice(0, Math.ceil(Math.log10(run.frames) * data.curveSteps) + 2);
}

class PercentileChart extends Chart {
    draw() {
        const percents = this.box.clientWidth < 440 ? [50, 99, 99.99] : [50, 90, 99, 99.9, 99.99];
        const across = {
            low: 0,
            high: runs[0].curve.length - 1,
            ticks: percents.map(percent => -Math.log10(1 - percent / 100) * data.curveSteps),
            label: step => `${percentAtStep(step)}%`,
        };
        this.drawAxes(across, frametimeAxis(shownRuns().flatMap(curveOf)), "ms");
        for (const run of shownRuns()) {
            this.drawLine(run, curveOf(run).map((ms, step) => ({at: step, ms})));
        }
    }

    describe(pixel) {
        const step = Math.round(this.x.value(pixel));
        return {
            heading: `${percentAtStep(step)}% of frames take at most`,
            lines: shownRuns()
                .filter(run => step < curveOf(run).length)
                .map(run => ({run, text: describeFrametime(run.curve[step])})),
        };
    }
}

// Bar number i spans the frame times from data.edges[i] to data.edges[i + 1].
class HistogramChart extends Chart {
    draw() {
        const across = {
            low: data.edges[0],
            high: data.edges.at(-1),
            isLog: true,
            label: ms => `${formatNumber(ms)} ms`,
        };
        // The heights are logarithmic too, so that a single frame shows beside a million.
        const up = {
            low: 40 / greatest(runs.map(run => run.frames)),
            high: 100,
            isLog: true,
            label: percent => percent < 1e-3 ? percent.toExponential(0) : formatNumber(percent),
        };
        this.drawAxes(across, up, "% of frames");
        shownRuns().forEach(this.drawBars, this);
    }

    drawBars(run) {
        const tops = run.bars.map((count, bar) => {
            const y = this.y.pixel(Math.max(100 * count / run.frames, this.y.low));
            return `V${y}H${this.x.pixel(data.edges[bar + 1])}`;
        });
        const floor = this.y.fromPixel;
        const d = `M${this.x.fromPixel} ${floor}${tops.join("")}V${floor}`;
        addElement(this.plot, "path", {class: `area ${run.classes}`, d});
    }

    describe(pixel) {
        const ms = this.x.value(pixel);
        const bar = Math.max(data.edges.slice(0, -1).findLastIndex(edge => edge <= ms), 0);
        const [from, to] = data.edges.slice(bar, bar + 2);
        const lines = shownRuns().map(run => {
            const noun = run.sampled ? "samples" : "frames";
            const percent = formatNumber(100 * run.bars[bar] / run.frames, 3);
            return {run, text: `${run.bars[bar]} ${noun}, ${percent}%`};
        });
        return {heading: `${formatNumber(from)} to ${formatNumber(to)} ms`, lines};
    }
}
