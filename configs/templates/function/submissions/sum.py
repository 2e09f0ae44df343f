def solution(values):
    return sum(values)
