class Solution {
    fun solution(rows: Array<IntArray>, words: Array<String>, offset: Long): LongArray {
        var answer: LongArray = longArrayOf()
        for (i in rows.indices) {
            if (words[i] != "") answer += rows[i].sum() + words[i].length + offset
        }
        return answer
    }
}
