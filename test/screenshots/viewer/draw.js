// Reads requests as lines of JSON, draws each in Chromium, and answers with a line that has each panel's text.
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const width = 1440;
const browser = await chromium.launch({ executablePath: process.argv[2], args: ['--disable-gpu', '--disable-quic'] });
// Perses draws only the panels that are in view.
const page = await browser.newPage({ viewport: { width, height: 5000 }, timezoneId: 'UTC', locale: 'en-GB' });
let errors = [];
page.on('pageerror', (error) => errors.push(String(error)));

function settled(count) {
  const panels = [...document.querySelectorAll('[data-testid=panel]')];
  const loading = document.querySelector('[aria-label^="loading" i], [role=progressbar], .MuiSkeleton-root');
  return panels.length === count && !loading && window.queries.isFetching() === 0;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { url, file, panels: count } = JSON.parse(line);
  errors = [];
  await page.goto(url);
  await page.waitForFunction(settled, count, { timeout: 60_000, polling: 200 }).catch((error) => errors.push(String(error)));
  await page.evaluate(() => new Promise((done) => requestIdleCallback(() => requestAnimationFrame(done))));
  const panels = await page.$$eval('[data-testid=panel]', (all) =>
    all.map((panel) => ({
      text: panel.innerText,
      failed: panel.querySelector('[role=alert], [aria-label="panel errors"]') !== null,
      bottom: Math.ceil(panel.getBoundingClientRect().bottom),
    })),
  );
  await page.screenshot({ path: file, clip: { x: 0, y: 0, width, height: Math.max(100, ...panels.map((panel) => panel.bottom)) + 12 } });
  console.log(JSON.stringify({ panels, errors }));
}
await browser.close();
