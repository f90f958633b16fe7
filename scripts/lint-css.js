// Checks style sheets against the CSS specifications, with css-tree: lint-css.js FILE...
// A custom property may be defined in any of the files.
/* eslint-env node */
"use strict";

const fs = require("fs");
const csstree = require("css-tree");

function complain(file, {line}, message) {
    console.error(`${file}:${line}: ${message}`);
    process.exitCode = 1;
}

function parse(file) {
    const text = fs.readFileSync(file, "utf8");
    // The parser, like a browser, closes an open block in silence.
    if (text.split("{").length !== text.split("}").length) {
        complain(file, {line: 1}, "The braces do not match");
    }
    const onParseError = error => complain(file, error, error.message);
    return csstree.parse(text, {filename: file, positions: true, onParseError});
}

function findCalls(value, names) {
    return csstree.findAll(value, node => node.type === "Function" && names.includes(node.name));
}

function checkDeclaration({property, value}, defined) {
    const used = findCalls(value, ["var"]);
    const missing = used.map(call => call.children.first.name).find(name => !defined.has(name));
    if (missing) {
        return new Error(`${missing} is not defined`);
    }
    if (property.startsWith("--")) {
        return null;
    }
    // css-tree cannot tell what type these functions give, so only the property's name is checked.
    return findCalls(value, ["var", "min", "max", "clamp"]).length
        ? csstree.lexer.checkPropertyName(property)
        : csstree.lexer.matchProperty(property, value).error;
}

function findError(node, defined) {
    switch (node.type) {
    case "Atrule":
        return csstree.lexer.checkAtruleName(node.name);
    case "Declaration":
        return checkDeclaration(node, defined);
    default:
        return null;
    }
}

const nodes = process.argv.slice(2).flatMap(file => csstree.findAll(parse(file), () => true));
const properties = new Set(nodes.map(node => node.property));
for (const node of nodes) {
    const error = findError(node, properties);
    if (error) {
        complain(node.loc.source, node.loc.start, error.message);
    }
}
