def solution(words, bonus):
    return len(max(words, key=len)) + bonus
