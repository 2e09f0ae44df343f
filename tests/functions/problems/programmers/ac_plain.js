function solution(rows, words, offset) {
    var answer = [];
    rows.forEach((row, i) => {
        if (words[i]) answer.push(row.reduce((a, b) => a + b, offset + words[i].length));
    });
    return answer;
}
