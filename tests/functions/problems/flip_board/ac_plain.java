class Solution {
    public void flipBoard(char[][] in, int type) {
        for (int i = 0; i < type; i++) in[i] = new StringBuilder(new String(in[i])).reverse().toString().toCharArray();
    }
}
