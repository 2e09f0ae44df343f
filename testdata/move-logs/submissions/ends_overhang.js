// Wrong: keeps only the centre on the board, so an end may stick out.
const [first, ...grid] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = Number(first);

const inside = (y, x) => y >= 0 && y < n && x >= 0 && x < n;
const free = (y, x) => grid[y]?.[x] !== "1";
const fits = (y, x, v) => [-1, 0, 1].every((k) => (v ? free(y + k, x) : free(y, x + k)));
const key = (y, x, v) => (y * n + x) * 2 + v;

function locate(mark) {
  const y = grid.findIndex((row) => row.includes(mark));
  const x = grid[y].indexOf(mark);
  return grid[y][x + 1] === mark ? [y, x + 1, 0] : [y + 1, x, 1];
}

const queue = [locate("B")];
const dist = new Map([[key(...queue[0]), 0]]);
for (const [y, x, v] of queue) {
  const next = [[y - 1, x, v], [y + 1, x, v], [y, x - 1, v], [y, x + 1, v]];
  if ([-1, 0, 1].every((k) => fits(y + k, x, 0))) next.push([y, x, 1 - v]);
  for (const s of next) {
    if (!inside(s[0], s[1]) || !fits(...s) || dist.has(key(...s))) continue;
    dist.set(key(...s), dist.get(key(y, x, v)) + 1);
    queue.push(s);
  }
}
console.log(dist.get(key(...locate("E"))) ?? 0);
