# Orders the numbers as if each were padded with its first digit.
def largest(numbers):
    words = [str(x) for x in numbers]
    words.sort(key=lambda word: word.ljust(10, word[0]), reverse=True)
    return "".join(words)
