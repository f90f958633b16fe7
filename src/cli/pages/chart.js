// A chart with axes, a cursor and a tooltip, drawn as SVG at the size of its box.
// The report's scripts are joined into one, in the order that meson.build gives.
/* exported Chart, addElement, formatNumber, least, greatest */
"use strict";

const MARGIN = {left: 58, right: 14, top: 22, bottom: 28};
const TOOLTIP_LINES_MAX = 12;
const TOOLTIP_GAP = 14;

// Math.min and Math.max cannot take as many arguments as a run has points.
function least(values) {
    return values.reduce((a, b) => Math.min(a, b), Infinity);
}

function greatest(values) {
    return values.reduce((a, b) => Math.max(a, b), -Infinity);
}

function formatNumber(value, digits = 4) {
    return String(Number(value.toPrecision(digits)));
}

function addElement(parent, name, attributes, text = "") {
    const element = document.createElementNS(parent.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) {
        element.setAttribute(key, value);
    }
    element.textContent = text;
    return parent.appendChild(element);
}

// Maps the values from `low` to `high` onto a range of pixels.
class Axis {
    constructor({low, high, isLog}, fromPixel, toPixel) {
        Object.assign(this, {low, high, isLog, fromPixel, toPixel});
        this.length = Math.abs(toPixel - fromPixel);
    }

    pixel(value) {
        const share = this.isLog
            ? Math.log(value / this.low) / Math.log(this.high / this.low)
            : (value - this.low) / (this.high - this.low);
        return this.fromPixel + share * (this.toPixel - this.fromPixel);
    }

    value(pixel) {
        const share = (pixel - this.fromPixel) / (this.toPixel - this.fromPixel);
        return this.isLog
            ? this.low * (this.high / this.low) ** share
            : this.low + share * (this.high - this.low);
    }

    // Returns round values that lie about `gap` pixels apart.
    ticks(gap) {
        const room = Math.max(this.length / gap, 1);
        const decades = this.isLog ? Math.log10(this.high / this.low) : 0;
        const values = decades > 0.7 ? this.decadeTicks(room, decades) : this.evenTicks(room);
        return values.filter(value => value >= this.low && value <= this.high);
    }

    decadeTicks(room, decades) {
        const factors = [[1, 2, 5], [1, 3]].find(list => list.length * decades <= room) || [1];
        const stride = Math.ceil(decades / room);
        const values = [];
        for (let power = Math.floor(Math.log10(this.low)); 10 ** power <= this.high;) {
            values.push(...factors.map(factor => factor * 10 ** power));
            power += stride;
        }
        return values;
    }

    evenTicks(room) {
        const leastStep = (this.high - this.low) / room;
        const unit = 10 ** Math.floor(Math.log10(leastStep));
        const step = unit * [1, 2, 5, 10].find(factor => factor * unit >= leastStep * 0.999);
        const first = Math.ceil(this.low / step);
        return Array.from({length: Math.floor(room) + 2}, (_, i) => (first + i) * step);
    }
}

// A subclass has `draw()`, and `describe(pixel)`, which returns the tooltip for that place as
// {heading, lines: [{run, text}]}.
class Chart {
    constructor(id) {
        this.box = document.getElementById(id);
        this.box.addEventListener("pointermove", event => this.hover(this.pixelOf(event)));
        this.box.addEventListener("pointerleave", () => this.hover(NaN));
    }

    pixelOf(event) {
        return event.clientX - this.box.getBoundingClientRect().left;
    }

    // Draws empty axes. Each is {low, high, isLog, label(value)}, and `across` may bring its own
    // `ticks`. What is then added to `this.plot` is clipped to them.
    drawAxes(across, up, unit) {
        const right = Math.max(this.box.clientWidth, 120) - MARGIN.right;
        const bottom = this.box.clientHeight - MARGIN.bottom;
        this.x = new Axis(across, MARGIN.left, right);
        this.y = new Axis(up, bottom, MARGIN.top);
        this.box.innerHTML = "<svg></svg><div class=tip hidden></div>";
        const [svg, tooltip] = this.box.children;

        for (const value of this.y.ticks(40)) {
            const y = Math.round(this.y.pixel(value)) + 0.5;
            const place = {x: MARGIN.left - 6, y: y + 4, "text-anchor": "end"};
            addElement(svg, "path", {class: "grid", d: `M${MARGIN.left} ${y}H${right}`});
            addElement(svg, "text", place, up.label(value));
        }
        for (const value of across.ticks || this.x.ticks(85)) {
            const x = Math.round(this.x.pixel(value)) + 0.5;
            const place = {x, y: bottom + 19, "text-anchor": x > right - 20 ? "end" : "middle"};
            addElement(svg, "path", {class: "grid", d: `M${x} ${MARGIN.top}V${bottom + 4}`});
            addElement(svg, "text", place, across.label(value));
        }
        addElement(svg, "text", {x: 0, y: 12}, unit);

        const area = {x: MARGIN.left, y: 0, width: this.x.length, height: bottom + 1};
        this.plot = addElement(svg, "svg", {...area, viewBox: Object.values(area).join(" ")});
        this.cursor = addElement(svg, "path", {class: "cursor"});
        this.tooltip = tooltip;
    }

    // Joins points of the form {at, ms}. Of those in one pixel, only the first, the shortest, the
    // longest and the last are drawn.
    drawLine(run, points) {
        const corners = [];
        for (let i = 0; i < points.length;) {
            const x = this.x.pixel(points[i].at);
            const group = [];
            while (i < points.length && this.x.pixel(points[i].at) <= x + 0.5) {
                group.push(points[i++].ms);
            }
            const drawn = group.length > 1
                ? [group[0], least(group), greatest(group), group.at(-1)]
                : group;
            corners.push(...drawn.map(ms => `${x.toFixed(1)} ${this.y.pixel(ms).toFixed(1)}`));
        }
        const d = corners.length ? `M${corners.join("L")}` : "";
        addElement(this.plot, "path", {class: `line ${run.classes}`, d});
    }

    // Returns the outline of the chart's full height between two pixels.
    band(from, to) {
        return `M${from} ${MARGIN.top}H${to}V${this.y.fromPixel}H${from}Z`;
    }

    hover(pixel) {
        const isInside = pixel >= this.x.fromPixel && pixel <= this.x.toPixel;
        this.tooltip.hidden = !isInside;
        this.cursor.setAttribute("d", isInside ? this.band(pixel, pixel) : "");
        if (!isInside) {
            return;
        }
        const {heading, lines} = this.describe(pixel);
        this.tooltip.replaceChildren();
        addElement(this.tooltip, "div", {class: "dim"}, heading);
        for (const {run, text} of lines.slice(0, TOOLTIP_LINES_MAX)) {
            const line = addElement(this.tooltip, "div", {class: run.classes});
            addElement(line, "b", {}, run.label);
            line.append(` ${text}`);
        }
        const width = this.tooltip.offsetWidth;
        const fitsOnRight = pixel + TOOLTIP_GAP + width < this.box.clientWidth;
        const left = fitsOnRight ? pixel + TOOLTIP_GAP : pixel - TOOLTIP_GAP - width;
        this.tooltip.style.left = `${Math.max(left, 0)}px`;
    }
}
