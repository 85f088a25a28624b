// From the clipboard's HTML to Markdown. The HTML is parsed apart from this page, where it can neither
// run nor load anything, and only its text is used.
"use strict";

const BLOCKS = "h1, h2, h3, h4, h5, h6, ul, ol, li, table, p, div, br, blockquote, pre, dt, dd";
const WIDEST_SPAN = 100;

// Gives "" for HTML with no heading, list or table, whose plain text says as much.
function markdownOf(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  if (!body.querySelector("h1, h2, h3, h4, h5, h6, li, td")) return "";
  for (const unseen of body.querySelectorAll("script, style, [hidden]")) unseen.remove();
  return `${blocksOf(body).join("\n").replace(/\n{3,}/g, "\n\n").trim()}\n`;
}

const escaped = (text) => text.replace(/\s+/g, " ").trim().replace(/[\\*_`[<|]/g, "\\$&");

// All that is in a node, on one line.
function wordsOf(node) {
  for (const block of node.querySelectorAll(BLOCKS)) block.after(" ");
  return escaped(node.textContent);
}

function blocksOf(parent) {
  const lines = [];
  let text = "";
  const endLine = () => {
    if (text.trim()) lines.push(escaped(text));
    text = "";
  };
  for (const node of parent.childNodes) {
    if (node.nodeType === Node.COMMENT_NODE) continue;
    if (node.nodeType === Node.TEXT_NODE || !(node.matches(BLOCKS) || node.querySelector(BLOCKS))) {
      text += node.textContent;
    } else {
      endLine();
      lines.push(...linesOf(node));
    }
  }
  endLine();
  return lines;
}

function linesOf(node) {
  const name = node.localName;
  if (/^h[1-6]$/.test(name)) return ["", `${"#".repeat(name[1])} ${wordsOf(node)}`, ""];
  if (name === "ol" || name === "ul") return ["", ...itemsOf(node), ""];
  if (name === "table" && !node.querySelector("table, h1, h2, h3")) return ["", ...rowsOf(node), ""];
  if (name === "pre") return ["", node.textContent, ""];
  return name === "p" ? ["", ...blocksOf(node), ""] : blocksOf(node);
}

function itemsOf(list) {
  let number = list.start - 1;
  return [...list.children].flatMap((item) => {
    const lines = (item.localName === "li" ? blocksOf(item) : linesOf(item)).filter(Boolean);
    const inside = lines.map((line) => `     ${line}`);
    if (item.localName !== "li") return inside;
    number = item.value || number + 1;
    return [`${list.localName === "ol" ? `${number}.` : "-"} ${lines[0] || ""}`, ...inside.slice(1)];
  });
}

// A cell that spans several rows is in each of them.
function rowsOf(table) {
  const grid = [...table.rows].map(() => []);
  [...table.rows].forEach((row, top) => {
    let left = 0;
    for (const cell of row.cells) {
      while (grid[top][left] !== undefined) left++;
      const texts = [wordsOf(cell), ...Array(Math.min(cell.colSpan, WIDEST_SPAN) - 1).fill("")];
      for (const cells of grid.slice(top, top + cell.rowSpan)) {
        texts.forEach((text, index) => (cells[left + index] = text));
      }
    }
  });
  const lines = grid.map((cells) => `| ${cells.join(" | ")} |`);
  const isHeadings = (row) => row.cells.length > 1 && [...row.cells].every((cell) => cell.localName === "th");
  const header = [...table.rows].findIndex(isHeadings);
  if (header >= 0) lines.splice(header + 1, 0, `|${"---|".repeat(grid[header].length)}`);
  return table.caption ? [`**${wordsOf(table.caption)}**`, "", ...lines] : lines;
}
