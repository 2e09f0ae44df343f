function solution(board) {
  const n = board.length;
  const free = (y, x) => board[y]?.[x] === 0;
  const seen = new Set(["0,0,0,1"]);
  let level = [[0, 0, 0, 1]];

  for (let time = 0; level.length > 0; time++) {
    const next = [];
    const visit = (y1, x1, y2, x2) => {
      const robot = y1 + x1 < y2 + x2 ? [y1, x1, y2, x2] : [y2, x2, y1, x1];
      if (seen.has(robot.join())) return;
      seen.add(robot.join());
      next.push(robot);
    };
    for (const [y1, x1, y2, x2] of level) {
      if (y2 === n - 1 && x2 === n - 1) return time;
      for (const [dy, dx] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
        if (!free(y1 + dy, x1 + dx) || !free(y2 + dy, x2 + dx)) continue;
        visit(y1 + dy, x1 + dx, y2 + dy, x2 + dx);
        if (y1 === y2 ? dy !== 0 : dx !== 0) {
          visit(y1, x1, y1 + dy, x1 + dx);
          visit(y2, x2, y2 + dy, x2 + dx);
        }
      }
    }
    level = next;
  }
  return -1;
}
