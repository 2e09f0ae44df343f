void flipBoard(char** rows, int rowsSize, int* rowsColSize, int count) {
  for (int i = 0; i < count; ++i) {
    for (int left = 0, right = rowsColSize[i] - 1; left < right; ++left, --right) {
      const char kept = rows[i][left];
      rows[i][left] = rows[i][right];
      rows[i][right] = kept;
    }
  }
}
