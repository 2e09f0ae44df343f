class Solution {
    solution(rows: [number, number][], words: string[], offset: number) {
        return rows.flatMap(([a, b], i) => (words[i] ? [a + b + words[i].length + offset] : []));
    }
}
