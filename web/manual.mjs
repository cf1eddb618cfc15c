// Turns docs/ into pages for the playground. tests/system/test_tutorial.py has the form of a lesson.
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const block = (text, kind = "") =>
  `<pre class="${kind}" tabindex="0"><code>${escaped(text)}</code></pre>`;

function commands(text) {
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((part) => {
      const [line, ...output] = part.replace(/\n$/, "").split("\n");
      const input = `<input aria-label="Command" autocapitalize="off" spellcheck="false" value="${escaped(line)}">`;
      const shown = output.length > 0 ? block(output.join("\n"), "out") : "";
      return `<form class="command"><div class="controls">${input}<button class="main">Run</button></div><div class="output">${shown}</div></form>`;
    });
}

// Null for what the playground does not hold, such as the source.
function target(page, href) {
  const [file, at] = href.split("#");
  if (/^https?:/.test(href)) return href;
  if (file.startsWith("../puzzles/") && file.endsWith(".pzl"))
    return `#open=puzzle:${path.basename(file, ".pzl")}`;
  if (!/^([a-z-]+\.md)?$/.test(file)) return null;
  return `#view=learn&page=${path.basename(file, ".md") || page}${at ? `&at=${at}` : ""}`;
}

function rendered(page, markdown) {
  const hasLessons = /^```\w+ file=/m.test(markdown);
  const renderer = {
    code({ text, lang = "" }) {
      const name = /file=(\S+)/.exec(lang)?.[1];
      if (hasLessons && lang === "console") return commands(text).join("");
      if (!name) return block(text);
      return `<figure data-file="${escaped(name)}"><figcaption>${escaped(name)}</figcaption>${block(`${text}\n`)}</figure>`;
    },
    link({ href, tokens }) {
      const [to, text] = [target(page, href), this.parser.parseInline(tokens)];
      return to ? `<a href="${escaped(to)}">${text}</a>` : text;
    },
    image: ({ href, text }) =>
      `<img class="paper" loading="lazy" src="manual/${escaped(href)}" alt="${escaped(text)}">`,
  };
  return new Marked(gfmHeadingId({ prefix: "manual-" }), { renderer }).parse(markdown);
}

// Gives the name and title of each page, in the order of the README's table.
export async function writeManual(root, folder) {
  await mkdir(folder, { recursive: true });
  await cp(path.join(root, "docs/images"), path.join(folder, "images"), { recursive: true });
  const readme = await readFile(path.join(root, "README.md"), "utf8");
  const pages = [...readme.matchAll(/^\| \[(.*?)\]\(docs\/([a-z-]+)\.md\) \|/gm)].map(
    ([, title, page]) => [page, title],
  );
  for (const [page] of pages) {
    const markdown = await readFile(path.join(root, "docs", `${page}.md`), "utf8");
    await writeFile(path.join(folder, `${page}.html`), rendered(page, markdown));
  }
  return pages;
}
