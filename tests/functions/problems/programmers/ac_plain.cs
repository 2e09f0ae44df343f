using System;
using System.Collections.Generic;

public class Solution {
    public long[] solution(int[,] rows, string[] words, long offset) {
        var answer = new List<long>();
        for (int i = 0; i < rows.GetLength(0); i++) {
            long sum = words[i].Length + offset;
            for (int j = 0; j < rows.GetLength(1); j++) sum += rows[i, j];
            if (words[i] != "") answer.Add(sum);
        }
        return answer.ToArray();
    }
}
