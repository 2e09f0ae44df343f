def solution(words, bonus):
    return max(map(len, words)) + bonus
