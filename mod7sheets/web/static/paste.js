// From the clipboard's HTML to Markdown. The HTML is parsed apart from this page, where it can neither
// run nor load anything, and only its text is used.
"use strict";

const BLOCKS = "h1, h2, h3, h4, h5, h6, ul, ol, li, table, p, div, br, blockquote, pre, dt, dd";
const WIDEST_SPAN = 100;

// Gives "" for HTML with no heading, bold line, list or table, whose plain text says as much.
function markdownOf(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const unseen of body.querySelectorAll("script, style, [hidden]")) unseen.remove();
  const hasBlocks = body.querySelector("h1, h2, h3, h4, h5, h6, li, td, [style*=mso-list]");
  const markdown = `${blocksOf(body).join("\n").replace(/\n{3,}/g, "\n\n").trim()}\n`;
  return hasBlocks || /^\*\*/m.test(markdown) ? markdown : "";
}

// A style overrules a tag, since Google Docs wraps everything in a <b> whose weight is normal.
function isBold(element) {
  if (!element) return false;
  // The page's security policy leaves element.style empty, so the attribute is read as text.
  const weight = element.getAttribute("style")?.match(/(?<![\w-])font-weight:\s*(\w+)/)?.[1];
  if (weight) return weight.startsWith("bold") || Number(weight) >= 600;
  return element.matches("b, strong") || isBold(element.parentElement);
}

function isAllBold(node) {
  if (node.nodeType === Node.TEXT_NODE) return !node.textContent.trim() || isBold(node.parentElement);
  return [...node.childNodes].every(isAllBold);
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
  let bold = true;
  const endLine = () => {
    if (text.trim()) lines.push(bold ? `**${escaped(text)}**` : escaped(text));
    text = "";
    bold = true;
  };
  for (const node of parent.childNodes) {
    if (node.nodeType === Node.COMMENT_NODE) continue;
    if (node.nodeType === Node.TEXT_NODE || !(node.matches(BLOCKS) || node.querySelector(BLOCKS))) {
      text += node.textContent;
      bold &&= isAllBold(node);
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
  const level = node.getAttribute("style")?.match(/mso-list:\s*l\d+ level(\d+)/)?.[1];
  if (level) return [wordItemOf(node, Number(level))];
  if (name === "pre") return ["", node.textContent, ""];
  return name === "p" ? ["", ...blocksOf(node), ""] : blocksOf(node);
}

// Word writes a list's item as a paragraph, with its bullet or its number in a span.
function wordItemOf(paragraph, level) {
  const marker = paragraph.querySelector('[style*="Ignore"]');
  const number = marker?.textContent.trim().match(/^\d+[.)]?$/)?.[0];
  marker?.remove();
  return level > 1 ? `     - ${wordsOf(paragraph)}` : `${number || "-"} ${wordsOf(paragraph)}`;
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
