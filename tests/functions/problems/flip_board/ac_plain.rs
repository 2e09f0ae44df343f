impl Solution {
    pub fn flip_board(board: &mut Vec<Vec<char>>, count: usize) {
        board[..count].iter_mut().for_each(|row| row.reverse());
    }
}
