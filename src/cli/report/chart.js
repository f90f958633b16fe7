// Axes, a cursor and a tooltip, drawn as SVG at the size of their box.
"use strict";

const MARGIN = {left: 58, right: 14, top: 22, bottom: 28};

function add(parent, name, attributes, text) {
    const node = document.createElementNS(parent.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes))
        node.setAttribute(key, value);
    node.textContent = text ?? "";
    return parent.appendChild(node);
}

function short(value, digits = 4) {
    return String(Number(value.toPrecision(digits)));
}

// Maps low..high onto the pixels from..to, and back.
function scale(low, high, from, to, isLog) {
    const bend = isLog ? Math.log : value => value;
    const slope = (to - from) / (bend(high) - bend(low));
    const pixel = value => from + (bend(value) - bend(low)) * slope;
    const value = at => (isLog ? Math.exp : same => same)(bend(low) + (at - from) / slope);
    return Object.assign(pixel, {low, high, isLog, value, span: Math.abs(to - from)});
}

// Round values, about `gap` pixels apart.
function ticks(axis, gap) {
    const room = Math.max(axis.span / gap, 1);
    const values = [];
    const decades = axis.isLog ? Math.log10(axis.high / axis.low) : 0;
    if (decades > 0.7) {
        const steps = decades * 3 <= room ? [1, 2, 5] : decades * 2 <= room ? [1, 3] : [1];
        const stride = Math.ceil(decades / room);
        for (let power = Math.floor(Math.log10(axis.low)); 10 ** power <= axis.high; power += stride)
            values.push(...steps.map(step => step * 10 ** power));
    } else {
        const least = (axis.high - axis.low) / room;
        const unit = 10 ** Math.floor(Math.log10(least));
        const step = unit * [1, 2, 5, 10].find(factor => factor * unit >= least * 0.999);
        for (let i = 0; i <= room + 1; i++)
            values.push((Math.ceil(axis.low / step) + i) * step);
    }
    return values.filter(value => value >= axis.low && value <= axis.high);
}

class Chart {
    constructor(id) {
        this.box = document.getElementById(id);
        this.box.addEventListener("pointermove", event => this.point(this.pixelOf(event)));
        this.box.addEventListener("pointerleave", () => this.point(NaN));
    }

    pixelOf(event) {
        return event.clientX - this.box.getBoundingClientRect().left;
    }

    // Each axis is {low, high, isLog, label, ticks?}. Leaves `plot` empty, and clipped to the axes.
    reset(across, up, unit) {
        const width = Math.max(this.box.clientWidth, 120), height = this.box.clientHeight;
        const right = width - MARGIN.right, bottom = height - MARGIN.bottom;
        this.x = scale(across.low, across.high, MARGIN.left, right, across.isLog);
        this.y = scale(up.low, up.high, bottom, MARGIN.top, up.isLog);
        this.box.innerHTML = "<svg></svg><div class=tip hidden></div>";
        const [svg, tip] = this.box.children;
        for (const value of ticks(this.y, 40)) {
            const y = Math.round(this.y(value)) + 0.5;
            add(svg, "path", {class: "grid", d: `M${MARGIN.left} ${y}H${right}`});
            add(svg, "text", {x: MARGIN.left - 6, y: y + 4, "text-anchor": "end"}, up.label(value));
        }
        for (const value of across.ticks ?? ticks(this.x, 85)) {
            const x = Math.round(this.x(value)) + 0.5;
            add(svg, "path", {class: "grid", d: `M${x} ${MARGIN.top}V${bottom + 4}`});
            add(svg, "text", {x, y: bottom + 19, "text-anchor": x > right - 20 ? "end" : "middle"},
                across.label(value));
        }
        add(svg, "text", {x: 0, y: 12}, unit);
        const frame = {x: MARGIN.left, y: 0, width: right - MARGIN.left, height: bottom + 1};
        this.plot = add(svg, "svg", {...frame, viewBox: Object.values(frame).join(" ")});
        this.cursor = add(svg, "path", {class: "cursor"});
        this.tip = tip;
    }

    mark(from, to) {
        const bottom = this.y(this.y.low);
        this.cursor.setAttribute("d", isNaN(from) ? "" : `M${from} ${MARGIN.top}H${to}V${bottom}H${from}Z`);
    }

    // `describe` takes the pixel, and returns a heading and then [run, text] for each line.
    point(pixel) {
        const isInside = pixel >= MARGIN.left && pixel <= MARGIN.left + this.x.span;
        this.tip.hidden = !isInside;
        this.mark(isInside ? pixel : NaN, pixel);
        if (!isInside)
            return;
        const [heading, ...lines] = this.describe(pixel);
        this.tip.replaceChildren();
        add(this.tip, "div", {class: "dim"}, heading);
        for (const [run, text] of lines.slice(0, 12)) {
            const line = add(this.tip, "div", {class: run.colour});
            add(line, "b", {}, run.letters);
            line.append(" " + text);
        }
        const width = this.tip.offsetWidth;
        const fits = pixel + 14 + width < this.box.clientWidth;
        this.tip.style.left = `${Math.max(fits ? pixel + 14 : pixel - 14 - width, 0)}px`;
    }
}
