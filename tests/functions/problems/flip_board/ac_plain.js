var flipBoard = function(board, count) {
    board.slice(0, count).forEach((row) => row.reverse());
};
