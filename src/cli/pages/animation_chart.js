// The chart of animation error over time. It shows the same span as the chart of frame times.
/* global Chart, formatNumber, greatest, shownRuns, indexAt, splitAtGaps, HOVER_REACH_PIXELS */
/* exported AnimationChart */

// The axis reaches at least this far each way, so that an error too small to see looks small.
const ERROR_REACH_MIN_MS = 1;

class AnimationChart extends Chart {
    show(view) {
        const parts = shownRuns().map(run => {
            const first = Math.max(indexAt(run.errors, view.from) - 1, 0);
            return {run, points: run.errors.slice(first, indexAt(run.errors, view.to) + 1)};
        });
        const sizes = parts.flatMap(part => part.points.map(point => Math.abs(point.ms)));
        const reach = 1.08 * Math.max(greatest(sizes), ERROR_REACH_MIN_MS);
        this.drawAxes(
            {low: view.from, high: view.to, label: at => `${formatNumber(at, 10)} s`},
            {low: -reach, high: reach, label: formatNumber},
            "ms");
        for (const {run, points} of parts) {
            splitAtGaps(points, run.errorGaps).forEach(stretch => this.drawLine(run, stretch));
        }
    }

    // The largest error near the pointer is chosen, or else that of the frame that was under way.
    describeRun(run, pixel) {
        const at = this.x.value(pixel);
        const indexAtPixel = offset => indexAt(run.errors, this.x.value(pixel + offset));
        const first = indexAtPixel(-HOVER_REACH_PIXELS);
        const near = run.errors.slice(first, Math.max(indexAtPixel(HOVER_REACH_PIXELS), first + 1));
        const isInGap = run.errorGaps.some(({from, to}) => from <= at && at <= to);
        if (!near.length || at < run.from || isInGap) {
            return "";
        }
        const {ms} = near.reduce((a, b) => Math.abs(b.ms) > Math.abs(a.ms) ? b : a);
        return `moved ${formatNumber(Math.abs(ms), 3)} ms too ${ms < 0 ? "little" : "far"}`;
    }

    describe(pixel) {
        const lines = shownRuns().map(run => ({run, text: this.describeRun(run, pixel)}));
        return {
            heading: `${formatNumber(this.x.value(pixel), 6)} s`,
            lines: lines.filter(line => line.text),
        };
    }
}
