interface Array<T> {
    first(count: number): T[];
}
Array.prototype.first = function (count) { return this.slice(0, count); };

function flipBoard(board: string[][], count: number): void {
    board.first(count).forEach((row) => row.reverse());
}
