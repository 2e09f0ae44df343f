import java.util.*;

class Solution {
    public long[] solution(int[][] rows, String[] words, long offset) {
        List<Long> answer = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            if (!words[i].isEmpty()) answer.add(Arrays.stream(rows[i]).sum() + words[i].length() + offset);
        }
        return answer.stream().mapToLong(x -> x).toArray();
    }
}
