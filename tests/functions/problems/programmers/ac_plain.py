def solution(rows, words, offset):
    answer = []
    for row, word in zip(rows, words):
        if word:
            answer.append(sum(row) + len(word) + offset)
    return answer
