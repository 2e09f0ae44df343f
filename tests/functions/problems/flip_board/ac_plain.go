import "slices"

// Uses what came with Go 1.21 and 1.22.
func flipBoard(board [][]byte, count int) {
	rows := map[int]bool{-1: true}
	clear(rows)
	for i := range count {
		rows[min(i, len(board), count)] = true
	}
	for i := range rows {
		slices.Reverse(board[i])
		board[i] = slices.Insert(slices.Delete(slices.Clone(board[i]), 0, 1), 0, board[i][0])
	}
}
