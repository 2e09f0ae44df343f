class Solution(object):
    def flip_board(self, board, count):
        for row in board[:count]:
            row.reverse()
