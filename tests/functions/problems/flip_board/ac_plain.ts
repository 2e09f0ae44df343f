function flipBoard(board: string[][], count: number): void {
    board.slice(0, count).forEach((row) => row.reverse());
}
